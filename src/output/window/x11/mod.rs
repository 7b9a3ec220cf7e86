//! What minifb leaves undone on X11.

#![allow(unsafe_code)]

mod handles;
mod manager;
mod shared_image;
mod visual;

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use handles::Handles;
use minifb::MouseButton;
use mode13h_core::vga::Screen;
use mode13h_engine::output::TrueColor;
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

    /// minifb always asks where the pointer is and waits for the answer, which only a drag needs.
    fn update(&mut self) {
        self.image.as_ref().inspect(|image| image.take_receipts());
        // SAFETY: the display is open.
        let has_news = unsafe { (self.x.XPending)(self.handles.display) } > 0;
        if has_news || self.window.get_mouse_down(MouseButton::Left) {
            self.window.update();
        }
    }

    fn show(&mut self, screen: &Screen, look: &mut TrueColor) -> Result<()> {
        let (size, masks) = (look.canvas().size, self.masks);
        // A new size comes with a new look, which paints its first frame whole.
        self.image.take_if(|image| image.size() != size);
        if self.image.is_none() && self.can_share {
            self.image = SharedImage::new(self.handles, size);
        }
        self.can_share = self.image.is_some();
        if let (Some(image), ChannelMasks::OURS) = (&mut self.image, masks) {
            image.show(|shared| look.paint(screen, shared));
            return Ok(());
        }
        let mut pixels = look.show(screen);
        if masks != ChannelMasks::OURS {
            self.repacked.clear();
            self.repacked.extend(pixels.iter().map(|&pixel| masks.repack(pixel)));
            pixels = &self.repacked;
        }
        match &mut self.image {
            Some(image) => image.show(|shared| {
                shared.copy_from_slice(pixels);
                0..size.y as usize
            }),
            None => self.window.update_with_buffer(pixels, size.x as usize, size.y as usize)?,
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
