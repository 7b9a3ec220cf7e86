//! What people post: views, surrounds, overlays, templates and pages of text.

use image::{AnimationDecoder, RgbaImage};

use crate::support::Sandbox;
use crate::video::output_of;

fn rgba(sandbox: &Sandbox, arguments: &str) -> RgbaImage {
    sandbox.run(&format!("{arguments} -o .rgba.png"), 0);
    image::open(sandbox.path(".rgba.png")).unwrap().into_rgba8()
}

/// The left, top, right and bottom of all that isn't clear.
fn inked(picture: &RgbaImage) -> [u32; 4] {
    let ink = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
    let boxes = ink.map(|(x, y, _)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]).unwrap()
}

#[test]
fn a_view_is_the_middle_of_the_frame_at_its_own_shape() {
    let sandbox = Sandbox::new();
    let whole = rgba(&sandbox, "-e plasma --scale 1 --square-pixels");
    for (view, [x, y, width, height], scaled) in [
        ("16:9", [0, 25, 320, 150], (1280, 720)),
        ("4:1", [0, 66, 320, 67], (1280, 320)),
        ("1:1", [40, 0, 240, 200], (960, 960)),
        ("9:16", [92, 0, 135, 200], (540, 960)),
    ] {
        let middle = image::imageops::crop_imm(&whole, x, y, width, height).to_image();
        // The glow takes the true-colour path, and with no bars it adds nothing.
        for path in ["", "--surround glow"] {
            let flags = format!("-e plasma --view {view} {path}");
            assert!(
                rgba(&sandbox, &format!("{flags} --scale 1 --square-pixels")) == middle,
                "{flags}"
            );
            assert_eq!(rgba(&sandbox, &format!("{flags} --scale 4")).dimensions(), scaled);
        }
    }
}

#[test]
fn words_and_logos_stay_whole_in_every_view() {
    let sandbox = Sandbox::new();
    sandbox.run("-e plasma -o logo.png", 0);
    for view in ["4:1", "16:9", "1:1", "9:16"] {
        for show in [
            "-e logo --title 'A RATHER LONG NAME'",
            "-e logo+scroller --text ''",
            "-e logo --set y=10 --set size=0.5",
            "-e logo --logo logo.png --set size=0.9",
            "-e writer --set reveal=none --text 'Twenty words or so, to see them wrap within a narrow view, and still be whole'",
            "-e logo+writer --set reveal=none",
            "-e scroller --text 'Hi there{pause 9}' --set y=190 --start 4",
            "-e logo+sine-scroller --title '' --text 'Hi there{pause 9}' --start 4",
        ] {
            let flags = format!("{show} --view {view} --transparent --scale 1 --square-pixels");
            let picture = rgba(&sandbox, &flags);
            let ([left, top, right, bottom], (width, height)) =
                (inked(&picture), picture.dimensions());
            let is_set_against_the_edge = show.contains("y=10");
            assert!(left > 0 && right < width && bottom < height, "{flags}: {:?}", inked(&picture));
            assert!((top > 0 || is_set_against_the_edge) && bottom - top >= 8, "{flags}");
        }
    }
}

#[test]
fn the_surround_fills_the_bars() {
    let sandbox = Sandbox::new();
    let corner = |flags| {
        rgba(&sandbox, &format!("-e fill --palette '#ff0000' --size 400x100 {flags}"))[(0, 0)].0
    };
    assert_eq!(corner(""), [0, 0, 0, 255]);
    assert_eq!(
        [corner("--surround 00FF00"), corner("--surround '#00ff00' --crt")],
        [[0, 255, 0, 255]; 2]
    );
    assert!(matches!(corner("--surround glow"), [90..=120, 0, 0, 255]));
    assert_eq!(corner("--transparent")[3], 0);
}

const OVERLAY: &str =
    "-e logo+scroller,cube --seconds 0.6 --transparent --scale 1 --fps 10 --duration 1.2";

