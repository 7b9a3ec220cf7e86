//! The minifb window.

mod keyboard;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11/mod.rs")]
#[cfg_attr(not(all(unix, not(target_os = "macos"))), path = "portable.rs")]
mod system;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::{UVec2, Vec2, uvec2};
use keyboard::Keyboard;
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::true_color::TrueColor;
use super::{Display, Sizing};
use crate::vga::{Screen, Viewport};
use crate::viewer::Event;

const DEFAULT_SCALE: u32 = 3;
/// minifb doesn't say when the window needs repainting, so even a still picture is sent this often.
const REPAINT: Duration = Duration::from_millis(400);

pub struct Window {
    /// This comes before the window, so that it is dropped first.
    shortcut: system::Shortcut,
    window: minifb::Window,
    keyboard: Keyboard,
    sizing: Sizing,
    look: TrueColor,
    fullscreen: bool,
    shown: Screen,
    shown_at: Option<Instant>,
    dragging_from: Option<Vec2>,
}

impl Window {
    /// Call this before starting any thread, and before [`open`](Self::open).
    pub fn prepare() {
        system::prepare();
    }

    pub fn open(sizing: Sizing) -> Result<Self> {
        let canvas = sizing.canvas(DEFAULT_SCALE);
        let mut window = create(canvas.size, WindowOptions::default())?;
        Ok(Self {
            keyboard: Keyboard::listening_to(&mut window),
            shortcut: system::Shortcut::default(),
            window,
            sizing,
            look: TrueColor::new(canvas, false),
            fullscreen: false,
            shown: Screen::default(),
            shown_at: None,
            dragging_from: None,
        })
    }

    fn drag(&mut self) -> Option<Vec2> {
        let held = self.window.get_mouse_down(MouseButton::Left);
        let pointer = self.window.get_unscaled_mouse_pos(MouseMode::Pass).filter(|_| held);
        let pointer = pointer.map(|at| self.look.canvas().to_screen(at.into()));
        let from = std::mem::replace(&mut self.dragging_from, pointer);
        Some(pointer? - from?).filter(|moved| *moved != Vec2::ZERO)
    }
}

fn create(size: UVec2, options: WindowOptions) -> Result<minifb::Window> {
    // minifb's own scaling is slow and assumes square pixels, and its own pacing drifts.
    let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..options };
    let mut window =
        minifb::Window::new(super::program::name(), size.x as usize, size.y as usize, options)
            .map_err(|_| anyhow!("can't open a window: no display was found"))?;
    window.set_target_fps(0);
    Ok(window)
}

impl Display for Window {
    fn poll(&mut self, events: &mut Vec<Event>) -> Result<()> {
        self.window.update();
        self.keyboard.drain(events, self.window.is_active());
        events.extend(self.drag().map(Event::Dragged));
        events.extend((!self.window.is_open()).then_some(Event::Quit));
        Ok(())
    }

    fn show(&mut self, screen: &Screen, view: Viewport) -> Result<()> {
        let (width, height) = self.window.get_size();
        let canvas = Sizing { view, ..self.sizing }.fit(uvec2(width as u32, height as u32));
        if canvas != self.look.canvas() {
            self.look = TrueColor::new(canvas, self.look.has_crt());
        } else if *screen == self.shown && self.shown_at.is_some_and(|at| at.elapsed() < REPAINT) {
            return Ok(());
        }
        let pixels = self.look.show(screen);
        if !self.shortcut.show(&self.window, pixels, canvas.size) {
            self.window.update_with_buffer(
                pixels,
                canvas.size.x as usize,
                canvas.size.y as usize,
            )?;
        }
        self.shown.copy_from(screen);
        self.shown_at = Some(Instant::now());
        Ok(())
    }

    fn set_title(&mut self, title: &str) {
        self.window.set_title(&title.replace(char::is_control, " "));
    }

    fn toggle_fullscreen(&mut self) -> Result<()> {
        self.fullscreen = !self.fullscreen;
        system::set_fullscreen(self)?;
        self.window.set_cursor_visibility(!self.fullscreen);
        self.shown_at = None;
        Ok(())
    }

    fn toggle_crt(&mut self) -> Result<()> {
        self.look = TrueColor::new(self.look.canvas(), !self.look.has_crt());
        self.shown_at = None;
        Ok(())
    }
}
