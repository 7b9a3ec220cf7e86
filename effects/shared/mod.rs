//! What several effects share.

pub mod caption;
pub mod skin;
pub mod studio;
pub mod textures;
