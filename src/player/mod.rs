//! A [`Session`] is a show with no loop of its own. The two loops here drive one: live on the
//! desktop, and into files.

mod desktop;
mod export;
mod session;

pub use desktop::{Live, Watch};
pub use export::{Excerpt, Export};
pub use session::{LATEST_START, Plan, Preferences, Recipe, RecipeBasis, Session};
