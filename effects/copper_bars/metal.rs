//! The two metals, and how light falls on a rod of either.

use mode13h::math::smoothstep;
use mode13h::vga::Shades;

pub const METALS: [Shades; 2] = [Shades::new(1, 32), Shades::new(33, 32)];

/// The brightness across a rod, from -1 at one edge to 1 at the other.
pub fn metal(across: f32) -> f32 {
    let round = (1.0 - across * across).max(0.0).sqrt();
    let highlight = smoothstep(0.42, 0.0, (across + 0.32).abs());
    (0.08 + round * (0.58 - 0.2 * across) + 0.34 * highlight).min(1.0)
}
