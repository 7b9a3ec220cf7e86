//! From a value as today's CSS writes it to one that `usvg` reads: variables are substituted,
//! functions are worked out, and colours become sRGB.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::successors;
use std::rc::Rc;

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb, parse_color};
use cssparser::{Parser, Token};

use super::{Parsed, invalid, parser, rest};
use crate::picture::svg::links::plain_id;

/// Variables that name each other can double a value at every step.
const MAX_BYTES: usize = 4096;
/// How deep functions and variables may lie within each other.
const MAX_DEPTH: u32 = 32;

/// What an element inherits that functions depend on: its custom properties, its `color` and its
/// `color-scheme`.
#[derive(Default)]
pub struct Scope {
    parent: Option<Rc<Scope>>,
    declared: HashMap<String, String>,
    /// A variable is resolved when it is first needed. Meanwhile it is invalid, which breaks cycles.
    resolved: RefCell<HashMap<String, Option<String>>>,
}

impl Scope {
    pub fn with(self: &Rc<Self>, declared: HashMap<String, String>) -> Rc<Self> {
        if declared.is_empty() {
            return self.clone();
        }
        Rc::new(Self { parent: Some(self.clone()), declared, ..Self::default() })
    }

    /// There is no result if it needs a variable that has no value.
    pub fn resolve(&self, value: &str) -> Option<String> {
        if !value.contains(['(', '/']) {
            return Some(value.trim().into());
        }
        self.rewrite(&mut parser(value), 0).ok()
    }

    fn get(&self, name: &str, depth: u32) -> Option<String> {
        let (owner, value) = successors(Some(self), |scope| scope.parent.as_deref())
            .find_map(|scope| Some((scope, scope.declared.get(name)?)))?;
        if let Some(known) = owner.resolved.borrow().get(name) {
            return known.clone();
        }
        owner.resolved.borrow_mut().insert(name.into(), None);
        let value = owner.rewrite(&mut parser(value), depth).ok().filter(|it| it != "initial");
        owner.resolved.borrow_mut().insert(name.into(), value.clone());
        value
    }

    /// Copies tokens, and evaluates functions from the inside out.
    fn rewrite(&self, input: &mut Parser, depth: u32) -> Parsed<String> {
        let mut text = String::new();
        loop {
            let start = input.position();
            let Ok(token) = input.next_including_whitespace_and_comments().cloned() else {
                return Ok(text.trim().into());
            };
            let mut call =
                |name: &str| input.parse_nested_block(|input| self.call(name, input, depth + 1));
            match token {
                Token::Function(name) => text += &call(&name)?,
                Token::ParenthesisBlock => text += &call("calc")?,
                Token::UnquotedUrl(link) => text += &url(&link),
                Token::Comment(_) => text += " ",
                _ => text += input.slice_from(start),
            }
            if depth > MAX_DEPTH || text.len() > MAX_BYTES {
                return invalid();
            }
        }
    }

    fn call(&self, name: &str, input: &mut Parser, depth: u32) -> Parsed<String> {
        let function = name.to_ascii_lowercase();
        match &*function {
            "url" => return Ok(url(input.expect_string()?)),
            "var" => {
                let value = self.get(input.expect_ident()?, depth);
                let Some(value) = value else {
                    input.expect_comma()?;
                    return self.rewrite(input, depth);
                };
                rest(input);
                return Ok(value);
            }
            _ => {}
        }
        let arguments = self.rewrite(input, depth)?;
        let (whole, input) = (format!("{name}({arguments})"), &mut parser(&arguments));
        let evaluated = match &*function {
            "calc" => input.parse_entirely(sum).map(|(value, unit)| format!("{value}{unit}")).ok(),
            "light-dark" => {
                let scheme = self.get("color-scheme", depth).unwrap_or_default();
                let is_dark = scheme.contains("dark") && !scheme.contains("light");
                arguments.split(',').nth(is_dark.into()).map(|side| side.trim().into())
            }
            "color-mix" => {
                let current = self.get("color", depth).unwrap_or_else(|| "black".into());
                mix(&arguments.to_ascii_lowercase().replace("currentcolor", &current)).map(hex)
            }
            _ => parse_color(&whole).ok().map(hex),
        };
        Ok(evaluated.unwrap_or(whole))
    }
}

fn url(link: &str) -> String {
    format!(
        "url({})",
        link.strip_prefix('#').map_or(link.into(), |id| format!("#{}", plain_id(id)))
    )
}

/// Colours outside sRGB are clipped, as browsers clip them.
fn hex(color: DynamicColor) -> String {
    let [red, green, blue, alpha] = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}

/// Reads a resolved value as a colour, a keyword that stands for one, or a link and its fallback.
pub fn paint(value: &str) -> Option<String> {
    if let Some((link, fallback)) = value.strip_prefix("url(").and_then(|it| it.split_once(')')) {
        let fallback = Some(fallback.trim()).filter(|it| !it.contains('(')).and_then(paint);
        return Some(format!("url({link}) {}", fallback.unwrap_or_default()).trim_end().into());
    }
    let value = value.to_ascii_lowercase();
    match &*value {
        "none" | "inherit" | "context-fill" | "context-stroke" => Some(value),
        "currentcolor" => Some("currentColor".into()),
        // SVG 1.1 lets a colour for print follow the one for screens.
        _ => parse_color(value.split("icc-color(").next()?).ok().map(hex),
    }
}

