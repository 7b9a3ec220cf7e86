//! What an effect is.
//!
//! An effect is a type that implements [`Effect`], and a [`Definition`] that names it, lists its
//! [options](option) and says how to make one. A [`Catalogue`] lists the definitions.

mod assets;
mod catalogue;
mod clock;
mod definition;
mod dial;
mod given;
mod input;
mod lesson;
mod listener;
pub mod option;
mod range;
mod setup;
mod template;
mod tracks;
mod values;

pub use assets::{Assets, Location};
pub use catalogue::Catalogue;
pub use clock::Clock;
pub use definition::Definition;
pub use dial::Dial;
pub use given::{Address, Origin, RawValue};
pub use input::{Input, Key};
pub use lesson::LessonStep;
pub(crate) use lesson::{ON_TOP, Scene};
pub use listener::Listener;
pub use range::DialRange;
pub use setup::{Random, Setup};
pub use template::Template;
pub(crate) use tracks::Tracks;
pub(crate) use values::{Values, axis_of};

use mode13h_core::vga::{Color, Screen};

/// One moving picture.
///
/// What it shows depends only on its options, its seed, the time and the input, so every output at
/// every frame rate shows the same thing.
pub trait Effect: Send + 'static {
    /// Prepares tables and art, and warms up, so that the first frame already looks complete.
    fn new(setup: &Setup) -> anyhow::Result<Self>
    where
        Self: Sized;

    /// How many colours it uses, counting from index 0. The fewer, the better it stacks. The answer
    /// must not change after [`new`](Self::new).
    fn color_count(&self) -> usize;

    /// Advances simulations and trails by a seventieth of a second.
    fn tick(&mut self, _clock: &Clock, _input: &Input) {}

    /// Paints page and palette for any instant. The screen starts out cleared to index 0 and black,
    /// and index 0 is see-through when the effect is stacked on another.
    ///
    /// It may change scratch space only: drawing again, or not at all, must alter no later frame.
    fn draw(&mut self, screen: &mut Screen, clock: &Clock);

    /// Paragraphs that the viewer must be able to read, each with its colour.
    ///
    /// A terminal is too coarse for drawn letters, so it writes these as real text over the lower
    /// half of the picture, wrapped, with the last ones in view. Other outputs show only what
    /// [`draw`](Self::draw) paints.
    fn words(&self) -> &[(String, Color)] {
        &[]
    }
}
