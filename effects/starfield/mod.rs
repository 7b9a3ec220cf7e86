//! Stars that fly past the camera.
//!
//! A star never moves. Its distance is its place in a box, less how far we have flown, wrapped
//! around the box's depth; dividing by that distance does the rest. Drawing each star as a line
//! from where it was a moment ago turns speed into streaks. Stars fade in from the far wall:
//! without that they pop into being. When the view turns, the box swings round to stay in front.

mod nebula;

use anyhow::Result;
use glam::{EulerRot, Quat, Vec2, Vec3, vec3};
use mode13h::draw;
use mode13h::effect::option::{Count, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Input, Setup};
use mode13h::math::{TICKS_PER_SECOND, phase, smoothstep, spin, wave};
use mode13h::scene::Camera;
use mode13h::vga::{Color, Page, Ramp, Screen, Shades};
use rand::RngExt;

use crate::effects::shared::dials::{Mount, Stance, Steering};
use crate::effects::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};

/// The box of stars, in world units.
const HALF_WIDTH: f32 = 420.0;
const NEAREST: f32 = 20.0;
const DEPTH: f32 = 780.0;
/// A star fades over at most this distance from a wall.
const FADE: f32 = 70.0;

struct Star {
    place: Vec3,
    /// The usual brightness is a little under 1.
    brightness: f32,
}

/// A star that leaves the box by one wall comes back in by the opposite one. The box has been
/// moved by `swing` from lying straight ahead.
fn place_in_box(place: Vec3, flown: f32, swing: Vec3) -> Vec3 {
    let wrapped =
        |at: f32| if at.abs() > HALF_WIDTH { at - (2.0 * HALF_WIDTH).copysign(at) } else { at };
    let moved = place - swing;
    vec3(wrapped(moved.x), wrapped(moved.y), (moved.z - flown).rem_euclid(DEPTH))
}

/// How far a place in the box is from the nearest wall.
fn clearance(place: Vec3) -> f32 {
    (HALF_WIDTH - place.x.abs().max(place.y.abs())).min(place.z).min(DEPTH - place.z)
}

const STARS: Count = Count::new("stars", 1100, 1..=50_000, "How many stars there are");
const WARP: Number =
    Number::new("warp", 1.0, 0.0..=3.0, "How hard it surges, every four bars").movable();
const ROLL: Number =
    Number::new("roll", 8.0, -90.0..=90.0, "Degrees a second that the view turns").movable();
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
            &YAW,
            &PITCH,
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
    speed: Dial,
    warp: Dial,
    roll: Dial,
    mount: Mount,
    steering: Steering,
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
            speed: setup.dial(&SPEED)?,
            warp: setup.dial(&WARP)?,
            roll: setup.dial(&ROLL)?,
            mount: Mount::new(setup)?,
            steering: Steering::new(setup)?,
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
            let surge = (surge(clock) * self.warp.at(clock)).min(1.0);
            let lit = |t: f32| self.starlight.at(0.7 * t * t);
            palette
                .fill(NEBULA, |t| Color::BLACK.mix(ramp.at(0.62 * t), 0.4 + t).mix(lit(t), surge));
            page.copy_from(clouds);
        }
        let time = clock.seconds();
        let velocity = self.velocity(clock);
        let flown = self.flown + velocity * clock.since_tick();
        let drift = vec3(wave(time, 11.0), wave(time, 17.0), 0.0) * 60.0;
        let roll = Quat::from_rotation_z(spin(self.roll.integral(clock), 360.0));
        let (yaw, pitch) = (self.steering.yaw(clock), self.steering.pitch(clock));
        let look = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        let Stance { center, size } = self.mount.at(clock);
        let camera = Camera::new(drift, roll * look).centered_on(center).zoomed(size * 0.8);
        let aside = roll * (look * Vec3::Z - Vec3::Z);
        let (ahead, swing) = (Vec3::Z + aside, aside * DEPTH / 2.0);
        // Once the box has swung, stars cross its walls in plain view, and must fade there too.
        let fading = swing.length().min(FADE);

        for &Star { place, brightness } in &self.stars {
            let place = place_in_box(place, flown, swing);
            let now = place + swing + ahead * NEAREST;
            let before = now + Vec3::Z * velocity * SHUTTER;
            let Some([head, tail]) = camera.project_line(now, before) else { continue };
            let mut light = brightness * (1.0 - (place + swing).dot(ahead) / DEPTH) * 1.35;
            if fading > 0.0 {
                light *= (clearance(place) / fading).min(1.0);
            }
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
        CRUISE * self.speed.at(clock) * (1.0 + 9.0 * self.warp.at(clock) * surge(clock))
    }
}

/// The surge goes from 0 to 1 and back, through the second half of every four bars.
fn surge(clock: &Clock) -> f32 {
    let phrase = phase(clock.beat(), 16.0);
    smoothstep(0.42, 0.7, phrase) * smoothstep(1.0, 0.86, phrase)
}
