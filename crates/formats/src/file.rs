//! The bytes that a loader reads, and where they came from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::read::GzDecoder;

use super::source::{Source, read_to_limit};

pub(crate) const GZIP_SIGNATURE: &[u8] = &[0x1F, 0x8B, 0x08];

/// The whole content of a file, from disk or built into the program.
#[derive(Clone, Debug)]
pub struct File {
    path: PathBuf,
    bytes: Cow<'static, [u8]>,
    source: Source,
}

impl File {
    /// Reads a file of up to 256 MB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Source::disk().open(path.as_ref())
    }

    /// Bytes that are already in memory. `name` is for errors, and its extension for formats that
    /// have no signature.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { path: name.into(), bytes: bytes.into(), source: Source::memory(Vec::new()) }
    }

    /// Where its companions are to be found, such as a model's textures.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Tells the user of something in this file that didn't stop it from loading.
    pub fn warn(&self, warning: impl std::fmt::Display) {
        self.source.warn(format!("{}: {warning}", self.path.display()));
    }

    /// Its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The extension is given in lower case, without its dot.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    /// Itself, or its content if it is gzipped.
    pub(crate) fn unpacked(&self) -> Result<Cow<'_, Self>> {
        if !self.bytes.starts_with(GZIP_SIGNATURE) {
            return Ok(Cow::Borrowed(self));
        }
        let bytes =
            self.parse(|bytes| read_to_limit(GzDecoder::new(bytes), 0).context("can't unpack it"))?;
        Ok(Cow::Owned(self.source.adopt(Self::from_bytes(&self.path, bytes))))
    }

    /// Runs a parser over the bytes, and puts the file's name on its error.
    pub fn parse<T>(&self, parser: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parser(self.bytes()).with_context(|| self.path.display().to_string())
    }
}

impl Source {
    /// Reads a file of up to 256 MB.
    pub fn open(&self, path: &Path) -> Result<File> {
        Ok(self.adopt(File::from_bytes(path, self.read(path)?)))
    }

    /// No more than the first `most` bytes of a file, and the length of the whole.
    pub fn open_start(&self, path: &Path, most: u64) -> Result<(File, u64)> {
        let (bytes, length) = self.read_start(path, most)?;
        Ok((self.adopt(File::from_bytes(path, bytes)), length))
    }

    /// Makes this the source of a file's companions, and the hearer of its warnings.
    pub fn adopt(&self, file: File) -> File {
        File { source: self.clone(), ..file }
    }
}
