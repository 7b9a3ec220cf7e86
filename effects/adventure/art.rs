//! Paints the pictures once, from the shapes in their data file.
//!
//! A pixel holds no colour, only how much of a cold light and of a warm one reaches the eye: four
//! bits each. So one palette write makes the firelight flicker on every brick that it touches, and
//! mist is an addition to the low bits.

use anyhow::{Context, Result, bail, ensure};
use glam::{USizeVec2, Vec2, usizevec2, vec2};
use mode13h::draw::{self, Span, Sprite};
use mode13h::math::{Noise, cos, sin};
use mode13h::vga::{PIXEL_ASPECT, Shades, WIDTH};

use super::pattern::{self, Dab, Pattern};
use super::sections::{Chapter, first_word};
use crate::shared::scenery::backdrop::glow;

pub const MANSION: &str = include_str!("mansion-art.txt");
pub const HEIGHT: usize = 100;
pub const COLD: Shades = Shades::new(0, 16);
pub const WARM: Shades = Shades::new(0, 13);
/// A run of cold levels for each warm one.
pub const LIGHTS: Shades = Shades::new(32, COLD.count() * WARM.count());

#[derive(Default)]
pub struct Plate {
    pub sprite: Option<(Sprite, Vec2)>,
    /// The names of the cold light's palette and the warm one's.
    pub palettes: [&'static str; 2],
    pub mist: f32,
    pub bob: f32,
    /// Each flame has a foot and a size.
    pub flames: Vec<(Vec2, f32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Ink,
    Glow,
    Haze,
}

/// Every `Vec2` of light is cold, then warm.
pub struct Engraver {
    light: Vec<Vec2>,
    canvas: Vec<Vec2>,
    /// The number of the shape that each pixel shows; 0 for none.
    owners: Vec<u32>,
    shapes: u32,
    brush: (Medium, Pattern, Vec2),
}

impl Engraver {
    pub fn new() -> Self {
        let dark = vec![Vec2::ZERO; WIDTH * HEIGHT];
        let (owners, brush) = (vec![0; dark.len()], (Medium::Ink, (|_| 1.0) as Pattern, Vec2::ONE));
        Self { light: dark.clone(), canvas: dark, owners, shapes: 0, brush }
    }

    pub fn paint(&mut self, section: &Chapter) -> Result<Plate> {
        let mut picture = Plate::default();
        self.owners.fill(0);
        self.canvas.fill(Vec2::ZERO);
        for line in &section.lines {
            self.follow(line, &mut picture)
                .with_context(|| format!("{}: `{line}`", section.name))?;
        }
        ensure!(section.kind != "room" || !self.owners.contains(&0), "{} has a gap", section.name);
        Ok(Plate { sprite: self.cut_out(), ..picture })
    }

    fn follow(&mut self, line: &'static str, picture: &mut Plate) -> Result<()> {
        let (word, rest) = first_word(line);
        match word {
            "cold" => picture.palettes[0] = rest,
            "warm" => picture.palettes[1] = rest,
            "ink" => self.dip(Medium::Ink, rest)?,
            "glow" => self.dip(Medium::Glow, rest)?,
            "haze" => self.dip(Medium::Haze, rest)?,
            "box" | "arch" | "oval" | "poly" | "line" => self.shapes(word, rest)?,
            _ => match (word, &numbers(rest)?[..]) {
                ("mist", &[thickness]) => picture.mist = thickness,
                ("bob", &[pixels]) => picture.bob = pixels,
                ("flame", &[x, y, size]) => picture.flames.push((vec2(x, y), size)),
                ("ambient", &[cold, warm]) => self.light.fill(vec2(cold, warm)),
                ("light", &[x, y, radius, cold, warm]) => {
                    for (place, light) in self.light.iter_mut().enumerate() {
                        *light +=
                            vec2(cold, warm) * glow(point(place).as_vec2(), vec2(x, y), radius);
                    }
                }
                _ => bail!("unknown line"),
            },
        }
        Ok(())
    }

    fn dip(&mut self, medium: Medium, words: &str) -> Result<()> {
        let (name, amounts) = first_word(words);
        let [cold, warm] = numbers(amounts)?[..] else { bail!("it takes two amounts") };
        self.brush = (medium, pattern::named(name).context("unknown pattern")?, vec2(cold, warm));
        Ok(())
    }

    fn shapes(&mut self, kind: &str, words: &str) -> Result<()> {
        let sides = if words.ends_with('|') { &[1.0, -1.0][..] } else { &[1.0] };
        let words = words.trim_end_matches('|');
        let (shape, copies) = words.split_once('*').unwrap_or((words, "1 0 0"));
        let [count, dx, dy] = numbers(copies)?[..] else { bail!("`*` takes three numbers") };
        let outline = outline(kind, &numbers(shape)?)?;
        let middle = vec2((WIDTH - 1) as f32 / 2.0, 0.0);
        for (copy, &side) in
            (0..count as usize).flat_map(|copy| sides.iter().map(move |s| (copy, s)))
        {
            let placed =
                |&at: &Vec2| (at + vec2(dx, dy) * copy as f32 - middle) * vec2(side, 1.0) + middle;
            let (corners, mut spans) = (outline.iter().map(placed).collect::<Vec<_>>(), Vec::new());
            match kind {
                "line" => corners.windows(2).for_each(|ends| {
                    draw::line_points(ends[0], ends[1], |at, _| {
                        spans.extend(Span::clipped(at.y, at.x..at.x + 1))
                    });
                }),
                _ => draw::polygon_spans(&corners, |span| spans.push(span)),
            }
            let low = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
            let size = corners.iter().copied().fold(Vec2::MIN, Vec2::max) - low;
            self.shapes += 1;
            for &span in spans.iter().filter(|span| span.y() < HEIGHT) {
                self.fill(span, low, size.max(Vec2::ONE));
            }
        }
        Ok(())
    }

    /// Ink catches the light on its top edge and casts a shadow below, which gives it depth.
    fn fill(&mut self, span: Span, low: Vec2, size: Vec2) {
        let ((medium, pattern, amount), columns) = (self.brush, span.columns());
        for x in columns.clone() {
            let (place, at) = (span.y() * WIDTH + x, vec2(x as f32, span.y() as f32));
            let across = ((x - columns.start) as f32 + 0.5) / columns.len() as f32;
            let spot = Dab { noise: Noise::new(13), at, within: (at - low) / size, across };
            let paint = amount * pattern(spot);
            self.canvas[place] = match medium {
                Medium::Haze => self.canvas[place] + paint,
                Medium::Glow => paint,
                Medium::Ink => {
                    if let Some(below) = self.canvas.get_mut(place + WIDTH) {
                        *below *= 0.55;
                    }
                    let is_top = place >= WIDTH && self.owners[place - WIDTH] != self.shapes;
                    paint * self.light[place] * if is_top { 1.4 } else { 1.0 }
                }
            };
            self.owners[place] = self.shapes;
        }
    }

    fn cut_out(&self) -> Option<(Sprite, Vec2)> {
        let painted = (0..self.owners.len()).filter(|&place| self.owners[place] != 0).map(point);
        let (low, high) = painted.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let sprite = Sprite::from_fn(high.x - low.x + 1, high.y - low.y + 1, |x, y| {
            let place = (low.y + y) * WIDTH + low.x + x;
            if self.owners[place] == 0 { 0 } else { index(self.canvas[place], x, y) }
        });
        Some((sprite, low.as_vec2()))
    }
}

/// The palette slot for an amount of each light, at a pixel.
pub fn index(light: Vec2, x: usize, y: usize) -> u8 {
    LIGHTS.first()
        + WARM.dithered(light.y, x, y) * COLD.count() as u8
        + COLD.dithered(light.x, x + 1, y)
}

fn point(place: usize) -> USizeVec2 {
    usizevec2(place % WIDTH, place / WIDTH)
}

fn numbers(words: &str) -> Result<Vec<f32>> {
    Ok(words.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

/// Corners lie between pixel centres, so that a mirror image is just as wide.
fn outline(kind: &str, numbers: &[f32]) -> Result<Vec<Vec2>> {
    let points: Vec<_> = numbers.chunks_exact(2).map(Vec2::from_slice).collect();
    let curve = |center: Vec2, radii: Vec2, steps: u8| {
        let angles = (0..=steps).map(|step| f32::from(step) * std::f32::consts::TAU / 32.0);
        angles.map(move |angle| center + radii * vec2(cos(angle), -sin(angle)))
    };
    Ok(match (kind, &points[..]) {
        _ if numbers.len() % 2 == 1 => bail!("a number is missing"),
        ("line", _) => points,
        ("poly", _) => points.iter().map(|point| point - 0.5).collect(),
        ("oval", &[center, radii]) => curve(center, radii + 0.4, 31).collect(),
        ("box" | "arch", &[corner, size]) => {
            let (corner, radii) = (corner - 0.5, vec2(1.0, 1.0 / PIXEL_ASPECT) * size.x / 2.0);
            let foot = [corner + size.with_x(0.0), corner + size];
            match kind {
                "box" => [corner + size.with_y(0.0), corner].into_iter().chain(foot).collect(),
                _ => curve(corner + radii, radii, 16).chain(foot).collect(),
            }
        }
        _ => bail!("it takes four numbers"),
    })
}
