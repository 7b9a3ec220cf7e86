//! The city's colours. Each of the town's inks is a run of slots, from clear to lost in the haze.

use mode13h::draw::Table;
use mode13h::math::lerp;
use mode13h::vga::{Color, Palette, Ramp, Shades};

pub const FOG_LEVELS: usize = 15;

pub const BLACK: Shades = Shades::new(1, FOG_LEVELS);
pub const NAVY: Shades = BLACK.then(FOG_LEVELS);
pub const STEEL: Shades = NAVY.then(FOG_LEVELS);
pub const SLATE: Shades = STEEL.then(FOG_LEVELS);
pub const BRICK: Shades = SLATE.then(FOG_LEVELS);
pub const SAND: Shades = BRICK.then(FOG_LEVELS);
pub const CREAM: Shades = SAND.then(FOG_LEVELS);
pub const LAMP: Shades = CREAM.then(FOG_LEVELS);
pub const ROAD: Shades = LAMP.then(FOG_LEVELS);
const SHADED_ROAD: Shades = ROAD.then(FOG_LEVELS);
pub const PAVING: Shades = SHADED_ROAD.then(FOG_LEVELS);
pub const LEAF: Shades = PAVING.then(FOG_LEVELS);
pub const SHADED_LEAF: Shades = LEAF.then(FOG_LEVELS);
/// The ship is always near, so its runs go from dark to light instead.
pub const HULL: Shades = SHADED_LEAF.then(12);
pub const TRIM: Shades = HULL.then(14);
pub const SKY: Shades = TRIM.then(34);

/// The haze on the horizon is this far along the sky's ramp.
pub const HORIZON: f32 = 0.76;

/// Each ink has this colour where there is no fog.
pub const CLEAR: [(Shades, Color); 13] = [
    (BLACK, Color::new(0, 1, 3)),
    (NAVY, Color::new(2, 6, 12)),
    (STEEL, Color::new(6, 14, 22)),
    (SLATE, Color::new(13, 22, 29)),
    (BRICK, Color::new(29, 15, 11)),
    (SAND, Color::new(41, 27, 17)),
    (CREAM, Color::new(51, 40, 27)),
    (LAMP, Color::new(63, 52, 22)),
    (ROAD, Color::new(17, 15, 17)),
    (SHADED_ROAD, Color::new(6, 9, 14)),
    (PAVING, Color::new(31, 24, 20)),
    (LEAF, Color::new(17, 26, 11)),
    (SHADED_LEAF, Color::new(2, 13, 12)),
];

/// A palette that has the runs which fog doesn't touch.
pub fn ship_and_sky(sky: &Ramp, trim: &Ramp) -> Palette {
    let mut palette = Palette::default();
    let hull = [Color::new(4, 7, 14), Color::new(30, 36, 44), Color::new(63, 61, 56)];
    palette.ramp(HULL, &Ramp::new(hull));
    palette.fill(TRIM, |t| trim.at(lerp(0.15, 1.0, t)));
    palette.ramp(SKY, sky);
    palette
}

/// A lookup table that takes each ink of the ground to its shaded twin, so shadows may overlap.
pub fn shadow_table() -> Table {
    let twins = [(ROAD, SHADED_ROAD), (PAVING, STEEL), (CREAM, SLATE), (LEAF, SHADED_LEAF)];
    Table::from_fn(|_, below| {
        twins.iter().find(|(lit, _)| lit.first() == below).map_or(below, |(_, twin)| twin.first())
    })
}
