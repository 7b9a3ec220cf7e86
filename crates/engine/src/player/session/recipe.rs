//! The flags that give what is on the screen, after tinkering.

use mode13h_core::math::Time;

use super::SessionCore;
use crate::reel::{Flag, Playhead};

/// `--start` goes no further than this.
pub const LATEST_START: Time = Time::from_seconds(3600.0);

/// How a command differs from the one that started the show.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The flags to add.
    pub flags: Vec<Flag>,
    /// Which of the first flags to keep.
    pub basis: RecipeBasis,
}

/// How much of the first command still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecipeBasis {
    /// All of it but its timing.
    SameShow,
    /// Only by key could the show get here, so it must be neither held nor shuffled.
    PlainOrder,
    /// Keys led out of what was asked for, so the recipe says all that plays.
    AnotherShow,
}

impl SessionCore {
    /// The recipe from when the x-ray was last closed, if that is new.
    pub fn take_recipe(&mut self) -> Option<Recipe> {
        self.recipe.take()
    }

    pub(super) fn recipe(&self) -> Recipe {
        let (reel, cue) = (self.reel(), self.playhead.current());
        let tinkered = self.plan.overrides.tinkered.iter();
        let settings = tinkered
            .filter(|setting| reel.has_layer_for(&setting.full_key()))
            .map(|it| ("set", Some(format!("{}={}", it.full_key(), it.value.text))));
        let mut flags: Vec<Flag> = settings.collect();
        let (mut basis, start) = if cue.part >= reel.parts().len() {
            flags = reel.to_flags(self.playhead.part());
            (RecipeBasis::AnotherShow, cue.time)
        } else if self.is_reached_by_a_seek() {
            (RecipeBasis::SameShow, cue.position())
        } else {
            let before =
                reel.parts()[..cue.part].iter().fold(Time::ZERO, |sum, it| sum + it.length);
            let within = if reel.is_lone() {
                cue.time
            } else {
                cue.time.div_rem(self.playhead.part().length).1
            };
            (RecipeBasis::PlainOrder, before + within)
        };
        if let Some(suspended) = &self.suspended {
            flags.splice(0..0, [("explain", None), ("effect", Some(suspended.effects.clone()))]);
            basis = RecipeBasis::AnotherShow;
        }
        if self.plan.seed != 0 {
            flags.push(("seed", Some(self.plan.seed.to_string())));
        }
        if start <= LATEST_START {
            flags.push(("start", Some(written(start))));
        }
        Recipe { flags, basis }
    }

    fn is_reached_by_a_seek(&self) -> bool {
        // A lesson's own command doesn't hold.
        let mut rules = self.plan.rules;
        rules.hold &= self.suspended.is_none();
        let (cue, mut sought) =
            (self.playhead.current(), Playhead::new(self.playhead.reel().clone(), rules));
        sought.seek(cue.position().min(LATEST_START));
        (sought.current().part, sought.current().time) == (cue.part, cue.time)
    }
}

/// A moment in thousandths of a second, rounded so that it stays in its tick.
fn written(time: Time) -> String {
    let [down, up] = [f64::floor, f64::ceil].map(|round| round(time.seconds() * 1e3) / 1e3);
    let is_same_tick = Time::from_seconds(down).ticks() == time.ticks();
    let text = format!("{:.3}", if is_same_tick { down } else { up });
    text.strip_suffix('0').unwrap_or(&text).into()
}
