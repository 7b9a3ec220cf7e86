//! The catalogue as data, so that the pages keep no list of their own.

use anyhow::Result;
use mode13h_core::draw::Font;
use mode13h_core::vga::Color;
use mode13h_formats::Source;
use serde_json::{Map, Value, json};

use super::outline::takes;
use crate::effect::option::{Kind, OptionInfo, of_every_layer};
use crate::effect::{Assets, Catalogue, Definition, LessonStep, Template};
use crate::player::LATEST_START;
use crate::player::embed::{Session, Show};
use crate::reel::{MAX_REEL_BYTES, Transition};

const FOLDERS: [&str; 6] = ["palettes", "fonts", "models", "music", "pictures", "text-art"];

/// The effects and their options, the templates, and the built-in files.
pub fn catalogue(catalogue: &Catalogue) -> Result<Value> {
    let assets = built_in(catalogue);
    let names = |folder| assets.built_in(folder).map(|(name, _)| name);
    let palette = |name: &str| {
        let ramp = assets.palette(&name.into())?;
        Ok((name.to_owned(), ramp.stops().iter().map(hex).collect()))
    };
    let templates = catalogue.templates().iter().map(|it| template(it, catalogue));
    Ok(json!({
        "effects": catalogue.effects().iter().map(effect).collect::<Value>(),
        "layerOptions": options(&of_every_layer()),
        "reel": catalogue.reel(),
        "transitions": Transition::names().collect::<Value>(),
        "templates": templates.collect::<Result<Value>>()?,
        "builtIn": FOLDERS.iter().map(|&it| (it, names(it).collect::<Value>())).collect::<Value>(),
        "palettes": names("palettes").map(palette).collect::<Result<Map<_, _>>>()?,
    }))
}

/// The course, with each lesson's steps and source. It ends with the effects that take a formula.
pub fn lessons(catalogue: &Catalogue) -> Value {
    let step = |step: &LessonStep| {
        let settings: Value = step.settings().into_iter().collect();
        json!({ "caption": step.caption(), "seconds": step.seconds(), "settings": settings })
    };
    let lesson = |effect: &Definition| {
        json!({
            "name": effect.name(),
            "summary": effect.summary(),
            "options": options(&effect.options()),
            "stepOptions": options(&effect.step_options()),
            "steps": effect.steps().iter().map(step).collect::<Value>(),
            "source": effect.source(),
        })
    };
    let takes_formula = |effect: &&Definition| {
        let is_formula = |option: &OptionInfo| matches!(option.kind(), Kind::Formula);
        effect.steps().is_empty() && effect.options().iter().any(is_formula)
    };
    let course = catalogue.course().into_iter();
    course.chain(catalogue.effects().iter().filter(takes_formula)).map(lesson).collect()
}

/// The built-in fonts, by name.
pub fn fonts(catalogue: &Catalogue) -> Result<Value> {
    let assets = built_in(catalogue);
    let named = |(name, _): (&str, _)| Ok((name.to_owned(), font(&*assets.font(&name.into())?)));
    assets.built_in("fonts").map(named).collect()
}

/// Numbers that the pages must agree with.
pub fn constants() -> Value {
    json!({ "sampleRate": Session::SAMPLE_RATE, "mostReelBytes": MAX_REEL_BYTES, "latestStart": LATEST_START.seconds() })
}

fn built_in(catalogue: &Catalogue) -> Assets {
    Assets::new(catalogue.files(), Source::memory(Vec::new()))
}

fn effect(effect: &Definition) -> Value {
    json!({
        "name": effect.name(),
        "summary": effect.summary(),
        "hasLesson": !effect.steps().is_empty(),
        "options": options(&effect.options()),
    })
}

fn template(template: &Template, catalogue: &Catalogue) -> Result<Value> {
    let session = Session::new(&Show::new(catalogue).with_reel(template.reel())?)?;
    Ok(json!({
        "name": template.name(),
        "summary": template.summary(),
        "reel": template.reel(),
        "takes": takes(session.inner.reel()),
    }))
}

fn options(options: &[OptionInfo]) -> Value {
    options.iter().map(option).collect()
}

fn option(option: &OptionInfo) -> Value {
    let number = |low: &str, high: &str, wraps| {
        let [low, high] = [low, high].map(|end| end.parse::<f64>().ok());
        let (whole, moves) = (matches!(option.kind(), Kind::Count(..)), option.can_move());
        json!({
            "kind": "number", "low": low, "high": high, "whole": whole, "moves": moves, "wraps": wraps
        })
    };
    let mut data = match option.kind() {
        Kind::Number(low, high) | Kind::Count(low, high) => number(low, high, false),
        Kind::Dial(travel, [low, high]) => number(low, high, travel.wraps),
        Kind::Choice(choices) => json!({ "kind": "choice", "choices": choices }),
        Kind::File(folder) => json!({ "kind": "file", "folder": folder }),
        Kind::Time => json!({ "kind": "time" }),
        Kind::Formula => json!({ "kind": "formula" }),
        Kind::Switch => json!({ "kind": "switch" }),
        Kind::Text => json!({ "kind": "text" }),
        Kind::Color => json!({ "kind": "color" }),
        Kind::Size => json!({ "kind": "size" }),
    };
    data["name"] = option.name().into();
    data["help"] = option.help().into();
    data["default"] = option.default().into();
    data
}

fn font(font: &Font) -> Value {
    let glyph = |character: char| {
        let glyph = font.glyph(character);
        json!({
            "character": character,
            "advance": glyph.advance(),
            "x": glyph.offset().x,
            "y": glyph.offset().y,
            "width": glyph.sprite().width(),
            "pixels": glyph.sprite().pixels(),
        })
    };
    json!({ "height": font.height(), "glyphs": font.characters().map(glyph).collect::<Value>() })
}

fn hex(color: &Color) -> String {
    let [red, green, blue] = color.to_rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
