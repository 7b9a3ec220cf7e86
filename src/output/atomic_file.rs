//! Atomic writes: a file appears only once it is whole, and never in place of one that isn't ours.

use std::fs::File;
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::cleanup::{Cleanup, block_signals};
use super::mark;

const TEMP_PREFIX: &str = ".draft-";
/// A longer chain of symbolic links is taken for a loop.
const MAX_LINKS: usize = 40;

/// Which files an export may replace. A read-only one is never among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Empty ones, and earlier exports.
    Ours,
    Any,
}

/// Where an export is to go.
#[derive(Clone, Debug)]
pub struct Target {
    pub path: PathBuf,
    pub overwrite: Overwrite,
}

impl Target {
    /// The file that writing would reach through any links, if it is new or may be replaced.
    pub fn resolve(&self) -> Result<PathBuf> {
        let step = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let chain = std::iter::successors(Some(self.path.clone()), step);
        let path = chain.take(MAX_LINKS).last().unwrap_or_default();
        let Ok(found) = path.symlink_metadata() else { return Ok(path) };
        let refusal = if found.is_dir() {
            "a folder has that name"
        } else if !found.is_file() {
            "it isn't an ordinary file"
        } else if found.permissions().readonly() {
            // A rename would get past the file's mode, so it is checked here.
            "it is read-only"
        } else if self.overwrite == Overwrite::Ours && found.len() > 0 && !mark::is_ours(&path) {
            let refusal = "there is a file of that name, which mode13h didn't write; choose \
                           another name, or add --force to replace it";
            return Err(Error::new(ErrorKind::AlreadyExists, refusal));
        } else {
            return Ok(path);
        };
        Err(Error::other(refusal))
    }
}

/// A file that is to be renamed when it is done. Until then, any end of the run deletes it.
pub struct AtomicFile {
    file: File,
    path: PathBuf,
    target: Target,
    _deletion: Cleanup,
}

impl AtomicFile {
    /// It lies beside `target`, since only a rename within one disk is a single step.
    pub fn of(target: &Target) -> Result<Self> {
        let target = Target { path: target.resolve()?, ..*target };
        let guard = block_signals();
        let (file, path) = create_beside(&target.path).map_err(without_temp_name)?.into_parts();
        Ok(Self { file, path: path.to_path_buf(), target, _deletion: guard.defer(|| drop(path)) })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Where another program can write it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the file its name, and says how many bytes it has.
    pub fn publish(self) -> Result<u64> {
        // Some disks admit to being full only now.
        self.file.sync_all()?;
        // Someone may have saved a file under that name meanwhile.
        replace(&self.path, &self.target.resolve()?)?;
        Ok(self.file.metadata()?.len())
    }
}

/// Like an [`AtomicFile`], for many files that are to appear together, in a folder that may
/// not exist yet.
pub struct AtomicFolder {
    path: PathBuf,
    target: Target,
    _deletion: Cleanup,
}

impl AtomicFolder {
    pub fn of(target: Target) -> Result<Self> {
        let existing = target.path.ancestors().find(|folder| folder.exists());
        let guard = block_signals();
        let made =
            Builder::new().prefix(TEMP_PREFIX).tempdir_in(existing.unwrap_or(Path::new(".")));
        let folder = made.map_err(without_temp_name)?;
        let path = folder.path().into();
        Ok(Self { path, target, _deletion: guard.defer(|| drop(folder)) })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.resolve(name)?;
        let _guard = block_signals();
        std::fs::write(self.path.join(name), bytes)
    }

    /// If any of the files may not be replaced, none is.
    pub fn publish(&self, names: impl Iterator<Item = String>) -> Result<()> {
        let moves = names.map(|name| Ok((self.path.join(&name), self.resolve(&name)?)));
        let moves: Vec<_> = moves.collect::<Result<_>>()?;
        let _guard = block_signals();
        std::fs::create_dir_all(&self.target.path)?;
        moves.into_iter().try_for_each(|(temp, target)| {
            match replace(&temp, &target) {
                // A link may lead to another disk.
                Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                    let copy = create_beside(&target)?;
                    std::fs::copy(temp, copy.path())?;
                    replace(copy.path(), &target)
                }
                result => result,
            }
        })
    }

    fn resolve(&self, name: &str) -> Result<PathBuf> {
        Target { path: self.target.path.join(name), ..self.target }.resolve()
    }
}

/// The library's own way to make a file marks it as temporary, which Windows never forgets.
fn create_beside(target: &Path) -> Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    // The file that it replaces may be private.
    #[cfg(unix)]
    if target.exists() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    Builder::new().prefix(TEMP_PREFIX).make_in(folder_of(target), |path| options.open(path))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The context of every error on the way to a file.
pub fn cant_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}

/// Renames a temporary file, which takes over the owner and permissions of the one that it replaces.
fn replace(temp: &Path, target: &Path) -> Result<()> {
    if let Ok(old) = target.metadata() {
        // Only root may give a file away, and some disks have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, chown};
            let _ = chown(temp, None, Some(old.gid()));
            let _ = chown(temp, Some(old.uid()), None);
        }
        let _ = std::fs::set_permissions(temp, old.permissions());
    }
    std::fs::rename(temp, target)
}

/// The library's own error names the temporary file, which means nothing to the user.
fn without_temp_name(error: Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::other("there is no such folder"),
        kind => kind.into(),
    }
}
