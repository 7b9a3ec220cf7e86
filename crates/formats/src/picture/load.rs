//! From a file to a [`Picture`].

use anyhow::Result;
use glam::UVec2;
use mode13h_core::vga::Ramp;

use super::animation::Animation;
use super::bitmap::Bitmap;
use super::decoded::{Decoded, OPAQUE_ENOUGH};
use super::drawing::Drawing;
use super::fit::Proportions;
use super::fitting::{Content, Picture};
use super::format::{Parsed, parse};
use super::resample::{Region, size_of};
use super::retouch::{Cutout, Retouch};
use super::timing::Timing;
use crate::File;

/// What a picture file leaves unsaid.
#[derive(Clone, Debug, Default)]
pub struct PictureSettings {
    /// These are the colours for the formats that hold only indices.
    pub palette: Option<Ramp>,
    /// This is added to every eight-bit channel.
    pub brightness: i16,
    /// How it is lifted off its paper, if it is.
    pub cutout: Option<Cutout>,
}

/// Reads a BMP, GIF, ILBM, IMG, JPEG, PBM, PCX, PNG, SVG, TGA, WAL or WebP picture.
pub fn load_picture(file: &File) -> Result<Picture> {
    load_picture_with(file, &PictureSettings::default())
}

/// Like [`load_picture`], with settings.
pub fn load_picture_with(file: &File, settings: &PictureSettings) -> Result<Picture> {
    let PictureSettings { brightness, cutout, .. } = *settings;
    Ok(match parse(file, settings.palette.as_ref())? {
        Parsed::Pixels(mut decoded) => {
            let retouch = Retouch::new(&decoded.image, brightness, cutout);
            retouch.apply(&mut decoded.image);
            retouch.brighten(decoded.palette.as_flattened_mut());
            of_pixels(decoded, Animation::read(file, retouch))
        }
        Parsed::Drawing(mut drawing) => {
            drawing.retouch = Retouch::new(&drawing.survey(), brightness, cutout);
            let mark = drawing.trimmed().map(|mark| Box::new(of_drawing(mark)));
            Picture { mark, ..of_drawing(drawing) }
        }
    })
}

pub(super) fn of_pixels(decoded: Decoded, animation: Option<Animation>) -> Picture {
    let untrimmed = |decoded: Decoded, animation| {
        let shape =
            Proportions { size: size_of(&decoded.image), pixel_aspect: decoded.pixel_aspect };
        let content = match animation {
            Some(animation) => Content::Animation(Bitmap::new(decoded), animation),
            None => Content::Bitmap(Bitmap::new(decoded)),
        };
        Picture { shape, content, mark: None }
    };
    let region = match &animation {
        Some(animation) => animation.mark,
        None => Region::around(&decoded.image, OPAQUE_ENOUGH),
    };
    let region = region.filter(|region| region.size != size_of(&decoded.image));
    let mark = region
        .map(|region| untrimmed(cut(&decoded, region), animation.as_ref().map(Animation::trimmed)));
    Picture { mark: mark.map(Box::new), ..untrimmed(decoded, animation) }
}

fn cut(decoded: &Decoded, region: Region) -> Decoded {
    let cycling = decoded.cycling.as_ref();
    Decoded {
        image: region.cut_from(&decoded.image),
        palette: decoded.palette.clone(),
        cycling: cycling.map(|(indices, cycles)| (region.cut_from(indices), cycles.clone())),
        ..*decoded
    }
}

fn of_drawing(drawing: Drawing) -> Picture {
    let shape = Proportions { size: drawing.stated_size(), pixel_aspect: drawing.pixel_aspect() };
    Picture { shape, content: Content::Drawing(drawing), mark: None }
}

/// What there is to tell of a picture file.
pub struct Description {
    /// The format's name.
    pub format: &'static str,
    /// Its width and height in pixels.
    pub size: UVec2,
    /// Whether any pixel is less than opaque.
    pub has_transparency: bool,
    /// How many ranges of its palette rotate.
    pub cycles: usize,
    /// Only an animation has one.
    pub timing: Option<Timing>,
}

/// Measures a picture file.
pub fn describe(file: &File) -> Result<Description> {
    // Any palette will do for measuring a picture that has none.
    let (size, decoded) = match parse(file, Some(&Ramp::new([])))? {
        Parsed::Pixels(decoded) => (size_of(&decoded.image), decoded),
        Parsed::Drawing(drawing) => (drawing.stated_size(), Decoded::new("SVG", drawing.survey())),
    };
    Ok(Description {
        format: decoded.format,
        size,
        has_transparency: decoded.pixels().iter().any(|pixel| pixel[3] < u8::MAX),
        cycles: decoded.cycling.map_or(0, |(_, cycles)| cycles.len()),
        timing: Animation::read(file, Retouch::default()).map(|animation| animation.timing),
    })
}
