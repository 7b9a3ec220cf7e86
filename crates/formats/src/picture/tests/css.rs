//! The CSS in an SVG. The expected colours are Chromium's.

use super::*;

const ORANGE: [u8; 4] = [255, 102, 0, 255];

/// In `content`, `<R` opens a rectangle that fills the drawing.
fn drawing(content: &str) -> File {
    let content = content.replace("<R", "<rect width='1' height='1'");
    let text =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'>{content}</svg>");
    File::from_bytes("a.svg", text.into_bytes())
}

fn drawn_with_warnings(content: &str) -> ([u8; 4], Vec<String>) {
    let file = drawing(content);
    (decode(&file, None).unwrap().pixels()[0], file.source().take_warnings())
}

#[track_caller]
fn assert_orange(contents: &[&str]) {
    for content in contents {
        assert_eq!(drawn_with_warnings(content), (ORANGE, Vec::new()), "{content}");
    }
}

#[test]
fn every_kind_of_colour_is_read_wherever_a_colour_may_stand() {
    for (color, expected) in [
        ("oklch(0.7 0.15 150)", [76, 184, 106]),
        ("color(display-p3 0.8 0.4 0.2)", [219, 94, 31]),
        ("color(display-p3 1 0 0)", [255, 0, 0]),
        ("rgb(255 0 0 / 50%)", [255, 127, 127]),
        ("HSL(24deg 100% 50%)", [255, 102, 0]),
        ("hwb(120 20% 40%)", [51, 153, 51]),
        ("lab(50 40 -20)", [171, 90, 154]),
        ("LightSlateGrey", [119, 136, 153]),
        ("rebeccapurple", [102, 51, 153]),
        ("light-dark(rgb(1, 2, 200), var(--dark, #121212))", [1, 2, 200]),
        ("color-mix(in srgb, red 25%, blue)", [64, 0, 191]),
        ("color-mix(in oklab, red 50%, transparent)", [255, 127, 127]),
        ("hsl(from red calc(h + 120) s l)", [0, 255, 0]),
        ("rgb(from #f008 g b calc(r / 1))", [119, 119, 255]),
        ("color(from #f60 srgb-linear clamp(0,(0.2*r - 0.1)*1e9,1) min(g, 0) b / 1)", [255, 0, 0]),
        ("rgb(calc(2 * (60 - 10)) var(--none, 20) 30)", [100, 20, 30]),
    ] {
        for place in [
            "<R fill='@'/>",
            "<R style='fill: @'/>",
            "<style>rect ~ rect { fill: @ }</style><R/>",
            "<path d='M0 .5H1' stroke='@' stroke-width='2'/>",
            "<g color='@'><R fill='currentcolor'/></g>",
            "<g style='--ink: @'><R fill='var(--ink)'/></g>",
            "<R fill='url(#gone) @'/>",
            "<linearGradient id='g'><stop stop-color='@'/><stop offset='1' style='stop-color:@'/>
             </linearGradient><R fill='url(#g)'/>",
            "<filter id='f' color-interpolation-filters='sRGB'><feFlood flood-color='@'/></filter>
             <R filter='url(#f)'/>",
        ] {
            let content = format!("<R fill='#fff'/>{}", place.replace('@', color));
            let (pixel, warnings) = drawn_with_warnings(&content);
            let is_near = pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
            assert!(is_near && warnings.is_empty(), "{content}: {pixel:?} {warnings:?}");
        }
    }
}

