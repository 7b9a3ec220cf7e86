//! The tracker library trusts its input: a damaged module can make it panic, or run for minutes.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Once, mpsc};
use std::time::Duration;

use anyhow::{Result, anyhow};

/// Real modules load in a fraction of a second.
const PATIENCE: Duration = Duration::from_secs(5);

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Turns a panic into an error, and keeps its message off stderr. What `work` had borrowed
/// mustn't be relied on afterwards.
pub fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(false);
    result.map_err(|_| anyhow!("it is damaged"))
}

/// Also stops waiting for work that takes too long. A thread can't be stopped, so that runs on.
pub fn in_good_time<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(without_panic(work))))?;
    let too_slow = || anyhow!("it is damaged, or takes over {} s to read", PATIENCE.as_secs());
    receiver.recv_timeout(PATIENCE).map_err(|_| too_slow())??
}
