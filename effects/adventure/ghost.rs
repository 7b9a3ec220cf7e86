//! Types the world's demos, one after another, for ever.

use std::sync::Arc;

use mode13h::effect::Key;

use super::console::Console;
use super::world::World;

pub struct Ghost {
    pub console: Console,
    demo: usize,
    command: usize,
    /// The next key comes after so many ticks.
    wait: usize,
}

impl Ghost {
    pub fn new(world: Arc<World>) -> Self {
        let console = Console::new(world, "Enter: play it yourself   Space: next");
        Self { console, demo: 0, command: 0, wait: 60 }
    }

    pub fn tick(&mut self) {
        self.console.tick();
        self.wait = self.wait.saturating_sub(1);
        if self.wait > 0 {
            return;
        }
        let demos = &self.console.game.world.demos;
        let command = demos.get(self.demo).and_then(|demo| demo.get(self.command));
        let next = command.map(|command| command[self.console.typed.len()..].chars());
        match next.map(|mut rest| (rest.next(), rest.next().is_none())) {
            Some((Some(letter), is_last)) => {
                self.console.press(Key::Char(letter));
                self.wait = if is_last { 18 } else { 3 + letter as usize % 4 };
            }
            Some((None, _)) => {
                self.console.press(Key::Enter);
                self.command += 1;
                // The viewer needs time to read each new line, and to savour an ending.
                let savour = if self.console.game.ending.is_some() { 200 } else { 0 };
                self.wait = 44 * self.console.unseen as usize + savour;
            }
            None => {
                (self.demo, self.command) = ((self.demo + 1) % demos.len().max(1), 0);
                self.console.press(Key::Enter);
                self.wait = 150;
            }
        }
    }
}
