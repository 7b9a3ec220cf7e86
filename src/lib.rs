//! An emulated VGA mode 13h, and a player for the effects that run on it.
//!
//! Write an [`Effect`](effect::Effect), list it in a [`Catalogue`](effect::Catalogue), and [`run`]
//! gives it a window, a command line and exports. A [`Renderer`] gives its frames without a window.

mod cli;
pub mod draw;
pub mod effect;
mod fault;
pub mod formats;
pub mod math;
mod motion;
mod music;
mod output;
mod player;
mod reel;
pub mod scene;
mod typed;
pub mod vga;
mod viewer;

pub use cli::{Renderer, run};
pub use {anyhow, glam, rand};
