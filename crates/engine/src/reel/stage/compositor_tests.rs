use mode13h_core::vga::{Color, Page, Shades};
use mode13h_formats::{File, builtin, load_palette};

use super::{Compositor, LayerBuffer};

/// A built-in ramp over `colors` slots, shown in every row that is a multiple of `spacing`.
fn sheet(ramp: &str, colors: usize, spacing: usize) -> LayerBuffer {
    let &(name, bytes) =
        builtin::files().find(|file| file.0 == format!("palettes/{ramp}.gpl")).unwrap();
    let mut sheet = LayerBuffer { colors, ..LayerBuffer::default() };
    sheet
        .screen
        .palette
        .ramp(Shades::new(0, colors), &load_palette(&File::from_bytes(name, bytes)).unwrap());
    sheet.screen.page = Page::from_fn(|x, y| if y % spacing == 0 { (x % colors) as u8 } else { 0 });
    sheet
}

fn merged(sheets: &[LayerBuffer]) -> Vec<Color> {
    let mut merged = LayerBuffer::default();
    Compositor::default().stack(&Vec::from_iter(sheets), &mut merged);
    assert!(merged.screen.page.pixels().iter().all(|&index| usize::from(index) < merged.colors));
    merged.screen.colors().collect()
}

/// The stack as it would look with no limit on colours.
fn in_true_color(sheets: &[LayerBuffer]) -> Vec<Color> {
    let color = |pixel: usize| {
        let top = sheets
            .iter()
            .rfind(|sheet| sheet.screen.page.pixels()[pixel] != 0)
            .unwrap_or(&sheets[0]);
        top.screen.palette[top.screen.page.pixels()[pixel]]
    };
    (0..64_000).map(color).collect()
}

#[test]
fn a_stack_whose_counts_fit_is_exact() {
    let sheets =
        [sheet("fire", 200, 1), sheet("ice", 40, 2), sheet("neon", 1, 1), sheet("gold", 15, 3)];
    assert!(merged(&sheets) == in_true_color(&sheets));
}

#[test]
fn a_small_layer_stays_exact_in_a_crowded_stack() {
    let sheets = [sheet("fire", 256, 1), sheet("ice", 256, 1), sheet("gold", 60, 200)];
    assert!(merged(&sheets)[1..60] == in_true_color(&sheets)[1..60]);
}

#[test]
fn a_still_layer_does_not_change_while_another_fades() {
    let mut sheets = [sheet("fire", 256, 1), sheet("ice", 256, 2), sheet("neon", 256, 4)];
    let odd_rows =
        |colors: Vec<Color>| colors.chunks(320).skip(1).step_by(2).collect::<Vec<_>>().concat();
    let before = odd_rows(merged(&sheets));
    for _ in 0..12 {
        sheets[1].screen.palette.fade(Color::BLACK, 0.3);
        assert!(odd_rows(merged(&sheets)) == before);
    }
}

#[test]
fn three_full_palettes_stay_close() {
    let sheets = [sheet("fire", 256, 1), sheet("ice", 256, 2), sheet("sunset", 256, 3)];
    let levels = |colors: Vec<Color>| colors.into_iter().flat_map(Color::levels);
    let errors: Vec<_> = levels(merged(&sheets))
        .zip(levels(in_true_color(&sheets)))
        .map(|(a, b)| a.abs_diff(b))
        .collect();
    assert!(errors.iter().all(|&error| error <= 3));
    assert!(errors.iter().map(|&error| usize::from(error)).sum::<usize>() <= errors.len());
}

#[test]
fn a_mask_chooses_between_two_stacks() {
    let (old, new) =
        ([sheet("fire", 60, 1), sheet("ice", 60, 2)], [sheet("gold", 60, 3), sheet("neon", 60, 5)]);
    let (mask, mut blended) = (Page::from_fn(|_, y| y as u8), LayerBuffer::default());
    Compositor::default().blend([&old.each_ref(), &new.each_ref()], &mask, 50, &mut blended);
    let expected = [&in_true_color(&new)[..50 * 320], &in_true_color(&old)[50 * 320..]].concat();
    assert!(blended.screen.colors().eq(expected));
}
