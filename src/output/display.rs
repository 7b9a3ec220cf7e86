//! What the live player needs of a window or a terminal.

use anyhow::Result;
use mode13h_core::vga::{Screen, Viewport};
use mode13h_engine::viewer::{Event, TextBox};

pub trait Display {
    /// Adds what has happened since the last call, in order.
    fn poll(&mut self, events: &mut Vec<Event>) -> Result<()>;

    fn show(&mut self, screen: &Screen, view: Viewport) -> Result<()>;

    /// How many characters fit across, if it takes text boxes.
    fn text_columns(&self) -> Option<usize> {
        None
    }

    /// What is written over the frames from now on.
    fn set_text_boxes(&mut self, _text_boxes: Vec<TextBox>) {}

    fn set_title(&mut self, title: &str);

    fn toggle_fullscreen(&mut self) -> Result<()>;

    fn toggle_crt(&mut self) -> Result<()>;
}
