//! From finished frames to pixels and files, in ways that need no disk or device.

mod canvas;
mod damage;
pub mod gif;
pub mod indexed;
pub mod scaler;
mod true_color;

pub use canvas::{Canvas, Sizing, Surround};
pub use damage::Damage;
pub use true_color::TrueColor;

pub use self::gif::{Delays, GifStream};

/// What every export gives as the program that wrote it. It has no version, so that the same frames
/// make the same bytes in every release.
pub const SOFTWARE: &str = "mode13h";
