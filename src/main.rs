//! The demo: its effects, on the library's player.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use mode13h::formats::set_panic_guard;

fn main() -> ExitCode {
    silence_guarded_panics();
    mode13h::run(&mode13h::effects::CATALOGUE)
}

/// A panic hook that keeps a decoder's panic off stderr, since the loaders report a damaged file in
/// their own words.
fn silence_guarded_panics() {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_GUARDED.get() {
            report(panic);
        }
    }));
    set_panic_guard(|work| {
        let was_guarded = IS_GUARDED.replace(true);
        _ = panic::catch_unwind(AssertUnwindSafe(work));
        IS_GUARDED.set(was_guarded);
    });
}
