//! Notes and errors for the user.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MAX_HELD: usize = 20;

/// The latest messages, while printing them would spoil a picture.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Prints a message. It may quote a user's file, so control characters are shown, not sent.
pub fn say(message: impl Display) {
    let message = sanitize(&message.to_string());
    match held().as_mut() {
        Some(held) => {
            held.retain(|earlier| *earlier != message);
            held.push(message);
            held.drain(..held.len().saturating_sub(MAX_HELD));
        }
        None => print(&message),
    }
}

/// If stderr is a terminal, messages wait from now until [`release`].
pub fn hold_back() {
    *held() = std::io::stderr().is_terminal().then(Vec::new);
}

pub fn release() {
    held().take().iter().flatten().for_each(|message| print(message));
}

fn held() -> MutexGuard<'static, Option<Vec<String>>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

fn print(message: &str) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}: {message}", super::program_name());
}

/// Text that is safe to send to a terminal, with overlong lines shortened in the middle.
pub fn sanitize(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 300;
    let lines = text.lines().map(|line| {
        let cut = KEPT_AT_EACH_END..line.chars().count().saturating_sub(KEPT_AT_EACH_END);
        let mut shown = String::new();
        for (place, character) in line.chars().enumerate() {
            match character {
                _ if cut.contains(&place) => shown.extend((place == cut.start).then_some('…')),
                _ if character.is_control() => shown.extend(character.escape_default()),
                _ => shown.push(character),
            }
        }
        shown
    });
    lines.collect::<Vec<_>>().join("\n")
}