/// The arguments of `color-mix`, such as `in oklch longer hue, red 30%, blue`.
fn mix(arguments: &str) -> Option<DynamicColor> {
    let parts: Vec<Vec<_>> =
        arguments.split(',').map(|it| it.split_whitespace().collect()).collect();
    let (method, [first, second]) = parts.split_last_chunk()?;
    let method = method.concat();
    let space = match method.get(1).copied().unwrap_or("oklab") {
        "hsl" => ColorSpaceTag::Hsl,
        "hwb" => ColorSpaceTag::Hwb,
        name => name.parse().ok()?,
    };
    let direction = match method.get(2).copied() {
        Some("longer") => HueDirection::Longer,
        Some("increasing") => HueDirection::Increasing,
        Some("decreasing") => HueDirection::Decreasing,
        _ => HueDirection::Shorter,
    };
    let color = |words: &[&str]| words.iter().find_map(|word| parse_color(word).ok());
    let share = |words: &[&str]| {
        words.iter().find_map(|word| Some(word.strip_suffix('%')?.parse::<f32>().ok()? / 100.0))
    };
    let from = share(first).or(share(second).map(|to| 1.0 - to)).unwrap_or(0.5);
    let to = share(second).unwrap_or(1.0 - from);
    let total = Some(from + to).filter(|&total| total > 0.0)?;
    let mixed = color(first)?.interpolate(color(second)?, space, direction).eval(to / total);
    Some(mixed.multiply_alpha(total.min(1.0)))
}

/// A number and its unit. A pixel is SVG's own unit, and so needs no name.
type Quantity = (f32, String);

fn quantity(input: &mut Parser) -> Parsed<Quantity> {
    Ok(match *input.next()? {
        Token::Number { value, .. } => (value, String::new()),
        Token::Percentage { unit_value, .. } => (unit_value * 100.0, "%".into()),
        Token::Dimension { value, ref unit, .. } => (value, unit.replace("px", "")),
        _ => return invalid(),
    })
}

/// The body of a `calc` whose terms all have one unit.
fn sum(input: &mut Parser) -> Parsed<Quantity> {
    let (mut total, unit) = product(input)?;
    while let Ok(operator) = input.next().cloned() {
        match (operator, product(input)?) {
            (Token::Delim('+'), (term, its_unit)) if its_unit == unit => total += term,
            (Token::Delim('-'), (term, its_unit)) if its_unit == unit => total -= term,
            _ => return invalid(),
        }
    }
    Ok((total, unit))
}

fn product(input: &mut Parser) -> Parsed<Quantity> {
    let (mut total, mut unit) = quantity(input)?;
    let mut takes = |sign| {
        input.try_parse(|input| {
            input.expect_delim(sign)?;
            quantity(input)
        })
    };
    loop {
        if let Ok((factor, its_unit)) = takes('*') {
            (total, unit) = (total * factor, unit + &its_unit);
        } else if let Ok((divisor, _)) = takes('/') {
            total /= divisor;
        } else {
            return Ok((total, unit));
        }
    }
}

/// Rewrites a resolved CSS transform in SVG's syntax, which has no units and fewer functions.
pub fn transform(value: &str) -> Option<String> {
    let (mut input, mut text) = (parser(value), String::new());
    while let Ok(name) = input.expect_function().map(|name| name.to_ascii_lowercase()) {
        let numbers = input.parse_nested_block(|input| {
            let mut numbers = Vec::new();
            while !input.is_exhausted() {
                let (value, unit) = quantity(input)?;
                numbers.push(match &*unit {
                    "" | "deg" => value,
                    "rad" => value.to_degrees(),
                    "turn" => value * 360.0,
                    _ if value == 0.0 => value,
                    _ => return invalid(),
                });
                input.try_parse(Parser::expect_comma).ok();
            }
            Ok(numbers)
        });
        let (name, numbers) = match (&*name, &numbers.ok()?[..]) {
            ("translatex", &[x]) => ("translate", vec![x, 0.0]),
            ("translatey", &[y]) => ("translate", vec![0.0, y]),
            ("translate3d", &[x, y, _]) => ("translate", vec![x, y]),
            ("scalex", &[x]) => ("scale", vec![x, 1.0]),
            ("scaley", &[y]) => ("scale", vec![1.0, y]),
            ("skewx" | "skew", &[angle]) => ("skewX", vec![angle]),
            ("skewy", &[angle]) => ("skewY", vec![angle]),
            (name @ ("matrix" | "translate" | "scale" | "rotate"), all) => (name, all.to_vec()),
            _ => return None,
        };
        let numbers: Vec<_> = numbers.iter().map(f32::to_string).collect();
        text += &format!("{name}({})", numbers.join(" "));
    }
    Some(text)
}
