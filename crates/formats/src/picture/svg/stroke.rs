//! Non-scaling strokes, which `usvg` lacks. Inkscape's hairlines and many charts' lines are such.

use svgtypes::{Length, LengthUnit, Transform, ViewBox};

use super::css::Style;

/// What an element inherits that bears on the width of its stroke.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The pixels to one of its units, at the drawing's stated size.
    scale: f64,
    width: f64,
}

impl Pen {
    pub const INITIAL: Self = Self { scale: 1.0, width: 1.0 };

    /// Restates a non-scaling stroke's width in the element's own units, and gives its children's pen.
    pub fn apply(self, style: &mut Style, tag: &str) -> Self {
        let transform = style.get("transform").and_then(|text| text.parse::<Transform>().ok());
        let stretch = transform.map_or(1.0, |it| (it.a * it.d - it.b * it.c).abs().sqrt());
        let view_box = style.get("viewBox").and_then(|text| text.parse::<ViewBox>().ok());
        let zoom = view_box.and_then(|view_box| Some(pixels(style.get("width")?)? / view_box.w));
        let scale = self.scale * stretch * zoom.unwrap_or(1.0);
        let width = style.get("stroke-width").and_then(|text| pixels(text)).unwrap_or(self.width);
        let is_shape = !matches!(tag, "svg" | "g" | "a" | "use");
        let is_non_scaling =
            style.get("vector-effect").is_some_and(|it| it == "non-scaling-stroke");
        if is_non_scaling && is_shape && scale > 0.0 {
            style.insert("stroke-width".into(), (width / scale).to_string());
        }
        Self { scale, width }
    }
}

fn pixels(length: &str) -> Option<f64> {
    let Length { number, unit } = length.parse().ok()?;
    let to_an_inch = match unit {
        LengthUnit::None | LengthUnit::Px => 96.0,
        LengthUnit::In => 1.0,
        LengthUnit::Cm => 2.54,
        LengthUnit::Mm => 25.4,
        LengthUnit::Pt => 72.0,
        _ => return None,
    };
    Some(number * 96.0 / to_an_inch)
}
