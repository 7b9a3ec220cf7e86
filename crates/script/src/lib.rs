//! The language of values that move: keyframes, formulas and the music's signals.
//!
//! ```text
//! 0: -60, 1.5: 64 bounce
//! (0: 0, 4 bars: 360 smooth) + 10 * sin(t) * bass
//! ```
//!
//! A [`Motion`] is one number for each [`Moment`], and a [`Field`] is one for each pixel too. Both
//! are pure functions of the time and the tune.

mod expression;
mod field;
mod functions;
mod keyframes;
mod moment;
mod parser;
mod scanner;
#[cfg(test)]
mod tests;

pub use expression::Motion;
pub use field::Field;
pub use keyframes::{Easing, When};
pub use moment::Moment;
pub use parser::MusicRead;
pub use scanner::{ParseError, replace_percentages};
