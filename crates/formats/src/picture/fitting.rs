//! A loaded picture, and how it is fitted to a box and a run of palette slots.

use glam::{UVec2, Vec2};
use mode13h_core::vga::{CENTER, Shades};

use super::animation::Animation;
use super::bitmap::{Bitmap, LONGEST};
use super::color_set::flat_colors;
use super::drawing::Drawing;
use super::fit::{Fit, Proportions};
use super::fitted::FittedPicture;
use super::quantize::quantize_within;

/// A picture of any size and depth. An effect asks for it in the size and the colours that it has
/// room for:
///
/// ```
/// use mode13h_formats::{File, Fit, load_picture};
/// use mode13h_core::vga::{CENTER, Screen, Shades};
///
/// let picture = load_picture(&File::from_bytes("dot.img", vec![1, 0, 1, 0, 14]))?;
/// let art = picture.on_screen(Fit::Cover, Shades::new(1, 64));
///
/// let mut screen = Screen::default();
/// art.draw(&mut screen.page, CENTER);
/// art.set_colors(&mut screen.palette, 0.0);
/// assert_eq!(screen.palette[screen.page.pixels()[0]].levels(), [63, 63, 21]);
/// # anyhow::Ok(())
/// ```
///
/// Colours stay exact if there are slots enough, and are otherwise quantised and dithered. Index 0
/// is kept for the mask. Shades that start at 0 say that nothing lies beneath, and an opaque
/// picture may then use that slot if it needs them all.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) shape: Proportions,
    pub(super) content: Content,
    /// This is the same picture without its clear margins, if it has any.
    pub(super) mark: Option<Box<Picture>>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Bitmap(Bitmap),
    /// The bitmap is the first frame, for the effects that can't play the animation.
    Animation(Bitmap, Animation),
    Drawing(Drawing),
}

impl Picture {
    /// Its width and height in its own pixels.
    pub fn size(&self) -> Vec2 {
        self.shape.size.as_vec2()
    }

    /// The picture itself if it fits in a box of this size pixel for pixel, and otherwise the
    /// picture without its clear margins, so that those never make it smaller. An SVG always
    /// loses its margins.
    pub fn trimmed_for(&self, size: Vec2) -> &Self {
        let fits = self.size().cmple(size).all() && !self.is_scalable();
        self.mark.as_deref().filter(|_| !fits).unwrap_or(self)
    }

    /// Whether it is drawn afresh at any size, as an SVG is.
    pub fn is_scalable(&self) -> bool {
        matches!(self.content, Content::Drawing(_))
    }

    /// Fitted to the whole screen.
    pub fn on_screen(&self, fit: Fit, shades: Shades) -> FittedPicture {
        self.in_box(CENTER * 2.0, fit, shades)
    }

    /// For a texture: a square whose side is the power of two at or above `side`, up to 2048.
    pub fn in_square(&self, side: usize, shades: Shades) -> FittedPicture {
        let side = side.min(LONGEST as usize).next_power_of_two();
        self.in_box(Vec2::splat(side as f32), Fit::Stretch, shades)
    }

    /// Fitted to a box of screen pixels, up to 2048 each way. The result may not fill the box. Of
    /// an animation, this gives the first frame.
    pub fn in_box(&self, size: Vec2, fit: Fit, shades: Shades) -> FittedPicture {
        match &self.content {
            Content::Bitmap(bitmap) | Content::Animation(bitmap, _) => {
                bitmap.fitted(self.shape.view(room(size), fit, bitmap.is_pixel_art()), shades)
            }
            Content::Drawing(drawing) => {
                let fit = if fit == Fit::Shrink { Fit::Contain } else { fit };
                let image = drawing.render(self.shape.view(room(size), fit, false));
                quantize_within(&image, &flat_colors(&image, shades.count() / 2), shades)
            }
        }
    }

    /// Like [`in_box`](Self::in_box), but an animation keeps its [frames](FittedPicture::frames). If
    /// they would come to over 32 million pixels, some are dropped, evenly.
    pub fn animated_in_box(&self, size: Vec2, fit: Fit, shades: Shades) -> FittedPicture {
        let played = match &self.content {
            Content::Animation(_, animation) => {
                animation.fitted(self.shape.view(room(size), fit, animation.is_pixel_art()), shades)
            }
            Content::Bitmap(_) | Content::Drawing(_) => None,
        };
        played.unwrap_or_else(|| self.in_box(size, fit, shades))
    }
}

fn room(size: Vec2) -> UVec2 {
    size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(LONGEST))
}
