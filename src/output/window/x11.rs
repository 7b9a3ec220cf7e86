//! What minifb leaves undone on X11.

#![allow(unsafe_code)]

use anyhow::{Result, bail};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib;

use super::Window;

/// minifb crashes when `XMODIFIERS` names an input method that isn't running.
pub fn prepare() {
    if std::env::var_os("XMODIFIERS").is_some() {
        // SAFETY: this is called before any thread is started, so nothing reads the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

/// Asks the window manager, as the Extended Window Manager Hints describe.
pub fn set_fullscreen(window: &mut Window) -> Result<()> {
    const FROM_AN_APPLICATION: std::ffi::c_long = 1;
    let display = window.window.display_handle().map(|handle| handle.as_raw());
    let handle = window.window.window_handle().map(|handle| handle.as_raw());
    let (Ok(RawDisplayHandle::Xlib(display)), Ok(RawWindowHandle::Xlib(handle))) =
        (display, handle)
    else {
        bail!("fullscreen needs X11");
    };
    let Some(display) = display.display else { bail!("fullscreen needs X11") };
    let (display, x) = (display.as_ptr().cast(), xlib::Xlib::open()?);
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
            window: handle.window,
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
