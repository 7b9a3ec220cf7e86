//! From a value as today's CSS writes it to one that `usvg` reads: variables are substituted,
//! functions are worked out, and colours become sRGB.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::successors;
use std::rc::Rc;

use cssparser::{Parser, Token};

use super::paint::{bind_channels, color, hex, mix};
use super::{Parsed, invalid, math, parser, rest};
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
        if let Some(bound) =
            arguments.strip_prefix("from ").and_then(|it| bind_channels(&function, it))
        {
            return self.call(name, &mut parser(&bound), depth + 1);
        }
        let whole = format!("{name}({arguments})");
        let evaluated = match &*function {
            "calc" | "min" | "max" | "clamp" => math::evaluate(&function, &arguments),
            "light-dark" => {
                let scheme = self.get("color-scheme", depth).unwrap_or_default();
                let is_dark = scheme.contains("dark") && !scheme.contains("light");
                arguments.split(',').nth(is_dark.into()).map(|side| side.trim().into())
            }
            "color-mix" => {
                let current = self.get("color", depth).unwrap_or_else(|| "black".into());
                mix(&arguments.to_ascii_lowercase().replace("currentcolor", &current)).map(hex)
            }
            _ => color(&whole).map(hex),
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