#[test]
fn an_overlay_is_clear_in_a_png_and_in_every_frame_of_a_gif() {
    let sandbox = Sandbox::new();
    for output in ["a.gif", "%d.png"] {
        sandbox.run(&format!("{OVERLAY} --loop -o {output}"), 0);
    }
    let file = std::io::BufReader::new(std::fs::File::open(sandbox.path("a.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!(frames.len(), 12);
    for (number, frame) in frames.into_iter().enumerate() {
        let png = image::open(sandbox.path(&format!("{number}.png"))).unwrap().into_rgba8();
        let clear = png.pixels().filter(|pixel| pixel[3] == 0).count();
        assert!((50_000..76_800).contains(&clear), "{clear} in frame {number}");
        assert!(frame.into_buffer() == png, "frame {number}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn so_it_is_in_a_webm_and_a_draft_is_smaller() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{OVERLAY} --square-pixels -o a.webm"), 0);
    let decoded = output_of(
        "ffmpeg",
        "-c:v libvpx-vp9 -i a.webm -frames:v 1 -f rawvideo -pix_fmt rgba -",
        &sandbox,
    );
    let png = rgba(&sandbox, "-e logo+scroller --transparent --scale 1 --square-pixels");
    let wrong = decoded.chunks(4).zip(png.pixels()).filter(|(a, b)| a[3].abs_diff(b[3]) > 128);
    assert_eq!((decoded.len(), wrong.count()), (png.len(), 0));

    sandbox.run("--template visualizer --view 9:16 --scale 8 --draft --duration 0.2 -o a.mp4", 0);
    let facts = output_of(
        "ffprobe",
        "-select_streams v -show_entries stream=width,height,r_frame_rate -of csv a.mp4",
        &sandbox,
    );
    assert_eq!(String::from_utf8(facts).unwrap().trim(), "stream,540,960,15/1");
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    for (arguments, phrase) in [
        ("--view 0:9 -o a.png", "above 0"),
        ("--view wide -o a.png", "16:9"),
        ("--surround 12345 -o a.png", "six digits"),
        ("-e fill --palette '#12345' -o a.png", "six digits"),
        ("--template brithday -o a.png", "did you mean `birthday`?"),
        ("--transparent -o a.mp4", ".webm"),
        ("--surround glow -o a.gif", "more colours"),
    ] {
        sandbox.fails(arguments, 2, &[phrase]);
    }
    assert_eq!(sandbox.files("."), [""; 0]);
    for (line, phrase) in [
        ("takes.titel = 'title'", "did you mean `title`?"),
        ("takes.title = 'lgo.title'", "did you mean `logo`?"),
        ("view = '3:0'", "above 0"),
    ] {
        sandbox.write("a.toml", format!("{line}\n[[part]]\neffect = 'logo'"));
        sandbox.fails("a.toml -o a.png", 1, &["line 1", phrase]);
    }
}

#[test]
fn every_template_takes_every_flag_and_prints_a_copy_that_plays_the_same() {
    let sandbox = Sandbox::new();
    sandbox.run("-e plasma --scale 1 -o p.png", 0);
    let (listing, _) = sandbox.run("--list-templates", 0);
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["birthday", "cracktro", "invitation", "stream", "visualizer", "banner"]);
    let flags =
        "--title Аня --text 'Χρόνια ♥' --picture p.png --logo p.png --palette '#003366,#ff6600'";
    for name in names {
        let (copy, warnings) = sandbox.run(&format!("--template {name} --print-reel"), 0);
        assert!(copy.starts_with('#') && warnings.is_empty(), "{name}: {warnings}");
        sandbox.write("copy.toml", copy);
        let (filled, warnings) = sandbox.run(&format!("--template {name} {flags} --print-reel"), 0);
        assert_eq!(warnings, "");
        sandbox.write("filled.toml", filled);
        let at = |show: &str| sandbox.frame(&format!("{show} --start 11"));
        let played = at(&format!("--template {name} {flags}"));
        assert_eq!(
            [&at(&format!("copy.toml {flags}")), &at("filled.toml")],
            [&played; 2],
            "{name}"
        );
        assert_ne!(at("copy.toml"), played, "{name}");
    }
}

#[test]
fn a_photo_does_not_replace_the_name_on_a_card() {
    let sandbox = Sandbox::new();
    sandbox.run("-e plasma --scale 1 -o p.png", 0);
    let at = |flags, start| {
        sandbox.frame(&format!("--template birthday --title Anna {flags} --start {start}"))
    };
    assert_eq!(at("--picture p.png", 5), at("", 5));
    assert_ne!(at("--picture p.png", 12), at("", 12));
}

#[test]
fn the_new_reel_keys_are_still_free_for_labels() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.toml",
        "takes = { y = 40 }\nview.y = 160\n[[part]]\neffect = 'logo:takes+scroller:view'",
    );
    let (printed, _) = sandbox.run("a.toml --print-reel", 0);
    assert!(printed.contains("takes.y = 40\n") && printed.contains("view.y = 160\n"), "{printed}");
}

