//! The tuned triangles against a plain version, which asks of every pixel whether it is inside.

use glam::{DVec2, DVec3, vec2};
use proptest::prelude::*;

use super::*;
use crate::draw::testing::*;
use crate::draw::{Sprite, Table, Texture};

/// The barycentric coordinates of a pixel that the triangle covers.
fn weights(vertices: &[Vertex; 3], x: usize, y: usize) -> Option<DVec3> {
    let [a, b, c] = vertices.map(|vertex| snapped(vertex.at).as_dvec2());
    let area = (b - a).perp_dot(c - a);
    let side = |from: DVec2, to: DVec2| {
        let edge = (to - from) * area.signum();
        let inward = edge.perp_dot(DVec2::new(x as f64, y as f64) - from);
        let is_top_or_left = edge.y < 0.0 || (edge.y == 0.0 && edge.x > 0.0);
        (area != 0.0 && (inward > 0.0 || (inward == 0.0 && is_top_or_left))).then_some(inward)
    };
    Some(DVec3::new(side(b, c)?, side(c, a)?, side(a, b)?) / area.abs())
}

fn plain_texel(vertices: &[Vertex; 3], weights: DVec3, picture: &Sprite) -> u8 {
    let weights = weights * DVec3::from(vertices.map(|vertex| vertex.nearness.into()));
    let uv: DVec2 = (0..3).map(|i| vertices[i].uv.as_dvec2() * weights[i]).sum();
    let at = (uv / weights.element_sum()).rem_euclid(DVec2::ONE) * picture.size().as_dvec2();
    picture.get(at.x as i32, at.y as i32)
}

fn plain_shade(vertices: &[Vertex; 3], weights: DVec3) -> u8 {
    weights.dot(vertices.map(|vertex| vertex.shade.into()).into()).round() as u8
}

/// Rounding may tip the odd pixel into the next texel or shade.
#[track_caller]
fn assert_matches(vertices: &[Vertex; 3], paint: Paint, plain: impl Fn(DVec3, u8) -> u8) {
    let below = Page::from_fn(|x, y| (x * 3 + y) as u8);
    let (mut page, mut tested, mut covered) = (below.clone(), below.clone(), 0);
    triangle(&mut page, vertices, &paint);
    depth_triangle(&mut tested, &mut DepthBuffer::default(), vertices, &paint);
    let expected = Page::from_fn(|x, y| {
        let below = below.rows()[y][x];
        weights(vertices, x, y).inspect(|_| covered += 1).map_or(below, |at| plain(at, below))
    });
    for page in [page, tested] {
        let wrong = page.pixels().iter().zip(expected.pixels()).filter(|(a, b)| a != b).count();
        assert!(wrong <= 1 + covered / 200, "{wrong} of {covered} pixels differ with {paint:?}");
    }
}

fn vertex() -> impl Strategy<Value = Vertex> {
    (nearby_point(), -2.0..2.0f32, -2.0..2.0f32, 0.0..200.0f32, 1.0..9.0f32).prop_map(
        |(at, u, v, shade, z)| Vertex::new(at.as_vec2() * 0.9).uv(vec2(u, v)).shade(shade).depth(z),
    )
}

#[test]
fn neighbours_share_no_pixel() {
    let art = "
        ####
        2###
        22##
        222#";
    let [a, b, c, d] = [(0., 0.), (4., 0.), (4., 4.), (0., 4.)].map(|at| Vertex::new(at.into()));
    assert_draws(art, |page| {
        triangle(page, &[a, b, c], &Paint::color(1));
        triangle(page, &[a, d, c], &Paint::color(2));
    });
}

