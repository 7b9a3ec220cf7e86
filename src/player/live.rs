//! The live loop: keys in, a frame out, sleep until the next.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use mode13h_engine::output::Sizing;
use mode13h_engine::player::{Recipe, Request, SessionCore};

use super::pacer::Pacer;
use super::watch::Watch;
use crate::output::{Display, Speaker, program, save_screenshot, stderr};

/// Keys are read this often when paused, and at least this often however low the frame rate.
const LONGEST_SLEEP: Duration = Duration::from_millis(40);
const SCREENSHOT_SCALE: u32 = 2;

/// How a show is played live.
pub struct Live<'a> {
    pub fps: u32,
    pub duration: Option<Duration>,
    /// The size of screenshots.
    pub sizing: Sizing,
    pub watch: Option<Watch<'a>>,
    /// It is told how to get what is on the screen, whenever the viewer leaves off tinkering.
    pub on_recipe: &'a mut dyn FnMut(Recipe) -> Result<()>,
}

impl Live<'_> {
    pub fn run(self, mut session: SessionCore, display: &mut dyn Display) -> Result<()> {
        if display.text_columns().is_none() {
            session.greet();
        }
        let speaker = Speaker::new(session.reel().soundtrack());
        let mut player = Player { settings: self, session, display, speaker, titled: None };
        player.run()?;
        player.session.close_xray();
        player.tell_recipe()
    }
}

struct Player<'a, 'b> {
    settings: Live<'b>,
    session: SessionCore,
    display: &'a mut dyn Display,
    speaker: Speaker,
    /// The take that the title names.
    titled: Option<u64>,
}

impl Player<'_, '_> {
    fn run(&mut self) -> Result<()> {
        // The device gets ready while the first frame is made.
        self.speaker.switch(self.session.is_audible());
        self.present()?;
        let began = Instant::now();
        let mut pacer = Pacer::new(self.settings.fps, began);
        let mut events = Vec::new();
        self.lead_sound(&pacer);
        while self.settings.duration.is_none_or(|duration| began.elapsed() < duration) {
            let until_due = pacer.wait(Instant::now()).min(LONGEST_SLEEP);
            thread::sleep(if self.session.is_paused() { LONGEST_SLEEP } else { until_due });
            self.display.poll(&mut events)?;
            let had_events = !events.is_empty();
            for event in events.drain(..) {
                match self.session.handle(event) {
                    Some(Request::Quit) => return Ok(()),
                    Some(request) => self.grant(request),
                    None => {}
                }
            }
            self.tell_recipe()?;
            self.reload_if_edited();
            let step = pacer.take_frame(Instant::now());
            step.inspect(|&step| self.session.advance(step.into()));
            if self.session.playhead().has_ended() {
                break;
            }
            self.lead_sound(&pacer);
            if step.is_some() || had_events {
                self.present()?;
            }
        }
        Ok(())
    }

    fn tell_recipe(&mut self) -> Result<()> {
        self.session.take_recipe().map_or(Ok(()), &mut self.settings.on_recipe)
    }

    /// Whatever moved the playhead, the sound goes there too.
    fn lead_sound(&mut self, pacer: &Pacer) {
        let is_audible = self.session.is_audible();
        if is_audible {
            self.speaker.follow(self.session.playhead().position(), pacer.last_due());
        }
        self.speaker.switch(is_audible);
        self.speaker.take_trouble().inspect(|trouble| stderr::say(trouble));
    }

    /// Does what only a desktop can, and tells the viewer if that fails.
    fn grant(&mut self, request: Request) {
        let granted = match request {
            Request::Fullscreen => self.display.toggle_fullscreen(),
            Request::Crt => self.display.toggle_crt(),
            Request::Screenshot => {
                let canvas = Sizing { view: self.session.reel().view(), ..self.settings.sizing }
                    .canvas(SCREENSHOT_SCALE);
                save_screenshot(&self.session.picture().screen, canvas)
                    .map(|path| self.session.notify(format!("Saved {}", path.display())))
            }
            _ => Ok(()),
        };
        if let Err(error) = granted {
            self.session.notify(format!("{error:#}"));
        }
    }

    fn reload_if_edited(&mut self) {
        let Some(watch) = &mut self.settings.watch else { return };
        if watch.poll(|plan| self.session.reload(plan)) == Some(true) {
            self.speaker.change_to(self.session.reel().soundtrack());
            self.titled = None;
        }
    }

    fn present(&mut self) -> Result<()> {
        let Self { session, display, .. } = self;
        let began = Instant::now();
        if session.refresh()? {
            session.note_cost(began.elapsed().into());
        }
        session.take_warnings().iter().for_each(stderr::say);
        let take = session.playhead().current().take;
        if self.titled.replace(take) != Some(take) {
            display.set_title(&format!(
                "{}: {}",
                program::name(),
                session.playhead().part().name()
            ));
        }
        let frame = session.frame(display.text_columns())?;
        display.set_text_boxes(frame.text_boxes);
        display.show(frame.screen, frame.view)?;
        if let Some(precalc) = session.precalc() {
            // Without a thread, the session does the work itself when the part comes up.
            let _ = thread::Builder::new().spawn(move || precalc.run());
        }
        Ok(())
    }
}
