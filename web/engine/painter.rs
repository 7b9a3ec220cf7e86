//! Frames as a canvas takes them.

use anyhow::Result;
use glam::{UVec2, uvec2};
use mode13h_core::vga::{Screen, Viewport};
use mode13h_engine::output::{Canvas, Sizing, Surround, TrueColor};
use mode13h_engine::player::SessionCore;

/// How a frame is enlarged.
#[derive(Clone, Copy, Debug)]
pub enum Framing {
    /// Not at all: the page does that.
    Bare,
    /// To fit in this size, with bars where the shapes differ.
    Boxed { size: UVec2, crt: bool },
    /// To this width, as a picture tube shows it.
    Tube { width: u32 },
}

/// Turns frames into rows of red, green, blue and alpha.
#[derive(Default)]
pub struct Painter {
    output: Option<TrueColor>,
    pixels: Vec<[u8; 4]>,
}

impl Painter {
    /// What the viewer is to see, with any panel over it, and its width.
    pub fn sight(&mut self, session: &mut SessionCore, framing: Framing) -> Result<(&[u8], u32)> {
        let is_clear = session.reel().is_transparent();
        let sight = session.frame(None)?;
        Ok(self.paint(sight.screen, sight.view, is_clear, framing))
    }

    /// The picture alone, and its width.
    pub fn picture(&mut self, session: &SessionCore, framing: Framing) -> (&[u8], u32) {
        let (screen, reel) = (&session.picture().screen, session.reel());
        self.paint(screen, reel.view(), reel.is_transparent(), framing)
    }

    fn paint(
        &mut self,
        screen: &Screen,
        view: Viewport,
        is_clear: bool,
        framing: Framing,
    ) -> (&[u8], u32) {
        let surround = if is_clear { Surround::Clear } else { Surround::default() };
        let sizing = Sizing { view, surround, ..Sizing::default() };
        let (canvas, crt) = match framing {
            Framing::Bare => (Sizing { square_pixels: true, ..sizing }.canvas(1), false),
            Framing::Boxed { size, crt } => (sizing.fit(size.min(Canvas::LIMIT)), crt),
            Framing::Tube { width } => {
                let picture = sizing.fit(Canvas::LIMIT.min(uvec2(width, u32::MAX))).picture;
                (sizing.fit(picture), true)
            }
        };
        self.output.take_if(|output| output.canvas() != canvas || output.has_crt() != crt);
        let output = self.output.get_or_insert_with(|| TrueColor::new(canvas, crt));
        let opaque = if is_clear { 0 } else { u8::MAX };
        self.pixels.clear();
        self.pixels.extend(output.show(screen).iter().map(|pixel| {
            let [alpha, red, green, blue] = pixel.to_be_bytes();
            [red, green, blue, alpha | opaque]
        }));
        (self.pixels.as_flattened(), canvas.size.x)
    }
}
