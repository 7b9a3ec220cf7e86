//! GIF export beside the usual tools: its time against ffmpeg's palettegen and paletteuse, its size
//! against `gifsicle -O3`, and its memory over ten minutes. Both programs must be installed.

#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::path::Path;
use std::process::{Command, Stdio};

use divan::Bencher;
use tempfile::TempDir;

/// Ten seconds of each, at a GIF's own size and rate.
const SHOWS: [&str; 3] = ["fire", "starfield", "still+sine-scroller --picture still.png"];
const MODE13H: &str = env!("CARGO_BIN_EXE_mode13h");

fn main() {
    compare_sizes();
    #[cfg(target_os = "linux")]
    report_memory();
    divan::main();
}

fn command(folder: impl AsRef<Path>, program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).stderr(Stdio::null());
    command
}

fn run(folder: &TempDir, program: &str, arguments: &str) {
    let status = command(folder, program, arguments).status().expect(program);
    assert!(status.success(), "{program} {arguments}");
}

/// The built-in picture's colours cycle, so a frame of it is saved to have one that is still.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    run(&folder, MODE13H, "-e still --scale 1 --square-pixels -o still.png");
    folder
}

fn export(folder: &TempDir, show: &str) {
    run(folder, MODE13H, &format!("-e {show} -o ours.gif"));
}

fn compare_sizes() {
    for show in SHOWS {
        let folder = folder();
        export(&folder, show);
        run(&folder, "gifsicle", "-O3 ours.gif -o theirs.gif");
        let [ours, theirs] = ["ours.gif", "theirs.gif"]
            .map(|name| folder.path().join(name).metadata().unwrap().len());
        let ratio = ours as f64 / theirs as f64;
        println!("{show}: {ours} bytes, {ratio:.3} times gifsicle's {theirs}");
    }
}

#[cfg(target_os = "linux")]
fn report_memory() {
    let folder = folder();
    let mut child =
        command(&folder, MODE13H, "-e fire --duration 600 -o long.gif").spawn().unwrap();
    let peak_so_far = |process: u32| {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
    };
    let mut peak = None;
    while let Some(latest) = peak_so_far(child.id()) {
        peak = Some(latest);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(child.wait().unwrap().success());
    println!("ten minutes of fire peak at {}\n", peak.unwrap());
}

/// The whole run: starting, rendering, compressing and writing.
#[divan::bench(args = SHOWS, sample_count = 5)]
fn mode13h(bencher: Bencher, show: &str) {
    let folder = folder();
    bencher.bench(|| export(&folder, show));
}

/// It is handed finished frames in the format that its filters take, so it has nothing to decode.
#[divan::bench(args = SHOWS, sample_count = 5)]
fn ffmpeg(bencher: Bencher, show: &str) {
    let folder = folder();
    run(&folder, MODE13H, &format!("-e {show} --scale 1 --fps 25 -o %d.png"));
    run(&folder, "ffmpeg", "-i %d.png -f rawvideo -pix_fmt bgra frames");
    let convert = "-y -f rawvideo -pix_fmt bgra -s 320x240 -framerate 25 -i frames \
                   -lavfi split[a][b];[a]palettegen[colors];[b][colors]paletteuse theirs.gif";
    bencher.bench(|| run(&folder, "ffmpeg", convert));
}
