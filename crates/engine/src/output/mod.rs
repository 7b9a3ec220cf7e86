//! Finished frames and sound out, and key events in.

mod canvas;
mod crt;
mod damage;
pub mod gif;
pub mod indexed;
pub mod scaler;
mod surround;
mod true_color;

pub use canvas::{Canvas, Sizing};
pub use damage::Damage;
pub use surround::Surround;
pub use true_color::TrueColor;

pub use self::gif::{Delays, GifStream};

/// What every export gives as the program that wrote it. It has no version, so that the same frames
/// make the same bytes in every release.
pub const SOFTWARE: &str = "mode13h";
