//! A recursive-descent parser for moving values. Each rule of the grammar is a method.
//!
//! ```text
//! value     = keyframes | formula
//! keyframes = TIME ":" formula [EASING] { "," TIME ":" formula [EASING] }
//! formula   = factor { OPERATOR factor }
//! factor    = ("-" | "+") factor | term [ "^" factor ]
//! term      = NUMBER | NAME | NAME "(" formula { "," formula } ")" | "(" value ")"
//! ```

use std::cmp::Ordering;
use std::f64::consts::PI;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;
use mode13h_formats::parse::names;

use super::expression::{Coordinate, Motion, Operation};
use super::functions::{FUNCTIONS, NEGATE, OPERATORS, POWER};
use super::keyframes::{Easing, Keyframe, When};
use super::moment::Signal;
use super::scanner::Scanner;

/// Brackets, calls, signs and powers go no deeper than this.
pub const MAX_DEPTH: usize = 32;

/// What a formula is worked out for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Moment,
    /// It may use `x`, `y`, `r` and `a` too.
    Pixel,
}

impl FromStr for Motion {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, Subject::Moment)
    }
}

pub fn parse(text: &str, subject: Subject) -> Result<Motion> {
    let mut parser = Parser { scanner: Scanner::new(text)?, subject, depth: 0 };
    let motion = parser.value()?;
    if parser.scanner.is_done() { Ok(motion) } else { Err(parser.unexpected("the end")) }
}

/// How a value follows the music.
#[derive(Default)]
pub struct MusicRead {
    /// Whether it follows a module's notes.
    pub has_notes: bool,
    /// Loudness stands in for notes where there are none.
    pub has_loudness: bool,
    /// The channels that it names with plain numbers.
    pub channels: Vec<f64>,
    /// The same, for instruments.
    pub instruments: Vec<f64>,
}

impl MusicRead {
    /// A text that isn't a value follows nothing.
    pub fn by(text: &str) -> Self {
        parse(text, Subject::Pixel).map_or(Self::default(), |motion| Self {
            has_notes: motion
                .reads(|signal| matches!(signal, Signal::Channel | Signal::Instrument)),
            has_loudness: motion.reads(|signal| matches!(signal, Signal::Loudness(_))),
            channels: motion.numbers_given(Signal::Channel),
            instruments: motion.numbers_given(Signal::Instrument),
        })
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    subject: Subject,
    depth: usize,
}

impl Parser<'_> {
    fn value(&mut self) -> Result<Motion> {
        if self.is_at_keyframe() { self.keyframes() } else { self.formula(0) }
    }

    fn is_at_keyframe(&self) -> bool {
        let mut ahead = self.scanner;
        When::scan(&mut ahead).is_some() && ahead.eat(":")
    }

    fn keyframes(&mut self) -> Result<Motion> {
        let (mut keyframes, mut values) = (Vec::<Keyframe>::new(), Vec::new());
        loop {
            let start = self.scanner;
            let when = When::scan(&mut self.scanner).filter(|_| self.scanner.eat(":"));
            let when = when.ok_or_else(|| start.error("expected a key, like `2 bars: 100`"))?;
            if keyframes
                .iter()
                .any(|keyframe| keyframe.when.compare(when) == Some(Ordering::Greater))
            {
                return Err(start.error("this key is earlier than one before it"));
            }
            values.push(self.formula(0)?);
            keyframes.push(Keyframe { when, easing: self.easing()? });
            // A list of lines in a reel has no commas, and one may be left after the last keyframe.
            let goes_on = self.scanner.eat(",") || self.scanner.starts_a_line();
            if !goes_on || self.scanner.is_done() || self.scanner.is_at(")") {
                return Ok(Motion::of(Operation::Keyframes(keyframes), values));
            }
        }
    }

    fn easing(&mut self) -> Result<Easing> {
        let start = self.scanner;
        if self.is_at_keyframe() {
            return Ok(Easing::default());
        }
        let Some(word) = self.scanner.word() else { return Ok(Easing::default()) };
        names::choose(word, &Easing::NAMES).map_err(|error| start.error(error))
    }

    /// A formula whose operators bind at least as tightly as those of this precedence.
    fn formula(&mut self, precedence: usize) -> Result<Motion> {
        let Some(operators) = OPERATORS.get(precedence) else { return self.factor() };
        let mut left = self.formula(precedence + 1)?;
        while let Some((_, kernel)) = operators.iter().find(|(sign, _)| self.scanner.eat(sign)) {
            left =
                Motion::of(Operation::Function(*kernel), vec![left, self.formula(precedence + 1)?]);
        }
        Ok(left)
    }

