//! Chooses where a live show plays, and starts it.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{Flags, load};
use crate::effect::{Assets, Catalogue};
use crate::output::cleanup::{self, Signal};
use crate::output::{Display, Window};
use crate::player::{Live, Watch};
use crate::reel::Reel;

const DEFAULT_FPS: u32 = 60;

pub fn run(flags: &Flags, reel: Reel, catalogue: &Catalogue, assets: &Assets) -> Result<()> {
    let with_tour = |mut reel: Reel, assets: &Assets| {
        reel.add_tour(&load::overrides(flags, assets)?, catalogue, assets);
        Ok(reel)
    };
    let reload = |assets: &Assets| with_tour(load::reel(flags, catalogue, assets)?, assets);
    cleanup::on_signal(quit)?;
    let mut window = Window::open(flags.sizing()).map_err(|error| {
        anyhow!("{error:#}\nto save a picture instead: mode13h -e NAME --output frame.png")
    })?;
    if flags.fullscreen {
        window.toggle_fullscreen()?;
    }
    if flags.crt {
        window.toggle_crt();
    }
    let live = Live {
        fps: flags.fps.unwrap_or(DEFAULT_FPS),
        speed: flags.speed,
        duration: flags.duration.map(Duration::from_secs_f64),
        hints: !flags.no_hints,
        sizing: flags.sizing(),
        font: assets.font(&"small".into())?,
        watch: flags.watch.then(|| Watch::new(catalogue, assets, &reload)),
    };
    live.run(load::show(flags, with_tour(reel, assets)?), &mut window)
}

/// Ctrl-C is one of the ways to leave a show, so it is no failure.
fn quit(signal: Signal) -> ! {
    if signal.is_control_c() { std::process::exit(0) } else { signal.obey() }
}
