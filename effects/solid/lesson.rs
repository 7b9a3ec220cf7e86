//! The lesson: one ring, filled in ever better ways.

use glam::{Vec2, vec2};
use mode13h::draw::{self, Table, Vertex};
use mode13h::effect::LessonStep;
use mode13h::effect::option::Switch;
use mode13h::vga::Page;

use crate::shared::shading::Skin;
use crate::shared::subtitle::INK;

pub const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "A solid is a mesh of flat faces. Project their corners, and skip each face whose corners go anticlockwise: it faces away.",
        "mode=wireframe model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "Fill the faces, keeping the nearest at each pixel. In one colour, that gives only a silhouette.",
        "mode=solid model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "Each face has a normal, which points straight out of it. Its dot product with the way to the lamp is the face's light.",
        "mode=shaded model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "Light the corners instead, by the mean of the normals that meet there, and blend between them. This is Gouraud shading.",
        "mode=gouraud model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "Give each corner a place on a picture, and blend the places. Each pixel then fetches its own colour.",
        "mode=textured texture=bricks show-texture=on x=220 model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "An index can't be multiplied by light. So a table gives, for each index at each level of light, the nearest colour there is.",
        "mode=shaded-texture ambient=1 light-elevation=10 texture=bricks show-texture=on x=220 model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "For chrome, the picture is of a mirrored ball, and a corner's place on it is the x and y of its normal.",
        "mode=chrome show-texture=on x=220 model=torus caption='' y=80 size=0.9 speed=0.25 yaw=-20 light-azimuth=-60",
    ),
    LessonStep::new(
        "The places change as it turns, so the sky slides over the metal. Any shape will do.",
        "mode=chrome model=knot caption='' y=80 speed=0.6 yaw=-40",
    ),
];

pub const SHOW_TEXTURE: Switch =
    Switch::new("show-texture", false, "Whether the texture is shown flat, beside the solid");

const TOP_LEFT: Vec2 = vec2(14.0, 34.0);
const SIZE: Vec2 = vec2(108.0, 90.0);

pub fn show_texture(page: &mut Page, skin: &Skin) {
    let corner = |uv| Vertex::new(TOP_LEFT + uv * SIZE).uv(uv).shade(Table::NEUTRAL.into());
    for side in [Vec2::X, Vec2::Y] {
        draw::triangle(page, &[Vec2::ZERO, side, Vec2::ONE].map(corner), &skin.textured());
    }
    draw::rectangle(page, TOP_LEFT - 1.0, SIZE + 2.0, INK.last());
}
