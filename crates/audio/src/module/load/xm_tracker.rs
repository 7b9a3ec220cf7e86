//! Tells which tracker saved an XM. Many sign themselves as FastTracker 2, but pad and fill in the
//! file in their own ways, and their songs were mixed at other levels.

use super::openmpt::Version;
use super::reader::Bytes;
use crate::module::song::{Charset, MixLevels, Song};

const FASTTRACKER: &[u8] = b"FastTracker v2.00   ";

/// Tracker detection, from what an XM's instruments give away. Many trackers sign themselves as
/// FastTracker 2, but pad and fill in the file in their own ways, and mixed at other levels.
#[derive(Default)]
pub struct Fingerprint {
    /// FastTracker 2 writes junk for an instrument's type, but the same junk in each.
    last_type: Option<u8>,
    has_mixed_types: bool,
    /// Whether the first instrument that has no samples is in ModPlug's form, or in a stranger's.
    has_modplugs_blank: bool,
    has_strangers_blank: bool,
    /// ModPlug leaves these fields 0.
    has_midi: bool,
    has_sample_name_lengths: bool,
}

impl Fingerprint {
    pub fn add_instrument(&mut self, header: Bytes) {
        const FASTTRACKERS_BLANK: usize = 33;
        const FULL_SIZE: usize = 263;
        let kind = header.byte(26);
        self.has_mixed_types |= self.last_type.replace(kind).is_some_and(|last| last != kind);
        if header.word(27) > 0 {
            self.has_midi |= header.long(241) != 0 || header.byte(247) != 0;
        } else if header.long(0) == FULL_SIZE && header.long(29) == 0 && !self.has_midi {
            self.has_modplugs_blank = true;
        } else {
            self.has_strangers_blank |= header.long(0) != FASTTRACKERS_BLANK;
        }
    }

    pub fn add_sample(&mut self, header: Bytes) {
        self.has_sample_name_lengths |= header.byte(17) != 0;
    }

    /// Sets the song up as its tracker played it, and gives the version if that was ModPlug or
    /// OpenMPT. `rest` is whatever follows the last sample.
    pub fn apply(&self, header: Bytes, rest: Bytes, song: &mut Song) -> Option<Version> {
        const MODPLUGS_CHUNKS: [&[u8]; 6] = [b"text", b"MIDI", b"PNAM", b"CNAM", b"CHFX", b"FX"];
        let is_signed = |name: &[u8]| header.has(38, name);
        let claims_fasttracker =
            is_signed(FASTTRACKER) && header.long(60) == 276 && !self.has_strangers_blank;
        // FastTracker 2 pads its title with spaces.
        let has_zero_in_title = header.part(17, 20).0.contains(&0);
        let has_modplugs_habits = self.has_modplugs_blank
            || song.rules.wide_filter
            || (has_zero_in_title && !self.has_sample_name_lengths)
            || MODPLUGS_CHUNKS.iter().any(|chunk| rest.has(0, chunk));
        let is_modplug = is_signed(b"FastTracker v 2.00  ")
            || (claims_fasttracker && has_modplugs_habits && !self.has_midi);
        let is_fasttracker = is_signed(b"Fasttracker II clone")
            || (claims_fasttracker && !has_zero_in_title && !self.has_mixed_types);
        let openmpt = is_signed(b"OpenMPT ").then(|| Version::parse(&header.text(46, 12)));
        // MilkyTracker began to give its version when it took up FastTracker 2's pan law.
        let has_equal_power = is_fasttracker
            || (is_signed(b"MilkyTracker ") && !header.has(50, b"        "))
            || openmpt.is_some_and(|version| version >= Version::EQUAL_POWER);
        song.mix_levels = match (has_equal_power, is_modplug) {
            (true, _) => MixLevels::EqualPower,
            (_, true) => MixLevels::ModPlug,
            _ => MixLevels::Linear,
        };
        (song.rules.modplug, song.rules.slow_ramps) = (is_modplug, is_fasttracker);
        song.rules.backward_arpeggio =
            ![&b"MadTracker"[..], b"Skale", b"Sk@le"].into_iter().any(is_signed);
        if is_signed(b"MadTracker 2.0") {
            song.charset = Charset::Windows;
        }
        // FastTracker 2 lets Zxx be typed, but has no filter.
        if !is_fasttracker {
            song.macros = super::it::default_macros();
        }
        openmpt.or(is_modplug.then_some(Version::MODPLUG))
    }
}
