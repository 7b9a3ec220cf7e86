//! Where there is no X11, minifb shows the frames, and fullscreen is a borderless window.

use anyhow::Result;
use glam::{UVec2, uvec2};
use minifb::{Scale, WindowOptions};

use super::{DEFAULT_SCALE, Keyboard, Window, create};

pub fn prepare() {}

#[derive(Default)]
pub struct Shortcut {}

impl Shortcut {
    pub fn show(&mut self, _: &minifb::Window, _: &[u32], _: UVec2) -> bool {
        false
    }
}

/// minifb can't restyle a window, so this replaces it.
pub fn set_fullscreen(window: &mut Window) -> Result<()> {
    window.window = if window.fullscreen {
        let options = WindowOptions { borderless: true, topmost: true, ..Default::default() };
        let mut full =
            create(uvec2(320, 240), WindowOptions { scale: Scale::FitScreen, ..options })?;
        full.set_position(0, 0);
        full
    } else {
        create(window.sizing.canvas(DEFAULT_SCALE).size, WindowOptions::default())?
    };
    window.keyboard = Keyboard::listening_to(&mut window.window);
    Ok(())
}
