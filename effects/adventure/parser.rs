//! From a typed line to a verb and up to two nouns. It knows no rooms or objects.

/// A typed line has at most this many characters.
pub const LONGEST_LINE: usize = 100;
pub const WAYS: [&str; 6] = ["north", "south", "east", "west", "up", "down"];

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
    (Verb::Use, BLOWS),
    (Verb::Help, "help,h,hint"),
    (Verb::Restart, "restart"),
    (Verb::Quit, "quit,q,exit"),
];
/// These name their target first: BREAK DOOR WITH SHOVEL is USE SHOVEL ON DOOR.
const BLOWS: &str = "break,hit,smash,kill,attack,fight,shoot,dig";
const SMALL_WORDS: [&str; 9] = ["a", "an", "the", "at", "to", "my", "some", "that", "please"];

#[derive(Debug, PartialEq, Eq)]
pub struct Command {
    pub verb: Verb,
    /// The noun and the target may each be empty.
    pub noun: String,
    pub target: String,
}

/// If the line makes no sense, the error is what the game should answer.
pub fn parse(line: &str) -> Result<Command, &'static str> {
    if line.chars().nth(LONGEST_LINE).is_some() {
        return Err("That is a novel. Try the short story.");
    }
    let line = line.to_lowercase();
    let words = line.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> =
        words.filter(|word| !word.is_empty() && !SMALL_WORDS.contains(word)).collect();
    if let [word] = words[..]
        && way(word).is_some()
    {
        return Ok(Command { verb: Verb::Go, noun: word.into(), target: String::new() });
    }
    let known = VERBS.iter().find_map(|&(verb, phrases)| {
        let after =
            |phrase: &'static str| words.strip_prefix(&phrase.split(' ').collect::<Vec<_>>()[..]);
        Some((verb, phrases == BLOWS, phrases.split(',').find_map(after)?))
    });
    let (verb, is_blow, rest) =
        known.ok_or("The house ignores that. HELP lists the words it knows.")?;
    let mut nouns = rest.splitn(2, |word| ["on", "with", "in", "from"].contains(word));
    let [noun, target] = [(); 2].map(|()| nouns.next().unwrap_or_default().join(" "));
    Ok(if is_blow || (verb == Verb::Open && !target.is_empty()) {
        Command { verb: Verb::Use, noun: target, target: noun }
    } else {
        Command { verb, noun, target }
    })
}

/// The place in [`WAYS`] of a direction or its initial.
pub fn way(word: &str) -> Option<usize> {
    WAYS.iter().position(|&way| word == way || word == &way[..1])
}
