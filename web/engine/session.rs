//! A session, in the terms that JavaScript has.

use glam::{uvec2, vec2};
use mode13h::browser::{self, Framing, Painter};
use mode13h::{Event, Press, Session, Show};
use wasm_bindgen::prelude::*;

use crate::{CATALOGUE, fault, show};

/// The user's files. What is loaded from them is kept for as long as they are.
#[wasm_bindgen]
pub struct WebFiles(pub(crate) Show);

#[wasm_bindgen]
impl WebFiles {
    #[wasm_bindgen(constructor)]
    pub fn new(files: Vec<WebFile>) -> Self {
        Self(
            Show::new(&CATALOGUE)
                .with_files(files.into_iter().map(|it| (it.name.into(), it.bytes))),
        )
    }
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct WebFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
impl WebFile {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Self { name, bytes }
    }
}

#[wasm_bindgen]
pub struct WebSession {
    session: Session,
    painter: Painter,
    /// The width of the frame that was last painted.
    #[wasm_bindgen(readonly)]
    pub width: u32,
}

#[wasm_bindgen]
impl WebSession {
    #[wasm_bindgen(constructor)]
    pub fn new(show: &str, files: &WebFiles) -> Result<Self, String> {
        let session = show::read(show, &files.0).and_then(|show| Session::new(&show));
        Ok(Self { session: session.map_err(fault)?, painter: Painter::default(), width: 0 })
    }

    pub fn reload(&mut self, show: &str, files: &WebFiles) -> Result<(), String> {
        show::read(show, &files.0).and_then(|show| self.session.reload(&show)).map_err(fault)
    }

    pub fn outline(&self) -> String {
        browser::outline(&self.session).to_string()
    }

    pub fn status(&mut self) -> String {
        browser::status(&mut self.session).to_string()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.session.advance(seconds);
    }

    pub fn seek(&mut self, seconds: f64) {
        self.session.seek(seconds);
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, is_paused: bool) {
        self.session.set_paused(is_paused);
    }

    #[wasm_bindgen(js_name = setMuted)]
    pub fn set_muted(&mut self, is_muted: bool) {
        self.session.set_muted(is_muted);
    }

    /// Takes a key as `KeyboardEvent.key` names it, and names what it asks of the page, if anything.
    pub fn press(&mut self, key: &str, is_repeat: bool) -> Option<String> {
        let event = if is_repeat { Event::Repeated } else { Event::Pressed };
        self.session.handle(event(press(key)?)).map(|request| format!("{request:?}"))
    }

    pub fn drag(&mut self, x: f32, y: f32) {
        self.session.handle(Event::Dragged(vec2(x, y)));
    }

    /// Draws the picture if the show has moved, and says whether it had.
    pub fn refresh(&mut self) -> Result<bool, String> {
        self.session.refresh().map_err(fault)
    }

    /// Makes the next part now, so that it starts on time.
    pub fn precalculate(&mut self) {
        self.session.precalculate();
    }

    /// Tells the x-ray how long that took.
    #[wasm_bindgen(js_name = noteCost)]
    pub fn note_cost(&mut self, seconds: f64) {
        self.session.note_cost(seconds);
    }

    /// What the viewer is to see, as RGBA: pixel for pixel, or enlarged as a picture tube shows it.
    pub fn sight(&mut self, tube_width: Option<u32>) -> Result<Vec<u8>, String> {
        let framing = tube_width.map_or(Framing::Bare, |width| Framing::Tube { width });
        let (pixels, width) = self.painter.sight(&mut self.session, framing).map_err(fault)?;
        self.width = width;
        Ok(pixels.to_vec())
    }

    /// The picture alone, as RGBA, at the size of an export.
    pub fn picture(&mut self, width: u32, height: u32, crt: bool) -> Result<Vec<u8>, String> {
        self.refresh()?;
        let framing = Framing::Boxed { size: uvec2(width, height), crt };
        Ok(self.painter.picture(&self.session, framing).0.to_vec())
    }

    /// So many samples of the left side, and then the same of the right.
    pub fn sound(&mut self, first: f64, count: usize) -> Vec<f32> {
        let mut samples = vec![[0; 2]; count];
        self.session.fill_sound(first as u64, &mut samples);
        let side = |side: usize| samples.iter().map(move |it| f32::from(it[side]) / 32_768.0);
        side(0).chain(side(1)).collect()
    }
}

fn press(key: &str) -> Option<Press> {
    Some(match key {
        "Enter" => Press::Enter,
        "Escape" => Press::Escape,
        "Backspace" => Press::Backspace,
        "Tab" => Press::Tab,
        "ArrowLeft" => Press::Left,
        "ArrowRight" => Press::Right,
        "ArrowUp" => Press::Up,
        "ArrowDown" => Press::Down,
        "PageUp" => Press::PageUp,
        "PageDown" => Press::PageDown,
        "F1" => Press::F1,
        _ => Press::Char(key.parse().ok()?),
    })
}
