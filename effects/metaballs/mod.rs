//! Metaballs: drops that reach for each other and merge, as in a lava lamp.
//!
//! No drop is ever drawn. Each ball has a pull that falls off with distance, all the pulls are
//! added up, and wherever the sum passes 1 is inside. Between two balls the sum gets there before
//! either does alone, so a neck forms. How far the sum is past 1 gives the rim and the core, how
//! far it falls short gives the halo, and its slope gives the shine.

mod lamp;

use anyhow::Result;
use glam::{Vec2, vec2};
use lamp::{LIQUID, WAX, halo, liquid, wax};
use mode13h::effect::option::{Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{lerp, smoothstep, wave};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Ramp, Screen};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{SCENERY, SIZE, SPEED, X, Y};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::surface::relief::Relief;

/// A lone ball's pull is 1 at its radius, and this at its centre.
const PEAK: f32 = 4.0;
/// The surface's height where the pull is 1.
const SHORE: f32 = 0.5;

/// A ball's pull on a point that is `off` from its centre.
fn pull(radius: f32, off: Vec2) -> f32 {
    let near = radius * radius / (radius * radius + off.length_squared());
    PEAK * near * near
}

const BALLS: Count = Count::new("balls", 12, 1..=24, "How many balls there are");
const PALETTE: PaletteOption = PaletteOption::new("palette", "fire", "From the rim to the shine");

pub const EFFECT: Definition =
    Definition::new::<Metaballs>("metaballs", "Glowing drops that merge and part").with_options(&[
        &BALLS,
        &PALETTE,
        &SCENERY.with_default("violet"),
        &SPEED,
        &X,
        &Y,
        &SIZE,
    ]);

/// The balls' radii and their reach from the centre are in pixels.
const LARGEST: f32 = 33.0;
const SMALLEST: f32 = 14.0;
const REACH: Vec2 = vec2(132.0, 78.0);

struct Blob {
    radius: f32,
    /// The seconds that it takes to swing across and back, and up and down.
    periods: [f64; 2],
    head_start: f64,
}

struct Metaballs {
    balls: Vec<Blob>,
    /// Each ball has this centre and radius in this frame.
    places: Vec<(Vec2, f32)>,
    surface: Relief<4>,
    ramp: Ramp,
    backdrop: Option<Backdrop>,
    mount: Mount,
    speed: Dial,
}

impl Effect for Metaballs {
    fn new(setup: &Setup) -> Result<Self> {
        let (count, noise) = (setup.get(&BALLS)?, setup.noise());
        let ball = |number: usize| {
            let luck = |which| f64::from(noise.cell(number as i32, which));
            Blob {
                radius: lerp(LARGEST, SMALLEST, (number as f32 / count as f32).sqrt()),
                periods: [11.0 + 9.0 * luck(0), 7.0 + 6.0 * luck(1)],
                head_start: 100.0 * luck(2),
            }
        };
        let has_halo = setup.is_bottom();
        Ok(Self {
            balls: (0..count).map(ball).collect(),
            places: Vec::with_capacity(count),
            surface: Relief::new(|height, slope| {
                if height >= SHORE {
                    wax((height - SHORE) / (1.0 - SHORE), slope)
                } else if has_halo {
                    halo(height, SHORE)
                } else {
                    0
                }
            }),
            ramp: setup.get(&PALETTE)?,
            backdrop: Backdrop::new(setup, LIQUID, |at| liquid(noise, at))?,
            mount: Mount::new(setup)?,
            speed: setup.dial(&SPEED)?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, WAX)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        let Stance { center, size } = self.mount.at(clock);
        // They huddle into one mass now and then, and swell a little to the beat.
        let huddle = smoothstep(0.3, 1.0, wave(time - 3.0, 13.0));
        let reach = REACH * size * (1.0 - 0.5 * huddle);
        let swell = 1.0 + 0.025 * wave(clock.beat(), 2.0);
        self.places.clear();
        self.places.extend(self.balls.iter().map(|ball| {
            let swing = Vec2::from(ball.periods.map(|period| wave(time + ball.head_start, period)));
            (center + reach * swing, size * ball.radius * swell)
        }));

        self.surface.shape(|y, columns, row| {
            row.fill(if self.backdrop.is_some() { pools(y) } else { 0.0 });
            for &(center, radius) in &self.places {
                let down = (y - center.y) * PIXEL_ASPECT;
                for (x, sum) in columns.iter().zip(row.iter_mut()) {
                    *sum += pull(radius, vec2(x - center.x, down));
                }
            }
            // This squeezes any sum into 0 to 1, and takes a sum of 1 to the shore.
            row.iter_mut().for_each(|sum| *sum /= *sum + 1.0);
        });
        self.surface.draw(&mut screen.page, 0.024 / size);
        screen.palette.ramp(WAX, &self.ramp);

        let Some(Backdrop { page, ramp, .. }) = &self.backdrop else { return };
        let glow = self.ramp.at(0.4);
        screen.palette.fill(LIQUID, |t| ramp.at(0.7 * t).mix(glow, 0.8 * smoothstep(0.3, 1.0, t)));
        for (pixel, &behind) in screen.page.pixels_mut().iter_mut().zip(page.pixels()) {
            // Outside the wax is the halo's light, which adds to the scenery's.
            let added =
                if *pixel < LIQUID.first() { 0 } else { behind.saturating_sub(LIQUID.first()) };
            *pixel = pixel.saturating_add(added).min(LIQUID.last());
        }
    }
}

/// The pull of the wax that lies along the bottom of the lamp and clings to its top.
fn pools(y: f32) -> f32 {
    let pull = |gap: f32| pull(20.0, vec2(0.0, gap.max(0.0)));
    pull(HEIGHT as f32 + 8.0 - y) + pull(y + 22.0)
}
