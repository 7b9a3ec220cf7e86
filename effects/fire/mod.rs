//! Fire, from nothing but averaging.
//!
//! The rows below the screen get random heat. Every tick, each cell becomes the mean of the cells
//! below it, less some cooling, and the palette turns heat into colour. Done plainly that is an
//! even orange fog. Three things make it flames: heat has sixteen bits, so it can cool slowly;
//! the cooling comes from a map of blotches that rises with the fire and carves it into tongues;
//! and gusts lean the mean to the left or the right.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::effect::option::{Number, PaletteOption, Switch};
use mode13h::effect::{Clock, Definition, Effect, Input, Random, Setup};
use mode13h::math::{Noise, phase, sin, smoothstep, wave};
use mode13h::vga::{HEIGHT, Page, Ramp, Screen, Shades, WIDTH};
use rand::RngExt;

use crate::effects::shared::options::{FONT, TITLE};
use crate::effects::shared::text::silhouette;

const FLAMES: Number = Number::new("height", 1.0, 0.2..=3.0, "How high the flames reach");
const WIND: Number = Number::new("wind", 0.0, -1.0..=1.0, "A steady wind, to the left or right");
const LETTERING: Switch = Switch::new("lettering", true, "Whether the title stands in the fire");
const PALETTE: PaletteOption = PaletteOption::new("palette", "fire", "From cold to hot");

pub const EFFECT: Definition =
    Definition::new::<Fire>("fire", "Tongues of flame, with a title that burns")
        .with_options(&[&TITLE, &LETTERING, &FONT, &FLAMES, &WIND, &PALETTE]);

const HEAT: Shades = Shades::new(0, 64);
/// Rows of raw fuel below the screen, which would show as static.
const HIDDEN_ROWS: usize = 6;
/// The cooling and gust maps repeat after this many rows.
const MAP_ROWS: usize = 512;
const TITLE_CENTER: Vec2 = vec2(160.0, 84.0);
const TITLE_ROOM: Vec2 = vec2(288.0, 84.0);
const SPARKS: i32 = 48;

/// A row of heat, with a cell beyond each edge.
type Row = [u16; WIDTH + 2];

struct Fire {
    heat: Vec<Row>,
    /// Heat lost by each cell in a tick, and how far it leans left.
    maps: Vec<[[u16; WIDTH]; 2]>,
    age: usize,
    random: Random,
    noise: Noise,
    wind: f32,
    /// The letters, and the cells along their tops that burn.
    title: Sprite,
    wicks: Vec<(usize, usize)>,
    ramp: Ramp,
    /// Cooler than this is see-through, so that stacked flames have no dark fringe.
    faintest: u8,
}

impl Effect for Fire {
    fn new(setup: &Setup) -> Result<Self> {
        let (noise, height) = (setup.noise(), setup.get(&FLAMES)?);
        let map_row = |y: usize| {
            let at = |x: usize, size: Vec2| vec2(x as f32, y as f32) / size;
            let blotch = |x| smoothstep(0.2, 0.9, noise.fractal(at(x, vec2(19.0, 32.0)), 16, 3));
            let cooling = std::array::from_fn(|x| ((470.0 + 1250.0 * blotch(x)) / height) as u16);
            let gusts = std::array::from_fn(|x| {
                (noise.smooth(at(x, vec2(30.0, 32.0)) + 5.0, 16) * 16_000.0) as u16
            });
            [cooling, gusts]
        };
        let title = if setup.get(&LETTERING)? { setup.get(&TITLE)? } else { "".into() };
        let shape = silhouette::title(&*setup.get(&FONT)?, &title, TITLE_ROOM);
        let mut fire = Self {
            heat: vec![[0; WIDTH + 2]; HEIGHT + HIDDEN_ROWS],
            maps: (0..MAP_ROWS).map(map_row).collect(),
            age: 0,
            random: setup.random(),
            noise,
            wind: setup.get(&WIND)?,
            wicks: wicks(&shape),
            title: embers(&shape, noise),
            ramp: setup.get(&PALETTE)?,
            faintest: if setup.is_bottom() { 0 } else { 12 },
        };
        for _ in 0..HEIGHT {
            fire.burn(0.0, 0.0);
        }
        Ok(fire)
    }

    fn color_count(&self) -> usize {
        HEAT.end()
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.burn(
            0.5 + 0.5 * wave(clock.beat(), 4.0),
            0.45 * wave(clock.seconds(), 9.0) * wave(clock.seconds(), 3.7),
        );
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.ramp(HEAT, &self.ramp);
        for (row, heat) in page.rows_mut().iter_mut().zip(&self.heat) {
            for (pixel, &heat) in row.iter_mut().zip(&heat[1..]) {
                let shade = (heat >> 10) as u8;
                *pixel = if shade < self.faintest { 0 } else { shade };
            }
        }
        draw::sprite(page, &self.title, corner_of(&self.title), Blit::MASKED);
        self.draw_sparks(page, clock.seconds());
    }
}

