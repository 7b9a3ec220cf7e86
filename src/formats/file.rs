//! The bytes that a loader reads, and where they came from.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;

const MOST_BYTES: u64 = 256 << 20;
pub(crate) const GZIP_SIGNATURE: &[u8] = &[0x1F, 0x8B, 0x08];

/// The whole content of a file, from disk or built into the program.
#[derive(Clone, Debug)]
pub struct File {
    path: PathBuf,
    bytes: Cow<'static, [u8]>,
}

impl File {
    /// Reads a file of up to 256 MB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || {
            let file = std::fs::File::open(path)?;
            let size = file.metadata()?.len();
            read_to_limit(file, size)
        };
        let bytes = read().with_context(|| format!("can't read {}", path.display()))?;
        Ok(Self::from_bytes(path, bytes))
    }

    /// Enough of a file to tell what it is, and its whole length.
    pub(crate) fn open_start(path: &Path) -> Result<(Self, u64)> {
        let start = Self::read_start(path, std::fs::File::open(path), 16 << 10)?;
        Ok((start, path.metadata()?.len()))
    }

    pub(crate) fn read_start(
        path: &Path,
        source: std::io::Result<impl Read>,
        most: u64,
    ) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = source.and_then(|source| source.take(most).read_to_end(&mut bytes));
        read.with_context(|| format!("can't read {}", path.display()))?;
        Ok(Self::from_bytes(path, bytes))
    }

    /// Bytes that are already in memory. `name` is for errors, and its extension for formats that
    /// have no signature.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { path: name.into(), bytes: bytes.into() }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// In lower case, without its dot.
    pub(crate) fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    /// Itself, or its content if it is gzipped.
    pub(crate) fn unpacked(&self) -> Result<Cow<'_, Self>> {
        if !self.bytes.starts_with(GZIP_SIGNATURE) {
            return Ok(Cow::Borrowed(self));
        }
        let bytes =
            self.parse(|bytes| read_to_limit(GzDecoder::new(bytes), 0).context("can't unpack it"))?;
        Ok(Cow::Owned(Self::from_bytes(&self.path, bytes)))
    }

    /// Runs a parser over the bytes, and puts the file's name on its error.
    pub(crate) fn parse<T>(&self, parser: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parser(self.bytes()).with_context(|| self.path.display().to_string())
    }
}

/// `stated_size` allows a quick refusal, but a pipe or a device states none.
fn read_to_limit(source: impl Read, stated_size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stated_size <= MOST_BYTES {
        bytes.reserve(stated_size as usize);
        source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    }
    ensure!(stated_size.max(bytes.len() as u64) <= MOST_BYTES, "it is over the limit of 256 MB");
    Ok(bytes)
}
