//! Three sorting algorithms race, each turning a ring of bars into a spiral stair.
//!
//! An algorithm can't be stopped in mid-loop to draw a frame, so each runs to its end first, noting
//! every comparison and exchange. A frame replays as many of those moves as there has been time
//! for. The counts are then exact, and the picture depends on nothing but the clock.

mod heat;
mod podium;
mod ring;
mod signs;
mod sorts;

use anyhow::Result;
use glam::{Vec2, vec2};
use heat::Heat;
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, overshoot, phase, sin, smoothstep, wave};
use mode13h::vga::{CENTER, Color, Screen};
use podium::{MEDAL, PAINT, SKY, STEEL, draw_bars, draw_podium, paint};
use ring::BarRing;
use signs::{PODIUMS, Signs, TITLE};

use crate::effects::shared::options::{ACCENT, SCENERY, SPEED};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::scenery::floor::check_floor;
use crate::effects::shared::scenery::sky::Sky;

const PALETTE: PaletteOption = PaletteOption::new("palette", "sunset", "From short bars to tall");

pub const EFFECT: Definition =
    Definition::new::<SortRace>("sort-race", "Bubble sort, quicksort and Shell sort in a race")
        .with_options(&[&SPEED, &PALETTE, &ACCENT, &SCENERY]);

/// A heat lasts `HEAT` seconds and starts after `WAIT`. The show opens `OPENING` into the first.
const HEAT: f64 = 15.0;
const WAIT: f32 = 1.6;
const OPENING: f64 = 2.6;

/// The horizon is at this row of the screen.
const HORIZON: f32 = 104.0;

struct SortRace {
    heat: Heat,
    speed: Dial,
    paint: Vec<Color>,
    signs: Signs,
    backdrop: Option<Backdrop>,
}

impl Effect for SortRace {
    fn new(setup: &Setup) -> Result<Self> {
        let sky = Sky::new(setup.noise(), HORIZON, 0.66).with_mountains(52.0);
        let dusk = |at: Vec2| sky.light(at) * smoothstep(290.0, HORIZON - 20.0, at.y);
        Ok(Self {
            heat: Heat::first(setup.noise()),
            speed: setup.dial(&SPEED)?,
            paint: paint(&setup.get(&PALETTE)?),
            signs: Signs::new(setup)?,
            backdrop: Backdrop::new(setup, SKY, dusk)?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, MEDAL)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock) + OPENING;
        let (number, seconds) = ((time / HEAT) as usize, (time % HEAT) as f32 - WAIT);
        if number != self.heat.number {
            self.heat.run(number);
        }
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
            check_floor(&mut screen.page, SKY, HORIZON, vec2(0.0, 2.0 * phase(time, 2.5)), 0.06);
        }
        let Screen { page, palette } = screen;
        palette.set(PAINT.first(), &self.paint);
        palette.fill(STEEL, |t| Color::new(1, 1, 4).mix(Color::new(54, 58, 63), t * t.sqrt()));
        self.signs.medals.set_colors(palette);

        let course = self.heat.course();
        let heading = format_args!("HEAT {}: {course}", number % 99 + 1);
        self.signs.write(page, heading, vec2(CENTER.x, 4.0), STEEL.at(0.85));
        let finishes = [0, 1, 2].map(|runner| self.heat.finish(runner));
        let first_home = finishes.into_iter().fold(f32::MAX, f32::min);
        let lowered =
            overshoot(2.0 * (seconds + WAIT)) - smoothstep(-0.5, 0.0, seconds - first_home);
        self.signs.hang(page, TITLE, CENTER.x, lowered);
        for (runner, podium) in PODIUMS.into_iter().enumerate() {
            let ring = BarRing::at(&self.heat, runner, seconds);
            let since_home = seconds - finishes[runner];
            // It sways about the angle that has the foot of the stair in front.
            let turn = 5.4 + 0.9 * wave(time - runner as f64, 9.0);
            let turn = vec2(cos(turn), sin(turn));
            let progress =
                self.heat.moves_by(seconds) / self.heat.sorters[runner].moves().len() as f32;
            draw_podium(page, podium, progress);
            draw_bars(page, &ring, podium, turn, since_home);
            self.signs.draw_score(page, &ring, runner, since_home > 0.0);
            if since_home > 0.0 {
                let leaving = smoothstep(-0.5, 0.0, seconds + WAIT - HEAT as f32);
                self.signs.draw_medal(page, runner, self.heat.rank(runner), since_home, leaving);
            }
        }
    }
}
