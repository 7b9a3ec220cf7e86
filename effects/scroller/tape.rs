//! A scroll text laid out once as a loop of tape, with a timetable for winding it.
//!
//! Finding the place in either is a binary search, so a long text costs no more than a short one.

use mode13h::vga::WIDTH;

/// Pixels of blank tape before the text comes round again.
const GAP: f64 = 150.0;
/// Where the first letter is at the start, in pixels.
const LEAD_IN: f64 = 120.0;
/// Wider than any letter, in pixels.
const OVERHANG: f64 = 400.0;
/// Starts and stops are eased over this many seconds.
const EASING: f64 = 0.4;

enum Code {
    Pause(f64),
    Speed(f64),
}

/// A stretch of the timetable: so many pixels at a speed, or so many seconds of rest.
struct Leg {
    pixels: f64,
    speed: f64,
    rest: f64,
}

pub struct Tape {
    /// Each character and its place along the tape.
    letters: Vec<(f64, char)>,
    length: f64,
    shift: f64,
    legs: Vec<Leg>,
    /// Seconds, and how far the tape has wound by then. It is linear between.
    timetable: Vec<(f64, f64)>,
}

impl Tape {
    /// `shift` moves it all to the right.
    pub fn new(text: &str, shift: f32, advance: impl Fn(char) -> f32) -> Self {
        let (mut letters, mut legs) = (Vec::new(), Vec::new());
        let (mut pen, mut phrase, mut wound, mut speed) = (0.0, 0.0, 0.0, 1.0);
        let (mut rest, mut coded) = (text.trim_matches('\n'), None);
        while let Some(character) = rest.chars().next() {
            if let Some((code, after)) = code(rest) {
                // A pause centres the words before it, if they fit.
                let stop_at = (WIDTH as f64 + pen - phrase).min(WIDTH as f64 * 2.0 - 16.0) / 2.0;
                // Codes side by side act at the same place.
                let is_apart = coded.replace(pen) != Some(pen);
                let pixels =
                    if is_apart { (pen + LEAD_IN - stop_at - wound).max(0.0) } else { 0.0 };
                legs.push(Leg {
                    pixels,
                    speed,
                    rest: if let Code::Pause(rest) = code { rest } else { 0.0 },
                });
                if let Code::Speed(new) = code {
                    speed = new;
                }
                (wound, phrase, rest) = (wound + pixels, pen, after);
                continue;
            }
            let is_gap = character == '\n' || rest.starts_with("  ");
            if character == '\n' {
                pen += 3.0 * f64::from(advance(' '));
            } else {
                letters.push((pen, character));
                pen += f64::from(advance(character));
            }
            if is_gap || (character == ' ' && pen - phrase <= f64::from(advance(' '))) {
                phrase = pen;
            }
            rest = &rest[if rest.starts_with("{{") { 2 } else { character.len_utf8() }..];
        }
        let length = pen + GAP;
        legs.push(Leg { pixels: length - wound, speed, rest: 0.0 });
        Self { letters, length, shift: shift.into(), legs, timetable: Vec::new() }
    }

    /// Winds at `pace` pixels a second, where no code says otherwise.
    pub fn set_pace(&mut self, pace: f64) {
        let mut now = (0.0, 0.0);
        self.timetable = vec![now];
        for Leg { pixels, speed, rest } in &self.legs {
            now = (now.0 + pixels / (pace * speed).max(1e-9), now.1 + pixels);
            self.timetable.extend([now, (now.0 + rest, now.1)]);
            now.0 += rest;
        }
    }

    /// Goes once round in `seconds`. Pauses keep their length, unless they would take most of that.
    pub fn fit(&mut self, seconds: f64, usual_pace: f64) {
        let resting: f64 = self.legs.iter().map(|leg| leg.rest).sum();
        let travel: f64 = self.legs.iter().map(|leg| leg.pixels / leg.speed).sum();
        self.set_pace(if resting < seconds * 0.75 {
            travel / (seconds - resting)
        } else {
            usual_pace
        });
        let scale = seconds / self.period();
        self.timetable.iter_mut().for_each(|(time, _)| *time *= scale);
    }

