use mode13h_core::vga::{Page, Palette};

use super::super::Sizing;
use super::*;

fn scaled(mut scaler: Scaler, screen: &Screen) -> Vec<u32> {
    let mut pixels = vec![0; scaler.canvas.size.element_product() as usize];
    scaler.scale(screen, &Damage::WHOLE, &mut pixels);
    pixels
}

/// Each source pixel that output pixel `at` lies on, and the share that does.
fn coverage(at: usize, source: usize, length: usize) -> [(usize, f32); 2] {
    let first = at * source / length;
    let share = (((first + 1) * length - at * source) as f32 / source as f32).min(1.0);
    [(first, share), ((first + 1).min(source - 1), 1.0 - share)]
}

#[test]
fn every_pixel_is_the_mean_of_what_it_covers() {
    let screen =
        Screen { page: Page::from_fn(|x, y| (x * 7 + y * 31) as u8), palette: Palette::bios() };
    for size in [
        uvec2(320, 240),
        uvec2(640, 480),
        uvec2(960, 720),
        uvec2(1280, 960),
        uvec2(1001, 703),
        uvec2(1440, 1200),
        uvec2(2900, 2100),
    ] {
        let canvas = Sizing::default().fit(size);
        let (picture, margin) = (canvas.picture.as_usizevec2(), canvas.margin().as_usizevec2());
        for (place, pixel) in scaled(Scaler::new(canvas), &screen).iter().enumerate().step_by(7) {
            let x = (place % size.x as usize).wrapping_sub(margin.x);
            let y = (place / size.x as usize).wrapping_sub(margin.y);
            let mut mean = [0.0; 3];
            if x < picture.x && y < picture.y {
                for (row, down) in coverage(y, HEIGHT, picture.y) {
                    for (column, across) in coverage(x, WIDTH, picture.x) {
                        let rgb = screen.palette[screen.page.rows()[row][column]].to_rgb();
                        mean = std::array::from_fn(|c| mean[c] + f32::from(rgb[c]) * down * across);
                    }
                }
            }
            let [_, rgb @ ..] = pixel.to_be_bytes();
            let is_close = (0..3).all(|c| (f32::from(rgb[c]) - mean[c]).abs() < 3.5);
            assert!(is_close, "{size} at {x}, {y}: {rgb:?} for {mean:?}");
        }
    }
}

#[test]
fn the_plainest_instructions_give_the_same_picture() {
    let screen =
        Screen { page: Page::from_fn(|x, y| (x * 7 + y * 31) as u8), palette: Palette::bios() };
    for size in [uvec2(100, 75), uvec2(320, 240), uvec2(701, 503)] {
        let canvas = Sizing::default().fit(size);
        let plain = Scaler::with_instructions(canvas, Level::baseline());
        assert!(scaled(plain, &screen) == scaled(Scaler::new(canvas), &screen), "{size}");
    }
}

#[test]
fn a_small_canvas_is_still_filled() {
    let mut screen = Screen::default();
    screen.palette.fade(mode13h_core::vga::Color::WHITE, 1.0);
    for size in [uvec2(1, 1), uvec2(4, 3), uvec2(200, 150), uvec2(316, 237)] {
        let scaler = Scaler::new(Sizing::default().fit(size));
        assert!(scaled(scaler, &screen).iter().all(|&pixel| pixel == 0xFF_FFFF), "{size}");
    }
}