#[test]
fn variables_are_inherited_and_fall_back() {
    assert_orange(&[
        "<style>:root { --ink: #ff6600 } .a { fill: var(--ink) }</style><R class='a'/>",
        "<g style='--a: red'><g style='--a: #f60'><R fill='var(--a)'/></g></g>",
        "<g style='--a: red'/><R fill='var(--a, var(--b, #f60))'/>",
        "<R style='--b: var(--a); --a: 255 102 0; fill: rgb(var(--b))'/>",
        "<g style='--a: #f60; --b: var(--a)'><R style='--a: red; fill: var(--b)'/></g>",
        "<R style='--a: var(--b); --b: var(--a); fill: var(--a, #f60)'/>",
        "<R style='--A: #f60; --a: red; fill: var(--A)'/>",
        "<symbol id='s'><R fill='var(--a, red)'/></symbol><g id='g'><use href='#s'/></g>
         <use href='#g' style='--a: blue'/><use href='#g' style='--a: #f60'/>",
        "<g style='color-scheme: dark'><R fill='light-dark(red, #f60)'/></g>",
        "<g color='#f00'><R fill='color-mix(in srgb, currentColor 60%, #ff0)'/></g>",
        "<path d='M0 .5H1' style='--w: .5px; stroke: #f60; stroke-width: calc(var(--w) * 4)'/>",
    ]);
}

#[test]
fn the_strongest_declaration_that_can_be_read_wins() {
    assert_orange(&[
        "<style>#a { fill: #f60 } .a.b { fill: red }</style><R id='a' class='a b' fill='red'/>",
        "<style>.b { fill: red } .a { fill: #f60 }</style><R class='a b'/>",
        "<style>#a { fill: red }</style><R id='a' style='fill: #f60'/>",
        "<style>* { fill: red !important } rect { fill: #f60 !important }</style><R style='fill: red'/>",
        "<style>rect { fill: #f60 } @layer base { #a { fill: red } }</style><R id='a'/>",
        "<R style='fill: #f60; fill: tomorrow(1 2 3)'/>",
        "<R style='-inkscape-stroke: none; 1: 2;; FILL: /* ; */ #f60'/>",
        "<g fill='#f60'><R fill='red' style='fill: unset'/></g>",
        "<R fill='#f60 icc-color(press, 0, .6, 1, 0)'/>",
    ]);
}

#[test]
fn rules_apply_by_their_selectors_and_conditions() {
    let fills = |rule: &str| {
        let rule = rule.replace('$', "{ fill: #f60 }");
        let body = "<g id='g' class='sm:é'><path/><circle/><R data-kind='big box'/></g>";
        drawn_with_warnings(&format!("<style>{rule}</style>{body}")) == (ORANGE, Vec::new())
    };
    for rule in [
        "a, svg rect $",
        "#g>* $",
        r".sm\:é path ~ rect $",
        "g > circle + [data-kind^=big] $",
        "[data-kind~='box']:not(.a, path):last-child $",
        ":is(g, a) :nth-child(2n + 1):first-of-type $",
        "@font-face { src: url(data:a;b) } rect $",
        "@media screen and (prefers-color-scheme: light) { rect $ }",
        "@media not print { @supports (color: light-dark(#000, #fff)) { rect $ } }",
    ] {
        assert!(fills(rule), "{rule}");
    }
    for rule in [
        "svg > rect $",
        "path + rect $",
        "rect:hover, rect::before, rect:root, rect:nth-child(even), rect:not(g *) $",
        "@media (prefers-color-scheme: dark) { rect $ }",
        "@media print { rect $ }",
        "@supports not (color: oklch(0 0 0)) { rect $ }",
    ] {
        assert!(!fills(rule), "{rule}");
    }
}

#[test]
fn a_style_can_shape_and_move() {
    assert_orange(&[
        "<rect style='width: 1px; height: 100%; fill: #f60'/>",
        "<path style='d: path(\"M0 0H1V1H0\"); fill: #f60'/>",
        "<R x='5' fill='#f60' style='transform: translateX(6px) rotate(.5turn) scaleY(-1)'/>",
        "<style>svg { background: #f60 }</style>",
    ]);
}

