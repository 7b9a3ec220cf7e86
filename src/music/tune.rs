//! A piece of music, of either kind.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::module::{Module, Playback, Score};
use super::recording::{Decoder, Recording};
use super::{Analysis, Sample};
use crate::formats::{File, TuneFormat};
use crate::math::Time;

/// Anything shorter would be restarted more than it is played.
const SHORTEST: Time = Time::from_seconds(0.05);

pub struct Tune {
    path: PathBuf,
    format: TuneFormat,
    source: Arc<Source>,
    analysis: OnceLock<Analysis>,
}

pub enum Source {
    Module(Box<Module>),
    Recording(Recording),
}

/// A tune that is being played once through.
pub enum Voice<'a> {
    Module(Box<Playback<'a>>),
    Recording(Decoder<'a>),
}

impl Tune {
    pub fn read(file: &File) -> Result<Self> {
        file.parse(|bytes| {
            ensure!(!bytes.is_empty(), "it is empty");
            let format = TuneFormat::of(file)
                .context("it isn't music that can be read: MOD, S3M, XM, IT, MP3, WAV or FLAC")?;
            let source = match format {
                TuneFormat::Mp3 | TuneFormat::Wav | TuneFormat::Flac => {
                    Recording::read(bytes).map(Source::Recording)
                }
                _ => Module::read(bytes, format).map(Box::new).map(Source::Module),
            };
            let source = source.with_context(|| format!("can't play this {}", format.name()))?;
            ensure!(source.length() >= SHORTEST, "it is shorter than a twentieth of a second");
            let (path, source) = (file.path().into(), source.into());
            Ok(Self { path, format, source, analysis: OnceLock::new() })
        })
    }

    pub fn format(&self) -> TuneFormat {
        self.format
    }

    /// What a module calls itself, or else the file's name.
    pub fn title(&self) -> String {
        match &*self.source {
            Source::Module(module) if !module.title().is_empty() => module.title().into(),
            _ => self.path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    pub fn length(&self) -> Time {
        self.source.length()
    }

    pub fn channels(&self) -> usize {
        match &*self.source {
            Source::Module(module) => module.score.channels(),
            Source::Recording(recording) => recording.channels,
        }
    }

    /// Whether the file has songs after the one that plays.
    pub fn has_other_songs(&self) -> bool {
        matches!(&*self.source, Source::Module(module) if module.has_other_songs)
    }

    /// Only a module has one.
    pub fn score(&self) -> Option<&Score> {
        match &*self.source {
            Source::Module(module) => Some(&module.score),
            Source::Recording(_) => None,
        }
    }

    /// The first call sets it going, on another thread.
    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::start(self.source.clone()))
    }

    pub(super) fn source(&self) -> &Source {
        &self.source
    }

    /// The context of an error while it plays.
    pub(super) fn cant_play(&self) -> String {
        format!("can't play {}", self.path.display())
    }
}

impl Source {
    pub fn length(&self) -> Time {
        match self {
            Self::Module(module) => module.score.length(),
            Self::Recording(recording) => recording.length,
        }
    }

    pub fn play(&self, rate: u32, from: Time) -> Result<Voice<'_>> {
        match self {
            Self::Module(module) => module.play(rate, from).map(Box::new).map(Voice::Module),
            Self::Recording(recording) => recording.play(rate, from).map(Voice::Recording),
        }
    }
}

impl Voice<'_> {
    pub fn fill(&mut self, samples: &mut [Sample]) -> Result<()> {
        match self {
            Self::Module(mixer) => mixer.fill(samples)?,
            Self::Recording(decoder) => _ = decoder.fill(samples),
        }
        Ok(())
    }
}
