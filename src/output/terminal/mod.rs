//! The show in a terminal, as coloured half blocks: two pixels to a character cell.

mod cells;
mod downsample;
#[cfg(unix)]
mod job;
mod tty;

use std::io::IsTerminal;

use anyhow::{Context, Result, bail, ensure};
use cells::{CellPainter, ColorDepth, Grid};
use downsample::Downsampler;
use glam::{UVec2, Vec2, vec2};
use job::JobControl;
use mode13h_core::vga::{Screen, Viewport};
use mode13h_engine::output::Sizing;
use mode13h_engine::viewer::{Event, Press, TextBox};
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use tty::Tty;

use super::Display;

pub struct Terminal {
    tty: Tty,
    job: JobControl,
    sizing: Sizing,
    depth: ColorDepth,
    downsampler: Downsampler,
    painter: CellPainter,
    text_boxes: Vec<TextBox>,
    dragging_from: Option<Vec2>,
}

impl Terminal {
    /// Whether stdout is a terminal that can place its cursor.
    pub fn is_available() -> bool {
        std::io::stdout().is_terminal() && std::env::var("TERM").as_deref() != Ok("dumb")
    }

    pub fn open(sizing: Sizing) -> Result<Self> {
        let advice = "stdout isn't a terminal that can show pictures; over SSH, use ssh -t";
        ensure!(Self::is_available(), advice);
        let job = JobControl::catch()?;
        let tty = Tty::begin().context("can't take over the terminal")?;
        Ok(Self {
            downsampler: Downsampler::new(sizing.fit(pixels(tty.size()))),
            tty,
            job,
            sizing,
            depth: ColorDepth::of_terminal(|name| std::env::var(name).ok()),
            painter: CellPainter::default(),
            text_boxes: Vec::new(),
            dragging_from: None,
        })
    }

    fn drag(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Vec2> {
        let pointer =
            self.downsampler.canvas().to_screen(vec2(column.into(), 2.0 * f32::from(row)));
        let from = self.dragging_from.replace(pointer)?;
        (kind == MouseEventKind::Drag(MouseButton::Left)).then_some(pointer - from)
    }
}

/// A cell is about twice as tall as it is wide, so its halves are square.
fn pixels(cells: UVec2) -> UVec2 {
    cells.with_y(2 * cells.y)
}

impl Display for Terminal {
    fn poll(&mut self, events: &mut Vec<Event>) -> Result<()> {
        while let Some(event) = self.tty.next_event()? {
            match event {
                termina::Event::Key(key) if is_control_z(key) => self.job.note_control_z(),
                termina::Event::Key(key) => events.extend(event_of(key)),
                termina::Event::Mouse(mouse) => events.extend(self.drag(mouse).map(Event::Dragged)),
                // Even back at the same size, the terminal may have cut off or moved what it had.
                termina::Event::WindowResized(_) => self.painter = CellPainter::default(),
                _ => {}
            }
        }
        if self.job.wants_to_stop() {
            self.tty.suspend(|| self.job.stop()).context("can't take the terminal back")?;
            self.painter = CellPainter::default();
        }
        Ok(())
    }

    fn show(&mut self, screen: &Screen, view: Viewport) -> Result<()> {
        if self.tty.is_behind() {
            return Ok(());
        }
        let canvas = Sizing { view, ..self.sizing }.fit(pixels(self.tty.size()));
        if canvas != self.downsampler.canvas() {
            self.downsampler = Downsampler::new(canvas);
        }
        let mut grid = Grid::of_pixels(self.downsampler.downsample(screen), canvas, self.depth);
        self.text_boxes.iter().for_each(|text_box| grid.write(text_box));
        let changes = self.painter.changes_to(grid)?;
        if !changes.is_empty() {
            self.tty.send(changes);
        }
        Ok(())
    }

    fn text_columns(&self) -> Option<usize> {
        Some(self.tty.size().x as usize)
    }

    fn set_text_boxes(&mut self, text_boxes: Vec<TextBox>) {
        self.text_boxes = text_boxes;
    }

    /// Not every terminal can put its old title back, so it is left alone.
    fn set_title(&mut self, _: &str) {}

    fn toggle_fullscreen(&mut self) -> Result<()> {
        bail!("Fullscreen is up to your terminal")
    }

    fn toggle_crt(&mut self) -> Result<()> {
        bail!("The CRT look needs a window")
    }
}

fn is_control_z(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('z')
        && key.modifiers.contains(Modifiers::CONTROL)
        && key.kind != KeyEventKind::Release
}

/// A terminal's key, as the window would report it.
fn event_of(KeyEvent { code, kind, modifiers, .. }: KeyEvent) -> Option<Event> {
    let control = modifiers.contains(Modifiers::CONTROL);
    let press = match code {
        _ if kind == KeyEventKind::Release => return None,
        KeyCode::Char('c') if control => return Some(Event::Quit),
        // What some terminals send for these two keys.
        KeyCode::Char('h') if control => Press::Backspace,
        KeyCode::Char('j') if control => Press::Enter,
        KeyCode::Char(character) if !control && !character.is_control() => Press::Char(character),
        KeyCode::Enter => Press::Enter,
        KeyCode::Escape => Press::Escape,
        KeyCode::Backspace => Press::Backspace,
        KeyCode::Tab => Press::Tab,
        KeyCode::Left => Press::Left,
        KeyCode::Right => Press::Right,
        KeyCode::Up => Press::Up,
        KeyCode::Down => Press::Down,
        KeyCode::PageUp => Press::PageUp,
        KeyCode::PageDown => Press::PageDown,
        KeyCode::Function(1) => Press::F1,
        KeyCode::Function(11) => Press::F11,
        _ => return None,
    };
    Some(Event::Pressed(press))
}

/// Windows has no job control.
#[cfg(not(unix))]
mod job {
    pub struct JobControl;

    impl JobControl {
        pub fn catch() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub fn note_control_z(&mut self) {}

        pub fn wants_to_stop(&self) -> bool {
            false
        }

        pub fn stop(&mut self) {}
    }
}
