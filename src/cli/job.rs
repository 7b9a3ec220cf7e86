//! What a run is to do, and which flags have a say in that. Any other flag is wrong usage, since it
//! would be ignored.

use std::path::Path;

use anyhow::Result;
use clap_complete::Shell;
use mode13h_formats::error::UsageError;

use super::command::Invocation;
use super::flags::Flags;
use super::save::Destination;

/// These say what the show is. The empty name is the files'.
const SHOW: &[&str] = &[
    "",
    "effect",
    "template",
    "explain",
    "exclude",
    "seed",
    "set",
    "title",
    "text",
    "text-file",
    "font",
    "palette",
    "picture",
    "logo",
    "model",
    "music",
    "bpm",
    "first-beat",
    "seconds",
    "transition",
    "view",
    "mute",
    "no-hints",
];
/// These say where in the show a run is.
const POSITION: &[&str] = &["shuffle", "start", "hold", "once"];
const MOTION: &[&str] = &["duration", "speed", "fps", "allow-flashing"];
const LOOK: &[&str] = &["scale", "size", "square-pixels", "surround", "transparent"];
const FILE: &[&str] = &["output", "force"];

pub enum Job<'a> {
    Completions(Shell),
    Man,
    ListTemplates,
    List,
    Inspect(&'a Path),
    Bench,
    PrintReel,
    Save(&'a Path, Destination),
    Terminal,
    Window,
}

impl<'a> Job<'a> {
    pub fn new(flags: &'a Flags, typed: &Invocation) -> Result<Self> {
        let job = match flags {
            Flags { completions: Some(shell), .. } => Self::Completions(*shell),
            Flags { man: true, .. } => Self::Man,
            Flags { list_templates: true, .. } => Self::ListTemplates,
            Flags { list: true, .. } => Self::List,
            Flags { inspect: Some(path), .. } => Self::Inspect(path),
            Flags { bench: true, .. } => Self::Bench,
            Flags { print_reel: true, .. } => Self::PrintReel,
            Flags { output: Some(path), .. } => Self::Save(path, Destination::of(path)?),
            Flags { terminal: true, .. } => Self::Terminal,
            _ => Self::Window,
        };
        let (place, obeyed) = job.obeys();
        let mut ignored: Vec<_> = typed
            .names()
            .filter(|name| !obeyed.iter().any(|group| group.contains(name)))
            .map(|name| if name.is_empty() { "a file".into() } else { format!("--{name}") })
            .collect();
        ignored.dedup();
        if ignored.is_empty() {
            return Ok(job);
        }
        let verb = if ignored.len() == 1 { "has" } else { "have" };
        Err(UsageError::error(format!("{} {verb} no effect {place}", ignored.join(" and "))))
    }

    /// How a message speaks of it, and the flags that it obeys.
    fn obeys(&self) -> (&'static str, &'static [&'static [&'static str]]) {
        match self {
            Self::Completions(_) => ("with --completions", &[&["completions"]]),
            Self::Man => ("with --man", &[&["man"]]),
            Self::ListTemplates => ("with --list-templates", &[&["list-templates"]]),
            Self::List => ("with --list", &[&["list", "effect", "explain"]]),
            Self::Inspect(_) => ("with --inspect", &[&["inspect", "set"]]),
            Self::Bench => ("with --bench", &[SHOW, &["bench", "transparent"]]),
            Self::PrintReel => (
                "with --print-reel; give it when you play the reel",
                &[SHOW, &["print-reel", "shuffle"]],
            ),
            Self::Save(_, Destination::Still) => (
                "on the one frame at --start; dir/%04d.png saves every frame",
                &[SHOW, POSITION, LOOK, FILE, &["crt"]],
            ),
            Self::Save(_, Destination::Sequence(_) | Destination::Gif) => {
                ("on a GIF or on PNGs", &[SHOW, POSITION, MOTION, LOOK, FILE, &["crt", "loop"]])
            }
            Self::Save(_, Destination::Video(_)) => {
                ("on a video", &[SHOW, POSITION, MOTION, LOOK, FILE, &["crt", "loop", "draft"]])
            }
            Self::Save(_, Destination::Sound) => {
                ("on a WAV", &[SHOW, POSITION, FILE, &["duration", "speed", "loop"]])
            }
            Self::Terminal => {
                ("in a terminal", &[SHOW, POSITION, MOTION, LOOK, &["terminal", "watch"]])
            }
            Self::Window => (
                "without --output",
                &[SHOW, POSITION, MOTION, LOOK, &["crt", "fullscreen", "watch"]],
            ),
        }
    }
}
