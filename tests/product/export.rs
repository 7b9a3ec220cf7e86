//! What all exports share: names, flags, and leaving the folder alone when they fail.

use crate::support::{Image, Sandbox};

#[test]
fn awkward_names_work_and_the_size_is_told() {
    let sandbox = Sandbox::new();
    let (stdout, stderr) = sandbox.run("-e stars --duration 0.2 -o '-mon été.GIF'", 0);
    let kilobytes = sandbox.path("-mon été.GIF").metadata().unwrap().len() as f64 / 1000.0;
    assert_eq!(stdout, "");
    assert_eq!(stderr, format!("mode13h: wrote -mon été.GIF: 5 frames, {kilobytes:.2} kB\n"));
    sandbox.run("-e stars --duration 2 --fps 1 -o '-là bas/-é %d.png'", 0);
    assert_eq!(sandbox.files("."), ["-là bas", "-mon été.GIF"]);
    assert_eq!(sandbox.files("-là bas"), ["-é 0.png", "-é 1.png"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("-e stars --duration 0.1 -o 1.gif", 0);
    sandbox.run("-e stars -o 1.png", 0);
    for (input, output) in [("1.gif", "./1.gif"), ("1.png", "1.png"), ("1.png", "%d.png")] {
        let before = std::fs::read(sandbox.path(input)).unwrap();
        sandbox.fails(&format!("-e stars --palette {input} -o {output}"), 2, &["is an input"]);
        assert_eq!(std::fs::read(sandbox.path(input)).unwrap(), before);
    }
}

#[test]
fn nor_is_a_slide_that_has_yet_to_be_read() {
    let sandbox = Sandbox::new();
    sandbox.run("-e stars --fps 3 --duration 1 -o slides/%d.png", 0);
    sandbox.fails("slides/0.png slides/2.png -o slides/2.png", 2, &["is an input"]);
}

#[test]
fn a_flag_that_would_be_ignored_is_wrong_usage() {
    let sandbox = Sandbox::new();
    let instead = ["--list", "--list-templates", "--print-reel", "--inspect a", "--bench", "--man"];
    for (place, flag) in instead.iter().chain(&["--completions bash"]).enumerate() {
        for other in instead[..place].iter().chain(&["-o a.png", "--watch", "--scale 2"]) {
            sandbox.fails(&format!("{flag} {other}"), 2, &["has no effect with"]);
        }
    }
    for (arguments, phrase) in [
        ("--loop --force", "--force and --loop have no effect without --output"),
        ("--fullscreen -o a.gif", "--fullscreen has no effect"),
        ("--draft -o a.gif", "--draft has no effect"),
        ("--duration 2 -o a.png", "dir/%04d.png saves every frame"),
        ("--scale 2 -o a.wav", "--scale has no effect on a WAV"),
        ("--terminal --crt", "--crt has no effect in a terminal"),
        ("--list a.png", "a file has no effect with --list"),
    ] {
        sandbox.fails(arguments, 2, &[phrase]);
    }
    assert_eq!(sandbox.files("."), [""; 0]);
    sandbox.run("-e stars -o a.png", 0);
    sandbox.run("-e stars --crt -o crt.png", 0);
    assert_ne!(Image::open(&sandbox.path("crt.png")), Image::open(&sandbox.path("a.png")));
    let (_, notes) = sandbox.run("-e stars,stars --seconds 0.2 --once --duration 9 -o a.gif", 0);
    assert!(notes.contains(" 10 frames"), "{notes}");
}

#[cfg(unix)]
mod failures {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Output, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::{Sandbox, wait_until};

    const ENDLESS: &str = "-e stars --force --scale 1 --duration 100000";
    const EARLIER: [&str; 4] = ["0.png", "a.gif", "a.mp4", "a.webm"];

    /// Runs `fail` among earlier files, and expects to find them as they were.
    fn harmlessly(fail: impl FnOnce(&Sandbox) -> Output) -> Output {
        let sandbox = Sandbox::new();
        EARLIER.iter().for_each(|name| sandbox.write(name, "earlier"));
        let output = fail(&sandbox);
        assert_eq!(sandbox.files("."), EARLIER);
        for name in EARLIER {
            assert_eq!(std::fs::read(sandbox.path(name)).unwrap(), b"earlier");
        }
        output
    }

    #[track_caller]
    fn expect_error(output: Output, phrase: &str) {
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && stderr.contains(phrase), "{stderr}");
    }

    fn interrupt(name: &str) {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let output = harmlessly(|sandbox| {
                let mut command = sandbox.command(&format!("{ENDLESS} -o {name}"));
                let child = command.stderr(Stdio::piped()).spawn().unwrap();
                let has_begun = |name: &String| {
                    name.starts_with('.') && sandbox.path(name).metadata().unwrap().len() > 0
                };
                wait_until("the draft grows", || sandbox.files(".").iter().any(has_begun));
                kill_process(Pid::from_child(&child), signal).unwrap();
                child.wait_with_output().unwrap()
            });
            assert_eq!(output.status.signal(), Some(signal.as_raw()), "{name}");
        }
    }

    /// A limit on the size of files stands in for a full disk.
    fn run_out_of_room(name: &str) {
        let output = harmlessly(|sandbox| {
            let script = format!("ulimit -f 1; exec \"$0\" {ENDLESS} -o {name}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_mode13h")]);
            shell.current_dir(sandbox.path(".")).output().unwrap()
        });
        expect_error(output, "can't write");
    }

    #[test]
    fn a_signal_or_a_full_disk_leaves_the_folder_as_it_was() {
        for name in ["a.gif", "%d.png", "new/er/%d.png"] {
            interrupt(name);
            run_out_of_room(name);
        }
        run_out_of_room("0.png");
    }

    #[test]
    fn under_nohup_a_hang_up_stays_ignored() {
        let sandbox = Sandbox::new();
        let mut nohup = Command::new("nohup");
        nohup.arg(env!("CARGO_BIN_EXE_mode13h")).current_dir(sandbox.path("."));
        nohup.args("-e stars --duration 60 -o a.gif".split(' '));
        let mut child = nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the draft is there", || !sandbox.files(".").is_empty());
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(sandbox.files("."), ["a.gif"]);
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn nor_do_they_leave_a_stump_of_a_video() {
        for name in ["a.mp4", "a.webm"] {
            interrupt(name);
            run_out_of_room(name);
        }
    }

    #[test]
    fn a_dead_ffmpeg_leaves_the_folder_as_it_was() {
        for (script, phrase) in [
            ("echo 'Unknown encoder' >&2; exit 1", "Unknown encoder"),
            ("kill -9 $$", "ffmpeg failed"),
            ("exit 0", "before the last frame"),
            ("cat >/dev/null; echo 'No space left' >&2; exit 1", "No space left"),
            ("cat >/dev/null", "ffmpeg wrote nothing"),
        ] {
            let programs = Sandbox::new();
            programs.write("ffmpeg", format!("#!/bin/sh\n{script}\n"));
            std::fs::set_permissions(programs.path("ffmpeg"), PermissionsExt::from_mode(0o755))
                .unwrap();
            let path = format!("{}:{}", programs.path(".").display(), env!("PATH"));
            let output = harmlessly(|sandbox| {
                sandbox
                    .command("-e stars --force --duration 0.1 -o a.mp4")
                    .env("PATH", path)
                    .output()
                    .unwrap()
            });
            expect_error(output, phrase);
        }
    }
}

#[test]
fn a_strobe_is_dimmed_unless_it_is_allowed() {
    let sandbox = Sandbox::new();
    let strobe =
        "-e fill --set 'exposure=2 * (fract(5 * t) < 0.5)' --scale 1 --fps 20 --duration 2";
    let brightest = |flags: &str| {
        sandbox.run(&format!("{strobe} {flags} -o %d.png"), 0);
        [0, 36].map(|frame| Image::open(&sandbox.path(&format!("{frame}.png"))).rgb[0])
    };
    assert_eq!(brightest("--allow-flashing"), [255, 255]);
    // A tenth of white's luminance is a level of 90.
    assert!(matches!(brightest(""), [255, 70..90]), "{:?}", brightest(""));
}
