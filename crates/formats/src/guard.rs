//! The libraries that read music and SVG trust their input, and a damaged file can make them panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use anyhow::{Context, Result};

/// Calls a function, and comes back even if that panics.
pub type PanicGuard = fn(&mut dyn FnMut());

static GUARD: OnceLock<PanicGuard> = OnceLock::new();

/// Chooses how the loaders survive a panic in a library, which then costs only that file. The first
/// call counts.
///
/// Without it they use [`catch_unwind`](panic::catch_unwind), which catches nothing in WebAssembly.
/// There, the guard can have JavaScript make the call, and catch the trap.
pub fn set_panic_guard(guard: PanicGuard) {
    _ = GUARD.set(guard);
}

/// Turns a panic into an error. What `work` had borrowed mustn't be relied on afterwards.
pub fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T> {
    let unwind: PanicGuard = |work| _ = panic::catch_unwind(AssertUnwindSafe(work));
    let (mut work, mut result) = (Some(work), None);
    GUARD.get().unwrap_or(&unwind)(&mut || result = work.take().map(|work| work()));
    result.context("it is damaged")
}
