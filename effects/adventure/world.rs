//! What the data file says: rooms, objects and the rules that make a story of them.

use anyhow::{Context, Result, bail};

use super::parser::{DIRECTIONS, Verb, direction, parse};

pub const MANSION: &str = include_str!("mansion.txt");

/// These are indices into [`World::rooms`] and [`World::objects`].
pub type RoomId = usize;
pub type ObjectId = usize;

#[derive(Default)]
pub struct World {
    pub rooms: Vec<Room>,
    pub objects: Vec<Object>,
    pub rules: Vec<Rule>,
    pub demos: Vec<Vec<&'static str>>,
}

#[derive(Default)]
pub struct Room {
    pub name: &'static str,
    pub look: &'static str,
    pub exits: [Option<RoomId>; DIRECTIONS.len()],
    /// What must be worn here, and what happens otherwise.
    pub fatal: Option<(ObjectId, &'static str)>,
}

#[derive(Default)]
pub struct Object {
    pub name: &'static str,
    also: &'static str,
    pub look: &'static str,
    pub start: Location,
    pub is_portable: bool,
    pub is_wearable: bool,
    /// The exit of its room that it blocks, and the message that says why.
    pub bars: Option<(usize, &'static str)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Location {
    #[default]
    Hidden,
    In(RoomId),
    Carried,
    Worn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
}

pub struct Rule {
    pub on: (Verb, ObjectId, Option<ObjectId>),
    pub say: &'static str,
    pub hide: Vec<ObjectId>,
    pub show: Vec<ObjectId>,
    pub end: Option<Ending>,
}

impl World {
    pub fn read(text: &'static str) -> Result<Self> {
        let (sections, mut world) = (sections(text)?, Self::default());
        // Names are read first, so that a line can refer to what comes later.
        let names = |kind| sections.iter().filter(move |s| s.kind == kind).map(|s| s.name);
        world.rooms.extend(names("room").map(|name| Room { name, ..Room::default() }));
        world.objects.extend(names("object").map(|name| Object { name, ..Object::default() }));
        for section in &sections {
            world.add(section).with_context(|| format!("{} {}", section.kind, section.name))?;
        }
        Ok(world)
    }

    pub fn room(&self, name: &str) -> Result<RoomId> {
        let found = self.rooms.iter().position(|room| room.name == name);
        found.with_context(|| format!("there is no room `{name}`"))
    }

    pub fn object(&self, name: &str) -> Result<ObjectId> {
        let found = self.objects.iter().position(|object| object.name == name);
        found.with_context(|| format!("there is no object `{name}`"))
    }

    fn add(&mut self, Section { kind, name, lines }: &Section) -> Result<()> {
        let mut pairs = lines.iter().map(|line| first_word(line));
        match *kind {
            "room" => pairs.try_for_each(|pair| self.describe_room(self.room(name)?, pair))?,
            "object" => {
                pairs.try_for_each(|pair| self.describe_object(self.object(name)?, pair))?
            }
            "on" => self.rules.push(self.rule(name, pairs)?),
            "demo" => self.demos.push(lines.clone()),
            _ => bail!("unknown heading"),
        }
        Ok(())
    }

    fn describe_room(&mut self, id: RoomId, (key, value): (&str, &'static str)) -> Result<()> {
        match (key, direction(key), value.split_once(": ")) {
            ("look", ..) => self.rooms[id].look = value,
            ("fatal", _, Some((guard, text))) => {
                self.rooms[id].fatal = Some((self.object(guard)?, text));
            }
            (_, Some(direction), _) => self.rooms[id].exits[direction] = Some(self.room(value)?),
            _ => bail!("can't read `{key} {value}`"),
        }
        Ok(())
    }

    fn describe_object(&mut self, id: ObjectId, (key, value): (&str, &'static str)) -> Result<()> {
        let room = self.room(value);
        let object = &mut self.objects[id];
        match (key, value, value.split_once(": ")) {
            ("look", ..) => object.look = value,
            ("also", ..) => object.also = value,
            ("in", ..) => object.start = Location::In(room?),
            ("is", "portable", _) => object.is_portable = true,
            ("is", "wearable", _) => (object.is_portable, object.is_wearable) = (true, true),
            ("bars", _, Some((word, text))) => {
                object.bars = Some((direction(word).context("it bars no known way")?, text));
            }
            _ => bail!("can't read `{key} {value}`"),
        }
        Ok(())
    }

    fn rule(
        &self,
        command: &str,
        pairs: impl Iterator<Item = (&'static str, &'static str)>,
    ) -> Result<Rule> {
        let command = parse(command).ok().context("that is no command")?;
        let target = (!command.target.is_empty()).then(|| self.object(&command.target));
        let on = (command.verb, self.object(&command.noun)?, target.transpose()?);
        let mut rule = Rule { on, say: "", hide: Vec::new(), show: Vec::new(), end: None };
        for pair in pairs {
            match pair {
                ("say", text) => rule.say = text,
                ("hide", name) => rule.hide.push(self.object(name)?),
                ("show", name) => rule.show.push(self.object(name)?),
                ("end", "won") => rule.end = Some(Ending::Won),
                ("end", "lost") => rule.end = Some(Ending::Lost),
                (key, value) => bail!("can't read `{key} {value}`"),
            }
        }
        Ok(rule)
    }
}

impl Object {
    pub fn answers_to(&self, noun: &str) -> bool {
        noun == self.name || self.also.split_whitespace().any(|name| name == noun)
    }
}

/// The form that both data files share: a heading at the margin, and indented lines under it.
pub struct Section {
    pub kind: &'static str,
    pub name: &'static str,
    pub lines: Vec<&'static str>,
}

pub fn sections(text: &'static str) -> Result<Vec<Section>> {
    let mut sections = Vec::<Section>::new();
    for line in text.lines().filter(|line| !matches!(line.trim().chars().next(), None | Some(';')))
    {
        if line.starts_with(char::is_whitespace) {
            let section = sections.last_mut().context("the first line must be a heading")?;
            section.lines.push(line.trim());
        } else {
            let (kind, name) = first_word(line);
            sections.push(Section { kind, name, lines: Vec::new() });
        }
    }
    Ok(sections)
}

/// Splits a line into its first word and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
