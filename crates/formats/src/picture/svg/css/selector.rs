//! CSS selectors, and which elements they match.

use std::cell::Cell;
use std::collections::HashMap;
use std::iter::successors;

use cssparser::{Parser, Token, parse_nth};
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::{Parsed, invalid};

/// Matching recurses once for each compound.
const MAX_COMPOUNDS: usize = 32;
/// The tests and declarations of one drawing. This many take a second or two.
const MAX_STEPS: usize = 100_000_000;

/// A name by which an element can be looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Id(&'a str),
    Class(&'a str),
    Tag(&'a str),
}

impl<'a> Key<'a> {
    pub fn all_of(element: Node<'a, '_>) -> impl Iterator<Item = Self> {
        let classes = element.attribute("class").unwrap_or_default().split_ascii_whitespace();
        let others =
            [element.attribute("id").map(Self::Id), Some(Self::Tag(element.tag_name().name()))];
        classes.map(Self::Class).chain(others.into_iter().flatten())
    }
}

/// Its compounds from left to right, each with the combinator that follows it. The last is the
/// subject.
pub struct Selector(Vec<(Vec<Simple>, Combinator)>);

#[derive(Clone, Copy, PartialEq)]
enum Combinator {
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

enum Simple {
    Id(String),
    Class(String),
    Tag(String),
    /// A name, a test of the element's value against a text, and that text.
    Attribute(String, fn(&str, &str) -> bool, String),
    Root,
    /// The `an+b` of `:nth-child` and its relatives.
    Nth {
        formula: (i32, i32),
        of_type: bool,
        from_end: bool,
    },
    Is(Vec<Selector>),
    Where(Vec<Selector>),
    Not(Vec<Selector>),
    /// A pseudo-element, or a state such as `:hover`, which a picture is never in.
    Never,
}

impl Selector {
    pub fn parse_list(input: &mut Parser) -> Parsed<Vec<Self>> {
        input.parse_comma_separated(Self::parse)
    }

    fn parse(input: &mut Parser) -> Parsed<Self> {
        let mut compounds = Vec::new();
        while !input.is_exhausted() && compounds.len() < MAX_COMPOUNDS {
            input.skip_whitespace();
            let is_universal = input.try_parse(|input| input.expect_delim('*')).is_ok();
            let simples: Vec<_> = std::iter::from_fn(|| input.try_parse(simple).ok()).collect();
            if simples.is_empty() && !is_universal {
                return invalid();
            }
            let combinator = input.try_parse(|input| match input.next()? {
                Token::Delim('>') => Ok(Combinator::Child),
                Token::Delim('+') => Ok(Combinator::NextSibling),
                Token::Delim('~') => Ok(Combinator::LaterSibling),
                _ => invalid(),
            });
            compounds.push((simples, combinator.unwrap_or(Combinator::Descendant)));
        }
        match compounds.last() {
            Some((_, Combinator::Descendant)) => Ok(Self(compounds)),
            _ => invalid(),
        }
    }

    /// Its counts of ids, of classes and their like, and of tags.
    pub fn specificity(&self) -> [u32; 3] {
        let each = self.0.iter().flat_map(|(simples, _)| simples).map(|simple| match simple {
            Simple::Id(_) => [1, 0, 0],
            Simple::Tag(_) => [0, 0, 1],
            Simple::Where(_) => [0; 3],
            Simple::Is(list) | Simple::Not(list) => {
                list.iter().map(Self::specificity).max().unwrap_or_default()
            }
            _ => [0, 1, 0],
        });
        each.fold([0; 3], |sum, one| [0, 1, 2].map(|at| sum[at] + one[at]))
    }

    /// For it to match an element, each of these must be on that element or on an ancestor.
    pub fn keys(&self) -> impl Iterator<Item = Key<'_>> {
        let lineage = self.0.iter().filter(|(_, combinator)| {
            matches!(combinator, Combinator::Descendant | Combinator::Child)
        });
        lineage.flat_map(|(simples, _)| simples).filter_map(|simple| match simple {
            Simple::Id(name) => Some(Key::Id(name)),
            Simple::Class(name) => Some(Key::Class(name)),
            Simple::Tag(name) => Some(Key::Tag(name)),
            _ => None,
        })
    }
}

fn simple(input: &mut Parser) -> Parsed<Simple> {
    Ok(match input.next_including_whitespace()?.clone() {
        Token::Ident(name) => Simple::Tag(name.to_string()),
        Token::IDHash(name) => Simple::Id(name.to_string()),
        Token::Delim('.') => Simple::Class(input.expect_ident()?.to_string()),
        Token::SquareBracketBlock => input.parse_nested_block(attribute)?,
        Token::Colon => pseudo_class(input)?,
        _ => return invalid(),
    })
}

fn attribute(input: &mut Parser) -> Parsed<Simple> {
    let name = input.expect_ident()?.to_string();
    let test: fn(&str, &str) -> bool = match input.next() {
        Err(_) => return Ok(Simple::Attribute(name, |_, _| true, String::new())),
        Ok(Token::Delim('=')) => |value, text| value == text,
        Ok(Token::IncludeMatch) => |value, text| value.split(' ').any(|word| word == text),
        Ok(Token::DashMatch) => |value, text| format!("{value}-").starts_with(&format!("{text}-")),
        Ok(Token::PrefixMatch) => |value, text| value.starts_with(text),
        Ok(Token::SuffixMatch) => |value, text| value.ends_with(text),
        Ok(Token::SubstringMatch) => |value, text| value.contains(text),
        Ok(_) => return invalid(),
    };
    Ok(Simple::Attribute(name, test, input.expect_ident_or_string()?.to_string()))
}

fn pseudo_class(input: &mut Parser) -> Parsed<Simple> {
    let nth = |name: &str, formula| Simple::Nth {
        formula,
        of_type: name.ends_with("type"),
        from_end: name.contains("last"),
    };
    match input.next()?.clone() {
        Token::Colon => pseudo_class(input).map(|_| Simple::Never),
        Token::Ident(name) => match &*name.to_ascii_lowercase() {
            "root" => Ok(Simple::Root),
            name @ ("first-child" | "last-child" | "first-of-type" | "last-of-type") => {
                Ok(nth(name, (0, 1)))
            }
            "only-child" | "only-of-type" | "empty" => invalid(),
            _ => Ok(Simple::Never),
        },
        Token::Function(name) => {
            input.parse_nested_block(|input| match &*name.to_ascii_lowercase() {
                "is" => Selector::parse_list(input).map(Simple::Is),
                "where" => Selector::parse_list(input).map(Simple::Where),
                "not" => Selector::parse_list(input).map(Simple::Not),
                name if name.starts_with("nth-") => Ok(nth(name, parse_nth(input)?)),
                _ => invalid(),
            })
        }
        _ => invalid(),
    }
}

/// Tests selectors against the elements of one document, and counts the work.
pub struct Matcher {
    /// Each element's place among its siblings, counted from 1, by `[from_end][of_type]`.
    places: HashMap<NodeId, [[i64; 2]; 2]>,
    steps: Cell<usize>,
}

impl Matcher {
    pub fn new(document: &Document) -> Self {
        let mut places = HashMap::<_, [[i64; 2]; 2]>::new();
        for parent in document.descendants().filter(Node::has_children) {
            let mut children: Vec<_> = parent.children().filter(Node::is_element).collect();
            for direction in 0..2 {
                let mut of_type = HashMap::new();
                for (place, child) in (1..).zip(&children) {
                    let count = of_type.entry(child.tag_name().name()).or_insert(0);
                    *count += 1;
                    places.entry(child.id()).or_default()[direction] = [place, *count];
                }
                children.reverse();
            }
        }
        Self { places, steps: Cell::new(0) }
    }

    /// Counts some work, and says whether all so far is within the limit. Past it, nothing matches.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.update(|spent| spent.saturating_add(steps));
        self.steps.get() <= MAX_STEPS
    }

    pub fn matches(&self, selector: &Selector, element: Node) -> bool {
        self.matches_chain(&selector.0, element)
    }

    /// Matches from right to left, with backtracking.
    fn matches_chain(&self, chain: &[(Vec<Simple>, Combinator)], element: Node) -> bool {
        let Some(((simples, _), before)) = chain.split_last() else { return true };
        if !self.spend(1 + simples.len()) || !simples.iter().all(|it| self.has(it, element)) {
            return false;
        }
        let Some(&(_, combinator)) = before.last() else { return true };
        let step = match combinator {
            Combinator::Descendant | Combinator::Child => Node::parent_element,
            Combinator::NextSibling | Combinator::LaterSibling => Node::prev_sibling_element,
        };
        let is_adjacent = matches!(combinator, Combinator::Child | Combinator::NextSibling);
        let others = successors(step(&element), step).take_while(|_| self.spend(0));
        others
            .take(if is_adjacent { 1 } else { usize::MAX })
            .any(|other| self.matches_chain(before, other))
    }

    fn has(&self, simple: &Simple, element: Node) -> bool {
        let any = |list: &[Selector]| list.iter().any(|selector| self.matches(selector, element));
        match simple {
            Simple::Id(name) => element.attribute("id") == Some(name),
            Simple::Class(name) => Key::all_of(element).any(|key| key == Key::Class(name)),
            Simple::Tag(name) => element.tag_name().name() == name,
            Simple::Attribute(name, test, text) => {
                element.attribute(name.as_str()).is_some_and(|value| test(value, text))
            }
            Simple::Root => element.parent_element().is_none(),
            &Simple::Nth { formula: (a, b), of_type, from_end } => {
                let place = self.places[&element.id()][usize::from(from_end)][usize::from(of_type)];
                let (step, past) = (i64::from(a), place - i64::from(b));
                past == 0 || (step.signum() == past.signum() && past % step == 0)
            }
            Simple::Is(list) | Simple::Where(list) => any(list),
            Simple::Not(list) => !any(list),
            Simple::Never => false,
        }
    }
}
