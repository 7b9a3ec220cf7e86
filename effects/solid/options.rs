//! What can be chosen.

use mode13h::effect::option::{
    Choice, ColorOption, Count, ModelOption, Number, PaletteOption, PictureOption,
};
use mode13h::vga::Color;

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

/// After `auto`, these lists are in the order of the tour.
pub const MODES: &[(&str, Option<Mode>)] = &[
    ("auto", None),
    ("chrome", Some(Mode::Chrome)),
    ("shaded-texture", Some(Mode::ShadedTexture)),
    ("gouraud", Some(Mode::Gouraud)),
    ("shaded", Some(Mode::Shaded)),
    ("wireframe", Some(Mode::Wireframe)),
    ("textured", Some(Mode::Textured)),
    ("solid", Some(Mode::Solid)),
];
pub const TEXTURES: &[(&str, Option<usize>)] = &[
    ("auto", None),
    ("checks", Some(0)),
    ("bricks", Some(1)),
    ("plates", Some(2)),
    ("marble", Some(3)),
];
pub const SHAPES: [&str; 7] = ["knot", "cube", "torus", "asteroid", "sphere", "pyramid", "cone"];

pub const AMBER: Color = Color::new(60, 30, 8);

pub const MODE: Choice<Option<Mode>> = Choice::new("mode", "auto", MODES, "How it is drawn");
pub const MODEL: ModelOption =
    ModelOption::new("The shape; without one it tours the built-in shapes");
pub const TEXTURE: Choice<Option<usize>> = Choice::new("texture", "auto", TEXTURES, "Its texture");
pub const PICTURE: PictureOption = PictureOption::new("picture", "A texture of your own");
pub const COLOR: ColorOption =
    ColorOption::new("color", AMBER, "Its colour, where it has no texture");
pub const PALETTE: PaletteOption =
    PaletteOption::new("palette", "copper", "The textures' warm colours");
pub const BACKGROUND: ColorOption =
    ColorOption::new("background", Color::new(9, 20, 38), "The colour of the stage and the sky");
pub const AMBIENT: Number =
    Number::new("ambient", 3.0, 0.0..=31.0, "The level of light in the shade");
pub const STRENGTH: Number = Number::new("strength", 0.6, 0.0..=2.0, "How strong the lamp is");
pub const AZIMUTH: Number =
    Number::new("light-azimuth", -35.0, -180.0..=180.0, "Degrees that the lamp is to the right");
pub const ELEVATION: Number =
    Number::new("light-elevation", 35.0, -90.0..=90.0, "Degrees that the lamp is above");
pub const MOONS: Count = Count::new("moons", 3, 0..=12, "Small solids that circle a built-in tour");
