//! A program that embeds the demo gets what the desktop shows.

use anyhow::{Result, bail};
use mode13h::effect::{Catalogue, Clock, Definition, Effect, Setup};
use mode13h::vga::Screen;
use mode13h::{Event, Fault, Press, Request, Session, Show};

use super::{CATALOGUE, frame, renderer};

const FIRE: &str = "music = \"afterglow\"\n[[part]]\neffect = \"fire\"\n";

#[test]
fn frames_are_those_of_the_command_line() -> Result<()> {
    let show = Show::new(&CATALOGUE).with_flag("effect", "fire")?.with_flag("title", "HOT")?;
    let mut session = Session::new(&show.with_option("fire.height", "0.5"))?;
    (0..30).for_each(|_| session.advance(1.0 / 30.0));
    let mut desktop = renderer("fire", &["--title", "HOT", "--set", "fire.height=0.5"]);
    assert!(*session.frame()? == frame(&mut desktop, 1.0));
    Ok(())
}

#[test]
fn a_fault_has_its_line_and_the_last_good_show_plays_on() -> Result<()> {
    let show = Show::new(&CATALOGUE).with_reel(FIRE)?;
    let mut session = Session::new(&show)?;
    session.seek(1.0);
    let before = session.frame()?.clone();

    let misspelt = show.clone().with_reel(&format!("{FIRE}hieght = 1"))?;
    let error = session.reload(&misspelt).unwrap_err();
    assert_eq!(error.downcast_ref::<Fault>().unwrap().place.line, 4);
    assert!(*session.frame()? == before);

    session.reload(&show.with_flag("palette", "ice")?)?;
    assert_eq!(session.position(), 1.0);
    assert!(session.frame()?.palette != before.palette);
    Ok(())
}

#[test]
fn files_come_from_memory_and_never_from_the_disk() -> Result<()> {
    let show = Show::new(&CATALOGUE).with_reel(FIRE)?.with_flag("palette", "palettes/ice.gpl")?;
    let error = Session::new(&show).err().unwrap();
    assert!(format!("{error:#}").contains("can't read palettes/ice.gpl"), "{error:#}");

    let file = ("palettes/ice.gpl".into(), std::fs::read("palettes/ice.gpl")?);
    let mut session = Session::new(&show.with_files([file]))?;
    let mut desktop = renderer("fire", &["--palette", "ice"]);
    assert!(session.frame()?.palette == frame(&mut desktop, 0.0).palette);
    Ok(())
}

#[test]
fn sound_is_the_same_in_pieces_and_follows_the_keys() -> Result<()> {
    let mut session = Session::new(&Show::new(&CATALOGUE).with_reel(FIRE)?)?;
    let (mut whole, mut pieces) = (vec![[0; 2]; 9000], vec![[0; 2]; 9000]);
    session.fill_sound(0, &mut whole);
    for (piece, first) in pieces.chunks_mut(700).zip((0..).step_by(700)) {
        session.fill_sound(first, piece);
    }
    assert!(whole == pieces && whole.iter().any(|&sample| sample != [0; 2]));

    assert!(session.is_audible());
    assert_eq!(session.handle(Event::Pressed(Press::Char('p'))), None);
    assert!(!session.is_audible());
    assert_eq!(session.handle(Event::Pressed(Press::Char('f'))), Some(Request::Fullscreen));
    Ok(())
}

#[test]
fn any_time_at_all_is_soon_reached() -> Result<()> {
    const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
    let brief = "music = \"afterglow\"\nseconds = 0.05\n[[part]]\neffect = \"fire\"\n[[part]]\neffect = \"fill\"";
    for reel in [brief, "[[part]]\neffect = \"fill\""] {
        let mut session = Session::new(&Show::new(&CATALOGUE).with_reel(reel)?)?;
        for (seconds, reached) in
            [(f64::INFINITY, CENTURY), (f64::NAN, 0.0), (1e12, CENTURY), (-1.0, 0.0)]
        {
            session.seek(seconds);
            session.frame()?;
            assert_eq!(session.position(), reached);
            session.seek(0.0);
            (0..2).for_each(|_| session.advance(seconds));
            session.frame()?;
            assert_eq!(session.position(), reached);
        }
        session.fill_sound(u64::MAX, &mut [[0; 2]; 64]);
    }
    Ok(())
}

#[test]
fn a_seek_over_many_laps_finds_what_playing_would() -> Result<()> {
    let reel =
        "[[part]]\neffect = \"plasma\"\nseconds = 0.7\n[[part]]\neffect = \"fire\"\nseconds = 1.1";
    let show = Show::new(&CATALOGUE).with_reel(reel)?;
    let (mut played, mut sought) = (Session::new(&show)?, Session::new(&show)?);
    for quarter in 1..=60 {
        played.advance(0.25);
        sought.seek(0.0);
        sought.seek(f64::from(quarter) / 4.0);
        assert!(played.frame()? == sought.frame()?, "at {}", played.position());
    }
    Ok(())
}

#[test]
fn the_tune_stops_for_a_lesson_and_comes_back_after_it() -> Result<()> {
    let mut session = Session::new(&Show::new(&CATALOGUE).with_reel(FIRE)?)?;
    let mut samples = vec![[0; 2]; 9000];
    let is_heard = [0, 9000, 18_000].map(|first| {
        session.fill_sound(first, &mut samples);
        session.handle(Event::Pressed(Press::Char('e')));
        samples.iter().any(|&sample| sample != [0; 2])
    });
    assert_eq!(is_heard, [true, false, true]);
    Ok(())
}

#[test]
fn a_frame_that_fails_goes_on_failing() -> Result<()> {
    struct Broken;
    impl Effect for Broken {
        fn new(_: &Setup) -> Result<Self> {
            bail!("it can't start")
        }
        fn color_count(&self) -> usize {
            1
        }
        fn draw(&mut self, _: &mut Screen, _: &Clock) {}
    }
    const BROKEN: Catalogue = Catalogue::new(&[Definition::new::<Broken>("broken", "")]);

    let mut session = Session::new(&Show::new(&BROKEN))?;
    assert!(session.frame().is_err() && session.frame().is_err());
    Ok(())
}
