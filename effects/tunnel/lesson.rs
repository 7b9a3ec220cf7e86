//! The steps of `--explain`.

use mode13h::draw::Sprite;

use super::{COLUMNS, Ray, SIDE, wrapped};
use crate::shared::inlay::GROUND;
use crate::shared::stages::stages;

stages! {
    captions_on_top = false;
    Flat: "The wall is one square tile of dots, called texels. Here a pixel's x and y pick its \
        texel, so the wall lies flat.",
    Angle: "The first table holds each pixel's angle around the middle, shown from black to white."
        with "palette=grey tiles=1",
    Depth: "The second holds one over its distance from the middle. Each ring is an equal step \
        deeper."
        with "palette=grey tiles=12",
    Wrapped: "Let the angle pick the tile's column, and the depth its row. The wall rolls up into \
        a pipe.",
    Flying: "Add to every depth to fly, and to every angle to roll. The tables never change.",
    Fogged: "The middle is too fine for pixels, and sparkles. So darken the wall by its depth, \
        and use a blurred tile far off.",
    Whole: "Make the tables larger than the screen. Sliding over them seems to turn the head.",
}

/// The first step shows the tile as it is, a texel to a pixel.
pub fn flatten(rays: &mut [Ray], stage: Stage) {
    if stage == Stage::Flat {
        for (place, ray) in rays.iter_mut().enumerate() {
            let in_tiles = |pixels: usize| wrapped(pixels as f32 / SIDE as f32);
            (ray.around, ray.along) = (in_tiles(place % COLUMNS), in_tiles(place / COLUMNS));
        }
    }
}

/// A tile that grows brighter in just one direction shows just one of the tables.
pub fn gradient(stage: Stage) -> Option<Sprite> {
    let shade = |texel: usize| GROUND.at(texel as f32 / SIDE as f32);
    match stage {
        Stage::Angle => Some(Sprite::from_fn(SIDE, SIDE, |x, _| shade(x))),
        Stage::Depth => Some(Sprite::from_fn(SIDE, SIDE, |_, y| shade(SIDE - y))),
        _ => None,
    }
}
