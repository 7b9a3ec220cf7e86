//! The numbers of CSS: its math functions and its transforms.

use cssparser::{Parser, Token};

use super::{Parsed, invalid, parser};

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

/// Works out `calc`, `min`, `max` or `clamp`, if its terms all have one unit.
pub fn evaluate(function: &str, arguments: &str) -> Option<String> {
    let terms = parser(arguments).parse_comma_separated(sum).ok()?;
    let unit = &terms.first()?.1;
    let values = terms.iter().map(|(value, its_unit)| (its_unit == unit).then_some(*value));
    let value = match (function, &values.collect::<Option<Vec<_>>>()?[..]) {
        ("calc", &[value]) => value,
        ("clamp", &[low, value, high]) => value.min(high).max(low),
        ("min", all) => all.iter().copied().reduce(f32::min)?,
        ("max", all) => all.iter().copied().reduce(f32::max)?,
        _ => return None,
    };
    Some(format!("{value}{unit}"))
}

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
