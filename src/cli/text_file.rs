//! `--text-file`: the scroll text from a file, or from stdin.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use mode13h_engine::effect::Assets;
use mode13h_formats::{File, text, unread};

#[derive(Clone, Debug)]
pub struct TextFile {
    path: PathBuf,
    /// A pipe can be read only once, and a show may be loaded again.
    piped: OnceLock<File>,
}

impl FromStr for TextFile {
    type Err = std::convert::Infallible;

    fn from_str(path: &str) -> Result<Self, Self::Err> {
        Ok(Self { path: path.into(), piped: OnceLock::new() })
    }
}

impl TextFile {
    pub fn read(&self, assets: &Assets) -> Result<String> {
        let file = match self.piped.get() {
            Some(file) => file.clone(),
            None => self.open(assets)?,
        };
        if !self.path.is_file() {
            self.piped.get_or_init(|| file.clone());
        }
        unread::refuse(&file)?;
        file.parse(|bytes| {
            let too_long = "the text is over the limit of 1 MB";
            ensure!(bytes.len() as u64 != MAX_READ, too_long);
            let text = text::decode(bytes)?;
            ensure!(text.len() <= text::MAX_BYTES, too_long);
            Ok(text.trim_end_matches('\n').to_owned())
        })
    }

    fn open(&self, assets: &Assets) -> Result<File> {
        if self.path == Path::new("-") {
            let mut bytes = Vec::new();
            std::io::stdin().take(MAX_READ).read_to_end(&mut bytes).context("can't read stdin")?;
            return Ok(File::from_bytes("stdin", bytes));
        }
        Ok(assets.source().open_start(&self.path, MAX_READ)?.0)
    }
}

/// More than the longest text takes in UTF-16 with DOS line ends.
const MAX_READ: u64 = 5 * text::MAX_BYTES as u64;
