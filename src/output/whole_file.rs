//! Files that appear only once they are whole.

use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// A hidden file beside `path`, to be renamed to it when done. Dropping it deletes it.
pub fn draft_of(path: &Path) -> std::io::Result<NamedTempFile> {
    let mut builder = Builder::new();
    builder.prefix(".mode13h-");
    // Temporary files are private; this one is to end up like any other that the user makes.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // The library's own error names the hidden file, which means nothing to the user.
    builder.tempfile_in(folder.unwrap_or(Path::new("."))).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => std::io::Error::other("there is no such folder"),
        kind => kind.into(),
    })
}
