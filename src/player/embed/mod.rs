//! The public way to play a show inside another program, such as a web page.

mod session;
mod show;

pub use session::Session;
pub use show::Show;
