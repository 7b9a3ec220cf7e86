//! Raises the title or the picture from the wall, and works out the slope of every pixel.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::effect::Setup;
use mode13h::formats::Fit;
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{CENTER, HEIGHT, Shades, WIDTH};

use super::options::PICTURE;
use super::wall;
use crate::shared::options::{FONT, TITLE};
use crate::shared::text::silhouette;

/// A title takes this share of the view.
const TITLE_ROOM: Vec2 = vec2(0.9, 0.56);
/// A picture takes this share of the view.
const PICTURE_ROOM: Vec2 = vec2(0.86, 0.8);
/// The metal stands this many pixels proud of the wall.
const THICKNESS: f32 = 6.0;
/// White in a picture stands this many pixels higher than black.
const ENGRAVING: f32 = 3.0;

/// One pixel of the surface.
pub struct Spot {
    pub slope: Vec2,
    /// It gives back this share of the light, and this much of a glint.
    pub tone: f32,
    pub gloss: f32,
    pub is_metal: bool,
}

/// A number for each pixel of the screen.
struct Field(Vec<f32>);

fn pixels() -> impl Iterator<Item = (i32, i32)> {
    (0..HEIGHT as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y)))
}

impl Field {
    fn from_fn(value: impl Fn(i32, i32) -> f32) -> Self {
        Self(pixels().map(|(x, y)| value(x, y)).collect())
    }

    #[inline]
    fn get(&self, x: i32, y: i32) -> f32 {
        self.0
            [(y.clamp(0, HEIGHT as i32 - 1) * WIDTH as i32 + x.clamp(0, WIDTH as i32 - 1)) as usize]
    }

    fn blurred(&self) -> Self {
        let mean = |a: f32, b: f32, c: f32| (a + b + c) / 3.0;
        let rows =
            Self::from_fn(|x, y| mean(self.get(x - 1, y), self.get(x, y), self.get(x + 1, y)));
        Self::from_fn(|x, y| mean(rows.get(x, y - 1), rows.get(x, y), rows.get(x, y + 1)))
    }

    fn slope(&self, x: i32, y: i32) -> Vec2 {
        vec2(self.get(x + 1, y) - self.get(x - 1, y), self.get(x, y + 1) - self.get(x, y - 1)) / 2.0
    }
}

pub struct Carving {
    spots: Vec<Spot>,
    cover: Field,
}

impl Carving {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (shape, noise) = (shape(setup)?, setup.noise());
        let corner = (CENTER - shape.size() / 2.0).as_ivec2();
        let ink = |x, y| shape.get(x - corner.x, y - corner.y);
        let cover = Field::from_fn(|x, y| f32::from(ink(x, y).min(1))).blurred().blurred();
        let bevel = cover.blurred().blurred();
        let brightness = Field::from_fn(|x, y| f32::from(ink(x, y)) / 255.0);
        let engraving = brightness.blurred();
        let metal = Field::from_fn(|x, y| {
            let dents = noise.smooth(vec2(x as f32, y as f32) / 5.0, 256);
            THICKNESS * smoothstep(0.1, 1.0, bevel.get(x, y))
                + ENGRAVING * engraving.get(x, y)
                + 0.45 * dents
        });
        let stone = Field::from_fn(|x, y| wall::height(vec2(x as f32, y as f32), noise));
        let spot = |(x, y)| {
            if ink(x, y) == 0 {
                // Soot gathers round the metal, and in the joints.
                let clean = smoothstep(0.55, 0.0, bevel.get(x, y));
                let tone = clean * wall::tone(vec2(x as f32, y as f32), noise);
                Spot { slope: stone.slope(x, y), tone, gloss: 0.25, is_metal: false }
            } else {
                let tone = lerp(0.4, 1.0, brightness.get(x, y));
                Spot { slope: metal.slope(x, y), tone, gloss: 0.42, is_metal: true }
            }
        };
        Ok(Self { spots: pixels().map(spot).collect(), cover })
    }

    pub fn row(&self, y: usize) -> &[Spot] {
        &self.spots[y * WIDTH..][..WIDTH]
    }

    /// How much of the light the metal stops at a place, from 0 to 1.
    #[inline]
    pub fn cover(&self, at: Vec2) -> f32 {
        self.cover.get(at.x as i32, at.y as i32)
    }
}

/// What is cast in metal: 0 where there is none, and otherwise its brightness, up to 255.
fn shape(setup: &Setup) -> Result<Sprite> {
    let Some(picture) = setup.get(&PICTURE)? else {
        let (font, title) = (setup.get(&FONT)?, setup.get(&TITLE)?);
        let mut letters = silhouette::title(&font, &title, setup.view() * TITLE_ROOM);
        letters.pixels_mut().iter_mut().for_each(|ink| *ink *= u8::MAX);
        return Ok(letters);
    };
    let room = setup.view() * PICTURE_ROOM;
    let art = picture.trimmed_for(room).in_box(room, Fit::Contain, Shades::new(1, 64));
    // The brightest colour is bare metal, so that a black logo shines too.
    let brightest = art.colors().iter().map(|color| color.brightness()).fold(0.0, f32::max);
    let mut shape = art.sprite().clone();
    for index in shape.pixels_mut().iter_mut().filter(|index| **index != 0) {
        let dimming = brightest - art.colors()[usize::from(*index - art.first())].brightness();
        *index = lerp(255.0, 1.0, dimming) as u8;
    }
    Ok(shape)
}
