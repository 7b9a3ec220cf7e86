//! An export harms no file that the user has, and one bad file doesn't end a show.

use crate::support::Sandbox;
use crate::video::output_of;

/// Exports twice, and then puts others' files of the same format in the way.
fn only_our_own_is_replaced(flags: &str, name: &str, theirs: impl Fn(&Sandbox) -> Vec<u8>) {
    let sandbox = Sandbox::new();
    let export = format!("-e stars --music afterglow {flags}");
    sandbox.write(name, "");
    sandbox.run(&export, 0);
    sandbox.run(&export, 0);
    for content in [theirs(&sandbox), b"Made with mode13h".into()] {
        sandbox.write(name, &content);
        sandbox.fails(&export, 2, &[name, "--force"]);
        assert!(std::fs::read(sandbox.path(name)).unwrap() == content, "{name}");
        sandbox.run(&format!("{export} --force"), 0);
        sandbox.run(&export, 0);
    }
    let mut permissions = sandbox.path(name).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(name), permissions).unwrap();
    sandbox.fails(&export, 1, &[name, "read-only"]);
    sandbox.fails(&format!("{export} --force"), 1, &[name, "read-only"]);
}

fn photo() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.add_text_chunk("Comment".into(), "mode13h".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[200]).unwrap();
    bytes
}

#[test]
fn only_force_replaces_a_file_that_is_not_ours() {
    only_our_own_is_replaced("-o a.png", "a.png", |_| photo());
    only_our_own_is_replaced("--crt -o a.png", "a.png", |_| photo());
    only_our_own_is_replaced("--duration 1 --fps 3 -o f/%d.png", "f/2.png", |_| photo());
    only_our_own_is_replaced("--duration 0.1 -o a.wav", "a.wav", |_| {
        crate::tunes::recording(8000, [0; 99].into_iter())
    });
    only_our_own_is_replaced("--duration 0.1 -o a.gif", "a.gif", |_| {
        let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[0; 6]).unwrap();
        encoder.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap();
        encoder.into_inner().unwrap()
    });
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_export_that_another_program_has_edited_is_no_longer_ours() {
    for name in ["a.mp4", "a.webm", "a.wav", "a.gif"] {
        let scale = if name == "a.wav" { "" } else { "--scale 1" };
        only_our_own_is_replaced(&format!("{scale} --duration 0.2 -o {name}"), name, |sandbox| {
            output_of("ffmpeg", &format!("-i {name} edited-{name}"), sandbox);
            std::fs::read(sandbox.path(&format!("edited-{name}"))).unwrap()
        });
    }
}

#[test]
fn a_glob_after_the_output_flag_costs_no_photo() {
    let sandbox = Sandbox::new();
    let names = ["holiday/1.png", "holiday/2.png", "holiday/3.png"];
    names.iter().for_each(|name| sandbox.write(name, photo()));
    sandbox.fails(&format!("-o {}", names.join(" ")), 2, &["holiday/1.png", "--force"]);
    sandbox.fails("holiday --force -o holiday/1.png", 2, &["is an input too"]);
    sandbox.fails("-e stars --duration 1 --fps 9 -o holiday/%d.png", 2, &["--force"]);
    assert_eq!(sandbox.files("holiday").len(), 3);
    assert!(names.iter().all(|name| std::fs::read(sandbox.path(name)).unwrap() == photo()));
}

#[test]
fn a_slide_show_leaves_out_its_own_export() {
    for output in ["holiday/show.gif", "./holiday/%02d.png"] {
        let sandbox = Sandbox::new();
        sandbox.write("holiday/a.png", photo());
        sandbox.run("-e stars -o holiday/b.png", 0);
        let export = || sandbox.run(&format!("holiday --seconds 1 --fps 1 -o {output}"), 0).1;
        let first = export();
        assert!(first.contains("2 frames"), "{first}");
        assert_eq!(export(), first);
    }
}

