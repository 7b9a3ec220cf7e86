//! The outputs that need a disk or a device.

mod atomic_file;
pub mod cleanup;
mod display;
mod gif_file;
mod mark;
mod png;
pub mod program;
mod progress;
mod recorder;
mod speaker;
pub mod stderr;
mod terminal;
mod video;
mod wav;
mod window;

pub use atomic_file::{Overwrite, Target};
pub use display::Display;
pub use gif_file::Gif;
pub use progress::Progress;
pub use recorder::Recorder;
pub use speaker::Speaker;
pub use terminal::Terminal;
pub use video::{Container, Encoding, Quality, Video};
pub use wav::Wav;
pub use window::Window;

pub use self::png::{Numbering, Png, PngSequence, save_screenshot};
