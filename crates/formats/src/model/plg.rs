//! PLG: objects of a name and two counts, the vertices, then faces that start with a descriptor.

use anyhow::Result;
use mode13h_core::vga::{Color, Palette};

use super::lines::{Lines, code, point, unexpected, words};
use super::shape::{Shape, face_count, vertex_count};
use crate::File;

pub fn parse(file: &File, text: &str) -> Result<Shape> {
    let is_multi =
        |line: &str| line.trim().get(..7).is_some_and(|l| l.eq_ignore_ascii_case("##MULTI"));
    let has_resolutions = text.split(['\n', '\r']).any(is_multi);
    Lines::parse(file, text, |lines| {
        let (mut shape, palette) = (Shape::default(), Palette::bios());
        while let Some(header) = lines.next() {
            if has_resolutions {
                let mut version = Shape::default();
                object(&mut version, header, lines, &palette)?;
                if (version.faces(), version.vertices()) > (shape.faces(), shape.vertices()) {
                    shape = version;
                }
            } else {
                object(&mut shape, header, lines, &palette)?;
            }
        }
        Ok(shape)
    })
}

fn object(shape: &mut Shape, header: &str, lines: &mut Lines, palette: &Palette) -> Result<()> {
    // A name may have several words.
    let mut counts = words(header).skip(1).skip_while(|word| word.starts_with(char::is_alphabetic));
    let (vertices, faces) = (vertex_count(counts.next())?, face_count(counts.next())?);
    let first = shape.vertices();
    for _ in 0..vertices {
        shape.vertex(point(&mut lines.expect("another vertex")?)?, None)?;
    }
    for _ in 0..faces {
        let mut words = lines.expect("another face")?;
        let descriptor = words.next();
        let color = descriptor.and_then(|word| color(word, palette));
        shape
            .builder
            .color(color.ok_or_else(|| unexpected(descriptor, "a surface, such as 0x1104"))?);
        let corners = shape.corners(&mut words, first)?;
        shape.face(&corners, &[])?;
    }
    Ok(())
}

/// A guess, since three dialects use the same bits and nothing says which a file is in.
fn color(descriptor: &str, palette: &Palette) -> Option<Color> {
    // REND386 has 15 hues, the last two of them greys.
    let hue = |hue: u32, brightness: u32| {
        let pure =
            if hue < 14 { palette[32 + ((hue + 4) * 24 / 13 % 24) as u8] } else { Color::WHITE };
        pure.scaled(0.4 + 0.6 * (brightness & 255) as f32 / 255.0)
    };
    if descriptor.starts_with(char::is_alphabetic) {
        let mut numbers = descriptor.split('_').filter_map(code).map(|number| number.0);
        return Some(hue(numbers.next().unwrap_or(15), numbers.next().unwrap_or(200)));
    }
    let bits = code(descriptor)?.0;
    let [red, green, blue] = [8, 4, 0].map(|shift| (bits >> shift & 15) as u8);
    Some(match (bits & 0x8000 != 0, red) {
        (true, _) => Color::from_rgb([red * 17, green * 17, blue * 17]),
        // A 1 is more often LaMothe's mark of a two-sided face than a hue.
        (false, 0) => palette[bits as u8],
        (false, 1) if bits & 255 < 248 => palette[bits as u8],
        (false, _) => hue(red.into(), bits),
    })
}