#[test]
fn a_file_that_is_named_is_spared_though_it_never_plays() {
    let sandbox = Sandbox::new();
    sandbox.run("-e stars -o p.png", 0);
    sandbox.run("-e fire -o q.png", 0);
    sandbox.run("--duration 0.2 -o tune.wav", 0);
    sandbox
        .write("r.toml", "music = 'tune.wav'\n[[part]]\neffect = 'still,fire'\npicture = 'p.png'");
    sandbox.write("t.toml", "takes.picture = []\n[[part]]\neffect = 'still'");
    for arguments in [
        "t.toml --picture p.png -o p.png",
        "r.toml --exclude still -o p.png",
        "r.toml --picture q.png -o p.png",
        "r.toml --music afterglow -o tune.wav",
        "-e still --picture p.png --set picture=q.png -o p.png",
    ] {
        sandbox.fails(arguments, 2, &["is an input too"]);
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for (name, output) in [("a.png", "a.png"), ("a.gif", "a.gif"), ("0.png", "%d.png")] {
        let sandbox = Sandbox::new();
        sandbox.write("real/file", "earlier");
        let real = sandbox.path("real/file");
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real/file", sandbox.path(name)).unwrap();
        let length = if output == "a.png" { "" } else { "--duration 0.04" };
        sandbox.run(&format!("-e stars {length} --force -o {output}"), 0);
        assert!(sandbox.path(name).is_symlink());
        let replaced = real.metadata().unwrap();
        assert!(replaced.len() > 1000, "{name}");
        assert_eq!(replaced.permissions().mode() & 0o777, 0o640, "{name}");
    }
    let sandbox = Sandbox::new();
    let _socket = std::os::unix::net::UnixListener::bind(sandbox.path("socket")).unwrap();
    symlink("socket", sandbox.path("a.png")).unwrap();
    sandbox.fails("-e stars -o a.png", 1, &["isn't an ordinary file"]);
}

#[test]
fn a_percent_sign_in_a_word_is_part_of_the_name() {
    let sandbox = Sandbox::new();
    let names = ["%d0%9f.png", "100%done.png", "a%2db.png", "my%20d.png", "my%20demo.png"];
    names.iter().for_each(|name| drop(sandbox.run(&format!("-e stars -o {name}"), 0)));
    assert_eq!(sandbox.files("."), names);
    sandbox.run("-e stars --duration 1 --fps 1 -o set/my%20demo%02dx.png", 0);
    for pattern in ["f%dx.png", "f%10d.png"] {
        sandbox.run(&format!("-e stars --duration 1 --fps 1 -o set/{pattern}"), 0);
    }
    assert_eq!(sandbox.files("set"), ["f0000000000.png", "f0x.png", "my%20demo00x.png"]);
}

#[test]
fn frames_that_are_left_from_a_longer_sequence_are_pointed_out() {
    let sandbox = Sandbox::new();
    let export =
        |seconds| sandbox.run(&format!("-e stars --fps 1 --duration {seconds} -o %02d.png"), 0).1;
    assert!(!export(5).contains("earlier"));
    assert!(export(2).contains("02.png on, 3 in all, are left from an earlier export"));
    assert_eq!(sandbox.files(".").len(), 5);
}

#[test]
fn a_bad_tune_in_a_folder_gives_way_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.mp3", "This is no music.");
    sandbox.run("-e stars -o all/p.png", 0);
    let (printed, warnings) = sandbox.run("all --print-reel", 0);
    assert!(!printed.contains("music") && warnings.contains("skipped: all/a.mp3"), "{warnings}");
    sandbox.run("--duration 0.2 -o all/b.wav", 0);
    assert!(sandbox.run("all --print-reel", 0).0.contains("b.wav"));
}

/// Only decoding shows that a photo is cut short, so the fault tells when it was decoded.
#[test]
fn a_reel_of_many_photos_decodes_each_when_it_comes_up() {
    let sandbox = Sandbox::new();
    sandbox.run("-e plasma --scale 1 -o whole.png", 0);
    let photo = std::fs::read(sandbox.path("whole.png")).unwrap();
    let mut reel = "seconds = 1\ntransition = 'cut'\n".to_owned();
    for number in 0..40 {
        sandbox.write(&format!("{number}.png"), &photo);
        reel += &format!("[[part]]\neffect = 'still'\npicture = '{number}.png'\n");
    }
    sandbox.write("r.toml", reel);
    sandbox.write("39.png", &photo[..photo.len() / 2]);
    sandbox.run("r.toml -o first.png", 0);
    sandbox.fails("r.toml --start 39.5 -o last.png", 1, &["r.toml: line 122", "39.png"]);
    std::fs::remove_file(sandbox.path("38.png")).unwrap();
    sandbox.fails("r.toml -o first.png", 1, &["r.toml: line 119", "38.png"]);
}
