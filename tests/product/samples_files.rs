//! Pictures, palettes, fonts and models that other people made, against the values in their manifest.

use std::path::{Path, PathBuf};

use mode13h::formats::{File, load_font};
use mode13h::vga::Color;

use crate::support::Sandbox;

fn folder() -> PathBuf {
    std::env::var_os("MODE13H_SAMPLES").expect("MODE13H_SAMPLES should name the samples").into()
}

/// Each file of a kind, with its `key=value` facts.
pub fn manifest(kind: &str) -> Vec<(PathBuf, String)> {
    let text = std::fs::read_to_string(folder().join("MANIFEST.tsv")).unwrap();
    let rows = text.lines().filter(|row| row.starts_with(kind));
    let rows = rows.map(|row| row.split('\t').collect::<Vec<_>>());
    let files: Vec<_> = rows.map(|row| (folder().join(row[0]), row[3].to_owned())).collect();
    assert!(!files.is_empty(), "the manifest has no {kind}s");
    files
}

pub fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into()
}

#[test]
#[ignore = "needs MODE13H_SAMPLES"]
fn inspecting_gives_the_manifests_values() {
    let sandbox = Sandbox::new();
    for kind in ["picture", "palette", "font", "model"] {
        for (path, facts) in manifest(kind) {
            let as_font = if kind == "font" { "--set font-cell=auto" } else { "" };
            let (report, _) = sandbox.run(&format!("--inspect {} {as_font}", quoted(&path)), 0);
            for fact in format!("kind={kind} {facts}").split(' ') {
                let line = fact.replace('=', ": ");
                assert!(report.lines().any(|l| l == line), "{path:?}: no `{line}` in\n{report}");
            }
        }
    }
}

#[test]
#[ignore = "needs MODE13H_SAMPLES"]
fn pictures_match_their_reference_decodes() {
    let (sandbox, palette) = (Sandbox::new(), quoted(&folder().join("palettes/Quake II.pal")));
    for (path, _) in manifest("picture") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let reference = folder().join(format!("pictures/expected/{name}.png"));
        let reference = image::open(reference).unwrap().into_rgba8();
        let options = format!("--set fit=none --set picture-palette={palette}");
        let frame = sandbox.frame(&format!("-e still --picture {} {options}", quoted(&path)));

        let corner =
            [320 - reference.width() as i32, 200 - reference.height() as i32].map(|d| d / 2);
        let (mut errors, mut colors) = (Vec::new(), std::collections::BTreeSet::new());
        for (x, y, &image::Rgba([red, green, blue, alpha])) in reference.enumerate_pixels() {
            let (x, y) = (x as i32 + corner[0], y as i32 + corner[1]);
            if (0..320).contains(&x) && (0..200).contains(&y) {
                let wanted =
                    if alpha < 128 { Color::BLACK } else { Color::from_rgb([red, green, blue]) };
                let shown = &frame.rgb[(y * 320 + x) as usize * 3..][..3];
                errors.extend(
                    shown.iter().zip(wanted.to_rgb()).map(|(a, b)| u32::from(a.abs_diff(b))),
                );
                colors.insert(wanted);
            }
        }
        let mean = errors.iter().sum::<u32>() as f32 / errors.len() as f32;
        assert!(mean <= if colors.len() <= 256 { 0.0 } else { 7.0 }, "{name} is off by {mean}");
    }
}

#[test]
#[ignore = "needs MODE13H_SAMPLES"]
fn fonts_have_their_letters_in_the_right_places() {
    for (path, _) in manifest("font") {
        let font = load_font(&File::open(&path).unwrap()).unwrap();
        let ink = |c| font.glyph(c).sprite().pixels().iter().filter(|&&index| index != 0).count();
        assert!(ink(' ') == 0 && ink('I') < ink('M') && ink('L') < ink('E'), "{path:?}");
        assert!(ink('1') < ink('8') && font.characters().any(|c| c == '9'), "{path:?}");
    }
}
