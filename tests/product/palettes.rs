//! Palettes that are written in place, and the order of a palette's colours.

use mode13h::Renderer;
use mode13h::effect::option::{Count, PaletteOption};
use mode13h::effect::{Catalogue, Clock, Definition, Effect, Setup};
use mode13h::vga::{Color, Screen};

use crate::support::Sandbox;

#[test]
fn a_palette_may_be_written_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("two.hex", "003366\nff6600\n");
    let swatches = |palette: &str| sandbox.frame(&format!("-e swatches --palette '{palette}'"));
    for written in ["#003366,#ff6600", " #036, #F60,", "003366,FF6600"] {
        assert_eq!(swatches(written), swatches("two.hex"), "{written}");
    }
    let (reel, _) = sandbox.run("-e swatches --palette '#003366,#ff6600' --print-reel", 0);
    assert!(reel.contains("palette = \"#003366,#ff6600\"\n"), "{reel}");
    sandbox.write("a.toml", reel);
    assert_eq!(sandbox.frame("a.toml"), swatches("two.hex"));

    sandbox.fails("-e fire --palette '#003366,#ff660'", 2, &["`#ff660`", "six digits, and has 5"]);
    sandbox.fails("-e fire --palette '#003366,orange'", 2, &["`orange` isn't a colour"]);
    sandbox.write("#ff0000", "003366\nff6600\n");
    assert_eq!(swatches("#ff0000"), swatches("two.hex"), "a file of that name wins");
}

#[test]
fn palette_order_rearranges_the_palette_and_no_other() {
    let sandbox = Sandbox::new();
    let logo = |palette: &str, order: &str| {
        sandbox.frame(&format!("-e logo --palette '{palette}' --set palette-order={order}"))
    };
    assert_eq!(logo("#f00,#fff,#000", "dark-first"), logo("#000,#f00,#fff", "file"));
    assert_eq!(logo("#f00,#fff,#000", "reversed"), logo("#000,#fff,#f00", "file"));
    assert_ne!(logo("#f00,#fff,#000", "reversed"), logo("#f00,#fff,#000", "file"));
}

const PALETTE: PaletteOption = PaletteOption::new("palette", "#000,#fff", "");
const OWN_ORDER: Count = Count::new("palette-order", 0, 0..=9, "");

/// Fills the screen with its palette's first colour.
struct Flat(Color);

impl Effect for Flat {
    fn new(setup: &Setup) -> anyhow::Result<Self> {
        Ok(Self(setup.get(&PALETTE)?.at(0.0)))
    }

    fn color_count(&self) -> usize {
        1
    }

    fn draw(&mut self, screen: &mut Screen, _: &Clock) {
        screen.palette[0] = self.0;
    }
}

#[test]
fn an_effects_own_palette_order_keeps_its_meaning() {
    const CATALOGUE: Catalogue = Catalogue::new(&[
        Definition::new::<Flat>("own", "").with_options(&[&PALETTE, &OWN_ORDER]),
        Definition::new::<Flat>("plain", "").with_options(&[&PALETTE]),
    ]);
    let color = |effects, setting| {
        let mut show = Renderer::new(&CATALOGUE, ["-e", effects, "--set", setting]).unwrap();
        show.frame_at(5.0).unwrap().palette[0]
    };
    assert_eq!(color("own,plain", "palette-order=7"), Color::BLACK);
    assert_eq!(color("plain,own", "palette-order=7"), Color::BLACK);
    assert_eq!(color("plain,own", "plain.palette-order=reversed"), Color::WHITE);
}
