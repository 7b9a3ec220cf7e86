//! Chooses what kind of file `--output` means, and writes it.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::DecimalBytes;

use super::flags::Flags;
use super::load;
use super::report::note_unused;
use crate::effect::{Assets, Catalogue};
use crate::fault::Mistake;
use crate::formats::Source;
use crate::math::Time;
use crate::output::cleanup::{self, Interrupt};
use crate::output::{
    Container, Encoding, Gif, Numbering, Png, PngSequence, Progress, Quality, Recorder, Sizing,
    Surround, Video, stderr,
};
use crate::player::{Excerpt, Export, SessionCore};
use crate::reel::Reel;

const GIF_SCALE: u32 = 1;
const PNG_SCALE: u32 = 2;
const VIDEO_SCALE: u32 = 4;
const GIF_FPS: u32 = 25;
const DEFAULT_FPS: u32 = 60;
const DRAFT_FPS: u32 = 15;
/// A draft's sides are the real video's, divided by this.
const DRAFT_SHRINKING: u32 = 2;

enum Destination {
    Still,
    Sequence(Numbering),
    Gif,
    Video(Container),
    Sound,
}

pub fn run(flags: &Flags, catalogue: &Catalogue, path: &Path) -> Result<()> {
    let kind = kind_of(path)?;
    check_fit(flags, &kind)?;
    let plan = load::plan(flags, catalogue, Source::disk())?;
    let assets = &plan.assets.clone();
    let mut session = SessionCore::new(plan)?;
    session.take_warnings().iter().for_each(stderr::say);
    let reel = session.reel();
    let sizing = flags.sizing(reel.view());
    let usual_fps = match kind {
        Destination::Gif => GIF_FPS,
        Destination::Video(_) if flags.draft => DRAFT_FPS,
        _ => DEFAULT_FPS,
    };
    let export = frames(flags, reel, usual_fps);
    match &kind {
        Destination::Sequence(names) => {
            let replaced = names.existing().into_iter().filter(|&frame| frame < export.frames());
            spare_inputs(replaced.map(|frame| names.path(frame)), assets)?;
        }
        _ => spare_inputs([path], assets)?,
    }
    cleanup::on_signal(Interrupt::obey)?;
    let recorder: Box<dyn Recorder> = match kind {
        Destination::Still => return still(flags, session, path),
        Destination::Sound => return sound(flags, reel, &export, path),
        Destination::Sequence(names) => Box::new(PngSequence::start(names, png(flags, sizing))?),
        Destination::Gif => Box::new(gif(sizing, &export, path)?),
        Destination::Video(container) => Box::new(video(flags, reel, &export, container, path)?),
    };
    let frames = export.frames();
    let bytes = export.run(session, Box::new(Progress::new(recorder, frames)?))?;
    let plural = if frames == 1 { "" } else { "s" };
    stderr::say(format!(
        "wrote {}: {frames} frame{plural}, {}",
        path.display(),
        DecimalBytes(bytes)
    ));
    Ok(())
}

fn kind_of(path: &Path) -> Result<Destination> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Ok(Numbering::of(path).map_or(Destination::Still, Destination::Sequence)),
        Some("gif") => Ok(Destination::Gif),
        Some("mp4") => Ok(Destination::Video(Container::Mp4)),
        Some("webm") => Ok(Destination::Video(Container::WebM)),
        Some("wav") => Ok(Destination::Sound),
        _ => Err(Mistake::error(format!(
            "{}: the output must end in .gif, .mp4, .webm, .png or .wav",
            path.display()
        ))),
    }
}

/// Refuses a look that this kind of file can't hold.
fn check_fit(flags: &Flags, kind: &Destination) -> Result<()> {
    let too_rich =
        |flag| format!("{flag} needs more colours than a GIF has; use .mp4, .webm or .png");
    let refusal = match kind {
        Destination::Gif if flags.crt => too_rich("--crt"),
        Destination::Gif if flags.surround == Some(Surround::Glow) => too_rich("--surround glow"),
        Destination::Video(Container::Mp4) if flags.transparent => {
            "an MP4 can't be --transparent; use .webm, .gif or .png".into()
        }
        Destination::Video(_) => return Ok(()),
        _ => {
            note_unused(&[("--draft", flags.draft)], "except on a video");
            return Ok(());
        }
    };
    Err(Mistake::error(refusal))
}

fn png(flags: &Flags, sizing: Sizing) -> Png {
    Png::new(sizing.canvas(PNG_SCALE), flags.crt)
}

