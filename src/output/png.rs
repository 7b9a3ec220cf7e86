//! Indexed PNG files: one frame, a numbered sequence, or a screenshot.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::indexed::Indexed;
use super::whole_file::draft_of;
use super::{Canvas, Recorder};
use crate::vga::Screen;

pub fn save_png(screen: &Screen, canvas: Canvas, path: &Path) -> Result<()> {
    let save = || anyhow::Ok(draft(screen, canvas, path)?.persist(path).map_err(|e| e.error)?);
    save().map(drop).with_context(|| format!("can't write {}", path.display()))
}

/// Saves to the current folder under a name that isn't taken.
pub fn save_screenshot(screen: &Screen, canvas: Canvas) -> Result<PathBuf> {
    let mut names = (1..).map(|number: u32| PathBuf::from(format!("mode13h-{number:03}.png")));
    let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    let save = || anyhow::Ok(draft(screen, canvas, &path)?.persist_noclobber(&path)?);
    save().context("can't save a screenshot here")?;
    Ok(path)
}

fn draft(screen: &Screen, canvas: Canvas, path: &Path) -> Result<NamedTempFile> {
    let frame = Indexed::new(screen, canvas);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.size.x, canvas.size.y);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(frame.rgb_palette());
    // Indices aren't quantities, so differences between them compress no better.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&frame.pixels)?;
    writer.finish()?;
    let mut file = draft_of(path)?;
    file.as_file_mut().write_all(&bytes)?;
    Ok(file)
}

/// Frames numbered from 0, by a pattern such as `frames/%04d.png`.
pub struct PngSequence {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
    canvas: Canvas,
    written: u64,
}

impl PngSequence {
    /// Nothing, if the file's name has no `%d` or `%04d`.
    pub fn new(pattern: &Path, canvas: Canvas) -> Option<Self> {
        let name = pattern.file_name()?.to_str()?;
        let (before, digits, after) = name.match_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            let digits: u8 = format!("0{digits}").parse().ok()?;
            Some((name[..at].into(), digits.into(), after.into()))
        })?;
        Some(Self { folder: pattern.parent()?.into(), before, digits, after, canvas, written: 0 })
    }

    pub fn path(&self, frame: u64) -> PathBuf {
        let Self { before, digits, after, .. } = self;
        self.folder.join(format!("{before}{frame:0digits$}{after}"))
    }
}

impl Recorder for PngSequence {
    fn record(&mut self, screen: &Screen) -> Result<()> {
        if self.written == 0 {
            let made = std::fs::create_dir_all(&self.folder);
            made.with_context(|| format!("can't make the folder {}", self.folder.display()))?;
        }
        save_png(screen, self.canvas, &self.path(self.written))?;
        self.written += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}
