//! An emulated VGA mode 13h, and a player for the effects that run on it.

pub mod draw;
pub mod effect;
pub mod formats;
pub mod math;
pub mod scene;
pub mod vga;

pub use {anyhow, glam, rand};
