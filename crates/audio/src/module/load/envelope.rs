//! What XM's envelopes and IT's have in common: how a file's careless numbers are read.

use crate::module::song::{Point, TickRange};

/// Makes an envelope's points begin at tick 0 and never go back. Some trackers save only a tick's
/// low byte.
pub fn ordered_points(mut points: Vec<Point>) -> Vec<Point> {
    let mut last = None;
    for Point { tick, .. } in &mut points {
        *tick = match last {
            None => 0,
            Some(last) if *tick < last && *tick < 256 => last + tick.wrapping_sub(last) % 256,
            Some(last) => last.max(*tick),
        };
        last = Some(*tick);
    }
    points
}

/// The ticks between two points. A number past the last point stands for the last.
pub fn ticks_between(points: &[Point], first: u8, last: u8) -> Option<TickRange> {
    let tick = |number: u8| Some(points.get(usize::from(number)).or(points.last())?.tick);
    Some(TickRange { first: tick(first)?, last: tick(last.max(first))? })
}