fn still(flags: &Flags, mut session: SessionCore, path: &Path) -> Result<()> {
    let unused = [
        ("--duration", flags.duration.is_some()),
        ("--fps", flags.fps.is_some()),
        ("--speed", flags.speed != 1.0),
        ("--loop", flags.looped),
    ];
    note_unused(&unused, "on the one frame at --start; dir/%04d.png saves every frame");
    session.render()?;
    session.take_warnings().iter().for_each(stderr::say);
    png(flags, flags.sizing(session.reel().view())).save(&session.picture().screen, path)
}

fn gif(sizing: Sizing, export: &Export, path: &Path) -> Result<Gif> {
    let too_fast = format!("a GIF can't pass --fps {}; .mp4 and .webm can", Gif::MOST_FPS);
    ensure!(export.fps <= Gif::MOST_FPS, Mistake::error(too_fast));
    Gif::start(path, sizing.canvas(GIF_SCALE), export.frames(), export.duration)
}

fn sound(flags: &Flags, reel: &Reel, export: &Export, path: &Path) -> Result<()> {
    let silent = |why| Mistake::error(format!("{} would be silent: {why}", path.display()));
    ensure!(reel.soundtrack().tune().is_some(), silent("name a tune with --music"));
    ensure!(!flags.mute, silent("leave out --mute"));
    ensure!(flags.speed == 1.0, silent("music plays only at --speed 1"));
    // With no frames to keep to, it can be as long as was asked.
    let excerpt = Excerpt { length: Time::from_seconds(export.duration), ..export.excerpt() };
    let bytes = excerpt.record(reel.soundtrack(), path)?.finish()?;
    let (name, seconds) = (path.display(), export.duration);
    stderr::say(format!("wrote {name}: {seconds:.1} seconds, {}", DecimalBytes(bytes)));
    Ok(())
}

fn video(
    flags: &Flags,
    reel: &Reel,
    export: &Export,
    container: Container,
    path: &Path,
) -> Result<Video> {
    let sizing = flags.sizing(reel.view());
    let wanted = sizing.canvas(VIDEO_SCALE).size;
    let size =
        container.size_for(if flags.draft { (wanted + 1) / DRAFT_SHRINKING } else { wanted });
    if size != wanted && !flags.draft {
        stderr::say(format!("an MP4 has even sides, so this one is {}x{}", size.x, size.y));
    }
    let mut canvas = sizing.fit(size);
    // A size that was only made even gets no bars for that.
    if flags.size.is_none() {
        canvas.picture = size;
    }
    let has_music = reel.soundtrack().tune().is_some() && !flags.mute;
    if has_music && flags.speed != 1.0 {
        stderr::say("music plays only at --speed 1, so this video is silent");
    }
    let has_sound = has_music && flags.speed == 1.0;
    let quality = if flags.draft { Quality::Draft } else { Quality::Full { crt: flags.crt } };
    // A long soundtrack takes a while to render, so any trouble with ffmpeg is found first.
    let encoding = Encoding::choose(container, quality, size, export.fps, has_sound)?;
    let sound = has_sound.then(|| export.excerpt().record(reel.soundtrack(), path)).transpose()?;
    Video::start(path, canvas, export.fps, encoding, sound)
}

/// Without `--duration`, from `--start` to the end of that lap. With `--once`, never further.
fn frames(flags: &Flags, reel: &Reel, default_fps: u32) -> Export {
    let lap = reel.length().seconds();
    let rest = if reel.is_lone() { lap } else { lap - flags.start % lap } / flags.speed;
    let longest = if flags.once && !flags.hold { rest } else { f64::INFINITY };
    Export {
        start: Time::from_seconds(flags.start),
        duration: flags.duration.unwrap_or(rest).min(longest),
        speed: flags.speed,
        fps: flags.fps.unwrap_or(default_fps),
        looped: flags.looped,
    }
}

/// Refuses to replace any file that the show names, whether or not it plays.
fn spare_inputs(outputs: impl IntoIterator<Item: AsRef<Path>>, assets: &Assets) -> Result<()> {
    let inputs = LazyCell::new(|| {
        assets.find_companions();
        assets.source().named().iter().flat_map(|path| path.canonicalize()).collect::<BTreeSet<_>>()
    });
    for output in outputs {
        let output = output.as_ref();
        if output.canonicalize().is_ok_and(|output| inputs.contains(&output)) {
            let name = output.display();
            return Err(Mistake::error(format!("{name} is an input too; choose another output")));
        }
    }
    Ok(())
}
