//! A program that embeds the demo gets what the desktop shows.

use anyhow::Result;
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
