//! Makes the demo's tune: a readable score and synthesised instruments in, an XM module out.
//!
//!     cargo run --example compose

mod harmony;
mod score;
mod sounds;
#[cfg(test)]
mod tests;
mod xm;

use anyhow::{Context, Result};

const SCORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/effects/music/afterglow.toml");
const MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/effects/music/afterglow.xm");

fn compose(score: &str) -> Result<Vec<u8>> {
    let sounds = sounds::all();
    xm::encode(&score::read(score, &sounds)?, &sounds)
}

fn main() -> Result<()> {
    let score = std::fs::read_to_string(SCORE).context(SCORE)?;
    std::fs::write(MODULE, compose(&score).context(SCORE)?).context(MODULE)
}
