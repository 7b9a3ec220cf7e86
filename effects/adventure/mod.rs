//! The hidden part: a text adventure that plays itself until someone presses Enter.
//!
//! There are two games. A ghost types into one, through the same keys as a person, and the other
//! waits for the viewer, so letting go of the keyboard loses nothing. The story is data, which
//! `world` reads and `game` plays; neither knows that there is a screen.

mod art;
mod console;
mod game;
mod parser;
#[cfg(test)]
mod tests;
mod view;
mod world;

use std::sync::Arc;

use anyhow::Result;
use console::{Console, Ghost};
use mode13h::effect::{Clock, Definition, Effect, Input, Setup};
use mode13h::vga::{Color, Screen};
use view::Layout;
use world::World;

// A command takes these steps, and each has a file of its own:
//
//     console   gathers keys into a line            "hit the door with the shovel"
//     parser    finds a verb and up to two nouns    Use, "shovel", "door"
//     game      runs the world's rule for those, or else does what the verb usually does
//     console   prints the answer
//
// All that a game has to remember is the player's room, where each object is, and how it ended. A
// door that breaks is two objects: its rule in mansion.txt hides one and shows the other.

/// The ghost's game and the viewer's. Only the one that is on show moves on.
struct Games {
    ghost: Ghost,
    own: Console,
    is_typing: bool,
}

impl Games {
    fn new(world: Arc<World>) -> Self {
        let own = Console::new(world.clone(), "HELP: the words   Esc: stop typing");
        Self { ghost: Ghost::new(world), own, is_typing: false }
    }

    fn tick(&mut self, input: &Input) {
        // The last keys may come in the same tick as the Esc, and they are still the viewer's.
        let was_typing = std::mem::replace(&mut self.is_typing, input.is_typing());
        if was_typing || self.is_typing {
            input.keys().iter().for_each(|&key| self.own.press(key));
            self.own.tick();
        } else {
            // The ghost presses the next key of its script on its own console, when that is due.
            self.ghost.tick();
        }
    }

    fn visible(&self) -> &Console {
        if self.is_typing { &self.own } else { &self.ghost.console }
    }
}

/// `with_typing` lets Enter hand the whole keyboard to the effect, until Esc takes it back.
pub const EFFECT: Definition =
    Definition::new::<Adventure>("adventure", "The hidden part: a text adventure. Enter plays it")
        .with_typing();

struct Adventure {
    games: Games,
    layout: Layout,
}

impl Effect for Adventure {
    fn new(setup: &Setup) -> Result<Self> {
        let world = Arc::new(World::read(world::MANSION)?);
        Ok(Self { layout: Layout::new(setup, &world)?, games: Games::new(world) })
    }

    fn color_count(&self) -> usize {
        art::LIGHTS.end()
    }

    fn tick(&mut self, _: &Clock, input: &Input) {
        self.games.tick(input);
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        self.layout.draw(screen, self.games.visible(), clock);
    }

    /// A terminal prints these as text, since its pixels are too coarse to read.
    fn words(&self) -> &[(String, Color)] {
        &self.games.visible().paragraphs
    }
}
