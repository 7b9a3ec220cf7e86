//! What several effects have in common.

pub mod backdrop;
pub mod block;
pub mod caption;
pub mod floor;
pub mod inlay;
pub mod lettering;
pub mod options;
pub mod relief;
pub mod relit;
pub mod silhouette;
pub mod sketch;
pub mod skin;
pub mod sky;
pub mod studio;
pub mod textures;
