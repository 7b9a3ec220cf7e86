//! The game, played by typing.

use std::sync::Arc;

use mode13h::effect::Key;

use super::console::{COLUMNS, Console, Ghost, ROWS};
use super::game::{Game, Paragraph};
use super::world::{self, Ending, MANSION, World};

const TO_HALL: &str = "get shovel;n;use shovel on door;n";
const MASK: &str = "w;open oven;get gas mask;e";

fn world() -> Arc<World> {
    Arc::new(World::read(MANSION).unwrap())
}

/// The answer to the last of some commands, with a paragraph on each line.
fn play(game: &mut Game, commands: &str) -> String {
    let answers: Vec<_> = commands.split(';').map(|command| game.execute(command)).collect();
    let last = answers.into_iter().next_back().unwrap().into_iter();
    last.map(|(Paragraph::Heading(text) | Paragraph::Prose(text))| text)
        .collect::<Vec<_>>()
        .join("\n")
}

fn after(commands: &[&str]) -> Game {
    let mut game = Game::new(world());
    play(&mut game, &commands.join(";"));
    game
}

#[test]
fn a_walkthrough_wins_and_each_of_its_steps_is_needed() {
    let walkthrough = format!(
        "{TO_HALL};w;open oven;wear mask;e;e;get sword;w;d;n;use sword on monster;n;get treasure"
    );
    let steps: Vec<_> = walkthrough.split(';').collect();
    assert_eq!(after(&steps).ending, Some(Ending::Won));
    for skipped in 0..steps.len() {
        let rest = [&steps[..skipped], &steps[skipped + 1..]].concat();
        assert_ne!(after(&rest).ending, Some(Ending::Won), "without `{}`", steps[skipped]);
    }
}

#[test]
fn the_gas_kills_unless_the_mask_is_worn_and_then_a_new_game_starts() {
    assert_eq!(after(&[TO_HALL, MASK, "wear mask;d;look"]).ending, None);
    for folly in ["d", "wear mask;d;drop mask", "wear mask;d;take off mask"] {
        let mut game = after(&[TO_HALL, MASK]);
        assert!(play(&mut game, folly).ends_with("You have died."), "{folly}");
        assert_eq!(game.ending, Some(Ending::Lost));
        assert!(play(&mut game, "").starts_with("Garden"));
        assert_eq!(game.places, Game::new(world()).places);
    }
}

#[test]
fn a_hidden_object_is_like_no_object_until_it_is_revealed() {
    let mut game = after(&[TO_HALL, "w"]);
    assert!(!play(&mut game, "look").contains("mask"));
    for verb in ["get", "examine", "wear", "drop", "use shovel on"] {
        let unknown = play(&mut game, &format!("{verb} unicorn"));
        assert_eq!(play(&mut game, &format!("{verb} gas mask")), unknown);
    }
    assert!(play(&mut game, "open oven;look").contains("gas mask"));
    assert_eq!(play(&mut game, "get gas mask;open oven;i"), "You carry: shovel, gas mask.");
}

#[test]
fn names_may_have_two_words_any_case_and_small_words_around_them() {
    for line in ["get laser gun", "  Please PICK UP the Laser   GUN! ", "take gun"] {
        assert_eq!(play(&mut after(&[TO_HALL]), line), "You take the laser gun.");
    }
    for line in
        ["USE THE SHOVEL ON THE FRONT DOOR", "break door with spade", "open door with shovel"]
    {
        assert!(
            play(&mut after(&["get shovel;go north", line]), "N").starts_with("Hall"),
            "{line}"
        );
    }
    let mut game = after(&[TO_HALL, MASK, "put on the gas mask;down"]);
    assert_ne!(play(&mut game, "x gas"), play(&mut game, "x gas mask"));
}

#[test]
fn the_gun_and_the_key_do_nothing() {
    let mut game = after(&[TO_HALL, MASK, "get gun;e;get key;w;wear mask;d;n"]);
    let places = game.places.clone();
    assert!(
        play(&mut game, "use gun on monster;use key on monster;n").contains("fills the doorway")
    );
    assert_eq!(game.places, places);
}

#[test]
fn nonsense_gets_an_answer_and_changes_nothing() {
    let (mut game, long) = (after(&["look"]), format!("get shovel{}", " ".repeat(1 << 20)));
    for (line, answer) in [
        ("xyzzy", "HELP"),
        ("", "HELP"),
        ("火 İ \u{1b}[2J", "HELP"),
        ("get", "what?"),
        ("use on on", "With what?"),
        ("go sideways", "Which way?"),
        ("west", "can't go"),
        ("get gravestone", "Leave"),
        ("use shovel on gravestone", "aren't holding"),
        (&long, "novel"),
    ] {
        assert!(play(&mut game, line).contains(answer), "{line:.20}");
        assert_eq!((game.room, &game.places), (0, &Game::new(world()).places));
    }
}

#[test]
fn a_line_can_be_corrected_and_recalled_and_one_too_long_is_not_obeyed() {
    let mut console = Console::new(world(), "");
    let mut enter = |text: &str, keys: &[Key]| {
        text.chars().map(Key::Char).chain(keys.iter().copied()).for_each(|key| console.press(key));
        console.press(Key::Enter);
        console.lines.back().unwrap().0.clone()
    };
    assert!(enter(&format!("get shovel{:5000}", ""), &[]).contains("novel"));
    assert_eq!(enter("get shovelé", &[Key::Backspace]), "You take the shovel.");
    assert_eq!(enter("", &[Key::Up]), "You have it already.");
}

#[test]
fn the_ghost_wins_then_loses_and_starts_again() {
    let (mut ghost, mut endings) = (Ghost::new(world()), vec![None]);
    const FOUR_MINUTES: u32 = 4 * 60 * mode13h::math::TICKS_PER_SECOND;
    for _ in 0..FOUR_MINUTES {
        ghost.tick();
        endings.push(ghost.console.game.ending);
    }
    endings.dedup();
    assert_eq!(
        endings[..6],
        [None, Some(Ending::Won), None, Some(Ending::Lost), None, Some(Ending::Won)]
    );
}

#[test]
fn every_room_fits_on_the_screen_with_all_that_can_be_dropped_there() {
    let mut game = Game::new(world());
    for room in 0..game.world.rooms.len() {
        game.room = room;
        for (place, object) in game.places.iter_mut().zip(&game.world.objects) {
            *place = if object.is_portable { world::Location::In(room) } else { *place };
        }
        let look = play(&mut game, "look");
        assert!(textwrap::wrap(&look, COLUMNS).len() <= ROWS, "{look}");
    }
}

#[test]
fn a_mistake_in_the_data_is_named() {
    let error = World::read("room Hall\n  north Attic").err().unwrap();
    assert_eq!(format!("{error:#}"), "room Hall: there is no room `Attic`");
}
