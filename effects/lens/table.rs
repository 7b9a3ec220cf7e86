//! A lens's table, which has a ray for each pixel of the lens and its shadow.

use glam::{I16Vec2, IVec2, Vec2, ivec2, vec2};
use mode13h::draw::Table;
use mode13h::vga::{PIXEL_ASPECT, Page, WIDTH};

use super::glass::SHADOW;

/// The table reaches this many radii from the shadow's centre, to hold its soft edge.
const REACH: f32 = 1.1;

pub struct Ray {
    /// The pixel shows the one that is this far from it.
    pub aside: I16Vec2,
    pub level: u8,
}

#[derive(Default)]
pub struct Lens {
    radius: f32,
    refraction: f32,
    /// The table's top left is this far from the lens's centre.
    corner: IVec2,
    width: usize,
    rays: Vec<Ray>,
}

impl Lens {
    /// A lens that has yet to be ground, with room for a table of any radius up to `largest`.
    pub fn blank(largest: f32) -> Self {
        let side = (largest * (1.0 + REACH + SHADOW.max_element())) as usize + 3;
        Self { rays: Vec::with_capacity(side * side), ..Self::default() }
    }

    /// Works out the table, unless it is for this radius and this glass already. `trace` takes a
    /// point and the refraction, and gives the ray in radii and its light from -1 to 1.
    pub fn grind(
        &mut self,
        radius: f32,
        refraction: f32,
        trace: impl Fn(Vec2, f32) -> (Vec2, f32),
    ) {
        if (radius, refraction) == (self.radius, self.refraction) {
            return;
        }
        let radii = vec2(radius, radius / PIXEL_ASPECT);
        let (corner, end) = ((-radii - 1.0).as_ivec2(), (radii * (REACH + SHADOW)).as_ivec2());
        let ray = |x, y| {
            let (aside, light) = trace(ivec2(x, y).as_vec2() / radii, refraction);
            Ray { aside: (aside * radii).round().as_i16vec2(), level: level(light) }
        };
        self.rays.clear();
        for y in corner.y..=end.y {
            self.rays.extend((corner.x..=end.x).map(|x| ray(x, y)));
        }
        (self.radius, self.refraction) = (radius, refraction);
        (self.corner, self.width) = (corner, (end.x - corner.x + 1) as usize);
    }

    /// Lays the table on the page, and gives each pixel under it the `index` for its place and ray.
    #[inline]
    pub fn for_each_pixel(
        &self,
        page: &mut Page,
        center: IVec2,
        index: impl Fn(IVec2, &Ray) -> u8,
    ) {
        let corner = center + self.corner;
        let (left, cut) = (corner.x.max(0) as usize, (-corner.x).max(0) as usize);
        for (y, rays) in (corner.y..).zip(self.rays.chunks(self.width)) {
            let row = page.rows_mut().get_mut(y as usize).and_then(|row| row.get_mut(left..));
            let (Some(row), Some(rays)) = (row, rays.get(cut..)) else { continue };
            for ((x, pixel), ray) in (left..WIDTH).zip(row).zip(rays) {
                *pixel = index(ivec2(x as i32, y), ray);
            }
        }
    }
}

/// The row of the shade table for a light from -1, which is black, to 1, which is white.
fn level(light: f32) -> u8 {
    let (neutral, top) = (f32::from(Table::NEUTRAL), f32::from(Table::LEVELS - 1));
    (neutral + (top - neutral) * light).round().clamp(0.0, top) as u8
}
