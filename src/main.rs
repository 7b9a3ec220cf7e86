//! The demo: its effects, on the library's player.

fn main() -> std::process::ExitCode {
    mode13h::run(&mode13h::effects::CATALOGUE)
}