    /// The characters on or near the screen, each with its x.
    pub fn in_view(&self, time: f64) -> impl Iterator<Item = (f32, char)> {
        // The mean of a few nearby moments rounds off the timetable's corners.
        let nearby = (0..8).map(|step| self.wound(time + EASING * (f64::from(step) - 3.5) / 8.0));
        let left_edge = (nearby.sum::<f64>() / 8.0 - LEAD_IN - self.shift).round();
        let laps = |x: f64| ((left_edge + x) / self.length).floor() as i64;
        (laps(-OVERHANG).max(0)..=laps(WIDTH as f64 + 8.0)).flat_map(move |lap| {
            let left_edge = left_edge - lap as f64 * self.length;
            let [first, end] = [-OVERHANG, WIDTH as f64 + 8.0]
                .map(|x| self.letters.partition_point(|letter| letter.0 < left_edge + x));
            // Characters of no width could pile up without end.
            let letters = self.letters[first..end].iter().take(1000);
            letters.map(move |&(place, character)| ((place - left_edge) as f32, character))
        })
    }

    fn period(&self) -> f64 {
        self.timetable.last().map_or(1.0, |stop| stop.0)
    }

    /// How many pixels have gone by.
    fn wound(&self, time: f64) -> f64 {
        let (laps, time) = (time.div_euclid(self.period()), time.rem_euclid(self.period()));
        let next = self.timetable.partition_point(|stop| stop.0 <= time);
        let within = match self.timetable.get(next.saturating_sub(1)..=next) {
            Some([from, to]) => from.1 + (to.1 - from.1) * (time - from.0) / (to.0 - from.0),
            _ => self.length,
        };
        laps * self.length + within
    }
}

/// The code that `text` starts with, and what follows it. Any other brace is just text.
fn code(text: &str) -> Option<(Code, &str)> {
    let inside = text.strip_prefix('{')?;
    let end = inside.bytes().take(24).position(|byte| byte == b'}')?;
    let (word, number) = inside[..end].trim().split_once(' ')?;
    let number = number.trim_end_matches(['s', 'x']).trim().parse().ok()?;
    let code = match (word.to_ascii_lowercase().as_str(), number) {
        ("pause", seconds @ 0.0..=86_400.0) => Code::Pause(seconds),
        ("speed", speed @ 0.01..=100.0) => Code::Speed(speed),
        _ => return None,
    };
    Some((code, &inside[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Letters 10 wide, at 100 pixels a second.
    fn tape(text: &str) -> Tape {
        let mut tape = Tape::new(text, 0.0, |_| 10.0);
        tape.set_pace(100.0);
        tape
    }

    fn place(tape: &Tape, letter: char, time: f64) -> f32 {
        tape.in_view(time).find(|&(x, shown)| shown == letter && x >= 0.0).unwrap().0
    }

    #[test]
    fn only_real_codes_vanish() {
        let shown: String =
            tape("a{PAUSE 1}{{b} {x {speed nan}").letters.iter().map(|l| l.1).collect();
        assert_eq!(shown, "a{b} {x {speed nan}");
    }

    #[test]
    fn a_pause_centres_its_phrase_and_speed_scales_the_pace() {
        for codes in ["{pause 2}{speed 0.5}", "{speed 0.5}{pause 2}"] {
            let tape = tape(&format!("0123456789012345678\nHI{codes} and so on"));
            assert_eq!([2.2, 3.6].map(|time| place(&tape, 'H', time)), [150.0, 150.0]);
            assert_eq!(place(&tape, 'H', 4.5) - place(&tape, 'H', 5.5), 50.0);
        }
    }

    #[test]
    fn a_fitted_text_comes_round_on_time() {
        for text in
            ["Go round and round", "Go round{pause 1} and round", "Go round{pause 60} again"]
        {
            let mut tape = tape(text);
            tape.fit(4.0, 100.0);
            assert!((tape.wound(4.0) - tape.length).abs() < 1e-6, "{text}");
            assert!((place(&tape, 'G', 0.0) - place(&tape, 'G', 8.0)).abs() <= 1.0, "{text}");
        }
    }

    #[test]
    fn a_long_text_draws_no_more_letters_than_a_short_one() {
        assert!(tape(&"x".repeat(1 << 20)).in_view(50_000.0).count() < 80);
    }
}
