use glam::{Vec3, vec3};
use mode13h_core::scene::Mesh;
use mode13h_core::vga::Color;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::error::Fault;
use crate::model::testing::*;
use crate::testing::*;
use crate::{File, describe_model, load_model};

/// A unit square's positions, its texture coordinates and its indices.
fn buffer() -> Vec<u8> {
    let positions = [0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0_f32].map(f32::to_le_bytes);
    [positions.as_flattened(), &[0, 255, 255, 255, 255, 0, 0, 0], &[0, 1, 2, 0, 2, 3, 0, 0]]
        .concat()
}

fn square() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}
        ]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{}],
        "images": [{"uri": "my%20skin.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 1, "componentType": 5121, "type": "VEC2", "count": 4, "normalized": true},
            {"bufferView": 1, "byteOffset": 8, "componentType": 5121, "type": "SCALAR", "count": 6}
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 48, "byteStride": 12},
            {"buffer": 0, "byteOffset": 48, "byteLength": 16}
        ],
        "buffers": [{"uri": "a.bin", "byteLength": 64}]
    })
}

/// The square, with the value at each JSON pointer set.
fn changed(changes: &[(&str, Value)]) -> Value {
    let mut root = square();
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match root.pointer_mut(parent).unwrap() {
            Value::Array(list) => list.push(value.clone()),
            object => object[key] = value.clone(),
        }
    }
    root
}

fn text_file(text: &[u8]) -> File {
    // This picture fades from opaque to nothing, and only its first pixel isn't black.
    let fade = png([[0, 255, 0, 255], [0, 0, 0, 128], [0, 0, 0, 64], [0; 4]]);
    let (buffer, skin) = (buffer(), quarters());
    with_companions(&[
        ("a.gltf", text),
        ("a.bin", &buffer),
        ("my skin.png", &skin),
        ("fade.png", &fade),
    ])
}

fn file(changes: &[(&str, Value)]) -> File {
    text_file(changed(changes).to_string().as_bytes())
}

fn load(changes: &[(&str, Value)]) -> Mesh {
    load_model(&file(changes)).unwrap()
}

/// The square as one binary file, with its picture inside.
fn glb() -> File {
    let picture = quarters();
    let root = changed(&[
        ("/buffers", json!([{}])),
        ("/images", json!([{"bufferView": 2}])),
        ("/bufferViews/-", json!({"buffer": 0, "byteOffset": 64, "byteLength": picture.len()})),
    ]);
    let number = |number: usize| (number as u32).to_le_bytes();
    let chunk = |kind: &[u8], bytes: &[u8]| [&number(bytes.len()), kind, bytes].concat();
    let json = chunk(b"JSON", root.to_string().as_bytes());
    let chunks = [json, chunk(b"BIN\0", &[buffer(), picture].concat())].concat();
    File::from_bytes(
        "a.glb",
        [b"glTF", &number(2), &number(12 + chunks.len()), &chunks[..]].concat(),
    )
}

#[track_caller]
fn assert_points(mesh: &Mesh, expected: &[[f32; 3]]) {
    let points = expected.iter().copied().map(Vec3::from);
    let low = points.clone().fold(Vec3::INFINITY, Vec3::min);
    let middle = low.midpoint(points.clone().fold(Vec3::NEG_INFINITY, Vec3::max));
    let radius = points.clone().map(|at| at.distance(middle)).fold(0.0, f32::max);
    assert_eq!(mesh.points().len(), expected.len());
    for (found, wanted) in mesh.points().iter().zip(points) {
        let wanted = (wanted - middle) / radius * vec3(1.0, 1.0, -1.0);
        assert!(found.abs_diff_eq(wanted, 1e-5), "{found} should be {wanted}");
    }
}

#[test]
fn every_container_gives_the_same_upright_square() {
    let mesh = load(&[]);
    assert_eq!(quarters_of(&mesh), [RED, GREEN, BLUE, Color::WHITE]);
    assert_eq!(load_model(&glb()).unwrap(), mesh);
    let base64 =
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAAAP////8AAAAAAQIAAgMAAA==";
    let uri = format!("data:application/octet-stream;base64,{base64}");
    assert_eq!(load(&[("/buffers/0/uri", uri.into())]), mesh);
    let saved = format!("\u{FEFF}{:#}", square()).replace('\n', "\r\n");
    assert_eq!(load_model(&text_file(saved.as_bytes())).unwrap(), mesh);
    assert_eq!(describe_model(&glb()).unwrap(), ("GLB", 4, 2));
}

