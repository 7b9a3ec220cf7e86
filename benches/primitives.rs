//! Fifteen workloads for the drawing primitives and the window's scaler, specified so exactly that
//! another renderer can be timed on the same work. `benches/peers/README.md` says what they are.
//!
//! `cargo bench --bench primitives [WORKLOAD...]` checks each workload's result and then prints a
//! line for it, with tabs between: its name, `mode13h`, nanoseconds for its batch, and the pixels
//! that its items cover.
//!
//! The time is that of the quickest batch. Workloads take turns of 5 ms, for 30 rounds or 9 s, so
//! that a busy moment can't spoil any one of them. Making inputs and clearing the page and the depth
//! buffer are not timed. Each item is one call, which does its own clipping and setting up.
//!
//! The expected pixel counts and hashes are what Allegro 4 and SDL2 give. Fill rules and rounding
//! differ a little between renderers, so a count may be 2% out. A hash has to match.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mode13h::draw::{self, Blit, DepthBuffer, Paint, Sprite, Table, Texture};
use mode13h::glam::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2};
use mode13h::vga::{Color, HEIGHT, Page, Palette, Screen, WIDTH};
use mode13h_engine::output::scaler::{AlignedPixels, Scaler};
use mode13h_engine::output::{Canvas, Damage, Sizing};

const TURN: Duration = Duration::from_millis(5);
const ROUNDS: usize = 30;
const TIME_LIMIT: Duration = Duration::from_secs(9);

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    let mut workloads = workloads();
    workloads.retain(|workload| names.is_empty() || names.iter().any(|name| name == workload.name));

    let mut target = Target::default();
    let mut quickest = vec![Duration::MAX; workloads.len()];
    let began = Instant::now();
    for _ in (0..ROUNDS).take_while(|_| began.elapsed() < TIME_LIMIT) {
        for (workload, quickest) in workloads.iter_mut().zip(&mut quickest) {
            *quickest = take_turn(workload, &mut target).min(*quickest);
        }
    }
    for (workload, time) in workloads.iter().zip(quickest) {
        println!("{}\tmode13h\t{}\t{}", workload.name, time.as_nanos(), workload.pixels);
    }
}

fn take_turn(workload: &mut Workload, target: &mut Target) -> Duration {
    let (turn_began, mut quickest) = (Instant::now(), Duration::MAX);
    while turn_began.elapsed() < TURN {
        target.page.clear(0);
        if workload.tests_depth {
            target.depth.clear();
        }
        let began = Instant::now();
        (workload.batch)(black_box(target));
        quickest = quickest.min(began.elapsed());
    }
    quickest
}

#[derive(Default)]
struct Target {
    page: Page,
    depth: DepthBuffer,
}

struct Workload {
    name: &'static str,
    /// The sum of what each item covers when it is alone on the page.
    pixels: usize,
    tests_depth: bool,
    batch: Box<dyn FnMut(&mut Target)>,
}

fn workloads() -> Vec<Workload> {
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
    let end = |rng: &mut Xorshift| rng.point(ivec2(40, 25)).as_vec2();
    let lines = Xorshift::batch(2000, 0x4BEC_0BC1, |rng| (end(rng), end(rng), rng.color()));
    let ellipse = |rng: &mut Xorshift| {
        let center = rng.point(IVec2::ZERO).as_vec2();
        (center, ivec2(rng.range(2, 48), rng.range(2, 40)).as_vec2(), rng.color())
    };
    let (hollow, filled) =
        (Xorshift::batch(1000, 0x3CE7_E6F6, ellipse), Xorshift::batch(500, 0x58E3_CDF6, ellipse));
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
        let items = triangles.iter().map(|vertices| (vertices.map(to_vertex), vertices[0].shade));
        Workload::new(name, pixels, items.collect(), |target, (corners, color)| {
            draw::triangle(&mut target.page, corners, &Paint::color(*color));
        })
    };
    let small = Xorshift::batch(4000, 0xBC0D_7203, |rng| rng.triangle(10, [30, 80]));
    let large = Xorshift::batch(500, 0xDEF6_D9F8, |rng| rng.triangle(80, [2500, 5000]));
    [flat("tri_flat_small", 192_851, small), flat("tri_flat_large", 1_370_904, large)]
}

