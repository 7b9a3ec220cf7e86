//! The workloads, each checked as it is made.
//!
//! The expected pixel counts and hashes are what Allegro 4 and SDL2 give. Fill rules and rounding
//! differ a little between renderers, so a count may be 2% out. A hash has to match.

use std::hint::black_box;

use mode13h::draw::{self, Blit, DepthBuffer, Paint, Sprite, Texture};
use mode13h::glam::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2};
use mode13h::vga::{HEIGHT, Page, Screen, WIDTH};

use crate::inputs::{self, Dice, Vertex, pattern};
use mode13h_engine::output::scaler::{AlignedPixels, Scaler};
use mode13h_engine::output::{Canvas, Damage, Sizing};

#[derive(Default)]
pub struct Target {
    pub page: Page,
    pub depth: DepthBuffer,
}

pub struct Workload {
    pub name: &'static str,
    /// The sum of what each item covers when it is alone on the page.
    pub pixels: usize,
    pub tests_depth: bool,
    pub batch: Box<dyn FnMut(&mut Target)>,
}

pub fn all() -> Vec<Workload> {
    let mut all = Vec::from(lines_and_ellipses());
    all.extend(flat_triangles());
    all.extend(shaded_triangles());
    all.extend(sprites());
    all.extend([
        rotozoom(),
        present("present_320x200", uvec2(320, 200), 0x3277_4845),
        present("present_1280x960", uvec2(1280, 960), 0xE5CB_C145),
        present("present_1440x1080", uvec2(1440, 1080), 0x31E9_A435),
    ]);
    all
}

/// Lines one pixel wide with both ends, some off the page; and ellipses, hollow and filled.
fn lines_and_ellipses() -> [Workload; 3] {
    let end = |dice: &mut Dice| dice.point(ivec2(40, 25)).as_vec2();
    let lines = Dice::batch(2000, 0x4BEC_0BC1, |dice| (end(dice), end(dice), dice.color()));
    let ellipse = |dice: &mut Dice| {
        let center = dice.point(IVec2::ZERO).as_vec2();
        (center, ivec2(dice.roll(2, 48), dice.roll(2, 40)).as_vec2(), dice.color())
    };
    let (hollow, filled) =
        (Dice::batch(1000, 0x3CE7_E6F6, ellipse), Dice::batch(500, 0x58E3_CDF6, ellipse));
    [
        Workload::new("lines", 272_754, lines, |target, &(from, to, color)| {
            draw::line(&mut target.page, from, to, color);
        }),
        Workload::new("ellipses", 122_505, hollow, |target, &(center, radii, color)| {
            draw::ellipse(&mut target.page, center, radii, color);
        }),
        Workload::new("ellipses_filled", 756_603, filled, |target, &(center, radii, color)| {
            draw::fill_ellipse(&mut target.page, center, radii, color);
        }),
    ]
}

/// Triangles of about 50 and 2,700 pixels, in the shade of their first corner.
fn flat_triangles() -> [Workload; 2] {
    let flat = |name, pixels, triangles: Vec<[Vertex; 3]>| {
        let items = triangles.iter().map(|vertices| (vertices.map(corner), vertices[0].shade));
        Workload::new(name, pixels, items.collect(), |target, (corners, color)| {
            draw::triangle(&mut target.page, corners, &Paint::color(*color));
        })
    };
    let small = Dice::batch(4000, 0xBC0D_7203, |dice| dice.triangle(10, [30, 80]));
    let large = Dice::batch(500, 0xDEF6_D9F8, |dice| dice.triangle(80, [2500, 5000]));
    [flat("tri_flat_small", 192_851, small), flat("tri_flat_large", 1_370_904, large)]
}

/// Triangles of about 630 pixels: Gouraud-shaded; with a texture of 128x128 laid evenly over the
/// screen; with that and light; and with those, perspective and a depth test.
fn shaded_triangles() -> [Workload; 4] {
    let medium = |dice: &mut Dice| dice.triangle(36, [400, 1200]);
    let flat_on = || Dice::batch(500, 0x1796_43A6, |dice| medium(dice).map(corner));
    let receding = Dice::batch(250, 0x116D_697D, |dice| {
        medium(dice).map(|vertex| corner(vertex).depth(vertex.depth as f32))
    });
    let texture = &*Box::leak(Box::new(Texture::new(Sprite::from_fn(128, 128, pattern))));
    let lit = Paint::texture(texture).lit(Box::leak(Box::new(inputs::light())));
    let painted = |name, paint: Paint<'static>| {
        Workload::new(name, 316_173, flat_on(), move |target, corners| {
            draw::triangle(&mut target.page, corners, &paint);
        })
    };
    let in_depth = Workload::new("tri_persp_lit_z", 157_188, receding, move |target, corners| {
        draw::depth_triangle(&mut target.page, &mut target.depth, corners, &lit);
    });
    [
        painted("tri_gouraud", Paint::gradient(0)),
        painted("tri_tex", Paint::texture(texture)),
        painted("tri_tex_lit", lit),
        Workload { tests_depth: true, ..in_depth },
    ]
}

fn corner(vertex: Vertex) -> draw::Vertex {
    draw::Vertex::new(vertex.at.as_vec2())
        .uv(vertex.texel.as_vec2() / 128.0)
        .shade(vertex.shade.into())
}

