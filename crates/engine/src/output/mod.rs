//! Finished frames and sound out, and key events in.

mod canvas;
mod crt;
mod damage;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod gif;
mod indexed;
mod scaler;
mod surround;
mod true_color;

pub use canvas::{Canvas, Sizing};
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
pub use surround::Surround;
pub use true_color::TrueColor;

pub use self::gif::{Delays, GifStream};

/// What every export gives as the program that wrote it. It has no version, so that the same frames
/// make the same bytes in every release.
const SOFTWARE: &str = "mode13h";
