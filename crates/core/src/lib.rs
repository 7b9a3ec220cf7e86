//! The machine: an emulated VGA mode 13h, and the ways to draw on it. It reads no file.

pub mod draw;
pub mod math;
pub mod scene;
pub mod vga;
