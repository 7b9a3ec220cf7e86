//! One game in progress: a line goes in, and an answer comes out. It draws nothing.

use std::sync::Arc;

use super::parser::{Command, DIRECTIONS, Verb, direction, parse};
use super::world::{Ending, Location, ObjectId, RoomId, World};

const HELP: &str = "Go NORTH, SOUTH, EAST, WEST, UP or DOWN (or N, S, E, W, U, D). LOOK, INVENTORY, \
    RESTART. EXAMINE, GET, DROP, OPEN or WEAR a thing, or USE one ON another.";

/// What the game says, a paragraph at a time.
#[derive(Debug, PartialEq, Eq)]
pub enum Paragraph {
    Heading(String),
    Prose(String),
}

pub struct Game {
    pub world: Arc<World>,
    pub room: RoomId,
    pub places: Vec<Location>,
    pub ending: Option<Ending>,
}

/// `Err` is a refusal, which changes nothing.
type Answer = Result<Vec<Paragraph>, String>;

fn say(text: impl Into<String>) -> Answer {
    Ok(vec![Paragraph::Prose(text.into())])
}

impl Game {
    pub fn new(world: Arc<World>) -> Self {
        let places = world.objects.iter().map(|object| object.start).collect();
        Self { world, room: 0, places, ending: None }
    }

    pub fn execute(&mut self, line: &str) -> Vec<Paragraph> {
        if self.ending.is_some() {
            *self = Self::new(self.world.clone());
            return self.look();
        }
        let answer = parse(line).map_err(String::from).and_then(|command| self.dispatch(&command));
        let mut paragraphs = answer.unwrap_or_else(|refusal| vec![Paragraph::Prose(refusal)]);
        if let Some((guard, death)) = self.world.rooms[self.room].fatal
            && self.places[guard] != Location::Worn
        {
            (paragraphs, self.ending) = (vec![Paragraph::Prose(death.into())], Some(Ending::Lost));
        }
        paragraphs.extend(self.ending.map(|ending| match ending {
            Ending::Won => Paragraph::Heading("You have won.".into()),
            Ending::Lost => Paragraph::Heading("You have died.".into()),
        }));
        paragraphs
    }

    pub fn look(&self) -> Vec<Paragraph> {
        let room = &self.world.rooms[self.room];
        let exits = DIRECTIONS
            .iter()
            .zip(room.exits)
            .filter_map(|(&direction, exit)| exit.and(Some(direction)));
        let heading = format!("{} ({})", room.name, exits.collect::<Vec<_>>().join(", "));
        let things = self.list("You see", |place| place == Location::In(self.room));
        let prose = [room.look.into()].into_iter().chain(things).map(Paragraph::Prose);
        [Paragraph::Heading(heading)].into_iter().chain(prose).collect()
    }

    fn dispatch(&mut self, Command { verb, noun, target }: &Command) -> Answer {
        match verb {
            Verb::Go => self.go(direction(noun).ok_or("Which way? Try NORTH, or just N.")?),
            Verb::Look if noun.is_empty() => Ok(self.look()),
            Verb::Inventory => {
                let carried = self.list("You carry", |place| place == Location::Carried);
                let worn = self.list("You wear", |place| place == Location::Worn);
                let carried = carried.unwrap_or("You carry nothing but high hopes.".into());
                Ok([carried].into_iter().chain(worn).map(Paragraph::Prose).collect())
            }
            Verb::Help => say(HELP),
            Verb::Quit => say("Esc lets go of the keyboard. The house will wait."),
            Verb::Restart => {
                *self = Self::new(self.world.clone());
                Ok(self.look())
            }
            Verb::Use if noun.is_empty() => Err("With what? USE one thing ON another.".into()),
            _ if noun.is_empty() => Err("Yes, but what?".into()),
            _ => {
                let has_target = *verb == Verb::Use && !target.is_empty();
                let target = has_target.then(|| self.find(target)).transpose()?;
                self.handle(*verb, self.find(noun)?, target)
            }
        }
    }

    fn go(&mut self, direction: usize) -> Answer {
        let here = self.world.objects.iter().zip(&self.places);
        let mut bars =
            here.filter(|(_, at)| **at == Location::In(self.room)).flat_map(|(o, _)| o.bars);
        if let Some((_, why)) = bars.find(|(barred, _)| *barred == direction) {
            return Err(why.into());
        }
        self.room = self.world.rooms[self.room].exits[direction].ok_or("You can't go that way.")?;
        Ok(self.look())
    }

    fn handle(&mut self, verb: Verb, id: ObjectId, target: Option<ObjectId>) -> Answer {
        let (object, place, here) =
            (&self.world.objects[id], self.places[id], Location::In(self.room));
        let name = object.name;
        if target.is_some() && place == here {
            return Err(format!("You aren't holding the {name}."));
        }
        if let Some(rule) = self.world.rules.iter().find(|rule| rule.on == (verb, id, target)) {
            rule.hide.iter().for_each(|&id| self.places[id] = Location::Hidden);
            rule.show.iter().for_each(|&id| self.places[id] = here);
            self.ending = rule.end;
            return say(rule.say);
        }
        let (moved_to, deed) = match verb {
            Verb::Look => return say(object.look),
            Verb::Get if !object.is_portable => return Err(format!("Leave the {name} be.")),
            Verb::Get if place != here => return Err("You have it already.".into()),
            Verb::Get => (Location::Carried, "take"),
            Verb::Drop if place == here => return Err("You don't have it.".into()),
            Verb::Drop => (here, "drop"),
            Verb::Use if target.is_some() => return Err("Nothing happens, slowly.".into()),
            Verb::Wear | Verb::Use if object.is_wearable => (Location::Worn, "are wearing"),
            Verb::Wear => return Err("It isn't your size.".into()),
            Verb::Use => return Err("On what? USE one thing ON another.".into()),
            Verb::Remove if place == Location::Worn => (Location::Carried, "take off"),
            Verb::Remove => return Err("You aren't wearing it.".into()),
            _ => return Err("That is as open as it gets.".into()),
        };
        self.places[id] = moved_to;
        say(format!("You {deed} the {name}."))
    }

    /// What is hidden or elsewhere gets the same answer as what doesn't exist.
    fn find(&self, noun: &str) -> Result<ObjectId, &'static str> {
        let at_hand = [Location::In(self.room), Location::Carried, Location::Worn];
        let mut objects = self.world.objects.iter().zip(&self.places);
        let found =
            objects.position(|(object, at)| at_hand.contains(at) && object.answers_to(noun));
        found.ok_or("You see no such thing here.")
    }

    fn list(&self, opening: &str, is_listed: impl Fn(Location) -> bool) -> Option<String> {
        let objects = self.world.objects.iter().zip(&self.places);
        let names: Vec<_> =
            objects.filter(|(_, at)| is_listed(**at)).map(|(o, _)| o.name).collect();
        (!names.is_empty()).then(|| format!("{opening}: {}.", names.join(", ")))
    }
}
