//! The live loop: keys in, a frame out, sleep until the next.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::controls::{self, Action};
use super::overlay::{Ink, Overlay};
use super::pacer::Pacer;
use super::{Show, Watch, xray};
use crate::draw::Font;
use crate::effect::Input;
use crate::math::Time;
use crate::output::{Display, Event, Sizing, Speaker, save_screenshot, stderr};
use crate::reel::Reel;

const HINT_TIME: Duration = Duration::from_secs(4);
const NOTICE_TIME: Duration = Duration::from_secs(2);
/// Keys are read this often when paused, and at least this often however low the frame rate.
const LONGEST_SLEEP: Duration = Duration::from_millis(40);
/// After a reload, simulations replay this much, not the hours that a part may have run.
const REPLAY: Time = Time::from_seconds(30.0);
const SCREENSHOT_SCALE: u32 = 2;

/// How a show is played live.
pub struct Live<'a> {
    pub fps: u32,
    pub speed: f64,
    pub duration: Option<Duration>,
    pub hints: bool,
    pub muted: bool,
    /// The size of screenshots.
    pub sizing: Sizing,
    pub font: Arc<Font>,
    pub watch: Option<Watch<'a>>,
}

impl Live<'_> {
    pub fn run(self, show: Show, display: &mut dyn Display) -> Result<()> {
        let speaker = Speaker::new(show.playhead.reel().soundtrack());
        let greets = self.hints && display.text_columns().is_none();
        let hint = greets.then(|| (controls::HINT.into(), Instant::now() + HINT_TIME));
        let overlay = Overlay::new(self.font.clone());
        let view = View { notice: hint, ..View::default() };
        Player { settings: self, show, display, speaker, overlay, view }.run()
    }
}

struct Player<'a> {
    settings: Live<'a>,
    show: Show,
    display: &'a mut dyn Display,
    speaker: Speaker,
    overlay: Overlay,
    view: View,
}

/// What the viewer has switched on, and what they are being told.
#[derive(Default)]
struct View {
    paused: bool,
    help: bool,
    xray: bool,
    /// A message, and when it goes.
    notice: Option<(String, Instant)>,
    /// What is wrong with the watched reel.
    error: Option<String>,
    /// The take that the title names.
    titled: Option<u64>,
    /// The take and time of the frame on stage.
    rendered: Option<(u64, Time)>,
    cost: Duration,
}

