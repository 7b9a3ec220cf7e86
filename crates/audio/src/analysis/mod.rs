//! What a tune looks like: its waveform, and how loud its voices and its bands are.
//!
//! Each answer depends on the tune and the moment alone, so a picture made from it never depends
//! on a seek or on the speaker. Only what is asked for is worked out.

mod bands;
mod meter;

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{array, iter};

use mode13h_core::math::{TICKS_PER_SECOND, Time, lerp, pow};

pub use self::bands::Band;
use self::bands::{BLOCK, BandRms, Block, WAVE_RATE};
use self::meter::{BATCH, Meter, voices};
use super::sample::FULL_SCALE;
use super::sound::Sound;

/// A signal that has leapt up takes this many ticks to fall to nothing.
const FALL_TICKS: u64 = 32;

/// A tune's waveform, peak levels and band levels, at any moment.
pub struct Analysis {
    sound: Arc<Sound>,
    cache: Mutex<Cache>,
    scale: OnceLock<Scale>,
}

impl Analysis {
    /// Samples a second in the waveform.
    pub const RATE: u32 = WAVE_RATE;

    pub(super) fn new(sound: Arc<Sound>) -> Self {
        Self { cache: Mutex::new(Cache::new(sound.clone())), sound, scale: OnceLock::new() }
    }

    /// A module's voices are its channels, and a recording's are octaves.
    pub fn voices(&self) -> usize {
        meter::voices(&self.sound)
    }

    /// Fills `samples` with the waveform from a moment on, from -1 to 1.
    pub fn wave(&self, start: Time, samples: &mut [f32]) {
        let mut cache = self.cache();
        for (sample, at) in samples.iter_mut().zip(start.samples(WAVE_RATE)..) {
            let block = cache.block(at / BLOCK as u64);
            *sample = f32::from(block.wave[(at % BLOCK as u64) as usize]) / FULL_SCALE;
        }
    }

    /// A voice's peak during a tick, from 0 to 1.
    pub fn peak(&self, voice: usize, time: Time) -> f32 {
        (f32::from(self.cache().peak(time.ticks(), voice)) / FULL_SCALE).min(1.0)
    }

    /// How loud a band is, from 0 to 1: an envelope follower with instant attack and slow release.
    pub fn loudness(&self, band: Band, time: Time) -> f32 {
        let scale = self.scale();
        // The lower bands are averages over three ticks, so they tell of the tick before their own.
        let tick = time.ticks() + u64::from(band != Band::Treble);
        static FALL: LazyLock<[f32; FALL_TICKS as usize + 1]> =
            LazyLock::new(|| std::array::from_fn(|age| decay(Time::from_ticks(age as u64))));
        // The latest comes first, and is the next tick's.
        let mut window = [0.0; FALL_TICKS as usize + 2];
        self.cache().strengths_back_from(tick + 1, band, &mut window);
        let needle =
            |window: &[f32]| window.iter().zip(&*FALL).map(|(a, b)| a * b).fold(0.0, f32::max);
        let since_tick = (time - Time::from_ticks(time.ticks())).seconds() as f32;
        let needle =
            lerp(needle(&window[1..]), needle(&window), since_tick * TICKS_PER_SECOND as f32);
        scale.signal(band, needle)
    }

