//! Autocorrelation: how like itself an onset envelope is after some time.

use super::onsets::{Excerpt, Onsets};

/// Products are summed in this many lanes, which the compiler can vectorise without reordering.
const LANES: usize = 8;

/// Autocorrelation: how like itself an onset envelope is after some lag.
pub struct Autocorrelation {
    excerpts: Vec<Vec<f32>>,
    per_second: f64,
    /// The mean product at no lag.
    power: f32,
    /// The lags that have been asked for so far, in frames.
    known: Vec<Option<f32>>,
}

impl Autocorrelation {
    /// The `envelope` is smoothed over `width` frames, to forgive a drummer who is early or late.
    pub fn new(onsets: &Onsets, width: usize, envelope: impl Fn(&Excerpt) -> Vec<f32>) -> Self {
        let smooth = |it| envelope(it).windows(width).map(|near| near.iter().sum()).collect();
        let excerpts: Vec<Vec<f32>> = onsets.excerpts.iter().map(smooth).collect();
        let power = mean_product(&excerpts, 0).max(f32::MIN_POSITIVE);
        let known = vec![None; excerpts.iter().map(Vec::len).max().unwrap_or(0)];
        Self { excerpts, per_second: onsets.per_second, power, known }
    }

    /// It is 1 if the envelope repeats exactly after so many beats, and near 0 if it is unrelated.
    pub fn after(&mut self, beats: f64, bpm: f64) -> f64 {
        let lag = beats * 60.0 / bpm * self.per_second;
        let [before, after] = [0, 1].map(|step| f64::from(self.at(lag as usize + step)));
        before + (after - before) * lag.fract()
    }

    /// The mean over several numbers of beats: a comb filter.
    pub fn comb(&mut self, teeth: &[f64], bpm: f64) -> f64 {
        teeth.iter().map(|&beats| self.after(beats, bpm)).sum::<f64>() / teeth.len() as f64
    }

    fn at(&mut self, lag: usize) -> f32 {
        let Some(known) = self.known.get_mut(lag) else { return 0.0 };
        *known.get_or_insert_with(|| mean_product(&self.excerpts, lag) / self.power)
    }
}

fn mean_product(excerpts: &[Vec<f32>], lag: usize) -> f32 {
    let (mut sums, mut pairs) = ([0.0; LANES], 0);
    for excerpt in excerpts {
        let late = excerpt.get(lag..).unwrap_or_default().as_chunks::<LANES>().0;
        for (early, late) in excerpt.as_chunks::<LANES>().0.iter().zip(late) {
            sums = std::array::from_fn(|lane| sums[lane] + early[lane] * late[lane]);
        }
        pairs += late.len() * LANES;
    }
    // A lag that few pairs span could look strong by chance, so it isn't given their full mean.
    let all: usize = excerpts.iter().map(Vec::len).sum();
    sums.iter().sum::<f32>() / pairs.max(all / 2).max(1) as f32
}