#[test]
fn a_node_is_scaled_turned_and_moved_within_its_parent() {
    let nodes = json!([
        {"mesh": 0, "children": [1]},
        {"children": [2], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1]},
        {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 1, 0, 1], "translation": [0, 3, 0]}
    ]);
    let first = [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.]];
    let second = [[5., 3., 0.], [5., 3., -4.], [5., 4., -4.], [5., 4., 0.]];
    assert_points(&load(&[("/nodes", nodes)]), &[first, second].concat());
}

#[test]
fn a_skin_puts_a_mesh_where_its_joints_are() {
    // The bytes that these overlap give every vertex joint 0, and a weight of more than nothing.
    let joints = json!({"componentType": 5121, "type": "VEC4", "count": 4});
    let weights = json!({"bufferView": 1, "componentType": 5121, "type": "VEC4", "count": 4});
    let mesh = load(&[
        ("/nodes", json!([{"mesh": 0, "skin": 0, "scale": [9, 1, 1]}, {"scale": [1, 3, 1]}])),
        ("/scenes/0/nodes/-", json!(1)),
        ("/skins", json!([{"joints": [1]}])),
        ("/accessors/-", joints),
        ("/accessors/-", weights),
        ("/meshes/0/primitives/0/attributes/JOINTS_0", json!(3)),
        ("/meshes/0/primitives/0/attributes/WEIGHTS_0", json!(4)),
    ]);
    assert_points(&mesh, &[[0., 0., 0.], [1., 0., 0.], [1., 3., 0.], [0., 3., 0.]]);
}

#[test]
fn a_sparse_accessor_replaces_some_elements() {
    let sparse = json!({
        "count": 2,
        "indices": {"bufferView": 1, "byteOffset": 8, "componentType": 5121},
        "values": {"bufferView": 0, "byteOffset": 12}
    });
    let mesh = load(&[
        (
            "/accessors/-",
            json!({"componentType": 5126, "type": "VEC3", "count": 3, "sparse": sparse}),
        ),
        ("/meshes/0/primitives", json!([{"attributes": {"POSITION": 3}}])),
    ]);
    assert_points(&mesh, &[[1., 0., 0.], [1., 1., 0.], [0., 0., 0.]]);
}

#[test]
fn vertices_are_joined_in_every_mode() {
    let counts = [0, 1, 2, 3, 4, 5, 6].map(|mode| {
        let primitives = json!([{"attributes": {"POSITION": 0}, "mode": mode}]);
        let mesh = load(&[("/meshes/0/primitives", primitives)]);
        (mesh.triangles().len(), mesh.edges().len())
    });
    assert_eq!(counts, [(0, 0), (0, 2), (0, 4), (0, 3), (1, 3), (2, 5), (2, 5)]);
}

#[test]
fn colours_are_linear_and_tint_what_they_lie_on() {
    let pbr = "/materials/0/pbrMetallicRoughness";
    let factor = json!({"baseColorFactor": [0.216, 1, 0, 1]});
    assert_eq!(load(&[(pbr, factor.clone())]).colors(), [Color::from_rgb([128, 255, 0])]);
    // The positions will do for colours: the first triangle's are black, red and yellow.
    let by_vertex = json!([{"attributes": {"POSITION": 0, "COLOR_0": 0}, "material": 0}]);
    let mean = load(&[(pbr, factor), ("/meshes/0/primitives", by_vertex)]).colors()[0];
    assert_eq!(mean, Color::from_rgb([106, 156, 0]));
    let tinted = load(&[(&format!("{pbr}/baseColorFactor"), json!([0, 1, 1, 1]))]);
    assert_eq!(quarters_of(&tinted), [Color::BLACK, GREEN, BLUE, Color::new(0, 63, 63)]);
}

#[test]
fn a_texture_is_masked_moved_and_clamped_as_its_material_says() {
    let masked = load(&[("/materials/0/alphaMode", json!("MASK"))]);
    assert_eq!(quarters_of(&masked), [RED, GREEN, BLUE, Color::BLACK]);
    let moved = |transform: Value| {
        let extensions = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions";
        (extensions, json!({"KHR_texture_transform": transform}))
    };
    let turned = moved(json!({"offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2}));
    assert_eq!(quarters_of(&load(&[turned])), [BLUE, RED, Color::WHITE, GREEN]);
    for code in [json!(33_071), json!(33_071.0)] {
        let clamped = load(&[moved(json!({"offset": [1, 0]})), ("/samplers/0/wrapS", code)]);
        assert_eq!(quarters_of(&clamped), [GREEN, GREEN, Color::WHITE, Color::WHITE]);
    }
}

#[test]
fn a_mirrored_texture_is_turned_over_in_its_next_tile() {
    let moved = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [1, 0]}}});
    let mesh = load(&[
        ("/materials/0/pbrMetallicRoughness/baseColorTexture", moved),
        ("/samplers/0/wrapS", json!(33_648)),
    ]);
    assert_eq!(quarters_of(&mesh), [GREEN, RED, Color::WHITE, BLUE]);
}

