//! The steps of `--explain`.

use glam::vec2;
use mode13h::math::{phase, wave};
use mode13h::vga::{Color, Page, Palette, Shades};

use super::valley::{DUSK, FALLS, FIREFLIES, LAKE, STARS};
use super::{cycle, slot};
use crate::shared::scenery::distance;
use crate::shared::stages::stages;

stages! {
    captions_on_top = true;
    Painted: "Paint with a run of eight palette slots, in order, the way that things should flow. \
        The run is shown below.",
    Rotated: "Move each colour on to the next slot, and the last to the first. Not one pixel \
        changes, yet they fall and spread.",
    Slid: "Colour the run from a wave of light, and slide the wave a little in every frame. The \
        jumps are gone.",
    Marked: "Here is a whole painting, with its runs shown as rainbows. Their order goes down the \
        falls and across the lake.",
    Flowing: "Cycle the runs, and it all flows. The squiggles on the shore are the paths of \
        fireflies.",
    Whole: "In its true colours, each run is one tone with a faint wave of light on it. The pixels \
        have never changed.",
}

const RING: Shades = Shades::new(1, 8);
const FRAME: u8 = RING.last() + 1;
const SECONDS_PER_TURN: f64 = 2.4;
/// The stripes go once round the ring in this many pixels.
const WAVELENGTH: f32 = 40.0;
/// Behind the rainbows, the painting has this share of its light.
const DIMMED: f32 = 0.45;

/// The first steps show a fall, a pool, and the ring itself as a row of swatches.
pub fn stripes(stage: Stage) -> Option<Page> {
    let index = |x: usize, y: usize| {
        let from_pool = distance(vec2(x as f32, y as f32), vec2(222.0, 104.0));
        match (x, y) {
            (36..132, 54..154) => slot(RING, y as f32 / WAVELENGTH),
            _ if from_pool < 60.0 => slot(RING, from_pool / WAVELENGTH),
            (64..256, 170..188) if x % 24 != 15 && x % 24 != 16 => RING.nth((x - 64) / 24),
            (63..257, 168..190) => FRAME,
            _ => 0,
        }
    };
    (stage < Stage::Marked).then(|| Page::from_fn(index))
}

pub fn recolor(palette: &mut Palette, stage: Stage, seconds: f64) {
    let turns = seconds / SECONDS_PER_TURN;
    match stage {
        Stage::Painted | Stage::Rotated => {
            let steps = if stage == Stage::Rotated { turns * RING.count() as f64 } else { 0.0 };
            cycle(palette, RING, 0.0, water);
            palette.rotate(RING, steps as i64);
        }
        Stage::Slid => cycle(palette, RING, turns, water),
        Stage::Marked | Stage::Flowing => {
            DUSK.indices().for_each(|slot| palette[slot] = palette[slot].scaled(DIMMED));
            let turns = if stage == Stage::Flowing { turns } else { 0.0 };
            for (tone, ring) in [LAKE, FALLS, STARS, FIREFLIES].iter().flat_map(|it| it.rings()) {
                let light = if ring.count() == FIREFLIES.phases { 1.0 } else { DIMMED + tone };
                cycle(palette, ring, turns, |turns| rainbow(turns).scaled(light.min(1.0)));
            }
        }
        Stage::Whole => {}
    }
    if stage < Stage::Marked {
        palette[FRAME] = Color::WHITE.scaled(DIMMED);
    }
}

/// Deep blue swells to foam, and falls back.
fn water(turns: f64) -> Color {
    let crest = 1.0 - 2.0 * (phase(turns, 1.0) - 0.5).abs();
    Color::new(2, 8, 28)
        .mix(Color::new(8, 40, 60), 2.0 * crest)
        .mix(Color::WHITE, 2.0 * crest - 1.0)
}

fn rainbow(turns: f64) -> Color {
    let level = |third: f64| (32.0 + 31.0 * wave(turns + third / 3.0, 1.0)) as u8;
    Color::new(level(0.0), level(1.0), level(2.0))
}

#[test]
fn sliding_the_wave_by_whole_slots_rotates_the_palette() {
    for steps in 1..RING.count() {
        let [mut slid, mut rotated] = [(); 2].map(|()| Palette::default());
        cycle(&mut slid, RING, steps as f64 / RING.count() as f64, water);
        cycle(&mut rotated, RING, 0.0, water);
        assert_ne!(slid, rotated);
        rotated.rotate(RING, steps as i64);
        assert_eq!(slid, rotated);
    }
}