#[test]
fn a_fragment_is_percent_decoded_and_names_the_first_of_its_id() {
    assert_orange(&[
        "<defs><R id='é (1)' fill='#f60'/></defs><use href='#%C3%A9%20%281%29'/>",
        "<linearGradient id='a é'><stop stop-color='#f60'/></linearGradient>
         <linearGradient id='a é'><stop/></linearGradient><R fill='url(\"#a%20%c3%a9\")'/>",
    ]);
}

#[test]
fn what_cannot_be_read_is_warned_of() {
    for (content, phrase) in [
        ("<R fill='device-cmyk(0 1 1 0)'/>", "`fill: device-cmyk(0 1 1 0)` can't be read"),
        ("<R fill='red' style='fill: var(--gone)'/>", "`fill: var(--gone)` can't be read"),
        ("<style>g:has(rect) { fill: red }</style><R/>", "rule for `g:has(rect)`"),
        ("<style>g { rect { fill: red } }</style><R/>", "rule for `g`"),
        (
            "<R transform='scale(1)' style='transform-box: fill-box'/>",
            "`transform-box` is left out",
        ),
        ("<style>@import 'a.css';</style><R/>", "`@import 'a.css'` is left out"),
        ("<style>@keyframes a { to { fill: red } }</style><R/>", "animation is left out"),
        ("<R/><foreignObject><R fill='red'/></foreignObject>", "`foreignObject` is left out"),
    ] {
        let (pixel, warnings) = drawn_with_warnings(&format!("<g fill='#f60'>{content}</g>"));
        assert_eq!((pixel, warnings.len()), (ORANGE, 1), "{content}: {warnings:?}");
        assert!(warnings[0].contains(phrase), "{warnings:?}");
    }
    assert_orange(&["<switch><foreignObject requiredExtensions='a'/><R fill='#f60'/></switch>"]);
}

/// Trying each rule on each element would be over the limit of work.
#[test]
fn each_of_many_classes_meets_only_its_own_rule() {
    let each =
        |text: &str| (0..16_000).map(|n| text.replace('@', &n.to_string())).collect::<String>();
    let (rules, groups) = (
        each(".c@ .shape { fill: #f60 }"),
        each("<g class='c@'><rect class='shape' width='.1' height='.1'/></g>"),
    );
    assert_orange(&[&format!(
        "<style>{rules}</style>{groups}<g class='c9'><R class='shape'/></g>"
    )]);
}

#[test]
fn styles_that_multiply_are_stopped() {
    let doubling: String =
        (1..60).map(|n| format!("--v{n}: var(--v{0}) var(--v{0});", n - 1)).collect();
    let (_, warnings) =
        drawn_with_warnings(&format!("<R style='--v0: a; {doubling} fill: var(--v59)'/>"));
    assert!(warnings[0].contains("can't be read"));
    let nest = "<g>".repeat(100) + &"</g>".repeat(100);
    let backtracking = format!("<style>[a] {} {{ fill: red }}</style>{nest}", "g ".repeat(20));
    assert!(refusal(load_picture(&drawing(&backtracking))).contains("too many of its CSS rules"));
    let endless = "<g id='g' style='--a: var(--b)'><use href='#g'/></g>";
    assert!(refusal(load_picture(&drawing(endless))).contains("nested too deeply"));
}

proptest! {
    #![proptest_config(many_cases())]

    #[test]
    fn any_css_gives_a_drawing(words in prop::collection::vec(prop::sample::select(vec![
        "rect", " ", "{", "}", "(", ")", "[", "]", ";", ":", ",", "'", "\\", "/*", "é", "@media ", "not ",
        "fill:", "--a:", "var(--a", "calc(", "color-mix(in hsl,", "red ", "1e9", "%", "*", "/", "+",
        "transform:", "rotate(", "url(#", ":nth-child(", "-2147483648n", "!important", "*{", "light-dark(", "rgb(from ",
    ]), 0..24)) {
        let css = words.concat();
        let file = drawing(&format!("<style>{css}</style><R style=\"{css}\"/>"));
        assert_loads_or_names(&file, decode(&file, None));
    }
}
