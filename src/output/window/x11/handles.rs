//! The way to minifb's own X11 objects.

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib;

/// minifb's connection and window.
#[derive(Clone, Copy)]
pub struct Handles {
    pub display: *mut xlib::Display,
    pub window: xlib::Window,
}

impl Handles {
    pub fn of(window: &minifb::Window) -> Option<Self> {
        match (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw()) {
            (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(handle)) => {
                Some(Self { display: display.display?.as_ptr().cast(), window: handle.window })
            }
            _ => None,
        }
    }
}
