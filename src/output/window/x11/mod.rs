//! What minifb leaves undone on X11.

#![allow(unsafe_code)]

mod handles;
mod shared_image;

use anyhow::{Context, Result};
use glam::UVec2;
use handles::Handles;
use shared_image::SharedImage;
use x11_dl::xlib;

use super::Window;

/// minifb crashes when `XMODIFIERS` names an input method that isn't running.
pub fn prepare() {
    let is_alone = || std::fs::read_dir("/proc/self/task").is_ok_and(|tasks| tasks.count() == 1);
    if std::env::var_os("XMODIFIERS").is_some() && is_alone() {
        // SAFETY: there is no other thread to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

/// A quicker way to the screen than minifb's. It must be dropped before its window.
#[derive(Default)]
pub struct Shortcut {
    image: Option<SharedImage>,
    has_failed: bool,
}

impl Shortcut {
    /// Says whether the frame was shown. After one failure it isn't tried again.
    pub fn show(&mut self, window: &minifb::Window, pixels: &[u32], size: UVec2) -> bool {
        self.image.take_if(|image| self.has_failed || image.size() != size);
        if self.image.is_none() && !self.has_failed {
            self.image = Handles::of(window).and_then(|handles| SharedImage::new(handles, size));
        }
        self.has_failed = !self.image.as_mut().is_some_and(|image| image.show(pixels));
        !self.has_failed
    }
}

/// Asks the window manager, as the Extended Window Manager Hints describe.
pub fn set_fullscreen(window: &mut Window) -> Result<()> {
    const FROM_AN_APPLICATION: std::ffi::c_long = 1;
    let handles = Handles::of(&window.window).context("fullscreen needs X11")?;
    let (display, x) = (handles.display, xlib::Xlib::open()?);
    // SAFETY: the display and the window are minifb's, and stay open while it is borrowed. The
    // names end in a NUL, and the event outlives the call that copies it.
    unsafe {
        let atom = |name: &std::ffi::CStr| (x.XInternAtom)(display, name.as_ptr(), xlib::False);
        let state = atom(c"_NET_WM_STATE_FULLSCREEN") as _;
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display,
            window: handles.window,
            message_type: atom(c"_NET_WM_STATE"),
            format: 32,
            data: [window.fullscreen.into(), state, 0, FROM_AN_APPLICATION, 0].into(),
        });
        let manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        (x.XSendEvent)(display, (x.XDefaultRootWindow)(display), xlib::False, manager, &mut event);
        (x.XFlush)(display);
    }
    Ok(())
}