#[test]
fn a_face_has_a_back_only_if_its_material_says_so() {
    let lit = |changes: &[(&str, Value)]| coverage_of(&load(changes))[0];
    let turned = ("/nodes/0/rotation", json!([0, 1, 0, 0]));
    assert_eq!(lit(std::slice::from_ref(&turned)), [0; 4]);
    assert_eq!(lit(&[turned, ("/materials/0/doubleSided", json!(true))]), [16; 4]);
    assert_eq!(lit(&[("/nodes/0/scale", json!([-1, 1, 1]))]), [16; 4], "a mirror keeps the front");
    let root =
        changed(&[("/accessors/2/count", json!(4)), ("/meshes/0/primitives/0/mode", json!(5))]);
    let buffer = [&buffer()[..56], &[1, 2, 0, 3, 0, 0, 0, 0]].concat();
    let file = with_companions(&[("a.gltf", root.to_string().as_bytes()), ("a.bin", &buffer)]);
    assert_eq!(coverage_of(&load_model(&file).unwrap())[0], [16; 4], "a strip alternates");
}

#[test]
fn alpha_is_ignored_cut_off_or_blended() {
    let lit = |mode: &str, alpha: f64| {
        coverage_of(&load(&[
            ("/images/0/uri", json!("fade.png")),
            ("/materials/0/alphaMode", json!(mode)),
            ("/materials/0/pbrMetallicRoughness/baseColorFactor", json!([1, 1, 1, alpha])),
        ]))[0]
    };
    assert_eq!(lit("OPAQUE", 0.1), [16; 4]);
    assert_eq!([lit("MASK", 1.0), lit("MASK", 0.6)], [[16, 16, 0, 0], [16, 0, 0, 0]]);
    assert_eq!([lit("BLEND", 1.0), lit("BLEND", 0.5)], [[16, 8, 4, 0], [8, 4, 2, 0]]);
    let glass = json!({"KHR_materials_transmission": {"transmissionFactor": 1}});
    assert_eq!(coverage_of(&load(&[("/materials/0/extensions", glass)]))[0], [4; 4]);
}

#[test]
fn emission_is_added_and_glows_where_it_is_strong() {
    let mesh = load(&[
        ("/images/-", json!({"uri": "fade.png"})),
        ("/textures/-", json!({"source": 1})),
        ("/materials/0/emissiveFactor", json!([1, 1, 1])),
        ("/materials/0/emissiveTexture", json!({"index": 1})),
    ]);
    assert_eq!(quarters_of(&mesh), [Color::new(63, 63, 0), GREEN, BLUE, Color::WHITE]);
    assert_eq!(coverage_of(&mesh), [[0, 16, 16, 16], [16, 0, 0, 0]]);
    let glowing = |material: Value| coverage_of(&load(&[("/materials", json!([material]))]))[1][0];
    let strong = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 9}});
    assert_eq!(glowing(json!({"emissiveFactor": [0.1, 0, 0]})), 0);
    assert_eq!(glowing(json!({"emissiveFactor": [0.1, 0, 0], "extensions": strong})), 16);
    assert_eq!(glowing(json!({"extensions": {"KHR_materials_unlit": {}}})), 16);
}

#[test]
fn a_node_that_is_hidden_or_outside_the_scene_is_left_out() {
    let visible = |is: bool| json!({"KHR_node_visibility": {"visible": is}});
    let nodes = json!([
        {"mesh": 0, "children": [1], "extensions": visible(true)},
        {"mesh": 0, "children": [2], "extensions": visible(false), "translation": [2, 0, 0]},
        {"mesh": 0, "extensions": visible(true), "translation": [2, 0, 0]},
        {"mesh": 0, "translation": [9, 0, 0]}
    ]);
    assert_eq!(load(&[("/nodes", nodes)]), load(&[]));
}

#[test]
fn morph_targets_have_the_weights_of_the_node_or_else_the_mesh() {
    // The target is the positions again, so a weight of 1 doubles the first copy, and 2 trebles.
    let nodes = json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [2], "translation": [0, 0, 1]}]);
    let mesh = load(&[
        ("/nodes", nodes),
        ("/meshes/0/weights", json!([1])),
        ("/meshes/0/primitives/0/targets", json!([{"POSITION": 0}])),
    ]);
    let square = |side, z| [[0., 0., z], [side, 0., z], [side, side, z], [0., side, z]];
    assert_points(&mesh, &[square(2., 0.), square(3., 1.)].concat());
}

