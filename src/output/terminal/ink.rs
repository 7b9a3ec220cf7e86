//! Colours as a terminal takes them.

use std::fmt::{self, Display, Formatter};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec3, vec3};
use mode13h_core::vga::Color;

/// The levels of each channel in the 6x6x6 cube, which is colours 16 to 231 of the 256.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_OF_CUBE: u8 = 16;
const FIRST_GREY: u8 = 232;
/// How much more colourful the darkest colours are made.
const DARK_BOOST: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    TrueColor,
    Indexed,
}

/// Prints as what follows `38;` or `48;` in an escape sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalColor {
    Exact(Color),
    /// Never one of the first 16, which themes change.
    Indexed(u8),
}

impl Depth {
    /// SSH passes `TERM` on but seldom `COLORTERM`, so some terminals are known by name too.
    pub fn of_terminal(variable: impl Fn(&str) -> Option<String>) -> Self {
        let mentions = |name, words: &[&str]| {
            variable(name).is_some_and(|value| words.iter().any(|word| value.contains(word)))
        };
        let is_true_color = mentions("COLORTERM", &["truecolor", "24bit"])
            || mentions("TERM", &["direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"])
            || variable("WT_SESSION").is_some();
        // GNU screen inherits all of these, and garbles true colour. tmux may be plain `screen` too.
        let is_in_screen =
            variable("STY").is_some_and(|name| !name.is_empty()) || mentions("TERM", &["screen."]);
        if is_true_color && !is_in_screen { Self::TrueColor } else { Self::Indexed }
    }

    pub fn ink(self, color: Color) -> TerminalColor {
        match self {
            Self::TrueColor => TerminalColor::Exact(color),
            Self::Indexed => TerminalColor::Indexed(nearest_of_256(color)),
        }
    }
}

fn nearest_of_256(color: Color) -> u8 {
    /// The answer for each colour of the DAC, or 0 until it is first asked for.
    static KNOWN: [AtomicU8; 1 << 18] = [const { AtomicU8::new(0) }; 1 << 18];
    let known = &KNOWN[color.levels().iter().fold(0, |key, &level| key << 6 | usize::from(level))];
    if known.load(Relaxed) == 0 {
        // The cube has no dark shades, so taken as it is, a night sky would come out grey.
        let seen = as_seen(color.to_rgb());
        let boost = 1.0 + DARK_BOOST * (1.0 - seen.x / 128.0).max(0.0);
        let wanted = seen * vec3(1.0, boost, boost);
        let error = |&index: &u8| as_seen(rgb_of(index)).distance_squared(wanted) as u32;
        known.store((FIRST_OF_CUBE..=u8::MAX).min_by_key(error).unwrap_or_default(), Relaxed);
    }
    known.load(Relaxed)
}

fn rgb_of(index: u8) -> [u8; 3] {
    match index.checked_sub(FIRST_GREY) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|stride| CUBE[usize::from((index - FIRST_OF_CUBE) / stride % 6)]),
    }
}

/// Brightness, blueness and redness, each scaled by how much an error in it shows.
fn as_seen(rgb: [u8; 3]) -> Vec3 {
    let [red, green, blue] = rgb.map(f32::from);
    let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
    vec3(brightness, 0.55 * (blue - brightness), 0.77 * (red - brightness))
}

impl Display for TerminalColor {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Exact(color) => {
                let [red, green, blue] = color.to_rgb();
                write!(formatter, "2;{red};{green};{blue}")
            }
            Self::Indexed(index) => write!(formatter, "5;{index}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gnu_screen_gets_256_colours_whatever_it_inherits() {
        for (variables, depth) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Depth::TrueColor),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=default", Depth::TrueColor),
            ("TERM=screen-256color COLORTERM=truecolor STY=7.pts-0", Depth::Indexed),
            ("TERM=screen WT_SESSION=1 STY=7.pts-0", Depth::Indexed),
            ("TERM=screen.alacritty", Depth::Indexed),
        ] {
            let variable = |name: &str| {
                let mut settings = variables.split(' ').filter_map(|each| each.split_once('='));
                settings.find(|setting| setting.0 == name).map(|setting| setting.1.into())
            };
            assert_eq!(Depth::of_terminal(variable), depth, "{variables}");
        }
    }

    #[test]
    fn the_256_colours_are_their_own_nearest() {
        let colors = [[0; 3], [255; 3], [255, 0, 0], [95, 135, 215], [8; 3], [128; 3], [238; 3]];
        let indices = colors.map(|rgb| nearest_of_256(Color::from_rgb(rgb)));
        assert_eq!(indices, [16, 231, 196, 68, 232, 244, 255]);
    }

    #[test]
    fn a_dark_blue_stays_blue() {
        assert_eq!(rgb_of(nearest_of_256(Color::from_rgb([20, 20, 64]))), [0, 0, 95]);
    }
}
