//! Values as people really type them.

use crate::support::Sandbox;

fn printed(lines: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", format!("[[part]]\neffect = 'solid+logo'\n{lines}"));
    sandbox.run("r.toml --print-reel", 0).0
}

#[test]
fn text_is_as_it_was_typed() {
    for title in ["1.10", "+44", "1_000", "0x1F", "1e3", "2026-12-31 20:00:00", "true"] {
        let reel = printed(&format!("title = {title} # a comment"));
        assert!(reel.contains(&format!("logo.title = \"{title}\"")), "{reel}");
    }
    assert!(printed("title = [1.10, 2.50]").contains("1.10\n2.50"));
}

#[test]
fn a_number_or_a_colour_may_have_any_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "r.toml",
        "[[part]]\neffect = 'solid'\ncolor = 0x00FF40\nmoons = 0x2\nx = +1_20\nseconds = 1_0",
    );
    let flags = "-e solid --set color=00FF40 --set moons=2 --set x=120";
    assert_eq!(sandbox.frame("r.toml"), sandbox.frame(flags));
}

#[test]
fn a_decimal_comma_and_a_backslash_are_named_as_the_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("wind = 0,5", "point and no comma"),
        ("fire = { wind = 0,5 }", "point and no comma"),
        ("wind = '0,5'", "point and no comma"),
        ("seconds = 2,5", "point and no comma"),
        (r#"font = "C:\temp\new.png""#, "single quotes"),
    ] {
        sandbox.write("r.toml", format!("[[part]]\neffect = 'fire'\n{line}"));
        sandbox.fails("r.toml -o a.png", 1, &["line 3", cause]);
    }
    for flag in ["--set wind=0,5", "--seconds 2,5", "--start 1,5", "--speed 0,5", "--bpm 99,5"] {
        sandbox.fails(&format!("-e fire {flag} -o a.png"), 2, &["point and no comma"]);
    }
}

#[test]
fn an_option_that_two_effects_mean_differently_names_both() {
    let cure = ["blends.blend: `off`", "set `still.blend`"];
    Sandbox::new().fails("-e all --set blend=off -o a.png", 2, &cure);
    Sandbox::new().run("-e all --set still.blend=off -o a.png", 0);
}

#[test]
fn colour_codes_and_skin_tones_take_no_room() {
    let sandbox = Sandbox::new();
    let shown = |text: &str| {
        sandbox.write("a.txt", text);
        sandbox.frame("-e scroller --text-file a.txt --start 1")
    };
    assert_eq!(shown("\x1B[31mRED\x1B[0m ok\n"), shown("RED ok"));
    assert_eq!(shown("👍🏽 ok"), shown("👍 ok"));
    let (_, warning) = sandbox.run("-e scroller --text 👍🏽 -o a.png", 0);
    assert!(warning.contains("lacks 👍;") && warning.contains("--font"), "{warning}");
}
