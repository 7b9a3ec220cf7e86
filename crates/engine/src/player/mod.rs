//! A [`SessionCore`] is a show with no loop of its own. The two loops here drive one: live on the
//! desktop, and into files. Other programs, the web pages among them, drive one through `embed`.

pub mod embed;
mod export;
mod flash;
mod session;

pub use export::{Excerpt, Export, Seam};
pub use session::{LATEST_START, Plan, Preferences, Recipe, RecipeBasis, Request, SessionCore};
