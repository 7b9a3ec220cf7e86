//! What the options do to a picture's pixels before it is fitted.

use image::RgbaImage;

use super::decoded::OPAQUE_ENOUGH;

/// A pixel this near to the paper's colour, in every channel, is paper. That takes in a JPEG's
/// noise, and the paler part of a smoothed edge.
const LIKE_PAPER: u8 = 64;

/// How a picture is lifted off the paper that it came on. The paper's colour is that of its top
/// left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutout {
    /// That colour becomes clear wherever it is, as the inside of a letter O should.
    Everywhere,
    /// Only the paper that reaches an edge becomes clear, so the whites of eyes stay.
    Outside,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Retouch {
    brightness: i16,
    paper: Option<Paper>,
}

#[derive(Clone, Copy, Debug)]
struct Paper {
    color: [u8; 3],
    cutout: Cutout,
}

impl Retouch {
    /// The paper is found in `image`, and is then the same for every frame and size of it.
    pub fn new(image: &RgbaImage, brightness: i16, cutout: Option<Cutout>) -> Self {
        let [color @ .., alpha] = image[(0, 0)].0;
        let cutout = cutout.filter(|_| alpha >= OPAQUE_ENOUGH);
        Self { brightness, paper: cutout.map(|cutout| Paper { color, cutout }) }
    }

    pub fn apply(self, image: &mut RgbaImage) {
        if let Some(paper) = self.paper {
            paper.lift(image);
        }
        if self.brightness != 0 {
            image.pixels_mut().for_each(|pixel| self.brighten(&mut pixel.0[..3]));
        }
    }

    pub fn brighten(self, channels: &mut [u8]) {
        for channel in channels {
            *channel = (i16::from(*channel) + self.brightness).clamp(0, 255) as u8;
        }
    }
}

impl Paper {
    fn lift(self, image: &mut RgbaImage) {
        let width = image.width() as usize;
        let pixels: &mut [[u8; 4]] = image.as_chunks_mut().0;
        let is_paper = |pixel: &[u8; 4]| {
            let is_alike = self.color.iter().zip(pixel).all(|(a, b)| a.abs_diff(*b) <= LIKE_PAPER);
            is_alike || pixel[3] == 0
        };
        let mut goes: Vec<bool> = pixels.iter().map(is_paper).collect();
        if self.cutout == Cutout::Outside {
            goes = reached_from_edges(&goes, width);
        }
        pixels.iter_mut().zip(goes).filter(|(_, goes)| *goes).for_each(|(pixel, _)| pixel[3] = 0);
    }
}

/// Floods in from the edges through the open pixels. It goes a ring at a time, which keeps the
/// queue as short as the flood's front.
fn reached_from_edges(is_open: &[bool], width: usize) -> Vec<bool> {
    let length = is_open.len();
    let sides = (0..length).step_by(width).flat_map(|left| [left, left + width - 1]);
    let mut queue: std::collections::VecDeque<_> =
        sides.chain(0..width).chain(length - width..length).collect();
    let mut is_reached = vec![false; length];
    while let Some(at) = queue.pop_front() {
        if is_open.get(at) == Some(&true) && !std::mem::replace(&mut is_reached[at], true) {
            // A step off one side lands on the other, which is an edge too.
            queue.extend([at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width]);
        }
    }
    is_reached
}
