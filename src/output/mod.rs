//! Finished frames and sound out, and key events in.

mod canvas;
mod crt;
mod gif;
mod indexed;
mod scaler;
mod surround;
mod true_color;

use anyhow::Result;
pub use canvas::{Canvas, Sizing};
#[cfg(target_family = "wasm")]
pub use gif::{Delays, GifStream};
pub use surround::Surround;
#[cfg(target_family = "wasm")]
pub use true_color::TrueColor;

// The rest need a disk or a device.
#[cfg(not(target_family = "wasm"))]
pub mod cleanup;
#[cfg(not(target_family = "wasm"))]
mod display;
#[cfg(not(target_family = "wasm"))]
mod png;
#[cfg(not(target_family = "wasm"))]
pub mod program;
#[cfg(not(target_family = "wasm"))]
mod progress;
#[cfg(not(target_family = "wasm"))]
mod speaker;
#[cfg(not(target_family = "wasm"))]
pub mod stderr;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(not(target_family = "wasm"))]
mod video;
#[cfg(not(target_family = "wasm"))]
mod wav;
#[cfg(not(target_family = "wasm"))]
mod whole_file;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(not(target_family = "wasm"))]
pub use self::{
    display::Display,
    gif::Gif,
    png::{Numbering, Png, PngSequence, save_screenshot},
    progress::Progress,
    speaker::Speaker,
    terminal::Terminal,
    video::{Container, Encoding, Quality, Video},
    wav::Wav,
    window::Window,
};
use crate::vga::Screen;

/// Somewhere that an export's frames go.
pub trait Recorder {
    fn record(&mut self, screen: &Screen) -> Result<()>;

    /// Completes the output, and gives its size in bytes. Dropping it instead leaves no trace.
    fn finish(self: Box<Self>) -> Result<u64>;
}
