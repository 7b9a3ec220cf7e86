//! A piece of music, of either kind.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::analysis::Analysis;
use super::module::{Module, Score};
use super::recording::Recording;
use super::sound::Sound;
use crate::formats::{File, TuneFormat};
use crate::math::Time;

/// Anything shorter would be restarted more than it is played.
const SHORTEST: Time = Time::from_seconds(0.05);

pub struct Tune {
    path: PathBuf,
    format: TuneFormat,
    sound: Arc<Sound>,
    analysis: OnceLock<Analysis>,
}

impl Tune {
    pub fn read(file: &File) -> Result<Self> {
        if TuneFormat::by_signature(file.bytes()).is_none() {
            crate::formats::unread::refuse(file)?;
        }
        file.parse(|bytes| {
            ensure!(!bytes.is_empty(), "it is empty");
            let format = TuneFormat::of(file)
                .context("it isn't music that can be read: MOD, S3M, XM, IT, MP3, WAV or FLAC")?;
            let sound = match format {
                TuneFormat::Mp3 | TuneFormat::Wav | TuneFormat::Flac => {
                    Recording::read(bytes).map(Sound::Recording)
                }
                _ => Module::read(bytes, format).map(Box::new).map(Sound::Module),
            };
            let sound = sound.with_context(|| format!("can't play this {}", format.name()))?;
            ensure!(sound.length() >= SHORTEST, "it is shorter than a twentieth of a second");
            let (path, sound) = (file.path().into(), sound.into());
            Ok(Self { path, format, sound, analysis: OnceLock::new() })
        })
    }

    pub fn format(&self) -> TuneFormat {
        self.format
    }

    /// What a module calls itself, or else the file's name.
    pub fn title(&self) -> String {
        match &*self.sound {
            Sound::Module(module) if !module.title().is_empty() => module.title().into(),
            _ => self.path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    pub fn length(&self) -> Time {
        self.sound.length()
    }

    pub fn channels(&self) -> usize {
        match &*self.sound {
            Sound::Module(module) => module.score.channels(),
            Sound::Recording(recording) => recording.channels,
        }
    }

    /// Whether the file has songs after the one that plays.
    pub fn has_other_songs(&self) -> bool {
        matches!(&*self.sound, Sound::Module(module) if module.has_other_songs)
    }

    /// Only a module has one.
    pub fn score(&self) -> Option<&Score> {
        match &*self.sound {
            Sound::Module(module) => Some(&module.score),
            Sound::Recording(_) => None,
        }
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::new(self.sound.clone()))
    }

    pub(super) fn sound(&self) -> &Sound {
        &self.sound
    }

    /// The context of an error while it plays.
    pub(super) fn cant_play(&self) -> String {
        format!("can't play {}", self.path.display())
    }
}