#[test]
fn pages_share_the_stay_and_the_last_one_remains() {
    let sandbox = Sandbox::new();
    let at = |text, start| {
        sandbox.frame(&format!(
            "-e writer --seconds 9 --set reveal=none --title T --text '{text}' --start {start}"
        ))
    };
    for (start, page) in [(0.0, "One"), (2.99, "One"), (3.0, "{T}"), (6.0, "0:04"), (99.0, "0:00")]
    {
        let page = if page == "{T}" { "{{T}" } else { page };
        assert_eq!(
            at("One\r\n \r\n\r\n{{{title}}{pause 1}\n\n{countdown 0:10}", start),
            at(page, 0.0),
            "{start}"
        );
    }
    let scrolled =
        |text| sandbox.frame(&format!("-e scroller --title ACME --text '{text}' --start 1"));
    assert_eq!(scrolled("{title} {{title}"), scrolled("ACME {{title}"));
    assert_ne!(scrolled("{countdown 0:10}"), scrolled("{countdown 0:11}"));
}

#[test]
fn a_countdown_that_cannot_be_read_is_warned_of() {
    let warnings = |text| Sandbox::new().run(&format!("-e writer --text '{text}' -o a.png"), 0).1;
    assert!(warnings("In {Countdown 10m}").contains("`{Countdown 10m}` is shown as it is"));
    assert_eq!(warnings("{countdown 10:00} {{countdown 10m} {down}"), "");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_songs_length_tags_and_cover_reach_the_show() {
    let sandbox = Sandbox::new();
    sandbox.run("-e plasma --scale 1 -o c.png", 0);
    let make = "-f lavfi -i sine=d=2.5 -i c.png -map 0 -map 1 -c:v copy -disposition:v attached_pic \
                -metadata title=Song -metadata artist=Band song.flac";
    output_of("ffmpeg", make, &sandbox);
    let with = |flags| sandbox.frame(&format!("--music song.flac --bpm 120 {flags} --start 2"));
    assert_eq!(with("-e still --picture cover"), with("-e still --picture c.png"));
    assert_eq!(
        with("-e writer --text '{track} by {artist}'"),
        with("-e writer --text 'Song by Band'")
    );
    for (music, seconds) in [("song.flac", "2.5"), ("none", "10")] {
        sandbox.write("a.toml", format!("music = '{music}'\n[[part]]\neffect = 'still'\npicture = 'cover'\nseconds = 'music'"));
        sandbox.write("b.toml", sandbox.run("a.toml --print-reel", 0).0);
        assert!(sandbox.run("--inspect b.toml", 0).0.ends_with(&format!("seconds: {seconds}\n")));
    }
}

#[test]
fn a_carried_writer_knows_its_whole_stay_and_hides_nothing_beneath_it() {
    let sandbox = Sandbox::new();
    let first = "[[part]]\neffect = 'writer'\nseconds = 2\nreveal = 'none'\ntext = 'A\\n\\nB\\n\\nC'\ny = -50";
    let second = "[[part]]\neffect = 'fill+writer'\nwriter = { carry = true, until = 4, y = 100 }";
    sandbox.write("a.toml", format!("{first}\n{second}"));
    sandbox.write("b.toml", format!("{}\n{second}", first.replace(r"A\n\nB\n\n", "")));
    assert_eq!(sandbox.frame("a.toml --start 5"), sandbox.frame("b.toml --start 5"));
    let [_, top, _, bottom] = inked(&rgba(
        &sandbox,
        "a.toml --set fill.opacity=0 --transparent --start 5 --scale 1 --square-pixels",
    ));
    assert!(top < 100 && bottom > 100, "{top} to {bottom}");
    assert_eq!(sandbox.frame("a.toml --start 5").rgb[..960], sandbox.frame("-e fill").rgb[..960]);
}
