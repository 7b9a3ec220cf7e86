//! How the X server wants its pixels.

use std::ffi::c_int;
use std::ptr::null;

use crate::output::window::system::NO_DISPLAY;
use anyhow::{Result, ensure};
use x11_dl::xlib::{self, Xlib};

/// A connection of our own. minifb crashes on a display that it can't use, so this looks first.
pub struct VisualProbe<'a> {
    x: &'a Xlib,
    display: *mut xlib::Display,
}

/// Which bits of a pixel are red, green and blue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChannelMasks([u32; 3]);

impl<'a> VisualProbe<'a> {
    pub fn connect(x: &'a Xlib) -> Result<Self> {
        // SAFETY: minifb asks for threads too, and that has to come before any other call.
        let display = unsafe {
            (x.XInitThreads)();
            (x.XOpenDisplay)(null())
        };
        ensure!(!display.is_null(), NO_DISPLAY);
        Ok(Self { x, display })
    }

    /// Refuses a display whose pixels aren't words of 32 bits.
    pub fn masks(&self) -> Result<ChannelMasks> {
        let Self { x, display } = *self;
        // SAFETY: the display is open, and every screen has a default visual.
        let (depth, visual) = unsafe {
            let screen = (x.XDefaultScreen)(display);
            ((x.XDefaultDepth)(display, screen), *(x.XDefaultVisual)(display, screen))
        };
        ensure!(depth >= 24, "the display has {depth}-bit colour, and a window needs 24 or more");
        let masks = [visual.red_mask, visual.green_mask, visual.blue_mask].map(|mask| mask as u32);
        ensure!(
            self.bits_per_pixel(depth) == Some(32) && !masks.contains(&0),
            "the display doesn't have the 32-bit pixels that a window needs"
        );
        Ok(ChannelMasks(masks))
    }

    fn bits_per_pixel(&self, depth: c_int) -> Option<c_int> {
        let mut count = 0;
        // SAFETY: the display is open. The list has `count` formats, and is ours to free.
        unsafe {
            let list = (self.x.XListPixmapFormats)(self.display, &mut count);
            let mut formats = (0..count as usize).map(|place| *list.add(place));
            let format = formats.find(|format| format.depth == depth);
            (self.x.XFree)(list.cast());
            Some(format?.bits_per_pixel)
        }
    }
}

impl Drop for VisualProbe<'_> {
    fn drop(&mut self) {
        // SAFETY: it is open, and nothing else has it.
        unsafe { (self.x.XCloseDisplay)(self.display) };
    }
}

impl ChannelMasks {
    pub const OURS: Self = Self([0xFF_0000, 0xFF00, 0xFF]);

    /// Turns `0x00RRGGBB` into the server's pixel.
    pub fn repack(self, pixel: u32) -> u32 {
        let [_, levels @ ..] = pixel.to_be_bytes();
        // Repeating a level's bits fills a wider channel, so that white stays white.
        let place = |(level, mask): (u8, u32)| {
            (u32::from_be_bytes([level; 4]) >> mask.leading_zeros()) & mask
        };
        levels.into_iter().zip(self.0).map(place).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orange_is_orange_in_any_layout() {
        let deep = ChannelMasks([0x3FF << 20, 0x3FF << 10, 0x3FF]);
        assert_eq!(deep.repack(0xFF_8000), 1023 << 20 | 514 << 10);
        assert_eq!(ChannelMasks([0xFF, 0xFF00, 0xFF_0000]).repack(0xFF_8000), 0x00_80FF);
        assert_eq!(ChannelMasks::OURS.repack(0xFF_8000), 0xFF_8000);
    }
}
