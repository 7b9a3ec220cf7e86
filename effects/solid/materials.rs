//! A solid's colours and textures, and the material for each mode.

use anyhow::Result;
use mode13h::draw::{Paint, Sprite};
use mode13h::effect::Setup;
use mode13h::formats::Picture;
use mode13h::scene::{Material, Mesh};
use mode13h::vga::{Color, Ramp, Shades};

use super::scene::Subject;
use super::{AMBER, COLOR, Mode, PALETTE, PICTURE, TEXTURE, USUAL_PALETTE};
use crate::shared::shading::{Skin, glossy, matt};
use crate::shared::textures;

/// A picture becomes a texture at least this many texels across, and on a model at most this many.
const MIN_SIDE: usize = 256;
const MAX_SIDE: usize = 1024;
/// Black faces would take no light, so a model's own colours are mixed with this much white.
const LIFT: f32 = 0.12;
/// Chrome mirrors a sky of these colours.
const SKY: [Color; 5] = [
    Color::new(0, 1, 6),
    Color::new(4, 9, 28),
    Color::new(15, 29, 52),
    Color::new(41, 53, 62),
    Color::WHITE,
];

pub struct Materials {
    /// Its first texel is the option `color`, and the rest are the model's own colours.
    plain: Skin,
    chrome: Skin,
    textures: Vec<Skin>,
    /// If the model came with textures, they have this place in the list.
    own_textures: Option<usize>,
    has_own_colors: bool,
    /// This is the texture that the options or the model ask for.
    pub wanted: Option<usize>,
}

impl Materials {
    pub fn new(setup: &Setup, model: Option<&Mesh>, slots: Shades) -> Result<Self> {
        let (noise, color, ramp) = (setup.noise(), setup.get(&COLOR)?, setup.get(&PALETTE)?);
        let texels = textures::colors(&ramp, &setup.palette("chrome")?);
        let patterns = [textures::checks, textures::bricks, textures::plates, textures::marble];
        let mut skins =
            Vec::from(patterns.map(|pattern| Skin::new(pattern(noise), &texels, slots)));

        // A colour that was asked for paints over a model's own, and a palette tints them.
        let painted = model.filter(|_| color == AMBER);
        let is_tinted = painted.is_some() && ramp != setup.palette(USUAL_PALETTE)?;
        let tint =
            |own: Color| if is_tinted { ramp.at(0.2 + 0.75 * own.brightness()) } else { own };
        let own_colors = painted.iter().flat_map(|mesh| mesh.colors());
        let lifted = own_colors.map(|&own| tint(own).mix(Color::WHITE, LIFT));
        let plain: Vec<Color> = [tint(color)].into_iter().chain(lifted).collect();

        let own: Vec<_> =
            painted.iter().flat_map(|mesh| mesh.texels()).map(|&own| tint(own)).collect();
        let own_textures = (!own.is_empty()).then_some(skins.len());
        skins.extend(
            own_textures.map(|_| Skin::showing(Sprite::default(), &own, &own, slots, matt)),
        );
        let mut wanted = setup.get(&TEXTURE)?.or(own_textures);
        if let Some(picture) = setup.get(&PICTURE)? {
            wanted = Some(skins.len());
            skins.push(skin_of(&picture, model, color, slots));
        }
        Ok(Self {
            has_own_colors: plain.len() > 1,
            plain: match plain[..] {
                [AMBER] => Skin::new(Sprite::default(), &plain, slots),
                _ => Skin::showing(Sprite::default(), &plain, &plain, slots, glossy),
            },
            chrome: textures::environment_map(noise, &Ramp::new(SKY), &ramp, slots),
            textures: skins,
            own_textures,
            wanted,
        })
    }

    pub fn texture_count(&self) -> usize {
        self.textures.len()
    }

    /// The mode that shows the texture or the colours that it was given, if it was given any.
    pub fn best_mode(&self) -> Option<Mode> {
        let colored = self.has_own_colors.then_some(Mode::Gouraud);
        self.wanted.map(|_| Mode::ShadedTexture).or(colored)
    }

    /// Gives the skin whose colours must go in the palette, and the material to draw with.
    pub fn select(&self, subject: &Subject) -> (&Skin, Material<'_>) {
        let (mode, texture, is_model) = (subject.mode, subject.texture, subject.is_model());
        let is_own = Some(texture) == self.own_textures;
        let skin = match mode {
            Mode::Chrome => &self.chrome,
            // The model's textures fit no other shape.
            Mode::Textured | Mode::ShadedTexture if is_own && !is_model => &self.textures[0],
            Mode::Textured | Mode::ShadedTexture => &self.textures[texture],
            Mode::Wireframe | Mode::Solid | Mode::Shaded | Mode::Gouraud => &self.plain,
        };
        let is_colored = is_model && self.has_own_colors && mode != Mode::Solid;
        let is_lit = !matches!(mode, Mode::Solid | Mode::Textured);
        let light = if is_lit { &skin.shades } else { skin.unlit() };
        let paints = [Paint::color(is_colored.into()), Paint::texture(&skin.texture)];
        let material = super::material(mode, paints[0].lit(light), paints[1].lit(light));
        let material = match mode {
            Mode::Textured | Mode::ShadedTexture if is_own && is_model => {
                material.own_textures().emissive(skin.unlit())
            }
            Mode::Shaded | Mode::Gouraud if is_colored => {
                material.face_colors().emissive(skin.unlit())
            }
            _ if is_colored => material.face_colors(),
            _ => material,
        };
        (skin, material)
    }
}

/// A model may pick a few colours from a whole chart of them. Only those get slots, so they are
/// exact. `ground` shows where the picture is transparent.
fn skin_of(picture: &Picture, model: Option<&Mesh>, ground: Color, slots: Shades) -> Skin {
    let Some(model) = model else {
        let art = picture.in_square(MIN_SIDE, Shades::new(1, slots.count() / 2 - 1));
        let texels = [&[ground], art.colors()].concat();
        return Skin::showing(art.sprite().clone(), &texels, &texels, slots, glossy);
    };
    let side = (picture.size().max_element() as usize).clamp(MIN_SIDE, MAX_SIDE);
    let art = picture.in_square(side, Shades::new(0, 256));
    let texels = [&[ground][..art.first().into()], art.colors()].concat();
    let shown = texels.iter().zip(model.indices_shown(art.sprite()));
    let shown: Vec<_> = shown.filter_map(|(&color, is_shown)| is_shown.then_some(color)).collect();
    Skin::showing(art.sprite().clone(), &texels, &shown, slots, matt)
}
