//! Frames by shared memory, the MIT-SHM extension.
//!
//! minifb copies each frame and then writes it to the server's socket, which costs several times
//! what drawing it does. Here it is painted straight into memory that the server can read.

use std::ffi::{c_int, c_ulong};
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glam::UVec2;
use x11_dl::xlib::{self, Display, XErrorEvent, XImage, Xlib};
use x11_dl::xshm::{XShmSegmentInfo, Xext};

use super::Handles;

/// Rows that haven't changed are still sent this often, since they may have been uncovered.
const RESEND: Duration = Duration::from_millis(100);

/// It must be dropped before the window that it was made for.
pub struct SharedImage {
    x: Xlib,
    extension: Xext,
    handles: Handles,
    size: UVec2,
    /// Boxed, since the image points to it.
    segment: Box<XShmSegmentInfo>,
    image: *mut XImage,
    is_attached: bool,
    /// The number of the last request that reads the pixels.
    last_put: c_ulong,
    sent_whole_at: Option<Instant>,
}

impl SharedImage {
    /// It gives nothing if this server can't share memory with us.
    pub fn new(handles: Handles, size: UVec2) -> Option<Self> {
        // On another machine, the segment's number would mean some other segment.
        std::env::var("DISPLAY").ok().filter(|name| name.starts_with(':'))?;
        let (x, extension) = (Xlib::open().ok()?, Xext::open().ok()?);
        let segment = XShmSegmentInfo { shmseg: 0, shmid: -1, shmaddr: null_mut(), readOnly: 1 };
        let (segment, image) = (Box::new(segment), null_mut());
        let mut shared = Self {
            x,
            extension,
            handles,
            size,
            segment,
            image,
            is_attached: false,
            last_put: 0,
            sent_whole_at: None,
        };
        shared.describe()?;
        shared.attach()?;
        // If the server takes one black row, it takes every frame.
        shared.succeeds(|| shared.put(0..1)).then_some(shared)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    fn describe(&mut self) -> Option<()> {
        let (Handles { display, window }, size) = (self.handles, self.size);
        // SAFETY: the handles are open. Zeroes are valid attributes until they are filled in, and
        // the segment outlives the image.
        let image = unsafe {
            let mut window_is: xlib::XWindowAttributes = std::mem::zeroed();
            if (self.extension.XShmQueryExtension)(display) == xlib::False
                || (self.x.XGetWindowAttributes)(display, window, &mut window_is) == 0
            {
                return None;
            }
            self.image = (self.extension.XShmCreateImage)(
                display,
                window_is.visual,
                window_is.depth as _,
                xlib::ZPixmap,
                null_mut(),
                &mut *self.segment,
                size.x,
                size.y,
            );
            self.image.as_ref()?
        };
        (image.bytes_per_line as u32 == size.x * 4).then_some(())
    }

    fn attach(&mut self) -> Option<()> {
        let (display, bytes) = (self.handles.display, self.pixel_count() * 4);
        // SAFETY: the image exists, and both calls that can fail are checked. Removal waits for
        // the last process to let go, so nothing is left behind however we end.
        unsafe {
            self.segment.shmid = libc::shmget(libc::IPC_PRIVATE, bytes, libc::IPC_CREAT | 0o600);
            if self.segment.shmid < 0 {
                return None;
            }
            let memory = libc::shmat(self.segment.shmid, null_mut(), 0);
            if memory as isize != -1 {
                self.segment.shmaddr = memory.cast();
                (*self.image).data = memory.cast();
                let (attach, segment) = (self.extension.XShmAttach, &raw mut *self.segment);
                self.is_attached = self.succeeds(|| attach(display, segment));
            }
            libc::shmctl(self.segment.shmid, libc::IPC_RMID, null_mut());
        }
        self.is_attached.then_some(())
    }

    fn pixel_count(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// `paint` gets the pixels as it left them, and says which rows it has changed.
    pub fn show(&mut self, paint: impl FnOnce(&mut [u32]) -> Range<usize>) {
        let display = self.handles.display;
        // SAFETY: the display is open. The segment holds this many pixels, starts on a page, and
        // is only ever read by the server.
        let pixels = unsafe {
            // Its completion event has nearly always shown that the server is done with the last frame.
            if (self.x.XLastKnownRequestProcessed)(display) < self.last_put {
                (self.x.XSync)(display, xlib::False);
            }
            std::slice::from_raw_parts_mut(self.segment.shmaddr.cast(), self.pixel_count())
        };
        let mut rows = paint(pixels);
        if self.sent_whole_at.is_none_or(|at| at.elapsed() >= RESEND) {
            (rows, self.sent_whole_at) = (0..self.size.y as usize, Some(Instant::now()));
        }
        if !rows.is_empty() {
            // SAFETY: the display is open.
            self.last_put = unsafe { (self.x.XNextRequest)(display) };
            self.put(rows);
        }
    }

    /// Takes the server's completion events for frames from among the window's events.
    pub fn take_completions(&self) {
        let display = self.handles.display;
        // SAFETY: the display is open, and zeroes are a valid event until it is filled in.
        unsafe {
            let (completion, mut event) =
                ((self.extension.XShmGetEventBase)(display), std::mem::zeroed());
            while (self.x.XCheckTypedEvent)(display, completion, &mut event) != xlib::False {}
        }
    }

    /// The server sends a completion event when it has read the rows.
    fn put(&self, rows: Range<usize>) -> xlib::Bool {
        let (Handles { display, window }, image) = (self.handles, self.image);
        let (top, width, height) = (rows.start as c_int, self.size.x, rows.len() as u32);
        // SAFETY: the handles are open, and the image is attached.
        unsafe {
            let context = (self.x.XDefaultGC)(display, (self.x.XDefaultScreen)(display));
            let put = self.extension.XShmPutImage;
            let was_sent =
                put(display, window, context, image, 0, top, 0, top, width, height, xlib::True);
            (self.x.XFlush)(display);
            was_sent
        }
    }

    /// Waits for the server to carry out a request. Left to Xlib, an error would end the process.
    fn succeeds(&self, request: impl FnOnce() -> xlib::Bool) -> bool {
        static FAILED: AtomicBool = AtomicBool::new(false);
        extern "C" fn note_failure(_: *mut Display, _: *mut XErrorEvent) -> c_int {
            FAILED.store(true, Ordering::Relaxed);
            0
        }
        // SAFETY: the display is open, and only this thread talks to it.
        unsafe {
            let usual = (self.x.XSetErrorHandler)(Some(note_failure));
            let was_sent = request() != xlib::False;
            (self.x.XSync)(self.handles.display, xlib::False);
            (self.x.XSetErrorHandler)(usual);
            !FAILED.swap(false, Ordering::Relaxed) && was_sent
        }
    }
}

impl Drop for SharedImage {
    fn drop(&mut self) {
        // SAFETY: each is let go only if it was got. Destroying a shared image leaves its pixels.
        unsafe {
            if self.is_attached {
                let segment = &raw mut *self.segment;
                self.succeeds(|| (self.extension.XShmDetach)(self.handles.display, segment));
            }
            if !self.image.is_null() {
                (self.x.XDestroyImage)(self.image);
            }
            if !self.segment.shmaddr.is_null() {
                libc::shmdt(self.segment.shmaddr.cast());
            }
        }
    }
}