    fn factor(&mut self) -> Result<Motion> {
        if self.depth > MAX_DEPTH {
            return Err(self.scanner.error(format!("it is nested past the limit of {MAX_DEPTH}")));
        }
        self.depth += 1;
        let factor = if self.scanner.eat("-") || self.scanner.eat("−") {
            Motion::of(Operation::Function(NEGATE), vec![self.factor()?])
        } else if self.scanner.eat("+") {
            self.factor()?
        } else {
            let base = self.term()?;
            if self.scanner.eat("^") {
                Motion::of(Operation::Function(POWER), vec![base, self.factor()?])
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(factor)
    }

    fn term(&mut self) -> Result<Motion> {
        let start = self.scanner;
        if let Some(number) = self.scanner.number() {
            if self.scanner.is_at_percent_sign() {
                let advice =
                    "a percentage can be a key's time, or a place in `x` or `y`; write 50% as 0.5";
                return Err(start.error(advice));
            }
            return Ok(Motion::constant(number));
        }
        if self.scanner.eat("(") {
            let inner = self.value()?;
            return if self.scanner.eat(")") { Ok(inner) } else { Err(self.unexpected("`)`")) };
        }
        let name =
            self.scanner.word().ok_or_else(|| start.error("expected a number, a name or `(`"))?;
        let (operation, arity) = self.look_up(name).map_err(|problem| start.error(problem))?;
        let operands = if *arity.end() == 0 { Vec::new() } else { self.arguments(name)? };
        if !arity.contains(&operands.len()) {
            let (fewest, most) = arity.into_inner();
            let count =
                if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
            let plural = if most == 1 { "" } else { "s" };
            return Err(start.error(format!("`{name}` takes {count} number{plural}")));
        }
        Ok(Motion::of(operation, operands))
    }

    fn arguments(&mut self, name: &str) -> Result<Vec<Motion>> {
        if !self.scanner.eat("(") {
            return Err(self.scanner.error(format!("expected `(` after `{name}`")));
        }
        let mut arguments = vec![self.formula(0)?];
        while self.scanner.eat(",") {
            arguments.push(self.formula(0)?);
        }
        if self.scanner.eat(")") { Ok(arguments) } else { Err(self.unexpected("`)`")) }
    }

    /// What a name does, and how many arguments it takes.
    fn look_up(&self, name: &str) -> Result<(Operation, RangeInclusive<usize>), String> {
        let signals = Signal::NAMES.map(|(name, signal)| {
            let arity = usize::from(signal.takes_a_number());
            (name, Operation::Signal(signal), arity..=arity)
        });
        let coordinates =
            Coordinate::NAMES.map(|(name, it)| (name, Operation::Coordinate(it), 0..=0));
        let known = FUNCTIONS
            .iter()
            .map(|function| {
                (function.name, Operation::Function(function.kernel), function.arity.clone())
            })
            .chain(signals)
            .chain(coordinates.into_iter().filter(|_| self.subject == Subject::Pixel))
            .chain([("pi", Operation::Number(PI), 0..=0)]);
        let found = known.clone().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        found.map(|(_, operation, arity)| (operation, arity)).ok_or_else(|| {
            let hint = names::hint(name, known.map(|(name, ..)| name));
            let hint = match name.to_lowercase().as_str() {
                "bar" | "bars" | "beats" => "; a key's time is like `4 bars: 100`".into(),
                _ if hint.is_empty() => {
                    format!("; the signals are {}", Signal::NAMES.map(|(name, _)| name).join(", "))
                }
                _ => hint,
            };
            format!("no signal or function is called `{name}`{hint}")
        })
    }

    /// The error for whatever comes where a formula should have gone on, or reached `closing`.
    fn unexpected(&self, closing: &str) -> anyhow::Error {
        let advice = if self.scanner.is_at(":") {
            "; keys start with a time, like `2 bars: 100`, and go in brackets within a formula"
        } else if self.is_at_keyframe() {
            "; keys are separated by commas"
        } else if self.scanner.is_at_word() || self.scanner.is_at("(") {
            "; `*` multiplies"
        } else {
            ""
        };
        self.scanner.error(format!("expected an operator or {closing}{advice}"))
    }
}