#[test]
fn a_missing_picture_is_a_warning_that_names_it() {
    for uri in ["gone.png", "http://example.com/gone.png"] {
        let file = file(&[("/images/0/uri", json!(uri))]);
        assert_eq!(load_model(&file).unwrap().colors(), [Color::WHITE]);
        assert!(file.source().take_warnings().concat().contains(uri));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "only version 2"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "Draco"),
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin is missing"),
        ("/buffers/0/uri", json!("https://example.com/b.bin"), "is never fetched"),
        ("/buffers/0/uri", json!("data:;base64,A"), "base64 is damaged"),
        ("/bufferViews/0/byteLength", json!(99), "a.bin is cut short"),
        ("/accessors/0/count", json!(5), "runs past the end"),
        ("/accessors/0/count", json!(3), "there is no vertex 3"),
        ("/accessors/0/type", json!("VEC2"), "wrong `type`"),
        ("/nodes/0/children", json!([0]), "lies inside itself"),
        ("/nodes/0/mesh", json!(7), "`meshes` has 1, and no number 7"),
        ("/nodes/0/scale", json!([1e300, 1, 1]), "infinitely far"),
        ("/scenes/0/nodes", json!([]), "it has no vertices"),
        (
            "/materials",
            json!([{"alphaMode": "MASK", "alphaCutoff": 2}]),
            "all of it is transparent",
        ),
    ] {
        let error = refusal(load_model(&file(&[(pointer, value)])));
        assert!(error.starts_with("a.gltf: ") && error.contains(cause), "{error}");
    }
    let error = load_model(&text_file("{\n\"é\": x}".as_bytes())).unwrap_err();
    let place = &error.downcast_ref::<Fault>().unwrap().place;
    assert_eq!((place.line, place.column), (2, 6));
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_model() {
    let copies = |count: usize, primitives: Value| {
        let nodes = vec![json!({"mesh": 0}); count];
        refusal(load_model(&file(&[
            ("/accessors/-", json!({"componentType": 5126, "type": "VEC3", "count": 30_000})),
            ("/meshes/0/primitives", primitives),
            ("/scenes", json!([])),
            ("/nodes", nodes.into()),
        ])))
    };
    assert!(copies(500, json!([{"attributes": {"POSITION": 3}}])).contains("limit of 4 million"));
    assert!(copies(2000, vec![json!({}); 2000].into()).contains("limit of 1 million"));

    // Each node has the next as its child twice over, which would double the work at every level.
    let doubling =
        (1..=64).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]);
    assert!(refusal(load_model(&file(&[("/nodes", doubling.collect())]))).contains("two parents"));
}

/// The JSON pointer of every value.
fn pointers(value: &Value, path: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(list) => list.iter().enumerate().map(|(n, it)| (n.to_string(), it)).collect(),
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let within = children.into_iter().flat_map(|(key, it)| pointers(it, format!("{path}/{key}")));
    within.chain([path.clone()]).collect()
}

proptest! {
    #![proptest_config(many_cases())]

    #[test]
    fn a_damaged_binary_loads_or_is_refused_by_name(file in damaged(vec![glb()])) {
        assert_loads_or_names(&file, load_model(&file));
    }

    #[test]
    fn any_value_anywhere_loads_or_is_refused_by_name(
        place: Index,
        value in select(vec![
            json!(null), json!(0), json!(1), json!(2), json!(-1), json!(5123), json!(u32::MAX),
            json!(1e300), json!("VEC4"), json!([0, 0]), json!({}),
        ]),
    ) {
        let mut root = changed(&[
            ("/materials/0/alphaMode", json!("BLEND")),
            ("/materials/0/emissiveFactor", json!([1, 0, 0])),
            ("/materials/0/emissiveTexture", json!({"index": 0})),
            ("/materials/0/pbrMetallicRoughness/baseColorFactor", json!([1, 1, 1, 0.5])),
            ("/meshes/0/primitives/0/attributes/COLOR_0", json!(0)),
            ("/meshes/0/primitives/0/targets", json!([{"POSITION": 0}])),
            ("/meshes/0/weights", json!([1])),
        ]);
        let pointer = place.get(&pointers(&root, String::new())).clone();
        *root.pointer_mut(&pointer).unwrap() = value;
        let file = text_file(root.to_string().as_bytes());
        assert_loads_or_names(&file, load_model(&file));
    }
}
