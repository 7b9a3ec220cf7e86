//! An emulated VGA mode 13h, and a player for the effects that run on it.
//!
//! Write an [`Effect`](effect::Effect), list it in a [`Catalogue`](effect::Catalogue), and [`run`]
//! gives it a window, a command line and exports. A [`Renderer`] gives its frames without a window,
//! and a [`Session`] plays it inside another program. Only the last of these builds for WebAssembly.
//!
//! Whatever these docs show keeps working in later releases. What is hidden from them is there for
//! the project's own tests and pages, and may change.

// Much of what the desktop calls has no caller there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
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

#[cfg(not(target_family = "wasm"))]
pub use cli::{Renderer, run};
pub use fault::{Fault, Place};
pub use player::Request;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use player::browser;
pub use player::embed::{Parcel, Session, Show};
pub use viewer::{Event, Press};
pub use {anyhow, glam, rand};
