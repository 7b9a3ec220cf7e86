//! Fifteen workloads for the drawing primitives and the window's scaler, specified so exactly that
//! another renderer can be timed on the same work. `benches/peers/README.md` says what they are.
//!
//! `cargo bench --bench primitives [WORKLOAD...]` checks each workload's result and then prints a
//! line for it, with tabs between: its name, `mode13h`, nanoseconds for its batch, and the pixels
//! that its items cover.
//!
//! The time is that of the quickest batch. Workloads take turns of 5 ms, for 30 rounds or 9 s, so
//! that a busy moment can't spoil any one of them. Making inputs and clearing the page and the depth
//! buffer are not timed. Each item is one call, which does its own clipping and setting up.

mod inputs;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

#[allow(unused_imports)]
use workloads::{Target, Workload};

const TURN: Duration = Duration::from_millis(5);
const ROUNDS: usize = 30;
const PATIENCE: Duration = Duration::from_secs(9);

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    let mut workloads = workloads::all();
    workloads.retain(|workload| names.is_empty() || names.iter().any(|name| name == workload.name));

    let mut target = Target::default();
    let mut quickest = vec![Duration::MAX; workloads.len()];
    let began = Instant::now();
    for _ in (0..ROUNDS).take_while(|_| began.elapsed() < PATIENCE) {
        for (workload, quickest) in workloads.iter_mut().zip(&mut quickest) {
            *quickest = take_turn(workload, &mut target).min(*quickest);
        }
    }
    for (workload, time) in workloads.iter().zip(quickest) {
        println!("{}\tmode13h\t{}\t{}", workload.name, time.as_nanos(), workload.pixels);
    }
}

fn take_turn(workload: &mut Workload, target: &mut Target) -> Duration {
    let (turn_began, mut quickest) = (Instant::now(), Duration::MAX);
    while turn_began.elapsed() < TURN {
        target.page.clear(0);
        if workload.tests_depth {
            target.depth.clear();
        }
        let began = Instant::now();
        (workload.batch)(black_box(target));
        quickest = quickest.min(began.elapsed());
    }
    quickest
}