impl Fire {
    /// One tick. `surge`, from 0 to 1, throws on more fuel.
    fn burn(&mut self, surge: f32, breeze: f32) {
        self.age += 1;
        let drift = (self.age % (MAP_ROWS * 64)) as f32 / 32.0;
        let fuel: Row = std::array::from_fn(|x| {
            let bed = self.noise.smooth(vec2(x as f32 / 22.0, drift), 1024);
            ((0.76 + 0.3 * bed + 0.14 * surge + self.random.random_range(-0.1..0.1)) * 65_535.0)
                as u16
        });
        self.heat[HEIGHT + HIDDEN_ROWS - 2..].fill(fuel);
        let flicker = |x| self.noise.smooth(vec2(x as f32 / 9.0, drift * 2.0), 1024);
        for &(x, y) in &self.wicks {
            self.heat[y][x + 1] = ((36_000.0 + 9000.0 * surge) * (0.55 + 0.7 * flicker(x))) as u16;
        }

        // Weights are sixteen-bit fractions. The two sides share 3/8 of the whole.
        const SIDES: u16 = 24_576;
        let part = |heat: u16, weight: u16| ((u32::from(heat) * u32::from(weight)) >> 16) as u16;
        let lean = (4288.0 - (self.wind + breeze) * 9000.0) as i16;
        for y in 0..HEIGHT + HIDDEN_ROWS - 2 {
            let Ok([row, below, further]) = self.heat.get_disjoint_mut([y, y + 1, y + 2]) else {
                break;
            };
            // The blotches rise exactly as fast as the heat, so each flame keeps its shape.
            let cooling = &self.maps[(y + self.age * 3 / 2) % MAP_ROWS][0];
            let gusts = &self.maps[(y + self.age * 5 / 2) % MAP_ROWS][1];
            for x in 0..WIDTH {
                let left = gusts[x].saturating_add_signed(lean).min(SIDES);
                let sides = part(below[x], SIDES - left).wrapping_add(part(below[x + 2], left));
                let mean = sides.wrapping_add(below[x + 1] / 8).wrapping_add(further[x + 1] / 2);
                row[x + 1] = mean.saturating_sub(cooling[x]);
            }
            (row[0], row[WIDTH + 1]) = (row[1], row[WIDTH]);
        }
    }

    /// Each spark rises, cools and starts again, all as a function of the time.
    fn draw_sparks(&self, page: &mut Page, time: f64) {
        for spark in 0..SPARKS {
            let [across, pace, start] = [0, 1, 2].map(|trait_| self.noise.cell(spark, trait_));
            let life = phase(time + f64::from(start) * 9.0, 2.0 + 2.0 * f64::from(pace));
            let sway = sin(life * 7.0 + start * 40.0) * 14.0 + self.wind * 70.0;
            let (x, y) = (across * WIDTH as f32 + sway * life, 190.0 - life * 200.0);
            if let Some(pixel) = page.get_mut(x as i32, y as i32) {
                *pixel = (*pixel).max(HEAT.at(1.15 - life));
            }
        }
    }
}

fn corner_of(title: &Sprite) -> Vec2 {
    (TITLE_CENTER - title.size() / 2.0).round()
}

/// The screen cells of the letters' top two rows.
fn wicks(shape: &Sprite) -> Vec<(usize, usize)> {
    let corner = corner_of(shape).as_usizevec2();
    let cells = (0..shape.height()).flat_map(|y| (0..shape.width()).map(move |x| (x, y)));
    // Only the outer tops burn: flames inside the letters would fill them in.
    let is_wick = |&(x, y): &(usize, usize)| {
        let ink = |up: i32| shape.get(x as i32, y as i32 - up) != 0;
        ink(0) && !(2..14).any(ink)
    };
    cells.filter(is_wick).map(|(x, y)| (corner.x + x, corner.y + y)).collect()
}

/// Letters of hot iron: white at the top, red below, with a dark rim against the flames.
fn embers(shape: &Sprite, noise: Noise) -> Sprite {
    Sprite::from_fn(shape.width() + 4, shape.height() + 4, |x, y| {
        let ink = |dx: i32, dy: i32| shape.get(x as i32 - 2 + dx, y as i32 - 2 + dy) != 0;
        let down = y as f32 / shape.height().max(1) as f32;
        let scale = noise.fractal(vec2(x as f32, y as f32) / 5.0, 256, 2) - 0.5;
        match () {
            () if !ink(0, 0) => {
                u8::from((0..20).any(|near| ink(near % 5 - 2, near / 5 - 2))) * HEAT.at(0.07)
            }
            () if !ink(0, -1) || !ink(-1, 0) => HEAT.at(1.05 - 0.25 * down),
            () if !ink(0, 1) || !ink(1, 0) => HEAT.at(0.36),
            () => HEAT.dithered(0.95 - 0.45 * down + 0.2 * scale, x, y),
        }
    })
}
