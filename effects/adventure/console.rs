//! The text console: a game with a keyboard and a scroll of text, and the ghost that types demos
//! into one.

use std::collections::VecDeque;
use std::sync::Arc;

use mode13h::effect::Key;
use mode13h::vga::Color;

use super::game::{Game, Paragraph};
use super::parser::MAX_LINE;
use super::world::World;

pub const COLUMNS: usize = 39;
/// Lines of the story that are on screen, above the prompt.
pub const ROWS: usize = 8;
/// Paragraphs that are kept, for a tall terminal.
const HISTORY: usize = 40;
const PROMPT: &str = "> ";

pub const HEADING: Color = Color::new(63, 47, 16);
pub const PROSE: Color = Color::new(46, 48, 56);
pub const TYPED: Color = Color::new(26, 58, 56);
pub const HINT: Color = Color::new(28, 29, 44);

pub struct Console {
    pub game: Game,
    /// The story so far, then the prompt, then the hint.
    pub paragraphs: Vec<(String, Color)>,
    /// The end of the story, wrapped for the screen.
    pub lines: VecDeque<(String, Color)>,
    /// How many of those have yet to scroll into view.
    pub unseen: f32,
    /// These count the ticks since the room changed, and since the last answer.
    pub in_room: u32,
    pub since_answer: u32,
    typed: String,
    previous: String,
    hint: &'static str,
}

impl Console {
    pub fn new(world: Arc<World>, hint: &'static str) -> Self {
        let mut console = Self {
            game: Game::new(world),
            paragraphs: vec![(String::new(), TYPED), (String::new(), HINT)],
            lines: VecDeque::new(),
            unseen: 0.0,
            in_room: u32::MAX,
            since_answer: 0,
            typed: String::new(),
            previous: String::new(),
            hint,
        };
        console.print("THE WILL, a very short adventure".into(), TYPED);
        console.print(String::new(), PROSE);
        console.tell(console.game.look());
        console.unseen = 0.0;
        console.show_prompt();
        console
    }

    pub fn tick(&mut self) {
        self.unseen = (self.unseen * 0.92 - 0.02).max(0.0);
        self.in_room = self.in_room.saturating_add(1);
        self.since_answer = self.since_answer.saturating_add(1);
    }

    pub fn press(&mut self, key: Key) {
        match key {
            // One too many is kept, so that the line is refused rather than cut short and obeyed.
            Key::Char(letter) if self.typed.chars().count() <= MAX_LINE => self.typed.push(letter),
            Key::Backspace => _ = self.typed.pop(),
            Key::Up => self.typed.clone_from(&self.previous),
            Key::Down => self.typed.clear(),
            Key::Enter if self.game.ending.is_some() || !self.typed.trim().is_empty() => {
                self.enter()
            }
            _ => {}
        }
        self.show_prompt();
    }

    /// The prompt includes its cursor.
    pub fn prompt(&self) -> &str {
        &self.paragraphs[self.paragraphs.len() - 2].0
    }

    pub fn hint(&self) -> &str {
        &self.paragraphs[self.paragraphs.len() - 1].0
    }

    fn enter(&mut self) {
        let (room, paragraphs) = (self.game.room, self.game.execute(&self.typed));
        self.print(format!("{PROMPT}{}", self.typed), TYPED);
        self.tell(paragraphs);
        if self.game.ending.is_some() {
            self.print("Enter starts a new game.".into(), PROSE);
        }
        std::mem::swap(&mut self.previous, &mut self.typed);
        self.typed.clear();
        self.since_answer = 0;
        if room != self.game.room {
            self.in_room = 0;
        }
    }

    fn tell(&mut self, paragraphs: Vec<Paragraph>) {
        for paragraph in paragraphs {
            match paragraph {
                Paragraph::Heading(text) => self.print(text, HEADING),
                Paragraph::Prose(text) => self.print(text, PROSE),
            }
        }
    }

    fn print(&mut self, text: String, color: Color) {
        for line in textwrap::wrap(&text, COLUMNS) {
            self.lines.push_back((line.into(), color));
            self.unseen = (self.unseen + 1.0).min(ROWS as f32);
        }
        self.lines.drain(..self.lines.len().saturating_sub(2 * ROWS));
        self.paragraphs.insert(self.paragraphs.len() - 2, (text, color));
        self.paragraphs.drain(..self.paragraphs.len().saturating_sub(HISTORY));
    }

    fn show_prompt(&mut self) {
        if let [.., (prompt, _), (hint, _)] = &mut self.paragraphs[..] {
            prompt.clear();
            prompt.extend([PROMPT, &self.typed, "_"]);
            self.hint.clone_into(hint);
        }
    }
}

/// Types the world's demos, one after another, for ever.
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
                let pause = if self.console.game.ending.is_some() { 200 } else { 0 };
                self.wait = 44 * self.console.unseen as usize + pause;
            }
            None => {
                (self.demo, self.command) = ((self.demo + 1) % demos.len().max(1), 0);
                self.console.press(Key::Enter);
                self.wait = 150;
            }
        }
    }
}
