//! Notes and chords by name. A pitch is a count of semitones above C0.

pub const MIDDLE_C: i32 = 48;

/// `F#5` or `Bb4`.
pub fn pitch(name: &str) -> Option<i32> {
    let (class, octave) = pitch_class(name)?;
    Some(class + 12 * i32::from(octave.parse::<u8>().ok()?))
}

/// Semitones above C, and the rest of the name.
fn pitch_class(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = [0, 2, 4, 5, 7, 9, 11]["CDEFGAB".find(letter)?];
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

#[derive(Clone, Copy)]
pub struct Chord {
    root: i32,
    pub is_minor: bool,
}

impl Chord {
    /// `Bb` or `Dm`.
    pub fn named(name: &str) -> Option<Self> {
        let (root, quality) = pitch_class(name)?;
        matches!(quality, "" | "m").then_some(Self { root, is_minor: quality == "m" })
    }

    /// The root, in the octave that starts at `lowest`.
    pub fn root_from(self, lowest: i32) -> i32 {
        lowest + (self.root - lowest).rem_euclid(12)
    }

    pub fn third(self) -> u8 {
        if self.is_minor { 3 } else { 4 }
    }

    /// Semitones from the root to degree 1, 3 or 5, or to one of those in a higher octave.
    pub fn interval(self, degree: u8) -> Option<i32> {
        let steps = i32::from(degree.checked_sub(1)?);
        let within_octave = match steps % 7 {
            0 => 0,
            2 => self.third().into(),
            4 => 7,
            _ => return None,
        };
        Some(steps / 7 * 12 + within_octave)
    }
}
