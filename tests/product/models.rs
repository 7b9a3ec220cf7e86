//! Models and rods, from the command line.

use crate::support::Sandbox;

const TETRAHEDRON: &str = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\n";

#[test]
fn winding_size_and_place_make_no_difference() {
    let sandbox = Sandbox::new();
    sandbox.write("a.obj", format!("{TETRAHEDRON}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4"));
    let moved = "v 900 0 0\nv 964 0 0\nv 900 64 0\nv 900 0 64\n";
    sandbox.write("b.obj", format!("{moved}f 1 2 3\nf 1 4 2\nf 1 4 3\nf 4 3 2"));
    let frame = |model| sandbox.frame(&format!("-e solid --set mode=shaded --model {model}"));
    assert_eq!(frame("a.obj"), frame("b.obj"));
    assert_ne!(frame("a.obj"), frame("Cube"));
}

#[test]
fn every_mode_and_blend_looks_different() {
    let sandbox = Sandbox::new();
    let modes = "wireframe solid shaded textured shaded-texture gouraud chrome".split(' ');
    let blends = "opaque masked translucent light-map".split(' ');
    let shows = (modes.map(|mode| format!("solid --model torus --set mode={mode}")))
        .chain(blends.map(|blend| format!("blends --set blend={blend}")))
        .chain(["blends --set mipmaps=off".into()]);
    let mut seen = Vec::new();
    for show in shows {
        let frame = sandbox.frame(&format!("-e {show} --set caption="));
        assert!(!seen.contains(&frame), "{show}");
        seen.push(frame);
    }
}

#[test]
fn a_bad_model_or_path_is_refused_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.obj", format!("{TETRAHEDRON}f 1 2 9"));
    sandbox.fails("-e solid --model bad.obj -o x.png", 1, &["bad.obj: line 5", "no vertex 9"]);
    sandbox.fails("-e solid --model tours -o x.png", 2, &["did you mean `torus`"]);
    sandbox.fails("-e rod --set 'path=straight 4; bend 90' -o x.png", 2, &["section 2, `bend 90`"]);
    assert_eq!(sandbox.files("."), ["bad.obj"]);
}

#[test]
fn a_model_file_is_shown_and_inspected() {
    let sandbox = Sandbox::new();
    sandbox.write("SAIL.PLG", "sail 3 1\n0 0 0\n0 2 0\n1 0 0\n0x100E 3 0 1 2\n");
    assert_eq!(sandbox.frame("SAIL.PLG"), sandbox.frame("-e solid --model SAIL.PLG"));
    let (report, _) = sandbox.run("--inspect SAIL.PLG", 0);
    assert_eq!(report, "kind: model\nformat: PLG\nvertices: 3\nfaces: 1\n");
}

#[test]
fn the_wireframe_and_the_balls_take_any_model() {
    let sandbox = Sandbox::new();
    sandbox.write("dots.obj", TETRAHEDRON);
    sandbox.write("dot.obj", "v 1 2 3");
    for effect in ["wireframe-cube", "vectorballs"] {
        let frame = |model| sandbox.frame(&format!("-e {effect} --model={model}"));
        let frames = ["", "knot", "dots.obj", "dot.obj"].map(frame);
        assert!(frames.windows(2).all(|pair| pair[0] != pair[1]), "{effect}");
    }
}
