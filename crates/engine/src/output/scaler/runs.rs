//! Which output pixels each pixel of the screen covers, along one axis.

use std::ops::Range;

/// The output pixels that begin within one source pixel.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: usize,
    pub end: usize,
    /// How much of the last one lies on the next source pixel, out of 256.
    pub spill: u32,
}

/// Spreads `shown` source pixels, from the `first`, over a `length`. The others get empty runs.
pub fn runs<const SOURCE: usize>(first: usize, shown: usize, length: usize) -> [Run; SOURCE] {
    std::array::from_fn(|at| {
        let [near, far] = [at, at + 1].map(|edge| edge.saturating_sub(first).min(shown) * length);
        let [start, end] = [near, far].map(|edge| edge.div_ceil(shown));
        let spill = if start < end { (end * shown - far) * 256 / shown } else { 0 };
        Run { start, end, spill: spill as u32 }
    })
}

/// The output pixels that have a share in some source pixels, which includes the blend before them.
#[inline]
pub fn reach(runs: &[Run], sources: Range<usize>) -> Range<usize> {
    if sources.is_empty() {
        return 0..0;
    }
    runs[sources.start].start.saturating_sub(1)..runs[sources.end - 1].end
}
