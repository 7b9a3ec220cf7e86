//! The scene of the race: the dusk, the floor, the signs, and each runner on its podium.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::Setup;
use mode13h::effect::option::PaletteOption;
use mode13h::math::{overshoot, phase, smoothstep, wave};
use mode13h::vga::{CENTER, Color, Page, Screen};

use super::heat::{HEAT, Heat, Moment, RUNNERS, WAIT};
use super::podium::{MEDAL, PAINT, SKY, STEEL, draw_bars, draw_podium, paint};
use super::ring::BarRing;
use super::signs::{PODIUMS, Signs, TITLE};
use crate::shared::measures::direction;
use crate::shared::scenery::backdrop::Backdrop;
use crate::shared::scenery::floor::check_floor;
use crate::shared::scenery::sky::Sky;

pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "sunset", "From short bars to tall");

/// The horizon is at this row of the screen.
const HORIZON: f32 = 104.0;
/// The sign has room for two digits, so after this heat it starts again from 1.
const LAST_HEAT: usize = 99;
/// A ring that is turned by this many radians has the foot of its stair in front.
const FOOT_IN_FRONT: f32 = 5.4;

pub struct Stadium {
    paint: Vec<Color>,
    signs: Signs,
    backdrop: Option<Backdrop>,
}

impl Stadium {
    pub fn new(setup: &Setup) -> Result<Self> {
        let sky = Sky::new(setup.noise(), HORIZON, 0.66).with_mountains(52.0);
        let dusk = |at: Vec2| sky.light(at) * smoothstep(290.0, HORIZON - 20.0, at.y);
        Ok(Self {
            paint: paint(&setup.get(&PALETTE)?),
            signs: Signs::new(setup)?,
            backdrop: Backdrop::new(setup, SKY, dusk)?,
        })
    }

    pub fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, MEDAL)
    }

    /// Sets the colours, and draws all but the runners.
    pub fn draw(&mut self, screen: &mut Screen, heat: &Heat, Moment { time, seconds, .. }: Moment) {
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
            check_floor(&mut screen.page, SKY, HORIZON, vec2(0.0, 2.0 * phase(time, 2.5)), 0.06);
        }
        let Screen { page, palette } = screen;
        palette.set(PAINT.first(), &self.paint);
        palette.fill(STEEL, |t| Color::new(1, 1, 4).mix(Color::new(54, 58, 63), t * t.sqrt()));
        self.signs.medals.set_colors(palette);

        let (number, course) = (heat.number % LAST_HEAT + 1, heat.course());
        let heading = format_args!("HEAT {number}: {course}");
        self.signs.write(page, heading, vec2(CENTER.x, 4.0), STEEL.at(0.85));
        // The title comes down for the start, and makes way for the first medal.
        let first_home =
            (0..RUNNERS.len()).map(|runner| heat.finish(runner)).fold(f32::MAX, f32::min);
        let lowered =
            overshoot(2.0 * (seconds + WAIT)) - smoothstep(-0.5, 0.0, seconds - first_home);
        self.signs.hang(page, TITLE, CENTER.x, lowered);
    }

    pub fn draw_runner(
        &mut self,
        page: &mut Page,
        heat: &Heat,
        Moment { time, seconds, .. }: Moment,
        runner: usize,
        ring: &BarRing,
    ) {
        let since_home = seconds - heat.finish(runner);
        let turn = FOOT_IN_FRONT + 0.9 * wave(time - runner as f64, 9.0);
        let progress = heat.moves_by(seconds) / heat.sorters[runner].moves().len() as f32;
        draw_podium(page, PODIUMS[runner], progress);
        draw_bars(page, ring, PODIUMS[runner], direction(turn), since_home);
        self.signs.draw_score(page, ring, runner, since_home > 0.0);
        if since_home > 0.0 {
            let leaving = smoothstep(-0.5, 0.0, seconds + WAIT - HEAT as f32);
            self.signs.draw_medal(page, runner, heat.rank(runner), since_home, leaving);
        }
    }
}
