//! GIF files, read back as a viewer would.

use std::fs::File;
use std::io::BufReader;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::support::{Image, Sandbox};

fn pictures(sandbox: &Sandbox, name: &str) -> Vec<Image> {
    let decoder = GifDecoder::new(BufReader::new(File::open(sandbox.path(name)).unwrap())).unwrap();
    let picture = |frame: image::Frame| {
        let rgba = frame.into_buffer();
        assert!(rgba.pixels().all(|pixel| pixel[3] == u8::MAX), "a frame has holes");
        let rgb = rgba.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Image { size: rgba.dimensions(), rgb }
    };
    decoder.into_frames().map(|frame| picture(frame.unwrap())).collect()
}

#[test]
fn a_gif_has_the_pixels_of_the_png_sequence() {
    for flags in [
        "-e stars --scale 1",
        "-e stars --scale 2 --square-pixels --loop",
        "-e stars --set size=0.2 --set x=250 --size 333x301",
        "-e stars --set size=0.1 --size 7x3",
        "-e stars --speed 0.001 --scale 1",
        "-e stars,stars --seconds 0.6 --transition flash --size 400x240",
        "-e all --seconds 0.3 --transition dissolve --scale 1",
    ] {
        let sandbox = Sandbox::new();
        for output in ["out.gif", "frames/%02d.png"] {
            sandbox.run(&format!("{flags} --fps 25 --duration 1.2 -o {output}"), 0);
        }
        let frame = |k| Image::open(&sandbox.path(&format!("frames/{k:02}.png")));
        assert_eq!(
            pictures(&sandbox, "out.gif"),
            (0..30).map(frame).collect::<Vec<_>>(),
            "{flags}"
        );
    }
}

#[test]
fn it_repeats_and_its_delays_add_up() {
    let sandbox = Sandbox::new();
    for (fps, hundredths) in [1, 7, 30, 50].into_iter().flat_map(|fps| [(fps, 100), (fps, 74)]) {
        let seconds = f64::from(hundredths) / 100.0;
        sandbox.run(&format!("-e stars --size 4x3 --fps {fps} --duration {seconds} -o a.gif"), 0);
        let decoder = gif::Decoder::new(File::open(sandbox.path("a.gif")).unwrap()).unwrap();
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        let delays: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
        assert_eq!(delays.len() as f64, (seconds * f64::from(fps)).round());
        assert_eq!(delays.iter().sum::<u16>(), hundredths, "{fps} fps");
        let (least, most) = (delays.iter().min().unwrap(), delays.iter().max().unwrap());
        assert!(*least >= 2 && most - least <= 1, "{fps} fps: {delays:?}");
    }
}

#[test]
fn what_a_gif_cannot_do_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.fails("--fps 51 -o a.gif", 2, &["--fps 50", ".mp4"]);
    sandbox.fails("--crt -o a.gif", 2, &["--crt", ".mp4"]);
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn with_loop_the_last_frame_leads_into_the_first() {
    let sandbox = Sandbox::new();
    // The steps into the last frame, from there to the first, and on to the second.
    let steps = |flags: &str| {
        sandbox.run(&format!("{flags} --speed 0.1 --duration 3 -o a.gif"), 0);
        let frames = pictures(&sandbox, "a.gif");
        assert_eq!(frames.len(), 75);
        let step = |k: usize| {
            let pairs = frames[k % 75].rgb.iter().zip(&frames[(k + 1) % 75].rgb);
            pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        };
        ([73, 74, 75].map(step), frames.into_iter().nth(37))
    };
    for flags in ["", "--start 0.05", "--start 2", "-e stars --seconds 0.2"] {
        let flags = format!("-e stars --set stars=5000 {flags}");
        let ([before, seam, after], middle) = steps(&flags);
        assert!(seam > 1.5 * before.max(after), "{flags} has no seam to hide");
        let ([before, seam, after], looped_middle) = steps(&format!("{flags} --loop"));
        // Ordinary steps differ a little among themselves.
        assert!(seam <= 1.05 * before.max(after), "{flags}: {before} {seam} {after}");
        assert_eq!(middle, looped_middle);
    }
}
