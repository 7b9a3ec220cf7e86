//! What passes between a show and whoever watches it, wherever that is: events in, and text out.

mod event;
mod text_box;

pub use event::{Event, Press};
pub use text_box::{Anchor, TextBox};
