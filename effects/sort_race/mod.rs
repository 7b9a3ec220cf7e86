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
mod stadium;
#[cfg(test)]
mod tests;

use anyhow::Result;
use heat::{Heat, Moment, RUNNERS};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::vga::Screen;
use ring::BarRing;
use sorts::Move;
use stadium::{PALETTE, Stadium};

use crate::shared::options::{ACCENT, SCENERY, SPEED};

/// An exchange takes this many seconds to watch. Longer puts more bars in the air at once.
const FLIGHT: f32 = 0.5;
/// A bar that is compared stays lit for this many moves.
const LIT_MOVES: f32 = 4.0;
/// From this many moves a second on, no bar lights up, since the light would strobe.
const BLUR: f32 = 120.0;

/// Where one runner's bars are, so many `seconds` into a heat. Each algorithm in `sorts` is written
/// as usual, but compares and exchanges through a `Sorter`, which adds each move to a list.
fn replay(heat: &Heat, runner: usize, seconds: f32) -> BarRing {
    let mut ring = BarRing::dealt(heat, seconds);
    // Every runner has had time for the same number of moves, of which the latest are in flight.
    let now = heat.moves_by(seconds);
    let in_flight = now - heat.moves_by(seconds - FLIGHT);
    for (done, &step) in heat.sorters[runner].moves().iter().take(now as usize).enumerate() {
        match step {
            Move::Compare(place) => {
                ring.comparisons += 1;
                let is_recent = now - (done as f32) < LIT_MOVES;
                ring.bars[place].is_lit |= is_recent && in_flight < BLUR * FLIGHT;
            }
            Move::Exchange(a, b) => {
                ring.exchanges += 1;
                ring.bars.swap(a, b);
                // share of its flight = the moves since this one / the moves in flight
                ring.hold_back(a, b, (now - (done + 1) as f32) / in_flight);
            }
        }
    }
    ring.spread_out();
    ring
}

pub const EFFECT: Definition =
    Definition::new::<SortRace>("sort-race", "Bubble sort, quicksort and Shell sort in a race")
        .with_options(&[&SPEED, &PALETTE, &ACCENT, &SCENERY]);

struct SortRace {
    heat: Heat,
    speed: Dial,
    stadium: Stadium,
}

impl Effect for SortRace {
    fn new(setup: &Setup) -> Result<Self> {
        let (heat, speed) = (Heat::first(setup.noise()), setup.dial(&SPEED)?);
        Ok(Self { heat, speed, stadium: Stadium::new(setup)? })
    }

    fn color_count(&self) -> usize {
        self.stadium.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let moment = Moment::after(self.speed.integral(clock));
        // A new heat deals new values, and all three algorithms sort them there and then.
        if moment.heat != self.heat.number {
            self.heat.run(moment.heat);
        }
        self.stadium.draw(screen, &self.heat, moment);
        for runner in 0..RUNNERS.len() {
            let ring = replay(&self.heat, runner, moment.seconds);
            self.stadium.draw_runner(&mut screen.page, &self.heat, moment, runner, &ring);
        }
    }
}
