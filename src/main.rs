//! The demo: its effects, on the library's player.

#[path = "../effects/mod.rs"]
mod effects;

fn main() -> std::process::ExitCode {
    mode13h::run(&effects::CATALOGUE)
}