/// Balls in eight hues, some partly off the page: masked, and through a blend table.
fn sprites() -> [Workload; 2] {
    let places = Dice::batch(1000, 0x2528_6064, |dice| {
        ((dice.point(IVec2::ZERO) - 16).as_vec2(), dice.roll(0, 7) as usize)
    });
    let balls: &[Sprite; 8] = Box::leak(Box::new(std::array::from_fn(inputs::ball)));
    let table = inputs::blend();
    let masked = Workload::new("sprites_masked", 767_587, places.clone(), |target, &(at, hue)| {
        draw::sprite(&mut target.page, &balls[hue], at, Blit::MASKED);
    });
    let blended = Workload::new("sprites_blend", 767_587, places, move |target, &(at, hue)| {
        draw::blended_sprite(&mut target.page, &balls[hue], at, &table);
    });
    [masked.leaving(0x6B17_7017), blended.leaving(0x0D65_B8B5)]
}

/// Whole pages of a texture of 256x256. Each has a texel at (160, 100), and a step for a pixel to
/// the right in 65,536ths of a texel. A pixel down is that step turned by a right angle.
fn rotozoom() -> Workload {
    const WHOLE: i32 = 256 << 16;
    let views = Dice::batch(16, 0x643E_98DC, |dice| {
        let center: IVec2 = ivec2(dice.roll(0, 255), dice.roll(0, 255)) << 16;
        let across = ivec2(dice.roll(-65_536, 65_536), dice.roll(-65_536, 65_536));
        let top_left = center - 160 * across - 100 * across.perp();
        [across, across.perp(), top_left.rem_euclid(IVec2::splat(WHOLE))]
    });
    let [across, down, top_left] = views[15];
    let last_page = Page::from_fn(|x, y| {
        let texel: IVec2 = (top_left + across * x as i32 + down * y as i32) >> 16 & 255;
        pattern(texel.x as usize, texel.y as usize)
    });
    let mappings = views.iter().map(|view| {
        let [across, down, top_left]: [Vec2; 3] = view.map(|step| step.as_vec2() / WHOLE as f32);
        Affine2::from_cols(across, down, top_left)
    });
    let texture = Texture::new(Sprite::from_fn(256, 256, pattern));
    Workload::new("rotozoom", 1_024_000, mappings.collect(), move |target, &mapping| {
        draw::textured_page(&mut target.page, &texture, mapping);
    })
    .leaving(hash(last_page.pixels()))
}

/// One frame through the palette into 32-bit pixels, enlarged to `size`.
///
/// This times what the window does, which is more than the hash asks for: a pixel that straddles
/// two of the page's is blended. Those are taken from the page before hashing.
fn present(name: &'static str, size: UVec2, expected: u32) -> Workload {
    let screen = Screen { page: Page::from_fn(pattern), palette: inputs::palette() };
    let mut scaler = Scaler::new(Canvas { picture: size, ..Sizing::default().fit(size) });
    let [width, height] = size.as_usizevec2().to_array();
    let mut pixels = AlignedPixels::default();
    scaler.scale(&screen, &Damage::WHOLE, pixels.first(width * height));
    let shown = pixels.first(width * height).iter().enumerate().flat_map(|(place, pixel)| {
        let (left, top) = (place % width * WIDTH, place / width * HEIGHT);
        let first = (left / width, top / height);
        let last = ((left + WIDTH - 1) / width, (top + HEIGHT - 1) / height);
        let [red, green, blue] = screen.palette[pattern(first.0, first.1)].to_rgb();
        if first == last { pixel.to_le_bytes() } else { [blue, green, red, 0] }
    });
    assert_eq!(hash(&shown.collect::<Vec<_>>()), expected, "{name} shows the wrong picture");
    let batch = Box::new(move |_: &mut Target| {
        scaler.scale(black_box(&screen), &Damage::WHOLE, black_box(pixels.first(width * height)));
    });
    Workload { name, pixels: width * height, tests_depth: false, batch }
}

impl Workload {
    fn new<T: 'static>(
        name: &'static str,
        expected_pixels: usize,
        items: Vec<T>,
        draw: impl Fn(&mut Target, &T) + 'static,
    ) -> Self {
        let mut alone = Target::default();
        let covered = items.iter().map(|item| {
            alone.page.clear(0);
            alone.depth.clear();
            draw(&mut alone, item);
            let in_row =
                |row: &[u8; WIDTH]| row.iter().map(|&index| u16::from(index != 0)).sum::<u16>();
            alone.page.rows().iter().map(|row| usize::from(in_row(row))).sum::<usize>()
        });
        let pixels: usize = covered.sum();
        let is_close = pixels.abs_diff(expected_pixels) <= expected_pixels / 50;
        assert!(is_close, "{name} covers {pixels} pixels, not about {expected_pixels}");
        let batch = move |target: &mut Target| items.iter().for_each(|item| draw(target, item));
        Self { name, pixels, tests_depth: false, batch: Box::new(batch) }
    }

    /// Checks the hash of the page after a batch.
    fn leaving(mut self, expected: u32) -> Self {
        let mut target = Target::default();
        (self.batch)(&mut target);
        assert_eq!(hash(target.page.pixels()), expected, "{} draws the wrong picture", self.name);
        self
    }
}

/// 32-bit FNV-1a.
fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
