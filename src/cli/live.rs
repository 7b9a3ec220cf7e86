//! Chooses where a live show plays, and starts it.

use std::time::Duration;

use anyhow::{Result, bail};

use super::{Flags, load};
use crate::effect::{Assets, Catalogue};
use crate::output::cleanup::{self, Signal};
use crate::output::{Display, Terminal, Window, stderr};
use crate::player::{Live, Watch};
use crate::reel::Reel;

const WINDOW_FPS: u32 = 60;
const TERMINAL_FPS: u32 = 30;

pub fn run(flags: &Flags, reel: Reel, catalogue: &Catalogue, assets: &Assets) -> Result<()> {
    let with_tour = |mut reel: Reel, assets: &Assets| {
        reel.add_tour(&load::overrides(flags, assets)?, catalogue, assets);
        Ok(reel)
    };
    let reload = |assets: &Assets| with_tour(load::reel(flags, catalogue, assets)?, assets);
    cleanup::on_signal(quit)?;
    let mut show = load::show(flags, with_tour(reel, assets)?);
    let (mut display, fps): (Box<dyn Display>, _) = match window(flags)? {
        Some(window) => (Box::new(window), WINDOW_FPS),
        None => {
            // A long seek is done while Ctrl-C is still a signal, not a key that nobody reads.
            show.render()?;
            (Box::new(terminal(flags)?), TERMINAL_FPS)
        }
    };
    let live = Live {
        fps: flags.fps.unwrap_or(fps),
        speed: flags.speed,
        duration: flags.duration.map(Duration::from_secs_f64),
        hints: !flags.no_hints,
        muted: flags.mute,
        sizing: flags.sizing(),
        font: assets.font(&"small".into())?,
        watch: flags.watch.then(|| Watch::new(catalogue, assets, &reload)),
    };
    live.run(show, display.as_mut())
}

/// Nothing, if the show is to play in the terminal.
fn window(flags: &Flags) -> Result<Option<Window>> {
    if flags.terminal {
        return Ok(None);
    }
    let mut window = match Window::open(flags.sizing()) {
        Ok(window) => window,
        Err(_) if Terminal::is_available() => {
            stderr::say("no display was found, so this plays in the terminal; H is help, Q quits");
            return Ok(None);
        }
        Err(error) => bail!("{error:#}\nto write a file instead: mode13h --output demo.gif"),
    };
    if flags.fullscreen {
        window.toggle_fullscreen()?;
    }
    if flags.crt {
        window.toggle_crt()?;
    }
    Ok(Some(window))
}

fn terminal(flags: &Flags) -> Result<Terminal> {
    let unused = [
        ("--crt", flags.crt),
        ("--fullscreen", flags.fullscreen),
        ("--scale", flags.scale.is_some()),
        ("--size", flags.size.is_some()),
    ];
    super::note_unused(&unused, "on the picture in a terminal");
    Terminal::open(flags.sizing())
}

/// Ctrl-C is one of the ways to leave a show, so it is no failure.
fn quit(signal: Signal) -> ! {
    if signal.is_control_c() { std::process::exit(0) } else { signal.obey() }
}
