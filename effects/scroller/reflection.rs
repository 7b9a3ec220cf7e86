//! The text in a mirror or in water: its rows in reverse order, in dimmer copies of its colours.

use mode13h::vga::{Color, Palette, Screen, Shades, WIDTH};

use super::band::{Band, FACE};
use super::scenery::{Scenery, ripple};
use super::{Columns, SHADOW};

/// A reflection has so many copies of the face's shades, each dimmer than the last.
const DIMMINGS: usize = 4;
const REFLECTED: Shades = SHADOW.then(FACE.count() * DIMMINGS);
/// Water draws a reflection out toward the viewer, to this many times its height.
const WATER_STRETCH: f32 = 1.7;

#[derive(Clone, Copy, PartialEq)]
pub enum Reflect {
    None,
    Mirror,
    Water,
}

impl Reflect {
    /// The last run of slots that the text needs.
    pub fn shades(self) -> Shades {
        if self == Self::None { SHADOW } else { REFLECTED }
    }

    pub fn draw(
        self,
        screen: &mut Screen,
        band: &Band,
        columns: &Columns,
        scenery: Option<&Scenery>,
        time: f64,
    ) {
        dim_copies(&mut screen.palette, scenery.map_or(Color::BLACK, Scenery::floor_color));
        let (text, rows) = (&band.text, band.rows());
        // Text that rises from the floor leaves its reflection down there.
        let ground = scenery.map_or(text.end, |it| text.end.max(it.ground()));
        let stretch = if self == Self::Water { WATER_STRETCH } else { 1.0 };
        let reach = (ground - text.start) as f32 * stretch * 1.15;
        for (y, row) in (0..).zip(screen.page.rows_mut()).skip(ground.max(0) as usize) {
            let below = (y - ground) as f32;
            if below > reach * 1.3 {
                break;
            }
            let sway = if self == Self::Water { ripple(below + 9.0, time) } else { 0.0 };
            let source_y = ground - 1 - ((below + sway * 0.4) / stretch) as i32;
            let dimming = ((below / reach * DIMMINGS as f32) as usize).min(DIMMINGS - 1);
            let offset = REFLECTED.nth(dimming * FACE.count()) - FACE.first();
            for (x, pixel) in (sway.round() as i32..).zip(row) {
                let x = x.clamp(0, WIDTH as i32 - 1) as usize;
                let source = rows.get((source_y - columns.tops[x]) as usize);
                if let Some(index @ 1..) = source.map(|row| row[x]) {
                    *pixel = index + offset;
                }
            }
        }
    }
}

fn dim_copies(palette: &mut Palette, floor: Color) {
    for (step, index) in REFLECTED.indices().enumerate() {
        let (dimming, shade) = (step / FACE.count(), step % FACE.count());
        palette[index] = palette[FACE.nth(shade)].mix(floor, 0.42 + 0.13 * dimming as f32);
    }
}
