//! The steps of `--explain`.

use glam::{Vec2, vec2};
use mode13h::math::{lerp, phase, wave};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, WIDTH};

use super::landscape::{AIR, HIGHEST, HeightMap, Panorama, SIDE};
use super::{Eye, FARTHEST, FOCAL_LENGTH, cast_column, rows_ahead};
use crate::shared::stages::stages;

stages! {
    captions_on_top = true;
    Heights: "The land is only a map, seen here from above. Each cell holds a height: the higher, \
        the whiter."
        with "palette=grey",
    Shades: "Each cell also holds its shade, with sunlight and shadow worked out beforehand. The \
        bright wedge is what the eye sees.",
    Row: "Take one row of the map. Divide its heights by its distance, and draw them as columns. \
        The further off, the flatter it is."
        with "speed=0",
    Rows: "Go through the rows from near to far. Each column paints only what rises above all that \
        it has painted so far."
        with "speed=0",
    Fogged: "Blend far shades into the sky's, so that no mountain pops into view, and fly.",
    Whole: "Give each column its own horizon, and the view banks. Water shows the hills beyond it, \
        upside down.",
}

/// On the map a pixel is this many cells, and the eye is at this pixel.
const CELLS_PER_PIXEL: f32 = 1.6;
const EYE: Vec2 = vec2(CENTER.x, 188.0);
/// What it doesn't see has this share of its light.
const UNSEEN: f32 = 0.3;
/// The plain steps look from this height, with a level horizon at this row.
const HEIGHT_OF_EYE: f32 = 48.0;
const LEVEL: f32 = 104.0;
/// The rows are swept in this many seconds, from this distance.
const SWEEP_SECONDS: f64 = 6.0;
const NEAREST_ROW: f32 = 120.0;
/// This row has a good skyline. It goes off and comes back twice in this many seconds.
const LONE_ROW: usize = 326;
const RECEDING_SECONDS: f64 = 30.0;

pub fn draw(
    page: &mut Page,
    stage: Stage,
    land: &HeightMap,
    sky: &Panorama,
    eye: Eye,
    seconds: f64,
) {
    if stage <= Stage::Shades {
        return draw_map(page, stage, land, &eye);
    }
    let eye = Eye { height: HEIGHT_OF_EYE, level: LEVEL, lean: 0.0, ..eye };
    // The sweep starts slowly, since the near rows take the most of the screen.
    let reach = NEAREST_ROW + (FARTHEST - NEAREST_ROW) * phase(seconds, SWEEP_SECONDS).powi(2);
    let lone_distance = lerp(NEAREST_ROW, FARTHEST, wave(seconds, RECEDING_SECONDS).powi(2));
    for x in 0..WIDTH {
        if stage == Stage::Row {
            let eye = Eye { heading: 0.0, height: HEIGHT_OF_EYE / 2.0, ..eye };
            cast_column(page, land, &eye, x, [(LONE_ROW, lone_distance)].into_iter(), None);
        } else if stage == Stage::Rows {
            cast_column(
                page,
                land,
                &eye,
                x,
                rows_ahead(&eye).take_while(|row| row.1 < reach),
                None,
            );
        } else {
            let mut column = [0; HEIGHT];
            sky.paint(&mut column, eye.bearing(x), LEVEL as i32);
            page.rows_mut().iter_mut().zip(column).for_each(|(row, index)| row[x] = index);
            cast_column(page, land, &eye, x, rows_ahead(&eye), Some(sky.at(eye.bearing(x), 0)));
        }
    }
}

fn draw_map(page: &mut Page, stage: Stage, land: &HeightMap, eye: &Eye) {
    // The map's z goes up the screen.
    let cells = vec2(1.0, -PIXEL_ASPECT) * CELLS_PER_PIXEL;
    for (y, row) in page.rows_mut().iter_mut().enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let ahead = (vec2(x as f32, y as f32) - EYE) * cells;
            let at = ahead + vec2(eye.x, eye.z + SIDE as f32);
            let is_seen =
                (ahead.x - eye.heading * ahead.y).abs() < ahead.y * CENTER.x / FOCAL_LENGTH;
            let (height, shade) = land.at(at.x, at.y as usize);
            *pixel = match stage {
                Stage::Heights => AIR.at(height / HIGHEST),
                _ if is_seen => shade as u8,
                _ => (shade * UNSEEN) as u8,
            };
        }
    }
}
