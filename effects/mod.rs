//! The catalogue. To add an effect, write its file and give it a line here.

use mode13h::effect::Catalogue;

mod starfield;
#[cfg(test)]
mod tests;

pub const CATALOGUE: Catalogue = Catalogue::new(&[
    // Space steps through them in this order.
    starfield::EFFECT,
])
.with_aliases(&[("stars", &["starfield"])]);
