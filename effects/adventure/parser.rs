//! From a typed line to a verb and up to two nouns. It knows no rooms or objects.

/// A typed line has at most this many characters.
pub const MAX_LINE: usize = 100;
pub const DIRECTIONS: [&str; 6] = ["north", "south", "east", "west", "up", "down"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Go,
    Look,
    Inventory,
    Get,
    Drop,
    Open,
    Wear,
    Remove,
    Use,
    Help,
    Restart,
    Quit,
}

/// Phrases of two words come before their first word alone.
const VERBS: [(Verb, &str); 13] = [
    (Verb::Remove, "take off,remove"),
    (Verb::Wear, "put on,wear"),
    (Verb::Get, "pick up,get,take,grab"),
    (Verb::Drop, "put down,drop"),
    (Verb::Look, "look in,look around,look,l,examine,x,read,search"),
    (Verb::Go, "go,walk,climb"),
    (Verb::Inventory, "inventory,inv,i"),
    (Verb::Open, "open,unlock"),
    (Verb::Use, "use"),
    (Verb::Use, ATTACKS),
    (Verb::Help, "help,h,hint"),
    (Verb::Restart, "restart"),
    (Verb::Quit, "quit,q,exit"),
];
/// These name their target first: BREAK DOOR WITH SHOVEL is USE SHOVEL ON DOOR.
const ATTACKS: &str = "break,hit,smash,kill,attack,fight,shoot,dig";
const STOP_WORDS: [&str; 9] = ["a", "an", "the", "at", "to", "my", "some", "that", "please"];

#[derive(Debug, PartialEq, Eq)]
pub struct Command {
    pub verb: Verb,
    /// The noun and the target may each be empty.
    pub noun: String,
    pub target: String,
}

/// If the line makes no sense, the error is what the game should answer.
pub fn parse(line: &str) -> Result<Command, &'static str> {
    if line.chars().nth(MAX_LINE).is_some() {
        return Err("That is a novel. Try the short story.");
    }
    let line = line.to_lowercase();
    let words = line.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> =
        words.filter(|word| !word.is_empty() && !STOP_WORDS.contains(word)).collect();
    if let [word] = words[..]
        && direction(word).is_some()
    {
        return Ok(Command { verb: Verb::Go, noun: word.into(), target: String::new() });
    }
    let known = VERBS.iter().find_map(|&(verb, phrases)| {
        let after =
            |phrase: &'static str| words.strip_prefix(&phrase.split(' ').collect::<Vec<_>>()[..]);
        Some((verb, phrases == ATTACKS, phrases.split(',').find_map(after)?))
    });
    let (verb, is_attack, rest) =
        known.ok_or("The house ignores that. HELP lists the words it knows.")?;
    let mut nouns = rest.splitn(2, |word| ["on", "with", "in", "from"].contains(word));
    let [noun, target] = [(); 2].map(|()| nouns.next().unwrap_or_default().join(" "));
    Ok(if is_attack || (verb == Verb::Open && !target.is_empty()) {
        Command { verb: Verb::Use, noun: target, target: noun }
    } else {
        Command { verb, noun, target }
    })
}

/// The index in [`DIRECTIONS`] of a direction or its initial.
pub fn direction(word: &str) -> Option<usize> {
    DIRECTIONS.iter().position(|&name| word == name || word == &name[..1])
}
