//! A [`SessionCore`] is a show with no loop of its own. The two loops here drive one: live on the
//! desktop, and into files. Other programs, the web pages among them, drive one through `embed`.

#[cfg(target_family = "wasm")]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod embed;
mod export;
mod flash;
mod session;

#[cfg(not(target_family = "wasm"))]
pub use desktop::{Live, Watch};
pub use export::{Excerpt, Export};
pub use session::{LATEST_START, Plan, Preferences, Recipe, RecipeBasis, Request, SessionCore};
