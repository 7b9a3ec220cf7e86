//! How one part gives way to the next.

use std::str::FromStr;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use mode13h_core::math::{Noise, Time, ease, lerp, smoothstep};
use mode13h_core::vga::{CENTER, Color, PIXEL_ASPECT, Page, Shades, Tint};
use mode13h_formats::parse::names;

/// How a part comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// All at once.
    Cut,
    /// Through black.
    Fade,
    /// Through white.
    Flash,
    /// In clouds of grain.
    Dissolve,
    /// Behind an edge that sweeps across.
    Wipe,
    /// In a circle that opens.
    Iris,
}

const NAMES: [(&str, Transition); 6] = [
    ("cut", Transition::Cut),
    ("fade", Transition::Fade),
    ("flash", Transition::Flash),
    ("dissolve", Transition::Dissolve),
    ("wipe", Transition::Wipe),
    ("iris", Transition::Iris),
];

/// What is on the screen at some point of a transition.
pub enum Blend {
    /// The old part alone.
    Old(Tint),
    /// The new part alone.
    New(Tint),
    /// The new part wherever this page is below this level, and the old part elsewhere.
    Both(&'static Page, u8),
}

impl Transition {
    /// What a reel calls it.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The names of them all.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|&(name, _)| name)
    }

    /// How long it takes unless told, coming into a part of this length.
    pub fn length_in(self, part: Time) -> Time {
        let seconds: f64 = match self {
            Self::Cut => 0.0,
            Self::Flash => 0.7,
            Self::Fade | Self::Dissolve | Self::Wipe | Self::Iris => 1.0,
        };
        Time::from_seconds(seconds.min(part.seconds() / 2.0))
    }

    /// `progress` runs from 0 to 1.
    pub fn blend(self, progress: f32) -> Blend {
        let through = |color, peak| {
            let tint = |from| Tint { color, amount: smoothstep(from, peak, progress) };
            if progress < peak { Blend::Old(tint(0.0)) } else { Blend::New(tint(1.0)) }
        };
        let masked = |mask, progress: f32| match (progress * 256.0) as u8 {
            0 => Blend::Old(Tint::NONE),
            u8::MAX => Blend::New(Tint::NONE),
            level => Blend::Both(mask, level),
        };
        match self {
            Self::Cut => Blend::New(Tint::NONE),
            Self::Fade => through(Color::BLACK, 0.45),
            // A flash peaks at once, so that it lands on the beat.
            Self::Flash => through(Color::WHITE, 0.08),
            Self::Dissolve => masked(&DISSOLVE, progress),
            Self::Wipe => masked(&WIPE, ease(progress)),
            Self::Iris => masked(&IRIS, ease(progress)),
        }
    }
}

impl FromStr for Transition {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> anyhow::Result<Self> {
        names::choose(name, &NAMES)
    }
}

/// The middle of the screen, in square pixels.
const MIDDLE: Vec2 = vec2(CENTER.x, (CENTER.y * PIXEL_ASPECT).round());

/// Grain that eats through in clouds.
static DISSOLVE: LazyLock<Page> =
    LazyLock::new(|| mask(0.45, |at| smoothstep(0.1, 0.9, Noise::new(13).smooth(at / 36.0, 64))));
/// An edge that leans, and sweeps from left to right.
static WIPE: LazyLock<Page> = LazyLock::new(|| {
    let along = |at: Vec2| at.x + 0.4 * at.y;
    mask(0.05, |at| along(at) / along(2.0 * MIDDLE))
});
/// A circle that opens from the middle.
static IRIS: LazyLock<Page> =
    LazyLock::new(|| mask(0.06, |at| at.distance(MIDDLE) / MIDDLE.length()));

/// When each pixel changes over, from `when` of its place in square pixels and a share of `grain`.
fn mask(grain: f32, when: impl Fn(Vec2) -> f32) -> Page {
    const LEVELS: Shades = Shades::new(0, 255);
    Page::from_fn(|x, y| {
        let smooth = when(vec2(x as f32, y as f32 * PIXEL_ASPECT));
        LEVELS.at(lerp(smooth, Noise::new(0).cell(x as i32, y as i32), grain))
    })
}
