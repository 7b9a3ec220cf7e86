//! A show on its way into a file: which moments its frames show, and the sound that goes with them.

mod seam;

use std::collections::VecDeque;

use anyhow::Result;
use mode13h_audio::{RATE, SILENCE, Sample, Soundtrack, Stream, mix};
use mode13h_core::math::Time;
use mode13h_core::vga::Screen;
use seam::Seam;

use super::SessionCore;
use super::flash::FlashLimiter;

/// Which frames an export has.
#[derive(Clone, Copy, Debug)]
pub struct Export {
    /// The show time of its first frame.
    pub start: Time,
    /// The length of the result, in seconds.
    pub duration: f64,
    /// How fast the show plays in it.
    pub speed: f64,
    /// Frames a second.
    pub fps: u32,
    /// Whether its end dissolves into its beginning.
    pub looped: bool,
}

impl Export {
    /// How many frames it has.
    pub fn frames(&self) -> u64 {
        ((self.duration * f64::from(self.fps)).round() as u64).max(1)
    }

    /// The show time of a frame.
    pub fn time_of(&self, frame: u64) -> Time {
        self.start + self.span(frame)
    }

    /// How much show time passes in so many frames.
    pub fn span(&self, frames: u64) -> Time {
        Time::from_seconds(self.speed * frames as f64 / f64::from(self.fps))
    }

    /// The sound that goes with its frames.
    pub fn excerpt(&self) -> Excerpt {
        let (length, slack) = (self.span(self.frames()), self.span(1));
        Excerpt { start: self.start, length, slack, looped: self.looped }
    }
}

const BLOCK: u64 = 16_384;
/// The longest fade, in samples. A short excerpt gives it a quarter of its length.
const FADE: u64 = RATE as u64 * 3 / 2;
/// Just enough of a fade not to click.
const SNIP: u64 = RATE as u64 / 200;

/// An export that repeats within so many seconds can flash by repeating.
const SHORT_LOOP: f64 = 3.0;

/// An export's frames in turn, with the seam of a loop hidden and any flashing limited.
pub struct Frames {
    export: Export,
    session: SessionCore,
    seam: Option<Seam>,
    limiter: Option<Box<FlashLimiter>>,
    /// How many frames have been drawn, and those of them that are yet to be given.
    drawn: u64,
    ahead: VecDeque<Screen>,
    screen: Screen,
}

impl Frames {
    /// `repeats` says that the file plays again and again, as a GIF does.
    pub fn new(export: Export, session: SessionCore, repeats: bool) -> Result<Self> {
        let mut frames = Self {
            export,
            seam: export.looped.then(|| Seam::new(export, &session)),
            limiter: session.limits_flashes().then(Box::default),
            session,
            drawn: 0,
            ahead: VecDeque::new(),
            screen: Screen::default(),
        };
        if (repeats || export.looped) && export.duration < SHORT_LOOP {
            frames.prime_limiter()?;
        }
        Ok(frames)
    }

    /// Draws the next frame.
    pub fn next_frame(&mut self) -> Result<&Screen> {
        match self.ahead.pop_front() {
            Some(screen) => self.screen = screen,
            None => self.draw()?,
        }
        self.limit();
        Ok(&self.screen)
    }

    /// The show, for its warnings and its sound.
    pub fn session(&mut self) -> &mut SessionCore {
        &mut self.session
    }

    /// Shows the limiter whole laps first, so that the one in the file is as a later one has to be.
    fn prime_limiter(&mut self) -> Result<()> {
        for _ in 0..self.export.frames() {
            self.draw()?;
            self.ahead.push_back(self.screen.clone());
        }
        let laps = (SHORT_LOOP * f64::from(self.export.fps) / self.ahead.len() as f64).ceil();
        for frame in 0..laps as usize * self.ahead.len() {
            self.screen.copy_from(&self.ahead[frame % self.ahead.len()]);
            self.limit();
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        self.session.seek(self.export.time_of(self.drawn));
        let mut buffer = self.session.render()?;
        if let Some(seam) = &mut self.seam {
            buffer = seam.hide(self.drawn, buffer)?;
        }
        self.screen.copy_from(&buffer.screen);
        self.drawn += 1;
        Ok(())
    }

    fn limit(&mut self) {
        if let Some(limiter) = &mut self.limiter {
            limiter.advance(Time::from_seconds(1.0 / f64::from(self.export.fps)));
            limiter.limit(&mut self.screen, self.session.reel().view());
        }
    }
}

/// The stretch of the music that goes with an export, with an ending that doesn't jar.
pub struct Excerpt {
    /// The show time at which it begins.
    pub start: Time,
    /// How long it lasts.
    pub length: Time,
    /// How far from the tune's end it may stop and still count as complete.
    pub slack: Time,
    /// Whether its end is to lead into its beginning.
    pub looped: bool,
}

impl Excerpt {
    /// Hands over its samples a block at a time.
    pub fn play(
        &self,
        soundtrack: &Soundtrack,
        mut take: impl FnMut(&[Sample]) -> Result<()>,
    ) -> Result<()> {
        let (first, count) = (self.start.samples(RATE), self.length.samples(RATE));
        let (fade_end, fade) = match self.natural_end(soundtrack) {
            Some(end) => ((end.samples(RATE) - first).min(count), SNIP),
            None => (count, FADE.min(count / 4)),
        };
        // What the fade leads to: for a loop, the sound just before the start; otherwise silence.
        let mut after = vec![SILENCE; fade as usize];
        let (mut stream, mut block) = (Stream::new(soundtrack, first), Vec::new());
        if self.looped && first >= fade {
            Stream::new(soundtrack, first - fade).fill(&mut after);
            stream.follow_on_from(after.last().copied().unwrap_or(SILENCE));
        }
        for done in (0..count).step_by(BLOCK as usize) {
            block.resize(BLOCK.min(count - done) as usize, SILENCE);
            stream.fill(&mut block);
            for (sample, place) in block.iter_mut().zip(done..) {
                if let Some(faded) = (place + fade).checked_sub(fade_end) {
                    let goal = after.get(faded as usize).or(after.last()).unwrap_or(&SILENCE);
                    *sample = mix(*sample, *goal, ((faded + 1) as f32 / fade as f32).min(1.0));
                }
            }
            take(&block)?;
        }
        Ok(())
    }

    /// Where the tune ends by itself, if the excerpt ends there too. A loop has to lead back to
    /// its own start, so that must be the tune's.
    fn natural_end(&self, soundtrack: &Soundtrack) -> Option<Time> {
        let end = self.start + self.length;
        let pass = soundtrack.pass_at((end - self.slack).max(self.start))?;
        let leads_back = !self.looped || soundtrack.pass_at(self.start)?.start == self.start;
        (pass.end <= end + self.slack && leads_back).then_some(pass.end)
    }
}
