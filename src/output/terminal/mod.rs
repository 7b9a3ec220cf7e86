//! The show in a terminal, as coloured half blocks: two pixels to a character cell.

mod grid;
mod ink;
#[cfg_attr(not(unix), path = "no_job.rs")]
mod job;
mod keys;
mod link;
mod painter;
mod shrinker;
mod takeover;

use std::io::IsTerminal;

use anyhow::{Context, Result, bail, ensure};
use glam::{UVec2, Vec2, vec2};
use grid::Grid;
use ink::Depth;
use job::JobControl;
use mode13h_core::vga::{Screen, Viewport};
use mode13h_engine::output::Sizing;
use mode13h_engine::viewer::{Event, TextBox};
use painter::CellPainter;
use shrinker::Shrinker;
use takeover::Takeover;
use termina::event::{MouseButton, MouseEvent, MouseEventKind};

use super::Display;

pub struct Terminal {
    takeover: Takeover,
    job: JobControl,
    sizing: Sizing,
    depth: Depth,
    shrinker: Shrinker,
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
        let cure = "stdout isn't a terminal that can show pictures; over SSH, use ssh -t";
        ensure!(Self::is_available(), cure);
        let job = JobControl::catch()?;
        let takeover = Takeover::begin().context("can't take over the terminal")?;
        Ok(Self {
            shrinker: Shrinker::new(sizing.fit(pixels(takeover.size()))),
            takeover,
            job,
            sizing,
            depth: Depth::of_terminal(|name| std::env::var(name).ok()),
            painter: CellPainter::default(),
            text_boxes: Vec::new(),
            dragging_from: None,
        })
    }

    fn drag(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Vec2> {
        let pointer = self.shrinker.canvas().to_screen(vec2(column.into(), 2.0 * f32::from(row)));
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
        while let Some(event) = self.takeover.next_event()? {
            match event {
                termina::Event::Key(key) if keys::is_control_z(key) => self.job.note_control_z(),
                termina::Event::Key(key) => events.extend(keys::event_of(key)),
                termina::Event::Mouse(mouse) => events.extend(self.drag(mouse).map(Event::Dragged)),
                // Even back at the same size, the terminal may have cut off or moved what it had.
                termina::Event::WindowResized(_) => self.painter = CellPainter::default(),
                _ => {}
            }
        }
        if self.job.wants_to_stop() {
            self.takeover.lend(|| self.job.stop()).context("can't take the terminal back")?;
            self.painter = CellPainter::default();
        }
        Ok(())
    }

    fn show(&mut self, screen: &Screen, view: Viewport) -> Result<()> {
        if self.takeover.is_behind() {
            return Ok(());
        }
        let canvas = Sizing { view, ..self.sizing }.fit(pixels(self.takeover.size()));
        if canvas != self.shrinker.canvas() {
            self.shrinker = Shrinker::new(canvas);
        }
        let mut grid = Grid::of_pixels(self.shrinker.shrink(screen), canvas, self.depth);
        self.text_boxes.iter().for_each(|text_box| grid.write(text_box));
        let changes = self.painter.changes_to(grid)?;
        if !changes.is_empty() {
            self.takeover.send(changes);
        }
        Ok(())
    }

    fn text_columns(&self) -> Option<usize> {
        Some(self.takeover.size().x as usize)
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
