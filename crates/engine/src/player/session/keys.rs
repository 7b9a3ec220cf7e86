//! What a session does about each key.

use mode13h_audio::BEATS_PER_BAR;
use mode13h_core::math::Time;

use super::controls::{Action, Focus, HINT};
use super::state::SessionCore;
use crate::effect::Input;
use crate::reel::{Transition, Way};
use crate::viewer::Event;

/// What a key asks of whoever drives the session, since only they can do it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// To end the show.
    Quit,
    /// To go into fullscreen, or out of it.
    Fullscreen,
    /// To switch the look of a picture tube on or off.
    Crt,
    /// To save the picture.
    Screenshot,
}

impl SessionCore {
    /// Names the keys that matter most, for the first few seconds.
    pub fn greet(&mut self) {
        if self.preferences.hints {
            self.panels.greet(HINT);
        }
    }

    pub fn handle(&mut self, event: Event) -> Option<Request> {
        let focus = self.focus();
        let action = |press| Action::of(press, self.playhead.part(), focus);
        let action = match event {
            Event::Quit => Action::Quit,
            Event::Pressed(press) => action(press)?,
            Event::Repeated(press) => action(press).filter(|action| action.repeats())?,
            Event::Dragged(moved) => {
                self.stage.input().drag += moved;
                return None;
            }
        };
        let request = self.act(action);
        self.end_lesson_if_over();
        // The reel mustn't move on in mid-word, nor from under the option that is being changed.
        self.playhead.set_held(self.stage.input().typing || self.panels.pick.is_some());
        request
    }

    fn focus(&mut self) -> Focus {
        match self.panels.pick {
            _ if self.stage.input().typing => Focus::Typing,
            _ if self.panels.help || !self.panels.xray => Focus::Show,
            None => Focus::Xray,
            Some(_) => Focus::Knob,
        }
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Leave if self.suspended.is_some() => self.end_lesson(),
            Action::Quit | Action::Leave => {
                self.close_xray();
                return Some(Request::Quit);
            }
            Action::Fullscreen => return Some(Request::Fullscreen),
            Action::Crt => return Some(Request::Crt),
            Action::Screenshot => return Some(Request::Screenshot),
            Action::Skip(way) => {
                // A fade would stand still at its start.
                self.playhead
                    .skip(way, if self.is_paused { Transition::Cut } else { Transition::Fade });
                self.limit_replay();
                *self.stage.input() = Input::default();
                self.panels.pick = None;
                // A step's caption has its name already.
                if self.playhead.part().step_caption().is_none() {
                    self.hint(&self.playhead.part().name());
                }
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
            Action::Xray if self.panels.xray => self.close_xray(),
            Action::Xray => self.panels.xray = true,
            Action::Pick(way) => self.pick(way),
            Action::Turn(way) => self.turn(Some(way)),
            Action::Restore => self.turn(None),
            Action::Explain => self.toggle_lesson(),
            Action::Help => self.panels.help ^= true,
            Action::StartTyping | Action::StopTyping => {
                self.stage.input().typing = action == Action::StartTyping;
                self.is_paused = false;
                // Nothing may hide the prompt, and H can't close the help while it is a letter.
                self.panels.clear();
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
        self.limit_replay();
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