impl Player<'_> {
    fn run(&mut self) -> Result<()> {
        // The device gets ready while the first frame is made.
        self.speaker.switch(self.is_audible());
        self.present()?;
        let began = Instant::now();
        let mut pacer = Pacer::new(self.settings.fps, began);
        let mut events = Vec::new();
        self.lead_sound(&pacer);
        while self.settings.duration.is_none_or(|duration| began.elapsed() < duration) {
            let until_due = pacer.wait(Instant::now()).min(LONGEST_SLEEP);
            std::thread::sleep(if self.view.paused { LONGEST_SLEEP } else { until_due });
            self.display.poll(&mut events)?;
            let had_events = !events.is_empty();
            if events.drain(..).try_for_each(|event| self.handle(event)).is_break() {
                break;
            }
            if let Some(reel) = self.settings.watch.as_mut().and_then(Watch::poll) {
                self.reload(reel);
            }
            // Typing holds a part, so that the reel doesn't move on in mid-word.
            self.show.playhead.set_held(self.show.stage.input().typing);
            let step = pacer.take_frame(Instant::now());
            if let Some(step) = step.filter(|_| !self.view.paused) {
                self.advance(step.as_secs_f64());
            }
            if self.show.playhead.has_ended() {
                break;
            }
            self.lead_sound(&pacer);
            if step.is_some() || had_events {
                self.present()?;
            }
        }
        Ok(())
    }

    fn has_music(&self) -> bool {
        self.show.playhead.reel().soundtrack().tune().is_some() && self.settings.speed == 1.0
    }

    fn is_audible(&self) -> bool {
        self.has_music() && !self.settings.muted && !self.view.paused
    }

    /// Whatever moved the playhead, the sound goes there too.
    fn lead_sound(&mut self, pacer: &Pacer) {
        let is_audible = self.is_audible();
        if is_audible {
            self.speaker.follow(self.show.playhead.position(), pacer.last_due());
        }
        self.speaker.switch(is_audible);
        self.speaker.take_trouble().inspect(|trouble| stderr::say(trouble));
    }

    fn advance(&mut self, seconds: f64) {
        self.show.playhead.advance(Time::from_seconds(seconds * self.settings.speed));
    }

    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        let input = self.show.stage.input();
        let action = |press| Action::of(press, self.show.playhead.part(), input.typing);
        let action = match event {
            Event::Quit => Some(Action::Quit),
            Event::Pressed(press) => action(press),
            Event::Repeated(press) => action(press).filter(|action| action.repeats()),
            Event::Dragged(moved) => {
                input.drag += moved;
                None
            }
        };
        action.map_or(ControlFlow::Continue(()), |action| self.act(action))
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        let has_music = self.has_music();
        let Show { playhead, stage } = &mut self.show;
        match action {
            Action::Quit => return ControlFlow::Break(()),
            Action::Next | Action::Previous => {
                playhead.skip(action == Action::Next, !self.view.paused);
                *stage.input() = Input::default();
                let name = playhead.part().name();
                self.hint(&name);
            }
            Action::Pause => {
                self.view.paused ^= true;
                self.hint(if self.view.paused { "Paused" } else { "Playing" });
            }
            Action::Step => {
                self.view.paused = true;
                self.advance(1.0 / f64::from(self.settings.fps));
            }
            Action::Fullscreen | Action::Crt => {
                let toggled = match action {
                    Action::Crt => self.display.toggle_crt(),
                    _ => self.display.toggle_fullscreen(),
                };
                if let Err(error) = toggled {
                    self.notify(format!("{error:#}"));
                }
            }
            Action::Mute if !has_music => self.hint("No music is playing"),
            Action::Mute => {
                self.settings.muted ^= true;
                self.hint(if self.settings.muted { "Sound off" } else { "Sound on" });
            }
            Action::Screenshot => {
                let canvas = self.settings.sizing.canvas(SCREENSHOT_SCALE);
                match save_screenshot(&stage.frame().screen, canvas) {
                    Ok(path) => self.notify(format!("Saved {}", path.display())),
                    Err(error) => self.notify(format!("{error:#}")),
                }
            }
            Action::Xray => self.view.xray ^= true,
            Action::Help => self.view.help ^= true,
            Action::StartTyping | Action::StopTyping => {
                stage.input().typing = action == Action::StartTyping;
                // Nothing may hide the prompt, and H can't close the help while it is a letter.
                (self.view.paused, self.view.help, self.view.notice) = (false, false, None);
            }
            Action::ToEffect(key) => stage.input().keys.push(key),
        }
        ControlFlow::Continue(())
    }

    fn hint(&mut self, message: &str) {
        if self.settings.hints {
            self.notify(message.into());
        }
    }

    fn notify(&mut self, message: String) {
        self.view.notice = Some((message, Instant::now() + NOTICE_TIME));
    }

    /// The last good reel plays on until the new one has drawn a frame.
    fn reload(&mut self, reel: Result<Reel>) {
        let resumed = reel.and_then(|reel| {
            let playhead = self.show.playhead.resumed_in(Arc::new(reel));
            let mut stage = self.show.stage.emptied();
            stage.limit_catching_up(REPLAY);
            stage.render(&playhead)?;
            Ok(Show { playhead, stage })
        });
        match resumed {
            Ok(show) => {
                show.playhead.reel().warnings().iter().for_each(stderr::say);
                self.speaker.change_to(show.playhead.reel().soundtrack());
                (self.show, self.view.error, self.view.titled) = (show, None, None);
            }
            Err(error) => {
                stderr::say(format!("{error:#}"));
                self.view.error = Some(format!("{error:#}"));
            }
        }
    }

    fn present(&mut self) -> Result<()> {
        let Self { show, view, overlay, display, .. } = self;
        let cue = show.playhead.current();
        if view.rendered.replace((cue.take, cue.time)) != Some((cue.take, cue.time)) {
            let began = Instant::now();
            show.render()?;
            if show.stage.is_broken(cue) {
                show.playhead.skip(true, true);
            }
            // Smoothed, so that the figure can be read.
            view.cost = (view.cost * 15 + began.elapsed()) / 16;
        }
        if view.titled.replace(cue.take) != Some(cue.take) {
            display.set_title(&format!("mode13h: {}", show.playhead.part().name()));
        }
        view.notice.take_if(|(_, until)| *until <= Instant::now());
        let words = display.text_columns().and_then(|_| show.stage.words(cue));
        if view.help
            || view.xray
            || view.notice.is_some()
            || view.error.is_some()
            || words.is_some()
        {
            overlay.begin(show.stage.frame(), display.text_columns());
            if let Some(words) = words {
                overlay.paragraphs(words);
            }
            view.draw(overlay, show);
            display.set_captions(overlay.take_captions());
            display.show(overlay.finish())?;
        } else {
            display.set_captions(Vec::new());
            display.show(&show.stage.frame().screen)?;
        }
        show.stage.look_ahead(&show.playhead);
        Ok(())
    }
}

impl View {
    fn draw(&self, overlay: &mut Overlay, show: &Show) {
        let part = show.playhead.part();
        if self.help {
            overlay.help(&part.name(), &controls::help(part));
        } else if self.xray {
            xray::draw(overlay, show, self.cost);
        } else if let Some((message, _)) = &self.notice {
            overlay.notice(message, Ink::Plain);
        }
        if let Some(error) = &self.error {
            overlay.notice(error, Ink::Alarm);
        }
    }
}