/// Triangles of about 630 pixels: Gouraud-shaded; with a texture of 128x128 laid evenly over the
/// screen; with that and light; and with those, perspective and a depth test.
fn shaded_triangles() -> [Workload; 4] {
    let medium = |rng: &mut Xorshift| rng.triangle(36, [400, 1200]);
    let flat_on = || Xorshift::batch(500, 0x1796_43A6, |rng| medium(rng).map(to_vertex));
    let receding = Xorshift::batch(250, 0x116D_697D, |rng| {
        medium(rng).map(|vertex| to_vertex(vertex).depth(vertex.depth as f32))
    });
    let texture = &*Box::leak(Box::new(Texture::new(Sprite::from_fn(128, 128, pattern))));
    let lit = Paint::texture(texture).lit(Box::leak(Box::new(light_table())));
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

fn to_vertex(vertex: Vertex) -> draw::Vertex {
    draw::Vertex::new(vertex.at.as_vec2())
        .uv(vertex.texel.as_vec2() / 128.0)
        .shade(vertex.shade.into())
}

/// Balls in eight hues, some partly off the page: masked, and through a blend table.
fn sprites() -> [Workload; 2] {
    let places = Xorshift::batch(1000, 0x2528_6064, |rng| {
        ((rng.point(IVec2::ZERO) - 16).as_vec2(), rng.range(0, 7) as usize)
    });
    let balls: &[Sprite; 8] = Box::leak(Box::new(std::array::from_fn(ball)));
    let table = blend_table();
    let masked = Workload::new("sprites_masked", 767_587, places.clone(), |target, &(at, hue)| {
        draw::sprite(&mut target.page, &balls[hue], at, Blit::MASKED);
    });
    let blended = Workload::new("sprites_blend", 767_587, places, move |target, &(at, hue)| {
        draw::blended_sprite(&mut target.page, &balls[hue], at, &table);
    });
    [masked.expect_hash(0x6B17_7017), blended.expect_hash(0x0D65_B8B5)]
}

/// Whole pages of a texture of 256x256. Each has a texel at (160, 100), and a step for a pixel to
/// the right in 65,536ths of a texel. A pixel down is that step turned by a right angle.
fn rotozoom() -> Workload {
    const WHOLE: i32 = 256 << 16;
    let views = Xorshift::batch(16, 0x643E_98DC, |rng| {
        let center: IVec2 = ivec2(rng.range(0, 255), rng.range(0, 255)) << 16;
        let across = ivec2(rng.range(-65_536, 65_536), rng.range(-65_536, 65_536));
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
    .expect_hash(hash(last_page.pixels()))
}

/// One frame through the palette into 32-bit pixels, enlarged to `size`.
///
/// This times what the window does, which is more than the hash asks for: a pixel that straddles
/// two of the page's is blended. Those are taken from the page before hashing.
fn present(name: &'static str, size: UVec2, expected: u32) -> Workload {
    let screen = Screen { page: Page::from_fn(pattern), palette: palette() };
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
    fn expect_hash(mut self, expected: u32) -> Self {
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

/// Marsaglia's 32-bit xorshift. An item's fields take their numbers in the order written.
struct Xorshift(u32);

impl Xorshift {
    /// A batch of items from a fresh generator, which has to end up in `last_state`.
    fn batch<T>(count: usize, last_state: u32, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut rng = Self(0x2545_F491);
        let items = (0..count).map(|_| item(&mut rng)).collect();
        assert_eq!(rng.0, last_state, "the generator has gone astray");
        items
    }

    /// From `low` to `high`, both included.
    fn range(&mut self, low: i32, high: i32) -> i32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (self.0 % (high - low + 1) as u32) as i32
    }

    /// A point of the page, grown by a margin on every side.
    fn point(&mut self, margin: IVec2) -> IVec2 {
        ivec2(self.range(-margin.x, 319 + margin.x), self.range(-margin.y, 199 + margin.y))
    }

    fn color(&mut self) -> u8 {
        self.range(1, 255) as u8
    }

    /// Corners within `reach` of a point, drawn again until they enclose an area in range.
    /// They go round either way.
    fn triangle(&mut self, reach: i32, [least, most]: [i32; 2]) -> [Vertex; 3] {
        let center = self.point(IVec2::ZERO);
        loop {
            let mut corner =
                || center + ivec2(self.range(-reach, reach), self.range(-reach, reach));
            let [a, b, c] = [corner(), corner(), corner()];
            if (2 * least..=2 * most).contains(&(b - a).perp_dot(c - a).abs()) {
                return [a, b, c].map(|at| Vertex {
                    at,
                    depth: self.range(16, 64),
                    texel: ivec2(self.range(0, 127), self.range(0, 127)),
                    shade: self.range(16, 239) as u8,
                });
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    at: IVec2,
    depth: i32,
    texel: IVec2,
    shade: u8,
}

/// Every texture, and the backdrop. An index is one of 8 hues times 32, plus a brightness.
fn pattern(x: usize, y: usize) -> u8 {
    ((x / 32 + y / 32) % 8 * 32 + 16 + (x ^ y) % 16) as u8
}

/// A disc of 32x32 with a highlight, and 0 around it.
fn ball(hue: usize) -> Sprite {
    Sprite::from_fn(32, 32, |x, y| {
        let at = ivec2(x as i32, y as i32);
        let is_inside = (2 * at - 31).length_squared() <= 1024;
        if is_inside { (hue as i32 * 32 + 31 - (at - 11).length_squared() / 20) as u8 } else { 0 }
    })
}

/// Scales a texel's brightness by a level out of 256, rounding up.
fn light_table() -> Table {
    Table::from_fn(|level, texel| {
        texel & 224 | (u32::from(texel & 31) * u32::from(level)).div_ceil(256) as u8
    })
}

/// The sprite's hue at the mean of the two brightnesses; 0 changes nothing.
fn blend_table() -> Table {
    Table::from_fn(|above, below| match above {
        0 => below,
        _ => above & 224 | ((above & 31) + (below & 31)).div_ceil(2),
    })
}

fn palette() -> Palette {
    let hues =
        [[2, 2, 2], [2, 0, 0], [2, 1, 0], [2, 2, 0], [0, 2, 0], [0, 2, 2], [0, 1, 2], [2, 0, 2]];
    let colors: [Color; 256] = std::array::from_fn(|index| {
        let [red, green, blue] = hues[index / 32].map(|weight| weight * (index % 32) as u8);
        Color::new(red, green, blue)
    });
    let mut palette = Palette::default();
    palette.set(0, &colors);
    palette
}
