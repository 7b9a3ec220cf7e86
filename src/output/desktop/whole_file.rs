//! Files that appear only once they are whole.

use std::fs::File;
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::cleanup::{Cleanup, uninterrupted};

const HIDDEN: &str = ".draft-";
/// An ffmpeg from a Snap is kept from hidden files that lie directly in the home folder.
const AT_HOME: &str = "draft-";
/// A longer chain of symbolic links is taken for a loop.
const MOST_LINKS: usize = 40;

/// A file that is to be renamed when it is done. Until then, any end of the run deletes it.
pub struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
    _deletion: Cleanup,
}

impl Draft {
    /// It lies beside `target`, since only a rename within one disk is a single step.
    pub fn of(target: &Path) -> Result<Self> {
        let target = &behind_links(target)?;
        let held = uninterrupted();
        let (file, path) = create_beside(target).map_err(plainly)?.into_parts();
        Ok(Self {
            file,
            path: path.to_path_buf(),
            target: target.into(),
            _deletion: held.later(|| drop(path)),
        })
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
        replace(&self.path, &self.target)?;
        Ok(self.file.metadata()?.len())
    }
}

/// Like a [`Draft`], for many files that are to appear together in a folder that may not exist yet.
pub struct DraftFolder {
    path: PathBuf,
    target: PathBuf,
    _deletion: Cleanup,
}

impl DraftFolder {
    pub fn of(target: &Path) -> Result<Self> {
        let existing = target.ancestors().find(|folder| folder.exists());
        let held = uninterrupted();
        let made = Builder::new().prefix(HIDDEN).tempdir_in(existing.unwrap_or(Path::new(".")));
        let folder = made.map_err(plainly)?;
        let path = folder.path().into();
        Ok(Self { path, target: target.into(), _deletion: held.later(|| drop(folder)) })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        behind_links(&self.target.join(name))?;
        let _held = uninterrupted();
        std::fs::write(self.path.join(name), bytes)
    }

    pub fn publish(&self, mut names: impl Iterator<Item = String>) -> Result<()> {
        let _held = uninterrupted();
        std::fs::create_dir_all(&self.target)?;
        names.try_for_each(|name| {
            let (draft, target) = (self.path.join(&name), behind_links(&self.target.join(&name))?);
            match replace(&draft, &target) {
                // A link may lead to another disk.
                Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                    let copy = create_beside(&target)?;
                    std::fs::copy(draft, copy.path())?;
                    replace(copy.path(), &target)
                }
                result => result,
            }
        })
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
    let folder = folder_of(target);
    let prefix = if is_home(folder) { AT_HOME } else { HIDDEN };
    Builder::new().prefix(prefix).make_in(folder, |path| options.open(path))
}

fn is_home(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    folder.canonicalize().is_ok_and(|folder| Some(folder) == home)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The context of every error on the way to a file.
pub fn cant_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}

/// The file that writing to `path` would reach, which need not exist yet. A folder or a device is
/// refused now, and not after all the work.
fn behind_links(path: &Path) -> Result<PathBuf> {
    let steps = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let target = std::iter::successors(Some(path.to_owned()), steps).take(MOST_LINKS).last();
    let target = target.unwrap_or_default();
    match target.symlink_metadata() {
        Ok(found) if found.is_dir() => Err(Error::other("a folder has that name")),
        Ok(found) if !found.is_file() => Err(Error::other("it isn't an ordinary file")),
        _ => Ok(target),
    }
}

/// Renames a draft. It takes over the owner and the permissions of the file that it replaces.
fn replace(draft: &Path, target: &Path) -> Result<()> {
    if let Ok(old) = target.metadata() {
        // Only root may give a file away, and some disks have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, chown};
            let _ = chown(draft, None, Some(old.gid()));
            let _ = chown(draft, Some(old.uid()), None);
        }
        let _ = std::fs::set_permissions(draft, old.permissions());
    }
    std::fs::rename(draft, target)
}

/// The library's own error names the draft, which means nothing to the user.
fn plainly(error: Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::other("there is no such folder"),
        kind => kind.into(),
    }
}
