//! Puts an S3M into the shape that the tracker library expects.

use std::ops::Range;

use super::bytes::word;

const CHANNELS: Range<usize> = 64..96;
/// Marks an unused channel, and in the list of orders, the end of a song.
const NONE: u8 = 255;
/// An order that is skipped.
const SPACER: u8 = 254;
const ROWS: usize = 64;

pub fn channels(bytes: &[u8]) -> usize {
    let channels = bytes.get(CHANNELS).unwrap_or_default();
    channels.iter().rposition(|&setting| setting != NONE).map_or(0, |last| last + 1)
}

pub fn has_other_songs(bytes: &[u8]) -> bool {
    let orders = bytes.iter().skip(CHANNELS.end).take(word(bytes, 32).unwrap_or(0));
    orders.skip_while(|&&order| order != NONE).any(|&order| order < SPACER)
}

/// Stops at anything that it can't make sense of, which the library will then refuse.
pub fn tidy(bytes: &mut [u8]) -> Option<()> {
    let channels = channels(bytes);
    let [orders, instruments, patterns] = [word(bytes, 32)?, word(bytes, 34)?, word(bytes, 36)?];
    for pattern in 0..patterns.min(256) {
        let start = 16 * word(bytes, CHANNELS.end + orders + 2 * (instruments + pattern))?;
        if start > 0 {
            let end = bytes.len().min(start + 2 + word(bytes, start)?);
            unscramble(&mut bytes[start + 2..end]);
            clear_past(channels, &mut bytes[start + 2..end]);
        }
    }
    Some(())
}

/// Where a packed pattern's cells are. A lone 0 ends a row.
fn cells(packed: &[u8]) -> Vec<Range<usize>> {
    let (mut cells, mut rows, mut at) = (Vec::new(), 0, 0);
    while let Some(&lead) = packed.get(at).filter(|_| rows < ROWS) {
        // The top three bits say which of a note, a volume and a command follow.
        let follows = |bit: u8, size: usize| if lead & bit == 0 { 0 } else { size };
        let end = packed.len().min(at + 1 + follows(32, 2) + follows(64, 1) + follows(128, 2));
        cells.push(at..end);
        (rows, at) = (rows + usize::from(lead == 0), end);
    }
    cells
}

/// Second Reality's modules hide their patterns from rippers, with a mask made from each byte's
/// place. Nothing marks them, but a pattern only has all its rows one way.
fn unscramble(packed: &mut [u8]) {
    let is_whole =
        |packed: &[u8]| cells(packed).iter().filter(|cell| packed[cell.start] == 0).count() == ROWS;
    let unmasked = packed.iter().zip(2_usize..).map(|(byte, at)| byte ^ (at ^ at << 2) as u8);
    let unmasked: Vec<_> = unmasked.collect();
    if !is_whole(packed) && is_whole(&unmasked) {
        // Trackers disagree on whether a pattern's length counts itself, so it may be too long.
        for cell in cells(&unmasked) {
            packed[cell.clone()].copy_from_slice(&unmasked[cell]);
        }
    }
}

/// Scream Tracker ignores whatever is written past its last channel, even jumps and tempos.
fn clear_past(channels: usize, packed: &mut [u8]) {
    let (mut kept, mut read) = (0, 0);
    for cell in cells(packed) {
        read = cell.end;
        if packed[cell.start] == 0 || usize::from(packed[cell.start] & 31) < channels {
            packed.copy_within(cell.clone(), kept);
            kept += cell.len();
        }
    }
    packed[kept..read].fill(0);
}
