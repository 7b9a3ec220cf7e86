//! What a session does about each key.

use super::controls::{Action, HINT};
use super::state::Session;
use crate::effect::Input;
use crate::math::Time;
use crate::music::BEATS_PER_BAR;
use crate::reel::{Transition, Way};
use crate::viewer::Event;

/// After a key, a layer is replayed exactly, unless it has been on for longer than this.
const LONGEST_REPLAY: Time = Time::from_seconds(300.0);

/// What a key asks of whoever drives the session, since only they can do it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Fullscreen,
    Crt,
    Screenshot,
}

impl Session {
    /// Names the keys that matter most, for the first few seconds.
    pub fn greet(&mut self) {
        if self.preferences.hints {
            self.panels.greet(HINT);
        }
    }

    pub fn handle(&mut self, event: Event) -> Option<Request> {
        let input = self.stage.input();
        let action = |press| Action::of(press, self.playhead.part(), input.typing);
        let action = match event {
            Event::Quit => Action::Quit,
            Event::Pressed(press) => action(press)?,
            Event::Repeated(press) => action(press).filter(|action| action.repeats())?,
            Event::Dragged(moved) => {
                input.drag += moved;
                return None;
            }
        };
        let request = self.act(action);
        // Typing holds a part, so that the reel doesn't move on in mid-word.
        self.playhead.set_held(self.stage.input().typing);
        request
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Quit => return Some(Request::Quit),
            Action::Fullscreen => return Some(Request::Fullscreen),
            Action::Crt => return Some(Request::Crt),
            Action::Screenshot => return Some(Request::Screenshot),
            Action::Skip(way) => {
                // A fade would stand still at its start.
                self.playhead
                    .skip(way, if self.is_paused { Transition::Cut } else { Transition::Fade });
                self.stage.limit_catching_up(LONGEST_REPLAY);
                *self.stage.input() = Input::default();
                self.hint(&self.playhead.part().name());
            }
            Action::Bar(way) => self.go_a_bar(way),
            Action::Pause => {
                self.is_paused ^= true;
                self.hint(if self.is_paused { "Paused" } else { "Playing" });
            }
            Action::Step => {
                self.is_paused = true;
                self.play(self.preferences.frame);
            }
            Action::Mute if !self.has_music() => self.hint("No music is playing"),
            Action::Mute => {
                self.preferences.is_muted ^= true;
                self.hint(if self.preferences.is_muted { "Sound off" } else { "Sound on" });
            }
            Action::Xray => self.panels.xray ^= true,
            Action::Help => self.panels.help ^= true,
            Action::StartTyping | Action::StopTyping => {
                self.stage.input().typing = action == Action::StartTyping;
                self.is_paused = false;
                self.panels.clear_for_typing();
            }
            Action::ToEffect(key) => self.stage.input().keys.push(key),
        }
        None
    }

    fn go_a_bar(&mut self, way: Way) {
        let soundtrack = self.reel().soundtrack();
        let step = if way == Way::Next { BEATS_PER_BAR } else { -BEATS_PER_BAR };
        let beat = soundtrack.beat_at(self.playhead.position()) + step;
        self.playhead.scrub(if beat < 0.0 { Time::ZERO } else { soundtrack.time_of_beat(beat) });
        self.stage.limit_catching_up(LONGEST_REPLAY);
        let position = self.playhead.position();
        let bar = (self.reel().soundtrack().beat_at(position) / BEATS_PER_BAR) as u64 + 1;
        self.hint(&format!("Bar {bar}, {:.1} s", position.seconds()));
    }

    fn hint(&mut self, message: &str) {
        if self.preferences.hints {
            self.notify(message.into());
        }
    }
}
