//! A worksheet as JSON, in the shapes of `web/src/make/reel/sheet.ts`.

use mode13h::browser::{
    Address, EditorModel, FormField, KeyLine, WrittenLayer, WrittenOption, WrittenPart,
};
use serde_json::{Value, json};

use super::document;

pub fn describe(worksheet: &EditorModel, text: &str) -> Value {
    let EditorModel { parts, fields, unlisted, lines, .. } = worksheet;
    json!({
        "parts": list(parts, part),
        "fields": list(fields, |it| field(it, text)),
        "unlisted": list(unlisted, |it| field(it, text)),
        "lines": list(lines, line),
    })
}

pub fn read_line(line: &Value) -> KeyLine {
    let text = |value: &Value| value.as_str().map(String::from);
    let address = Address {
        part: line["address"]["part"].as_u64().map(|part| part as usize),
        scope: text(&line["address"]["scope"]),
        key: text(&line["address"]["key"]).unwrap_or_default(),
    };
    KeyLine { address, value: text(&line["value"]) }
}

fn list<T>(items: &[T], describe: impl Fn(&T) -> Value) -> Value {
    items.iter().map(describe).collect()
}

fn part(WrittenPart { stacks, length: (unit, length), transition }: &WrittenPart) -> Value {
    let stacks = list(stacks, |stack| list(stack, layer));
    json!({ "stacks": stacks, "unit": unit, "length": length, "transition": transition })
}

fn layer(WrittenLayer { effect, label, is_carried, options }: &WrittenLayer) -> Value {
    let options = list(options, option);
    json!({ "effect": effect, "label": label, "isCarried": is_carried, "options": options })
}

fn option(it: &WrittenOption) -> Value {
    let (source, address) = (it.source.as_ref().map(address), address(&it.address));
    json!({ "name": it.name, "value": it.value, "source": source, "address": address })
}

fn field(FormField { flag, value, lines, layers }: &FormField, text: &str) -> Value {
    let route = Address { part: None, scope: Some("takes".into()), key: (*flag).into() };
    let (remark, lines) = (document::remark(text, &route), list(lines, line));
    json!({ "flag": flag, "remark": remark, "value": value, "lines": lines, "layers": layers })
}

fn line(it: &KeyLine) -> Value {
    json!({ "address": address(&it.address), "value": it.value })
}

fn address(Address { part, scope, key }: &Address) -> Value {
    json!({ "part": part, "scope": scope, "key": key })
}
