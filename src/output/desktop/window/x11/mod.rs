//! What minifb leaves undone on X11.

#![allow(unsafe_code)]

mod handles;
mod manager;
mod shared_image;
mod visual;

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use handles::Handles;
use shared_image::SharedImage;
use visual::{ChannelMasks, VisualProbe};
use x11_dl::xlib::Xlib;

use super::system::{NO_DISPLAY, SystemWindow, open_minifb};

pub struct NativeWindow {
    /// A quicker way to the screen than minifb's. It comes before the window, to be dropped first.
    image: Option<SharedImage>,
    /// After one failure, it isn't tried again.
    can_share: bool,
    window: minifb::Window,
    /// They are open as long as the window is.
    handles: Handles,
    x: Xlib,
    masks: ChannelMasks,
    /// The frame, for a server whose pixels aren't like ours.
    repacked: Vec<u32>,
}

impl SystemWindow for NativeWindow {
    /// minifb crashes when `XMODIFIERS` names an input method that isn't running.
    fn prepare() {
        let is_alone =
            || std::fs::read_dir("/proc/self/task").is_ok_and(|tasks| tasks.count() == 1);
        if std::env::var_os("XMODIFIERS").is_some() && is_alone() {
            // SAFETY: there is no other thread to read the environment.
            unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
        }
    }

    fn open(size: UVec2) -> Result<Self> {
        let x = Xlib::open().map_err(|_| anyhow!(NO_DISPLAY))?;
        let (masks, window) = {
            // It stays until minifb has connected, since a server resets when its last client leaves.
            let probe = VisualProbe::connect(&x)?;
            (probe.masks()?, open_minifb(size)?)
        };
        let handles = Handles::of(&window).context(NO_DISPLAY)?;
        let native =
            Self { image: None, can_share: true, window, handles, x, masks, repacked: Vec::new() };
        native.introduce();
        Ok(native)
    }

    fn minifb(&mut self) -> &mut minifb::Window {
        &mut self.window
    }

    fn show(&mut self, pixels: &[u32], size: UVec2) -> Result<()> {
        let pixels = if self.masks == ChannelMasks::OURS {
            pixels
        } else {
            self.repacked.clear();
            self.repacked.extend(pixels.iter().map(|&pixel| self.masks.repack(pixel)));
            &self.repacked
        };
        self.image.take_if(|image| !self.can_share || image.size() != size);
        if self.image.is_none() && self.can_share {
            self.image = SharedImage::new(self.handles, size);
        }
        self.can_share = self.image.as_mut().is_some_and(|image| image.show(pixels));
        if !self.can_share {
            self.window.update_with_buffer(pixels, size.x as usize, size.y as usize)?;
        }
        Ok(())
    }

    fn is_fullscreen(&self) -> bool {
        self.is_held_fullscreen()
    }

    fn toggle_fullscreen(&mut self) {
        self.ask_to_toggle_fullscreen();
    }

    fn keep_awake(&mut self, is_wanted: bool) {
        if is_wanted {
            // SAFETY: the display is open.
            unsafe { (self.x.XResetScreenSaver)(self.handles.display) };
        }
    }
}
