//! The window among other X clients, and on unusual displays.

use crate::desktop::Desktop;
use crate::support::wait_until;
use crate::terminal::pty::Pty;

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and wmctrl"]
fn one_press_undoes_what_the_window_manager_did() {
    let desktop = Desktop::start("800x600");
    let demo = desktop.play("-e stars --scale 1");
    let manage = |change| desktop.run("wmctrl", &format!("-r :ACTIVE: -b {change},fullscreen"));
    manage("add");
    demo.expect_size("800x600");
    for size in ["320x240", "800x600"] {
        demo.press("f");
        demo.expect_size(size);
    }
    manage("remove");
    demo.expect_size("320x240");
    demo.press("f");
    demo.expect_size("800x600");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xprintidle"]
fn only_a_fullscreen_show_keeps_the_screen_saver_away() {
    let desktop = Desktop::start("640x480");
    let demo = desktop.play("-e stars --scale 1");
    let idle_milliseconds = || desktop.run("xprintidle", "").parse::<u32>().unwrap();
    for _ in 0..2 {
        wait_until("the desktop is idle", || idle_milliseconds() > 1500);
        demo.press("f");
        demo.expect_size("640x480");
        let (mut last, mut resets) = (0, 0);
        wait_until("the idle time keeps starting again", || {
            let now = idle_milliseconds();
            resets += u32::from(now < std::mem::replace(&mut last, now));
            resets == 3
        });
        demo.press("f");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xprop"]
fn the_window_has_a_class_and_an_icon() {
    let desktop = Desktop::start("640x480");
    let _demo = desktop.play("-e stars --scale 1");
    let window = desktop.xdotool("getactivewindow");
    let facts = desktop.run("xprop", &format!("-id {window} WM_CLASS _NET_WM_ICON"));
    for fact in [r#"WM_CLASS(STRING) = "mode13h", "mode13h""#, "Icon (16 x 16)", "Icon (48 x 48)"] {
        assert!(facts.contains(fact), "wanted {fact} in:\n{facts}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_display_of_30_bits_has_the_right_colours() {
    for server_options in [&[][..], &["-extension", "MIT-SHM"]] {
        let desktop = Desktop::start_with("640x400x30", server_options);
        desktop.sandbox.run("-e fire --start 2 -o fire.png", 0);
        let _demo = desktop.play("fire.png --square-pixels --fullscreen --no-hints");
        desktop.expect_frame("fire.png --square-pixels");
    }
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_display_of_8_or_16_bits_is_refused_and_a_terminal_stands_in() {
    for depth in [8, 16] {
        let desktop = Desktop::start_with(&format!("640x480x{depth}"), &[]);
        let reason = format!("the display has {depth}-bit colour");
        let command = || desktop.sandbox.command("-e stars --duration 0.1");
        let output = desktop.show_here(&mut command()).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && stderr.contains(&reason), "{stderr}");

        let mut pty = Pty::run(desktop.show_here(&mut command()));
        assert!(pty.ends_restored().success());
        assert!(pty.screen().contents().contains(&reason));
    }
}
