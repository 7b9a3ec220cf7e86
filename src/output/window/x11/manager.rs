//! Talk with the window manager, as the ICCCM and the Extended Window Manager Hints describe.

use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::ptr::null_mut;

use crate::output::window::icon;
use x11_dl::xlib::{self, Atom};

use super::NativeWindow;
use super::handles::Handles;
use crate::output::program;

const STATE: &CStr = c"_NET_WM_STATE";
const FULLSCREEN: &CStr = c"_NET_WM_STATE_FULLSCREEN";
const ICON_SIDES: [usize; 4] = [16, 32, 48, 128];

impl NativeWindow {
    /// Gives the class and the icon by which taskbars and window rules know the program.
    pub(super) fn introduce(&self) {
        let class = format!("{0}\0{0}\0", program::name());
        self.set_property(xlib::XA_WM_CLASS, xlib::XA_STRING, class.as_bytes());
        let icon = |side| [side as u32; 2].into_iter().chain(icon::pixels(side));
        let icons: Vec<_> = ICON_SIDES.into_iter().flat_map(icon).map(c_ulong::from).collect();
        self.set_property(self.atom(c"_NET_WM_ICON"), xlib::XA_CARDINAL, &icons);
    }

    /// The manager has keys and menus of its own for this, so only it knows.
    pub(super) fn is_held_fullscreen(&self) -> bool {
        const MAX_STATES: c_long = 64;
        let Handles { display, window } = self.handles;
        let (mut kind, mut bits, mut count, mut left, mut list) = (0, 0, 0, 0, null_mut());
        // SAFETY: the handles are open. A list of 32-bit items has `count` longs, and is ours to free.
        unsafe {
            (self.x.XGetWindowProperty)(
                display,
                window,
                self.atom(STATE),
                0,
                MAX_STATES,
                xlib::False,
                xlib::XA_ATOM,
                &mut kind,
                &mut bits,
                &mut count,
                &mut left,
                &mut list,
            );
            let mut states = (0..count as usize).map(|place| *list.cast::<Atom>().add(place));
            let is_fullscreen = bits == 32 && states.any(|state| state == self.atom(FULLSCREEN));
            (self.x.XFree)(list.cast());
            is_fullscreen
        }
    }

    pub(super) fn ask_to_toggle_fullscreen(&self) {
        const TOGGLE: c_long = 2;
        const FROM_AN_APPLICATION: c_long = 1;
        let Handles { display, window } = self.handles;
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display,
            window,
            message_type: self.atom(STATE),
            format: 32,
            data: [TOGGLE, self.atom(FULLSCREEN) as c_long, 0, FROM_AN_APPLICATION, 0].into(),
        });
        let manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        // SAFETY: the display is open, and the event outlives the call that copies it.
        unsafe {
            let root = (self.x.XDefaultRootWindow)(display);
            (self.x.XSendEvent)(display, root, xlib::False, manager, &mut event);
            (self.x.XFlush)(display);
        }
    }

    fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: the display is open, and the name ends in a NUL.
        unsafe { (self.x.XInternAtom)(self.handles.display, name.as_ptr(), xlib::False) }
    }

    /// The items are bytes, or longs, of which Xlib sends 32 bits.
    fn set_property<Item>(&self, name: Atom, kind: Atom, items: &[Item]) {
        let Handles { display, window } = self.handles;
        let bits = if size_of::<Item>() == size_of::<c_long>() { 32 } else { 8 };
        let (mode, first, count) = (xlib::PropModeReplace, items.as_ptr(), items.len() as c_int);
        // SAFETY: the handles are open, and Xlib reads no more than the items.
        unsafe {
            (self.x.XChangeProperty)(display, window, name, kind, bits, mode, first.cast(), count);
        }
    }
}
