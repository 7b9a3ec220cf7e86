//! What can be chosen.

use mode13h::effect::option::{
    AnyOption, Choice, ColorOption, Count, ModelOption, Number, PaletteOption, PictureOption,
};
use mode13h::vga::Color;

use crate::shared::options::{PITCH, SIZE, SPEED, X, Y, YAW};
use crate::shared::text::subtitle::CAPTION;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Chrome,
    ShadedTexture,
    Gouraud,
    Shaded,
    Wireframe,
    Textured,
    Solid,
}

impl Mode {
    pub const TOUR: [Self; 7] = [
        Self::Chrome,
        Self::ShadedTexture,
        Self::Gouraud,
        Self::Shaded,
        Self::Wireframe,
        Self::Textured,
        Self::Solid,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Chrome => "chrome",
            Self::ShadedTexture => "shaded-texture",
            Self::Gouraud => "gouraud",
            Self::Shaded => "shaded",
            Self::Wireframe => "wireframe",
            Self::Textured => "textured",
            Self::Solid => "solid",
        }
    }

    /// The number of its first stop on the tour.
    pub fn stop(self) -> usize {
        Self::TOUR.iter().position(|&mode| mode == self).unwrap_or(0)
    }
}

const MODES: &[(&str, Option<Mode>)] = &{
    let mut modes = [("auto", None); Mode::TOUR.len() + 1];
    let mut stop = 0;
    while stop < Mode::TOUR.len() {
        modes[stop + 1] = (Mode::TOUR[stop].name(), Some(Mode::TOUR[stop]));
        stop += 1;
    }
    modes
};
const TEXTURES: &[(&str, Option<usize>)] = &[
    ("auto", None),
    ("checks", Some(0)),
    ("bricks", Some(1)),
    ("plates", Some(2)),
    ("marble", Some(3)),
];
pub const SHAPES: [&str; 7] = ["knot", "cube", "torus", "asteroid", "sphere", "pyramid", "cone"];

pub const USUAL_PALETTE: &str = "copper";
pub const AMBER: Color = Color::new(60, 30, 8);

pub const MODE: Choice<Option<Mode>> = Choice::new("mode", "auto", MODES, "How it is drawn");
pub const MODEL: ModelOption =
    ModelOption::new("The shape; without one it tours the built-in shapes");
pub const TEXTURE: Choice<Option<usize>> = Choice::new("texture", "auto", TEXTURES, "Its texture");
pub const PICTURE: PictureOption = PictureOption::new("picture", "A texture of your own");
pub const COLOR: ColorOption =
    ColorOption::new("color", AMBER, "Its colour, where it has no texture");
pub const PALETTE: PaletteOption = PaletteOption::new(
    "palette",
    USUAL_PALETTE,
    "The textures' warm colours, or a dye for a model",
);
pub const BACKGROUND: ColorOption =
    ColorOption::new("background", Color::new(9, 20, 38), "The colour of the stage and the sky");
pub const AMBIENT: Number =
    Number::new("ambient", 3.0, 0.0..=31.0, "The level of light in the shade").movable();
pub const STRENGTH: Number =
    Number::new("strength", 0.6, 0.0..=2.0, "How strong the lamp is").movable();
pub const AZIMUTH: Number =
    Number::degrees("light-azimuth", -35.0, "Degrees that the lamp is to the right");
pub const ELEVATION: Number =
    Number::new("light-elevation", 35.0, -90.0..=90.0, "Degrees that the lamp is above").movable();
pub const MOONS: Count = Count::new("moons", 3, 0..=12, "Small solids that circle a built-in tour");

pub const ALL: &[&dyn AnyOption] = &[
    &MODE,
    &MODEL,
    &TEXTURE,
    &PICTURE,
    &COLOR,
    &PALETTE,
    &BACKGROUND,
    &AMBIENT,
    &STRENGTH,
    &AZIMUTH,
    &ELEVATION,
    &MOONS,
    &CAPTION,
    &SPEED,
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
];
