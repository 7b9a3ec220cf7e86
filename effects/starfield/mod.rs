//! Stars that fly past the camera.
//!
//! A star never moves. Its distance is its place in a box, less how far we have flown, wrapped
//! around the box's depth; dividing by that distance does the rest. Drawing each star as a line
//! from where it was a moment ago turns speed into streaks. Stars fade in from the far wall:
//! without that they pop into being.

mod nebula;

use anyhow::Result;
use glam::{Quat, Vec2, Vec3, vec3};
use mode13h::draw;
use mode13h::effect::option::{Count, Number, PaletteOption, SIZE, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Input, Setup};
use mode13h::math::{TICKS_PER_SECOND, phase, smoothstep, spin, wave};
use mode13h::scene::Camera;
use mode13h::vga::{Color, Page, Ramp, Screen, Shades};
use rand::RngExt;

use crate::effects::shared::options::{SCENERY, SPEED};

/// The box of stars, in world units.
const HALF_WIDTH: f32 = 420.0;
const NEAREST: f32 = 20.0;
const DEPTH: f32 = 780.0;

struct Star {
    place: Vec3,
    /// The usual brightness is a little under 1.
    brightness: f32,
}

/// A star that we have passed comes round again from the far wall.
fn distance_ahead(place: Vec3, flown: f32) -> f32 {
    (place.z - flown).rem_euclid(DEPTH)
}

const STARS: Count = Count::new("stars", 1100, 1..=50_000, "How many stars there are");
const WARP: Number = Number::new("warp", 1.0, 0.0..=3.0, "How hard it surges, every four bars");
const ROLL: Number = Number::new("roll", 8.0, -90.0..=90.0, "Degrees a second that the view turns");
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The stars' colours");

pub const EFFECT: Definition =
    Definition::new::<Starfield>("starfield", "A flight through a nebula that surges to warp")
        .with_options(&[
            &STARS,
            &SPEED,
            &WARP,
            &ROLL,
            &PALETTE,
            &SCENERY.with_default("neon"),
            &X,
            &Y,
            &SIZE,
        ]);

const STARLIGHT: Shades = Shades::new(1, 16);
const NEBULA: Shades = STARLIGHT.then(40);

/// The camera flies this many world units a second.
const CRUISE: f32 = 170.0;
/// The exposure that streaks a star, in seconds.
const SHUTTER: f32 = 0.05;

struct Starfield {
    stars: Vec<Star>,
    flown: f32,
    speed: f32,
    warp: f32,
    roll: f32,
    center: Vec2,
    size: f32,
    starlight: Ramp,
    nebula: Option<(Page, Ramp)>,
}

impl Effect for Starfield {
    fn new(setup: &Setup) -> Result<Self> {
        let mut random = setup.random();
        let star = |_| {
            let [x, y] = [(); 2].map(|()| random.random_range(-HALF_WIDTH..HALF_WIDTH));
            let place = vec3(x, y, random.random_range(0.0..DEPTH));
            Star { place, brightness: random.random_range(0.5..1.1) }
        };
        let (center, scenery) = (setup.center()?, setup.get(&SCENERY)?);
        Ok(Self {
            stars: (0..setup.get(&STARS)?).map(star).collect(),
            flown: 0.0,
            speed: setup.get(&SPEED)?,
            warp: setup.get(&WARP)?,
            roll: setup.get(&ROLL)?,
            center,
            size: setup.size()?,
            starlight: setup.get(&PALETTE)?,
            nebula: setup
                .is_bottom()
                .then(|| (nebula::paint(setup.noise(), center, NEBULA), scenery)),
        })
    }

    fn color_count(&self) -> usize {
        if self.nebula.is_some() { NEBULA.end() } else { STARLIGHT.end() }
    }

    fn tick(&mut self, clock: &Clock, _: &Input) {
        self.flown = (self.flown + self.velocity(clock) / TICKS_PER_SECOND as f32) % DEPTH;
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        palette.fill(STARLIGHT, |t| self.starlight.at(0.25 + 0.75 * t));
        if let Some((clouds, ramp)) = &self.nebula {
            let surge = (surge(clock) * self.warp).min(1.0);
            let lit = |t: f32| self.starlight.at(0.7 * t * t);
            palette
                .fill(NEBULA, |t| Color::BLACK.mix(ramp.at(0.62 * t), 0.4 + t).mix(lit(t), surge));
            page.copy_from(clouds);
        }
        let time = clock.seconds();
        let velocity = self.velocity(clock);
        let flown = self.flown + velocity * clock.since_tick();
        let drift = vec3(wave(time, 11.0), wave(time, 17.0), 0.0) * 60.0;
        let roll = Quat::from_rotation_z(spin(time * f64::from(self.roll), 360.0));
        let camera = Camera::new(drift, roll).centered_on(self.center).zoomed(self.size * 0.8);

        for &Star { place, brightness } in &self.stars {
            let distance = distance_ahead(place, flown);
            let now = place.with_z(NEAREST + distance);
            let before = now + Vec3::Z * velocity * SHUTTER;
            let Some([head, tail]) = camera.project_line(now, before) else { continue };
            let light = brightness * (1.0 - distance / DEPTH) * 1.35;
            // Light is only ever added: a faint star must not darken the nebula behind it.
            draw::line_points(head.at, tail.at, |at, t| {
                let light = light * (1.0 - 0.7 * t);
                if let Some(pixel) = page.get_mut(at.x, at.y) {
                    let behind = f32::from(pixel.saturating_sub(NEBULA.first())) / 100.0;
                    if light > 0.04 + behind {
                        *pixel = STARLIGHT.at(light);
                    }
                }
            });
            if light > 1.0 {
                draw::fill_ellipse(page, head.at, Vec2::splat(0.55), STARLIGHT.last());
            }
        }
    }
}

impl Starfield {
    /// The velocity is in world units a second.
    fn velocity(&self, clock: &Clock) -> f32 {
        CRUISE * self.speed * (1.0 + 9.0 * self.warp * surge(clock))
    }
}

/// The surge goes from 0 to 1 and back, through the second half of every four bars.
fn surge(clock: &Clock) -> f32 {
    let phrase = phase(clock.beat(), 16.0);
    smoothstep(0.42, 0.7, phrase) * smoothstep(1.0, 0.86, phrase)
}
