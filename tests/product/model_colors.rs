//! Models in their own colours, and the companions that hold those.

use std::process::Command;

use image::{Rgb, RgbImage};

use crate::support::{Image, Sandbox};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
/// With this, nothing but the model has any colour.
const BARE: &str = "--set background=000000 --set caption=";

/// `flag.obj` is red on the left and blue on the right, and `leaf.obj` is green.
fn with_models() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["flag", "leaf"] {
        let obj = format!("mtllib a.mtl\n{SQUARE}usemtl {name}\nf 1/1 2/2 3/3 4/4\n");
        sandbox.write(&format!("{name}.obj"), obj);
    }
    sandbox.write("a.mtl", "newmtl leaf\nKd 0 1 0\nnewmtl flag\nmap_Kd flag.png\nbump bumps.png\n");
    let flag = RgbImage::from_fn(2, 1, |x, _| Rgb([[255, 0, 0], [0, 0, 255]][x as usize]));
    flag.save(sandbox.path("flag.png")).unwrap();
    flag.save(sandbox.path("bumps.png")).unwrap();
    sandbox
}

fn pixel(frame: &Image, x: usize) -> [u8; 3] {
    frame.rgb.as_chunks().0[90 * 320 + x]
}

/// The channel that stands out to the left of the middle, and to the right, if one does.
fn hues(sandbox: &Sandbox, arguments: &str) -> [Option<char>; 2] {
    let frame = sandbox.frame(&format!("{arguments} {BARE}"));
    [140, 180].map(|x| {
        let rgb = pixel(&frame, x).map(u32::from);
        let stands_out = |&(_, level): &(char, u32)| 3 * level > 2 * rgb.iter().sum::<u32>();
        ['r', 'g', 'b'].into_iter().zip(rgb).find(stands_out).map(|(hue, _)| hue)
    })
}

#[test]
fn a_model_keeps_its_own_colours_for_as_long_as_it_is_shown() {
    let sandbox = with_models();
    for start in [0, 11, 23] {
        assert_eq!(hues(&sandbox, &format!("flag.obj --start {start}")), [Some('r'), Some('b')]);
        assert_eq!(hues(&sandbox, &format!("leaf.obj --start {start}")), [Some('g'); 2]);
    }
}

#[test]
fn a_palette_a_colour_or_a_picture_takes_their_place() {
    let sandbox = with_models();
    sandbox.write("greens.hex", "004000\n00FF00\n");
    assert_eq!(hues(&sandbox, "flag.obj --palette greens.hex"), [Some('g'); 2]);
    assert_eq!(hues(&sandbox, "flag.obj --set color=00FF00"), [Some('g'); 2]);
    assert_eq!(hues(&sandbox, "leaf.obj --picture flag.png"), [Some('r'), Some('b')]);
}

#[test]
fn one_texel_of_a_chart_of_colours_is_exact() {
    let sandbox = Sandbox::new();
    let color =
        |x: u32| [x % 4 * 85, x / 4 % 4 * 85, x / 16 * 16 + x / 64].map(|level| level as u8);
    RgbImage::from_fn(256, 1, |x, _| Rgb(color(x))).save(sandbox.path("chart.png")).unwrap();
    for texel in [0, 107, 207, 255] {
        let u = (texel as f32 + 0.5) / 256.0;
        sandbox.write("a.obj", format!("{SQUARE}vt {u} 0.5\nf 1/5 2/5 3/5 4/5"));
        let frame = sandbox.frame("a.obj --picture chart.png --set mode=textured");
        assert_eq!(pixel(&frame, 160), color(texel), "texel {texel}");
    }
}

#[test]
fn a_missing_companion_is_a_warning_that_names_it() {
    for gone in ["flag.png", "a.mtl"] {
        let sandbox = with_models();
        std::fs::remove_file(sandbox.path(gone)).unwrap();
        let (_, warnings) = sandbox.run("flag.obj -o x.png", 0);
        assert!(warnings.contains(&format!("flag.obj: {gone} is missing")), "{warnings}");
    }
}

#[test]
fn an_export_spares_companions() {
    let sandbox = with_models();
    let before = std::fs::read(sandbox.path("flag.png")).unwrap();
    for show in ["flag.obj", "-e vectorballs --model flag.obj", "leaf.obj flag.obj"] {
        for name in ["flag.png", "bumps.png"] {
            sandbox.fails(&format!("{show} -o {name}"), 2, &[name]);
            assert_eq!(std::fs::read(sandbox.path(name)).unwrap(), before);
        }
    }
}

#[test]
#[ignore = "needs assimp"]
fn what_assimp_converts_looks_as_it_did() {
    let sandbox = with_models();
    let convert = |from: &str, to: &str, format: &str| {
        let mut assimp = Command::new("assimp");
        assimp.args(["export", from, to, format]).current_dir(sandbox.path("."));
        assert!(assimp.output().expect("assimp").status.success(), "{to}");
    };
    for (ending, format) in [("gltf", "-fgltf2"), ("glb", "-fglb2")] {
        for (model, wanted) in [("flag", [Some('r'), Some('b')]), ("leaf", [Some('g'); 2])] {
            convert(&format!("{model}.obj"), &format!("{model}.{ending}"), format);
            assert_eq!(hues(&sandbox, &format!("{model}.{ending}")), wanted);
        }
    }
    // STL has z up, where OBJ has y up.
    let faces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    sandbox.write("y.obj", format!("v 0 0 0\nv 3 0 0\nv 0 2 0\nv 0 0 1\n{faces}"));
    sandbox.write("z.obj", format!("v 0 0 0\nv 3 0 0\nv 0 0 2\nv 0 -1 0\n{faces}"));
    for format in ["-fstl", "-fstlb"] {
        convert("z.obj", "z.stl", format);
        assert_eq!(sandbox.frame("z.stl"), sandbox.frame("y.obj"), "{format}");
    }
}