#[test]
fn masks_and_blends_hide_nothing_behind_them() {
    let wall = |z| {
        [(0., 0.), (4., 0.), (0., 1.)]
            .map(|(x, y)| Vertex::new(vec2(x, y)).uv(vec2(x / 4.0, 0.0)).depth(z))
    };
    let fence = Texture::new(Sprite::from_art("#.", ".#"));
    let sum = Table::from_fn(u8::wrapping_add);
    assert_draws("##66", |page| {
        let depth = &mut DepthBuffer::default();
        depth_triangle(page, depth, &wall(2.0), &Paint::texture(&fence).masked());
        depth_triangle(page, depth, &wall(3.0), &Paint::color(9).blended(&sum));
        depth_triangle(page, depth, &wall(4.0), &Paint::color(2));
        depth_triangle(page, depth, &wall(4.0), &Paint::color(4).blended(&sum));
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn coverage_is_exact(
        points in [nearby_point(), nearby_point(), nearby_point()],
        scales in prop::array::uniform3(prop::sample::select(vec![0.013f32, 0.5, 1.0, 30.0, 200.0])),
    ) {
        let vertices = [0, 1, 2].map(|i| Vertex::new(points[i].as_vec2() * scales[i]));
        let expected = Page::from_fn(|x, y| weights(&vertices, x, y).is_some().into());
        prop_assert_eq!(drawn(|page| triangle(page, &vertices, &Paint::color(1))), expected);
    }

    #[test]
    fn tiny_triangles_are_drawn_as_larger_ones_are(
        near in nearby_point(),
        triangles in prop::collection::vec(prop::array::uniform3((0..17, 0..17, 0.0..200.0f32)), 8),
    ) {
        for tiny in triangles {
            let vertices = tiny.map(|(x, y, shade)| {
                Vertex::new(near.as_vec2() + vec2(x as f32, y as f32) / 4.0).shade(shade)
            });
            let page = drawn(|page| depth_triangle(page, &mut DepthBuffer::default(), &vertices, &Paint::gradient(9)));
            let plain = drawn(|page| triangle(page, &vertices, &Paint::gradient(9)));
            prop_assert!(page.pixels().iter().zip(plain.pixels()).all(|(a, b)| a.abs_diff(*b) <= 1));
        }
    }

    /// Within a block, the Gouraud fill keeps eight bits of fraction.
    #[test]
    fn gradients_are_the_nearest_shade(vertices in [vertex(), vertex(), vertex()], tested: bool) {
        let page = drawn(|page| if tested { depth_triangle(page, &mut DepthBuffer::default(), &vertices, &Paint::gradient(9)) } else { triangle(page, &vertices, &Paint::gradient(9)) });
        let shades = DVec3::from(vertices.map(|vertex| vertex.shade.into()));
        for (i, &pixel) in page.pixels().iter().enumerate() {
            let exact = weights(&vertices, i % 320, i / 320).map_or(0.0, |at| 9.0 + at.dot(shades));
            prop_assert!((f64::from(pixel) - exact).abs() <= 0.5 + 2.0 / 256.0, "{pixel} for {exact}");
        }
    }

    #[test]
    fn every_paint_agrees_with_the_plain_version(
        mut vertices in [vertex(), vertex(), vertex()],
        size in prop::sample::select(vec![(64, 16), (2, 128), (37, 50), (1, 1)]),
        is_square_on: bool,
    ) {
        if is_square_on {
            vertices = vertices.map(|vertex| vertex.depth(3.0));
        }
        let picture = Sprite::from_fn(size.0, size.1, |x, y| ((x * 7 + y * 13) % 23) as u8);
        let texture = Texture::new(picture.clone());
        let table = Table::from_fn(|row, column| row.wrapping_mul(5) ^ column);
        let texel = |at| plain_texel(&vertices, at, &picture);
        let lit = |at, texel| table.get(plain_shade(&vertices, at), texel);
        let textured = Paint::texture(&texture);
        assert_matches(&vertices, Paint::color(9).lit(&table), |at, _| lit(at, 9));
        assert_matches(&vertices, textured, |at, _| texel(at));
        assert_matches(&vertices, textured.lit(&table).masked(), |at, below| match texel(at) {
            0 => below,
            texel => lit(at, texel),
        });
        assert_matches(&vertices, textured.under(&texture, &table).blended(&table), |at, below| {
            table.get(table.get(texel(at), texel(at)), below)
        });
    }

    #[test]
    fn wild_vertices_fill_the_same_pixels_with_any_paint(
        places in [wild_point(), wild_point(), wild_point()],
        uv in wild_point(),
        more in wild_point(),
    ) {
        let mut vertices = places.map(Vertex::new);
        vertices[1] = vertices[1].uv(uv).shade(more.x).depth(more.y);
        let colors = [crate::vga::Color::BLACK, crate::vga::Color::WHITE];
        let texture = Texture::new(Sprite::from_fn(5, 4, |_, _| 1)).with_mipmaps(&colors);
        let ones = Table::from_fn(|_, _| 1);
        let flat = drawn(|page| triangle(page, &vertices, &Paint::color(1)));
        for paint in [Paint::texture(&texture), Paint::gradient(3).lit(&ones)] {
            prop_assert_eq!(&drawn(|page| triangle(page, &vertices, &paint)), &flat);
        }
    }
}
