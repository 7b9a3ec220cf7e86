//! Options that mean the same in every effect that has them.

use mode13h::effect::option::{FontOption, Number, PaletteOption, Text};

pub const SPEED: Number = Number::new("speed", 1.0, 0.0..=10.0, "How fast it goes");
pub const TITLE: Text = Text::new("title", "MODE 13h", "The big word");
pub const FONT: FontOption = FontOption::new("display");
pub const SCENERY: PaletteOption =
    PaletteOption::new("scenery", "night", "The colours behind it, when nothing lies beneath");
pub const ACCENT: PaletteOption = PaletteOption::new("accent", "gold", "The second set of colours");
pub const LIGHT: Number =
    Number::new("light", 1.0, 0.0..=1.0, "How bright it is; dim it behind a logo or a scroller");
