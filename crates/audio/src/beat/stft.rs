//! Cuts a recording into overlapping frames, and each frame into its pitches.

use std::array;
use std::f32::consts::PI;
use std::ops::Range;

use symphonia::core::dsp::complex::Complex;
use symphonia::core::dsp::fft::Fft;

use crate::recording::Recording;

/// Samples are averaged down to about this rate, which still has the cymbals.
const ANALYSIS_RATE: f64 = 22_050.0;
const FRAME_SECONDS: f64 = 0.02;
/// Each sample is in this many frames.
const OVERLAP: usize = 4;
/// A frame is compared with the one that came this many before it.
const COMPARED: usize = 2;
/// An onset is strongest this many frames after its sound began.
pub const LATENCY: f64 = 2.2;

/// The ranges of pitch that each get an equal say, so that a hi-hat counts as a bass drum does.
const RANGE_EDGES_HERTZ: [f64; RANGES + 1] = [40.0, 170.0, 430.0, 1400.0, 4100.0, 11_000.0];
pub const RANGES: usize = 5;
/// The ranges where a kick is loudest, and a snare's shell and wires.
pub const KICK: Range<usize> = 0..1;
pub const SNARE: Range<usize> = 1..4;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// How loud each range of pitch is.
    pub magnitudes: [f32; RANGES],
    /// How much louder each has become.
    pub rises: [f32; RANGES],
    /// The sum of the square roots of all pitches. Roots let quiet notes count beside loud ones.
    pub roots: f32,
    /// Spectral flux: how much those roots have grown, in each range.
    pub flux: [f32; RANGES],
}

/// Short-time Fourier transform (STFT): cuts a recording into overlapping frames, and gives each
/// frame's spectrum as a few ranges of pitch.
pub struct Stft {
    /// How many of the recording's samples are summed into one.
    decimation: usize,
    /// The Hann window.
    window: Vec<f32>,
    fft: Fft,
    /// Where each range of pitch begins in the spectrum, and where the last one ends.
    edges: [usize; RANGES + 1],
}

impl Stft {
    pub fn new(rate: u32) -> Self {
        let decimation = (f64::from(rate) / ANALYSIS_RATE).round().max(1.0);
        let rate = f64::from(rate) / decimation;
        let size = ((rate * FRAME_SECONDS) as usize).next_power_of_two().max(64);
        let hann = |at: usize| 0.5 - 0.5 * libm::cosf(2.0 * PI * at as f32 / size as f32);
        let bin = |hertz: f64| ((hertz / rate * size as f64).round() as usize).min(size / 2);
        Self {
            decimation: decimation as usize,
            window: (0..size).map(hann).collect(),
            fft: Fft::new(size),
            edges: RANGE_EDGES_HERTZ.map(bin),
        }
    }

    /// How many of the recording's samples lie between one frame and the next.
    pub fn hop(&self) -> usize {
        self.window.len() / OVERLAP * self.decimation
    }

    /// Frame number `n` ends where `n` hops of the recording do.
    pub fn analyse(&mut self, recording: &Recording, first: u64, count: usize) -> Vec<Frame> {
        let size = self.window.len();
        let mono = self.samples(recording, first, count);
        let mut spectrum = vec![Complex::default(); size];
        // These are the spectra of the last few frames, and the oldest is overwritten.
        let mut earlier: [Vec<f32>; COMPARED] = array::from_fn(|_| vec![0.0; size / 2]);
        let mut frames: Vec<Frame> = Vec::new();
        for (at, samples) in mono.windows(size).step_by(size / OVERLAP).enumerate() {
            for ((bin, sample), fade) in spectrum.iter_mut().zip(samples).zip(&self.window) {
                *bin = Complex::new(sample * fade, 0.0);
            }
            self.fft.fft_inplace(&mut spectrum);
            let before = at.checked_sub(COMPARED).map_or_else(Frame::default, |at| frames[at]);
            let mut frame = Frame::default();
            for range in 0..RANGES {
                let bins = self.edges[range]..self.edges[range + 1];
                let mut energy = 0.0;
                for (bin, old) in
                    spectrum[bins.clone()].iter().zip(&mut earlier[at % COMPARED][bins])
                {
                    let root = bin.norm_sqr().sqrt().sqrt();
                    energy += bin.norm_sqr();
                    frame.roots += root;
                    frame.flux[range] += (root - std::mem::replace(old, root)).max(0.0);
                }
                frame.magnitudes[range] = f32::sqrt(energy);
                frame.rises[range] = (frame.magnitudes[range] - before.magnitudes[range]).max(0.0);
            }
            frames.push(frame);
        }
        frames.into_iter().skip(COMPARED).take(count).collect()
    }

    /// The sound of so many frames, and of those before that the first are compared with.
    fn samples(&self, recording: &Recording, first: u64, count: usize) -> Vec<f32> {
        let (lead, hop) = ((OVERLAP + COMPARED) as u64, self.hop());
        let mut samples = vec![0.0; lead.saturating_sub(first) as usize * hop];
        let wanted = (lead as usize + count) * hop;
        let mut decoder = recording.decode(first.saturating_sub(lead) * hop as u64);
        while samples.len() < wanted {
            match decoder.more() {
                [] => break,
                pairs => samples.extend(pairs.iter().map(|[left, right]| left + right)),
            }
        }
        // A file of floats may hold anything at all.
        let sane = |sum: f32| if sum.abs() < 1e6 { sum } else { 0.0 };
        samples.chunks_exact(self.decimation).map(|group| sane(group.iter().sum())).collect()
    }
}
