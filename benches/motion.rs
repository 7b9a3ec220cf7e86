//! What moving values and formulas cost, each beside the same show without them.

use std::time::{Duration, Instant};

use anyhow::Result;
use mode13h::{Renderer, effects};

const FPS: f64 = 60.0;
/// Each frame counts at its quickest, which leaves out the time that other programs took.
const PASSES: usize = 3;

const TEN_TERMS: &str = "pixel=sin(x/17 + t) + sin(y/13 - t) + sin((x + y)/23) + cos(r/9 - t) + a*3 \
    + sin(hypot(x - 80, y - 50)/11) + abs(x - 160)/90 + fract(y/40) + cos(x*y/900) + sqrt(r)/5";

/// These are worked out in full for every layer that has them, but come to the plain numbers, so
/// that the same picture is drawn.
const PLAIN: [&str; 4] = ["speed=1", "exposure=1", "opacity=1", "angle=0"];
const MOVING: [&str; 4] = [
    "speed=1 + 0 * (0: 0, 4 bars: 1 smooth)",
    "exposure=1 + 0 * (90%: 1, end: 0)",
    "opacity=1 + 0 * instrument(3)",
    "angle=0 * sin(t) * pulse(4)",
];
/// Loudness costs more, since the tune has to be played and filtered.
const LISTENING: &str = "speed=1 + 0 * bass";
/// This is the first release's show, in which nothing moves unless it is told to.
const SHOW: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.1.0/show.toml");

/// The mean cost of a frame of each show. They take turns, so that a busy spell slows them alike.
fn frame_costs<const SHOWS: usize>(
    shows: [Vec<&str>; SHOWS],
    seconds: f64,
) -> Result<[Duration; SHOWS]> {
    let frames = (seconds * FPS) as u32;
    let mut costs = [(); SHOWS].map(|()| vec![Duration::MAX; frames as usize]);
    for _ in 0..PASSES {
        let start = |arguments| Renderer::new(&effects::CATALOGUE, arguments);
        let mut renderers: Vec<_> = shows.iter().map(start).collect::<Result<_>>()?;
        for frame in 0..frames {
            for (renderer, costs) in renderers.iter_mut().zip(&mut costs) {
                let began = Instant::now();
                renderer.frame_at(f64::from(frame) / FPS)?;
                costs[frame as usize] = began.elapsed().min(costs[frame as usize]);
            }
        }
    }
    Ok(costs.map(|costs| costs.iter().sum::<Duration>() / frames))
}

fn main() -> Result<()> {
    let [formula] = frame_costs([vec!["-e", "formula", "--set", TEN_TERMS]], 5.0)?;
    println!("a formula of ten terms\t{formula:.2?}");
    let show = |settings: &[&'static str]| {
        [SHOW].into_iter().chain(settings.iter().flat_map(|setting| ["--set", setting])).collect()
    };
    let lap = Renderer::new(&effects::CATALOGUE, [SHOW])?.lap_seconds();
    let listening = [&MOVING[..], &[LISTENING]].concat();
    let [plain, moving, listening] =
        frame_costs([show(&PLAIN), show(&MOVING), show(&listening)], lap)?;
    println!("a show with plain numbers\t{plain:.1?}");
    for (name, cost) in [("moving", moving), ("moving, and following the bass", listening)] {
        println!("with them {name}\t{cost:.1?}\t{:.3} times", cost.div_duration_f64(plain));
    }
    Ok(())
}
