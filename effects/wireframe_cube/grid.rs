//! The glowing grid under the cube, and the mountains behind it.

use anyhow::Result;
use glam::{Vec2, Vec3, vec2, vec3};
use mode13h::draw;
use mode13h::effect::Setup;
use mode13h::math::{phase, smoothstep};
use mode13h::scene::Camera;
use mode13h::vga::{Page, Shades};

use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::scenery::sky::Sky;

/// The grid's height and spacing are in world units.
const GROUND: f32 = -62.0;
const GRID_SPACING: f32 = 36.0;

pub fn backdrop(setup: &Setup, shades: Shades) -> Result<Option<Backdrop>> {
    let center = setup.center()?;
    let sky = Sky::new(setup.noise(), center.y + 10.0, 0.42).with_mountains(40.0);
    let light = |at: Vec2| match at.y - center.y - 10.0 {
        ..=0.0 => sky.light(at),
        below => 0.05 + 0.26 * smoothstep(44.0, -14.0, below),
    };
    Backdrop::new(setup, shades, light)
}

/// Draws the lines of the grid, which flash on the `beat`.
pub fn draw(page: &mut Page, camera: &Camera, shades: Shades, time: f64, beat: f32) {
    const FAR: f32 = 1500.0;
    let light =
        |depth: f32| shades.at(0.27 + (0.3 + 0.1 * beat) * smoothstep(FAR * 0.6, 100.0, depth));
    let mut line = |from, to| {
        if let Some([from, to]) = camera.project_line(from, to) {
            draw::shaded_line(page, from.at, to.at, (light(from.depth), light(to.depth)));
        }
    };
    for x in (-18..=18).map(|column| column as f32 * GRID_SPACING) {
        line(vec3(x, GROUND, 150.0), vec3(x, GROUND, FAR));
    }
    for z in (3..28).map(|row| (row as f32 - phase(time, 0.5)) * GRID_SPACING * 1.5) {
        line(vec3(-z * 4.0, GROUND, z), vec3(z * 4.0, GROUND, z));
    }
}

/// Darkens the grid below a shape of some `radius` whose centre is at `middle`. The shape and the
/// grid have a camera each, and the shadow follows the shape's in every way but up.
pub fn draw_shadow(
    page: &mut Page,
    cameras: [&Camera; 2],
    shades: Shades,
    middle: Vec3,
    radius: f32,
) {
    if let [Some(seen), Some(on_grid)] = cameras.map(|it| it.project(middle.with_y(GROUND))) {
        let radii = vec2(1.0, -GROUND / seen.depth) * radius * 1.3 * seen.scale;
        draw::ellipse_spans(seen.at.with_y(seen.at.y.max(on_grid.at.y)), radii, |span| {
            span.pixels(page)
                .iter_mut()
                .for_each(|pixel| *pixel -= (*pixel - shades.first()) * 2 / 3);
        });
    }
}
