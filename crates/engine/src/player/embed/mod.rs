//! The public way to play a show inside another program, such as a web page.

mod parcel;
mod session;
mod show;

pub use parcel::Parcel;
pub use session::Session;
pub use show::Show;
