//! The palette slots of the land, the sky and the water.

use mode13h::vga::Shades;

/// Land, fog and sky share one ramp, so fog is a blend of two indices.
pub const AIR: Shades = Shades::new(1, 128);
pub const WATER: Shades = AIR.then(AIR.count() / 2);
