//! Job control: Ctrl-Z, `kill -TSTP` and `fg`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGSTOP, SIGTSTP};

/// `kill` wakes a stopped job to end it, and this is time enough for that.
const MOMENT_AWAKE: Duration = Duration::from_millis(500);

/// Holds back a request to stop, so that the terminal can be given back first.
pub struct JobControl {
    was_signalled: Arc<AtomicBool>,
    was_typed: bool,
}

impl JobControl {
    pub fn catch() -> std::io::Result<Self> {
        let was_signalled = Arc::<AtomicBool>::default();
        signal_hook::flag::register(SIGTSTP, was_signalled.clone())?;
        Ok(Self { was_signalled, was_typed: false })
    }

    /// A raw terminal sends Ctrl-Z as a key, not as a signal.
    pub fn note_control_z(&mut self) {
        self.was_typed = true;
    }

    /// A session's first group has no shell to wake it, as under `ssh -t HOST COMMAND`.
    pub fn wants_to_stop(&self) -> bool {
        (self.was_typed || self.was_signalled.load(Ordering::SeqCst))
            && process::getsid(None) != Ok(process::getpgrp())
    }

    /// Returns when the job is in the foreground again.
    pub fn stop(&mut self) {
        if std::mem::take(&mut self.was_typed) {
            // A script that started us must stop too, or the shell would go on waiting for it.
            let _ = process::kill_current_process_group(Signal::STOP);
        } else {
            let _ = signal_hook::low_level::raise(SIGSTOP);
        }
        while is_in_background() {
            std::thread::sleep(MOMENT_AWAKE);
            if is_in_background() {
                let _ = signal_hook::low_level::raise(SIGSTOP);
            }
        }
        self.was_signalled.store(false, Ordering::SeqCst);
    }
}

fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(std::io::stdout()).is_ok_and(|group| group != process::getpgrp())
}
