//! The first MODs, which have 15 samples, keep their tempo in the header and have other commands.

use crate::module::song::Song;

/// Soundtracker's MODs, which have 15 samples, keep their tempo in the header and have other
/// commands. This puts one into ProTracker's terms. `pace` is the byte after its length.
pub fn restate_soundtracker(song: &mut Song, pace: u8) {
    /// With this the song ticks with the screen, and not by the timer.
    const USUAL_PACE: u8 = 120;
    const TIMER_HERTZ: f64 = 709_379.0;
    if (1..=220).contains(&pace) && pace != USUAL_PACE {
        song.tempo = 2.5 * TIMER_HERTZ / (f64::from(240 - pace) * 122.0);
    }
    let cells = || song.patterns.iter().flatten().flatten();
    // Ultimate Soundtracker has only 1xy, an arpeggio, and 2xy, which slides down by x or up by y.
    let is_ultimate = cells().all(|cell| cell.effect < 0xB)
        && cells().any(|cell| matches!(cell.effect, 1 | 2) && cell.value > 0x1F);
    for cell in song.patterns.iter_mut().flatten().flatten() {
        (cell.effect, cell.value) = match (cell.effect, cell.value) {
            (1, value) if is_ultimate => (0, value),
            (2, value) if is_ultimate && value % 16 > 0 => (1, value % 16),
            (2, value) if is_ultimate => (2, value / 16),
            command => command,
        };
    }
}
