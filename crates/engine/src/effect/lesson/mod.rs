//! Lessons: an effect built up on screen, a step at a time.
//!
//! A lesson is an ordinary reel, with a part for each [`LessonStep`] and a caption as each part's top
//! layer. So keys, exports and every display take it as they take any other.

mod caption;
mod course;
mod note;
mod step;

pub use caption::{ON_TOP, STEP_CAPTION};
pub use course::Scene;
pub use step::LessonStep;
