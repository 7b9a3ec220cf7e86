//! Options that are pictures.

use mode13h_formats::FileKind;
use std::sync::Arc;

use anyhow::Result;
use mode13h_formats::{Cutout, Picture, PictureSettings};

use super::palette::ramp;
use super::sealed::Declared;
use super::{Kind, OptionInfo, OptionType, Ranged};
use crate::effect::Values;

const PALETTE: &str = "picture-palette";
const BRIGHTNESS: Ranged<isize> =
    Ranged::new("brightness", 0, -255..=255, "Added to a picture's red, green and blue");

/// An option that names a picture file, or the tune's `cover`. It arrives as `None` when the user gives none, and the
/// effect then uses art of its own. The options `picture-palette` and `brightness` come with it.
#[derive(Clone, Copy, Debug)]
pub struct PictureOption {
    name: &'static str,
    default: &'static str,
    help: &'static str,
    cutout: Option<Cutout>,
}

impl PictureOption {
    /// Declares the option. The one called `picture` is what `--picture` sets.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, default: "", help, cutout: None }
    }

    /// The same option with a default: the name of a file in the catalogue's `pictures` folder.
    #[must_use]
    pub const fn with_default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// The same option, whose picture arrives with its paper made clear.
    #[must_use]
    pub const fn with_cutout(self, cutout: Cutout) -> Self {
        Self { cutout: Some(cutout), ..self }
    }
}

impl Declared for PictureOption {
    fn name(&self) -> &'static str {
        self.name
    }

    fn infos(&self) -> Vec<OptionInfo> {
        let (default, kind) = (self.default.into(), Kind::File(FileKind::Picture));
        let picture = OptionInfo { name: self.name, help: self.help, default, kind };
        let palette = OptionInfo {
            name: PALETTE,
            help: "The colours of a WAL or IMG picture",
            default: String::new(),
            kind: Kind::File(FileKind::Palette),
        };
        [vec![picture, palette], BRIGHTNESS.infos()].concat()
    }
}

impl OptionType for PictureOption {
    type Value = Option<Arc<Picture>>;

    fn read(&self, values: &Values) -> Result<Self::Value> {
        let assets = values.assets();
        let palette = values.read_if_given(PALETTE, |given| ramp(assets, given))?;
        let brightness = BRIGHTNESS.read(values)? as i16;
        let settings = PictureSettings { palette, brightness, cutout: self.cutout };
        if values.read(self.name, |given| Ok(assets.lacks_cover(given)))? {
            return Ok(None);
        }
        values.read_if_given(self.name, |given| assets.picture(given, &settings))
    }
}
