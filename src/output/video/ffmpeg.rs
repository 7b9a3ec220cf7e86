//! A running ffmpeg, which never outlives the export.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::output::cleanup::{Cleanup, uninterrupted};

/// The first complaint names the cause, and the rest follow from it.
const COMPLAINT_BYTES: u64 = 4096;

pub struct Ffmpeg {
    /// This is dropped before the pipe, whose closing would have ffmpeg complete a file that nobody wants.
    _killing: Cleanup,
    child: Arc<Mutex<Child>>,
    input: Option<ChildStdin>,
    complaints: Option<JoinHandle<Vec<u8>>>,
}

impl Ffmpeg {
    pub fn start(arguments: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        // Without -xerror it can run out of disk at the very end and still report success.
        command.args(["-loglevel", "error", "-xerror", "-y"]).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // Ctrl-C is for us to handle. In our group, it would look as if ffmpeg had failed.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
        );

        let held = uninterrupted();
        let mut child = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "video needs ffmpeg, which wasn't found\n\
                 install it, or write a GIF, which needs nothing: --output demo.gif"
            ),
            _ => anyhow!("can't start ffmpeg: {error}"),
        })?;
        let (input, errors) = (child.stdin.take(), child.stderr.take());
        let child = Arc::new(Mutex::new(child));
        let doomed = child.clone();
        let killing = held.later(move || {
            let mut child = doomed.lock().unwrap_or_else(PoisonError::into_inner);
            let _ = child.kill().and_then(|()| child.wait());
        });

        let mut errors = errors.context("can't listen to ffmpeg")?;
        // Read to the end, or a full pipe would stop it.
        let complaints = thread::Builder::new().spawn(move || {
            let mut first = Vec::new();
            let _ = errors.by_ref().take(COMPLAINT_BYTES).read_to_end(&mut first);
            let _ = std::io::copy(&mut errors, &mut std::io::sink());
            first
        })?;
        Ok(Self { _killing: killing, child, input, complaints: Some(complaints) })
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        if self.input.as_mut().is_none_or(|input| input.write_all(bytes).is_err()) {
            self.finish()?;
            bail!("ffmpeg stopped before the last frame");
        }
        Ok(())
    }

    /// Ends the input, and waits for the verdict.
    pub fn finish(&mut self) -> Result<()> {
        self.input = None;
        let complaints = self.complaints.take().and_then(|thread| thread.join().ok());
        let status = self.child.lock().unwrap_or_else(PoisonError::into_inner).wait()?;
        let complaints = String::from_utf8_lossy(complaints.as_deref().unwrap_or_default());
        let cause = complaints.lines().next().map(|line| format!("\n{line}")).unwrap_or_default();
        ensure!(status.success(), "ffmpeg failed ({status}){cause}");
        Ok(())
    }
}

/// Options of our own as separate arguments. Paths go through [`file`] instead.
pub fn words(options: &str) -> impl Iterator<Item = OsString> {
    options.split(' ').map(OsString::from)
}

/// A path that ffmpeg can't take for an option or a URL.
pub fn file(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}
