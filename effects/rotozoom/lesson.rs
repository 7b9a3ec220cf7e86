//! The lesson: first the wrong way round, and then the right one.

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::effect::option::{Choice, Switch};
use mode13h::effect::{LessonStep, Setup};
use mode13h::math::spin;
use mode13h::vga::Page;

use super::{Flight, Walk};

pub const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "Start with a picture, whose pixels are called texels. Take x and y modulo its width and height, and it repeats for ever.",
        "method=plain hover=on speed=0 size=0.5",
    ),
    LessonStep::new(
        "To turn and enlarge it, you might send each texel to its place on the screen. Some pixels get none, and stay black.",
        "method=forward hover=on size=1.25",
    ),
    LessonStep::new(
        "So ask each pixel which texel it shows. Going right, step (cos a, sin a) over the picture. Going down, step (-sin a, cos a).",
        "method=plain hover=on size=1.25",
    ),
    LessonStep::new(
        "Divide both steps by the zoom. Short steps land on one texel several times, so it looks large.",
        "method=plain hover=on size='2.5 + 1.5 * sin(t)'",
    ),
    LessonStep::new(
        "Long steps make the picture small. But they skip most texels, a different few each frame, and it sparkles.",
        "method=plain hover=on size=0.2 speed=0.15",
    ),
    LessonStep::new(
        "Keep copies of half, a quarter and an eighth the size, with their colours averaged. Read the one where a step is about one texel.",
        "method=copies hover=on size=0.2 speed=0.15",
    ),
    LessonStep::new(
        "Start half a screen of steps back from the texel that is to be in the middle. Let that, the angle and the zoom follow the clock.",
        "",
    ),
];

#[derive(Clone, Copy)]
pub enum Method {
    Forward,
    Plain,
    Copies,
    Tuned,
}

pub const METHOD: Choice<Method> = Choice::new(
    "method",
    "tuned",
    &[
        ("forward", Method::Forward),
        ("plain", Method::Plain),
        ("copies", Method::Copies),
        ("tuned", Method::Tuned),
    ],
    "How the picture gets on to the screen",
);
pub const HOVER: Switch =
    Switch::new("hover", false, "Whether it stays over one spot, and only turns");

/// While it hovers, it turns once in this many seconds.
const TURN_SECONDS: f64 = 24.0;

/// How a step of the lesson differs from the real effect.
pub struct Study {
    pub method: Method,
    hovers: bool,
}

impl Study {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { method: setup.get(&METHOD)?, hovers: setup.get(&HOVER)? })
    }

    pub fn flight(&self, time: f64) -> Flight {
        if self.hovers {
            Flight { target: Vec2::splat(0.5), angle: spin(time, TURN_SECONDS), zoom: 1.0 }
        } else {
            Flight::at(time)
        }
    }
}

/// The naive way: each texel of one copy is sent to the pixel where it belongs.
pub fn scatter(page: &mut Page, picture: &Sprite, Walk { start, right, down }: Walk) {
    let to_screen = Affine2::from_cols(right, down, start).inverse();
    for y in 0..picture.height() as i32 {
        for x in 0..picture.width() as i32 {
            let at = to_screen.transform_point2(vec2(x as f32, y as f32)).round().as_ivec2();
            page.put(at.x, at.y, picture.get(x, y));
        }
    }
}
