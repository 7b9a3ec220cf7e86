//! The palette slots that heat is shown in.

use mode13h::vga::Shades;

/// The shades run from cold to hot.
pub const HEAT: Shades = Shades::new(0, 64);