    /// The first call listens through the tune, which takes about as long as a frame lasts.
    pub fn scale(&self) -> &Scale {
        self.scale.get_or_init(|| Scale::survey(&self.sound))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What is left of a signal of 1 after so long: a half after a tenth of a second, and soon nothing.
pub fn decay(age: Time) -> f32 {
    let left = (1.0 - age.seconds() / Time::from_ticks(FALL_TICKS).seconds()).max(0.0) as f32;
    left * left * left
}

/// The tune is heard only at this many spots, so a long one costs no more than a short one.
const SPOTS: usize = 12;
/// A spot is long enough to catch a drum at most tempos.
const SPOT_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;
/// The loudest spot may be a lone crash, so the measure is the spot that comes this far after it.
const LOUDER_SPOTS: usize = 1;
/// A tune that is quieter than this is taken for silence with some noise in it.
const FAINTEST: f32 = 0.001;
/// A band that a tune hardly has stays low: its full strength is at least this share of the whole.
const LEAST_SHARES: BandRms = [1.0, 0.3, 0.2, 0.03];
/// Loud music varies little in strength, and this power spreads it out.
const CONTRAST: f32 = 1.4;
/// Soft knee: above this the signal bends towards 1, so that the loudest moments still move.
const KNEE: f32 = 0.8;

/// Normalisation: the RMS that counts as full in each band, so that a tune's signals fill the range
/// from 0 to 1 however it was recorded.
pub struct Scale(BandRms);

impl Scale {
    fn survey(sound: &Sound) -> Self {
        let room = sound.length().ticks().saturating_sub(SPOT_TICKS) as f64;
        let spots: [BandRms; SPOTS] = array::from_fn(|spot| {
            // Evenly spaced spots could all fall between the drums, so each is nudged differently.
            let nudge = (spot as f64 * std::f64::consts::GOLDEN_RATIO).fract();
            let tick = room * (spot as f64 + nudge) / SPOTS as f64;
            loudest_from(sound, tick as u64)
        });
        let full: BandRms = array::from_fn(|band| {
            let mut strengths = spots.map(|spot| spot[band]);
            strengths.sort_by(|a, b| b.total_cmp(a));
            strengths[LOUDER_SPOTS].max(strengths[0] / 2.0)
        });
        let whole = full[Band::Level as usize].max(FAINTEST);
        Self(array::from_fn(|band| full[band].max(whole * LEAST_SHARES[band])))
    }

    /// A band's strength as a signal from 0 to 1.
    fn signal(&self, band: Band, strength: f32) -> f32 {
        let signal = pow(strength / self.0[band as usize], CONTRAST);
        let excess = (signal - KNEE).max(0.0);
        signal.min(KNEE) + (1.0 - KNEE) * libm::tanhf(excess / (1.0 - KNEE))
    }
}

fn loudest_from(sound: &Sound, tick: u64) -> BandRms {
    let (mut meter, mut loudest) = (Meter::new(sound, tick), BandRms::default());
    for block in iter::repeat_with(|| meter.measure(&mut [])).flatten().take(SPOT_TICKS as usize) {
        loudest = array::from_fn(|band| loudest[band].max(block.strengths[band]));
    }
    loudest
}

const RUN_TICKS: u64 = 8 * BATCH as u64;
/// Two minutes are kept, so that the layers of a part can each replay it without measuring again.
const RUNS: usize = 128;

/// An LRU cache of measured ticks, which measures others when they are asked for.
///
/// Ticks are kept in runs of about a second. A run is measured no further than it has been asked
/// for, so playing on costs a little in every frame and never much in one.
struct Cache {
    sound: Arc<Sound>,
    last_tick: u64,
    voices: usize,
    /// Each slot has room for a run in `blocks` and in `peaks`.
    slots: Box<[Slot]>,
    blocks: Box<[Block]>,
    peaks: Box<[u16]>,
    /// The slot that was used last. The next question is nearly always about the same run.
    latest: usize,
    uses: u64,
    head: Option<Head>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    run: Option<u64>,
    last_use: u64,
}

/// Where the measuring has got to. Every other run that is kept is whole.
struct Head {
    meter: Meter,
    slot: usize,
    run: u64,
    measured: u64,
}

impl Cache {
    fn new(sound: Arc<Sound>) -> Self {
        let (last_tick, voices) = (sound.length().ticks(), voices(&sound));
        let runs = RUNS.min((last_tick / RUN_TICKS) as usize + 1);
        let ticks = runs * RUN_TICKS as usize;
        Self {
            sound,
            last_tick,
            voices,
            slots: vec![Slot::default(); runs].into(),
            blocks: vec![Block::SILENT; ticks].into(),
            peaks: vec![0; ticks * voices].into(),
            latest: 0,
            uses: 0,
            head: None,
        }
    }

    fn block(&mut self, tick: u64) -> &Block {
        self.place_of(tick).map_or(&Block::SILENT, |place| &self.blocks[place])
    }

    /// Fills `strengths` with a band's, from the tick `last` backwards.
    fn strengths_back_from(&mut self, last: u64, band: Band, strengths: &mut [f32]) {
        // The earliest comes first, since the measuring only goes forwards.
        let mut tick = (last + 1).saturating_sub(strengths.len() as u64);
        while tick <= last.min(self.last_tick) {
            let end = ((tick + 1).next_multiple_of(RUN_TICKS) - 1).min(last).min(self.last_tick);
            let Some(place) = self.place_of(end) else { return };
            let blocks = self.blocks[place - (end - tick) as usize..=place].iter().rev();
            let wanted = strengths[(last - end) as usize..].iter_mut();
            wanted.zip(blocks).for_each(|(kept, block)| *kept = block.strengths[band as usize]);
            tick = end + 1;
        }
    }

    fn peak(&mut self, tick: u64, voice: usize) -> u16 {
        let place = self.place_of(tick).filter(|_| voice < self.voices);
        place.map_or(0, |place| self.peaks[place * self.voices + voice])
    }

    /// Where a tick is kept, once it has been measured. Past the tune's end there is no such place.
    fn place_of(&mut self, tick: u64) -> Option<usize> {
        if tick > self.last_tick {
            return None;
        }
        let (run, within) = (tick / RUN_TICKS, tick % RUN_TICKS);
        if self.slots[self.latest].run != Some(run) {
            let kept = self.slots.iter().position(|slot| slot.run == Some(run));
            self.latest = kept.unwrap_or_else(|| self.begin(run));
            self.uses += 1;
            self.slots[self.latest].last_use = self.uses;
        }
        if self.head.as_ref().is_some_and(|head| head.run == run) {
            self.measure_until(within + 1);
        }
        Some(self.latest * RUN_TICKS as usize + within as usize)
    }

    /// Moves the head to a run, and says which slot that has been given.
    fn begin(&mut self, run: u64) -> usize {
        self.measure_until(RUN_TICKS);
        let meter = match self.head.take() {
            Some(head) if head.run + 1 == run => head.meter,
            _ => Meter::new(&self.sound, run * RUN_TICKS),
        };
        let slot = (0..self.slots.len()).min_by_key(|&slot| self.slots[slot].last_use).unwrap_or(0);
        self.slots[slot].run = Some(run);
        self.head = Some(Head { meter, slot, run, measured: 0 });
        slot
    }

    /// Measures until the head's run has at least so many ticks.
    fn measure_until(&mut self, count: u64) {
        let Some(head) = &mut self.head else { return };
        while head.measured < count {
            let place = head.slot * RUN_TICKS as usize + head.measured as usize;
            let peaks = &mut self.peaks[place * self.voices..][..BATCH * self.voices];
            self.blocks[place..][..BATCH].copy_from_slice(&head.meter.measure(peaks));
            head.measured += BATCH as u64;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;
    use std::sync::Arc;

    use mode13h_core::math::Time;
    use mode13h_formats::File;
    use mode13h_testing::tunes;

    use super::Band;
    use crate::{RATE, Soundtrack, Tune};

    const BANDS: [Band; 4] = [Band::Level, Band::Bass, Band::Mid, Band::Treble];

    fn tune(name: &str, bytes: Vec<u8>) -> anyhow::Result<Arc<Tune>> {
        Tune::read(&File::from_bytes(name, bytes)).map(Arc::new)
    }

    fn at(seconds: f64) -> Time {
        Time::from_seconds(seconds)
    }

    /// A recording of a function of time, which goes from -1 to 1.
    fn playing(seconds: u32, sound: impl Fn(f64) -> f64) -> Soundtrack {
        let sample = |at| (sound(f64::from(at) / f64::from(RATE)) * 32_767.0) as i16;
        let bytes = tunes::recording(RATE, (0..seconds * RATE).map(sample));
        Soundtrack::new(Some(tune("a.wav", bytes).unwrap()), None)
    }

    fn tone(hertz: f64, time: f64) -> f64 {
        libm::sin(TAU * hertz * time)
    }

    /// A bass drum twice a second for four seconds, under a chord that goes on for six.
    fn drum_and_chord(time: f64) -> f64 {
        let drum =
            if time < 4.0 { tone(55.0, time % 0.5) * libm::exp(time % 0.5 * -14.0) } else { 0.0 };
        0.6 * drum + 0.15 * (tone(660.0, time) + tone(880.0, time))
    }

    #[test]
    fn the_analysis_shows_the_channel_or_the_octave_that_sounds() {
        let module = tune("a.mod", tunes::module(1, &[8], &[])).unwrap();
        let peaks = |seconds| [0, 1].map(|voice| module.analysis().peak(voice, at(seconds)) > 0.1);
        assert_eq!([0.98, 0.9, 1.1].map(peaks), [[true, false], [false; 2], [false; 2]]);
        let mut wave = [0.0; 224];
        module.analysis().wave(at(0.95), &mut wave);
        assert_eq!(wave.iter().position(|sample| sample.abs() > 0.01), Some(112));

        let tone = (0..RATE).map(|at| (libm::sin(f64::from(at) * 0.04) * 16_384.0) as i16);
        let recording = tune("a.wav", tunes::recording(RATE, tone)).unwrap();
        let peaks: Vec<_> = (0..8).map(|voice| recording.analysis().peak(voice, at(0.5))).collect();
        assert!((peaks[3] - 0.5).abs() < 0.02 && peaks[2] < 0.15 && peaks[4] < 0.15, "{peaks:?}");
    }

    #[test]
    fn a_held_note_keeps_its_own_band_up_and_no_other() {
        for (hertz, own) in [(41.0, Band::Bass), (800.0, Band::Mid), (9000.0, Band::Treble)] {
            let soundtrack = playing(2, |time| 0.3 * tone(hertz, time));
            for (band, step) in BANDS.into_iter().flat_map(|band| (50..150).map(move |s| (band, s)))
            {
                let loudness = soundtrack.loudness(band, at(f64::from(step) / 100.0));
                let right = if band == own || band == Band::Level { 0.85..1.0 } else { 0.0..0.1 };
                assert!(right.contains(&loudness), "{band:?} is {loudness} at {hertz} Hz");
            }
        }
    }

    #[test]
    fn bass_swells_with_the_drum_and_falls_with_it_in_a_quiet_tune_as_in_a_loud_one() {
        for volume in [1.0, 0.02] {
            let soundtrack = playing(6, |time| volume * drum_and_chord(time));
            let bass = |seconds| soundtrack.loudness(Band::Bass, at(seconds));
            for beat in [0.5, 2.0, 3.5] {
                let [before, on] = [bass(beat - 0.04), bass(beat + 0.025)];
                assert!(before < 0.1 && on > 0.8, "{before} and then {on}, at volume {volume}");
            }
            assert!(bass(5.0) < 0.02 && soundtrack.loudness(Band::Mid, at(5.0)) > 0.85);
        }
    }

    #[test]
    fn silence_has_no_loudness_and_a_lap_fades_it_with_the_sound() {
        for silent in [Soundtrack::default(), playing(1, |_| 0.0)] {
            assert!(BANDS.iter().all(|&band| silent.loudness(band, at(0.5)) < 1e-6));
        }
        let cut = playing(10, |time| tone(800.0, time)).restarting_every(at(8.0));
        let [full, half, again] =
            [5.0, 7.0, 9.0].map(|seconds| cut.loudness(Band::Mid, at(seconds)));
        assert!((half / full - 0.5).abs() < 0.01 && again > 0.85, "{full}, {half}, {again}");
    }

    /// Everything that can be asked about a moment.
    fn readings(tune: &Tune, time: Time) -> Vec<f32> {
        let (analysis, mut readings) = (tune.analysis(), vec![0.0; 200]);
        analysis.wave(time, &mut readings);
        readings.extend(BANDS.map(|band| analysis.loudness(band, time)));
        readings.extend((0..analysis.voices()).map(|voice| analysis.peak(voice, time)));
        readings
    }

    /// Both are longer than what the analysis keeps.
    fn long_tunes() -> [(&'static str, Vec<u8>); 2] {
        let sample = |at| (drum_and_chord(f64::from(at) / 8000.0 % 6.1) * 32_767.0) as i16;
        let rows: Vec<_> = (0..64).step_by(3).collect();
        [
            ("a.mod", tunes::module(17, &rows, &[])),
            ("a.wav", tunes::recording(8000, (0..130 * 8000).map(sample))),
        ]
    }

    #[test]
    fn an_answer_does_not_depend_on_what_was_asked_before() {
        for (name, bytes) in long_tunes() {
            let [played, sought] = [0, 1].map(|_| tune(name, bytes.clone()).unwrap());
            let times: Vec<_> = (0..400).map(|step| at(f64::from(step) * 0.331)).collect();
            let right: Vec<_> = times.iter().map(|&time| readings(&played, time)).collect();
            assert!(right.iter().filter(|readings| readings[200] > 0.2).count() > 50, "{name}");
            for step in (0..60).map(|step| (step * 137 + 390) % 400) {
                for tune in [&sought, &played] {
                    assert!(
                        readings(tune, times[step]) == right[step],
                        "{name} at {:?}",
                        times[step]
                    );
                }
            }
        }
    }

    #[test]
    fn playing_on_allocates_nothing() {
        for (name, bytes) in long_tunes() {
            let soundtrack = Soundtrack::new(tune(name, bytes).ok(), None);
            let play = |ticks: std::ops::Range<u64>| {
                let loudness = |tick| soundtrack.loudness(Band::Bass, Time::from_ticks(tick));
                assert!(ticks.map(loudness).sum::<f32>() > 0.0);
            };
            play(0..70);
            assert_eq!(allocation_counter::measure(|| play(70..700)).count_total, 0, "{name}");
        }
    }
}
