//! Notes and errors for the user.

use std::fmt::Display;
use std::io::Write;

/// Prints a message. It may quote a user's file, so control characters are shown, not sent.
pub fn say(message: impl Display) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "mode13h: {}", harmless(&message.to_string()));
}

/// Text that is safe to send to a terminal, with overlong lines shortened in the middle.
pub fn harmless(text: &str) -> String {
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
