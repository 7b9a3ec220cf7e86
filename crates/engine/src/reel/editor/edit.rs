//! Changes a reel's text a key or a part at a time, and leaves the rest as it was typed.
//!
//! Each edit takes the text, and gives the new text.

use anyhow::{Context, Result, ensure};
use mode13h_formats::parse::names;
use toml_edit::{ArrayOfTables, Document, DocumentMut, Item, Table, TableLike, Value};

use super::{Address, EditorModel, KeyLine};
use crate::effect::Catalogue;

const PART: &str = "part";

/// Gives each key its value, or takes it out if it has none.
pub fn write(text: &str, lines: impl IntoIterator<Item = KeyLine>) -> Result<String> {
    lines.into_iter().try_fold(text.to_owned(), |text, KeyLine { address, value }| match value {
        Some(value) => set(&text, &address, &value),
        None => unset(&text, &address),
    })
}

/// Gives a part other layers, and takes out the settings of those that have gone.
pub fn restack(text: &str, part: usize, effect: &str, catalogue: &Catalogue) -> Result<String> {
    let address = Address { part: Some(part), scope: None, key: "effect".into() };
    repaired(&set(text, &address, effect)?, catalogue)
}

/// Puts in a part, so that it becomes the one at `place`.
pub fn insert_part(text: &str, place: usize, effect: &str) -> Result<String> {
    rearrange(text, |parts| {
        let part = Table::from_iter([("effect", effect)]);
        parts.insert(place.min(parts.len()), part);
        Ok(())
    })
}

/// Takes out a part, unless it is the only one, and any keys that reached only its layers.
pub fn remove_part(text: &str, place: usize, catalogue: &Catalogue) -> Result<String> {
    let text = rearrange(text, |parts| {
        ensure!(place < parts.len() && parts.len() > 1, "that part can't be removed");
        parts.remove(place);
        Ok(())
    })?;
    repaired(&text, catalogue)
}

/// Exchanges two parts. Each takes its comments with it.
pub fn swap_parts(text: &str, one: usize, other: usize) -> Result<String> {
    rearrange(text, |parts| {
        ensure!(one.max(other) < parts.len(), "there is no such part");
        parts.swap(one, other);
        Ok(())
    })
}

fn repaired(text: &str, catalogue: &Catalogue) -> Result<String> {
    drop_empty_tables(&write(text, EditorModel::new(text, catalogue)?.repairs)?)
}

/// Gives a key a value. One that is there already keeps its place and its comments.
fn set(text: &str, address: &Address, value: &str) -> Result<String> {
    let mut document = parse(text)?;
    let table = table_mut(&mut document, address.part)?;
    let (scope, key) = spelling(table, address);
    let holder: &mut dyn TableLike = match scope {
        Some(scope) => {
            table.entry(&scope).or_insert_with(dotted_table).as_table_like_mut().with_context(
                || format!("`{scope}` is an option here, so give the layer a label"),
            )?
        }
        None => table,
    };
    let mut value = typed(value);
    match holder.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            holder.insert(&key, Item::Value(value));
            tidy_braces(table_mut(&mut document, address.part)?, address);
        }
    }
    Ok(document.to_string())
}

/// Takes a key out, if it is there. The comments around it stay.
fn unset(text: &str, address: &Address) -> Result<String> {
    let mut document = parse(text)?;
    let table = table_mut(&mut document, address.part)?;
    let (scope, key) = spelling(table, address);
    let path = match scope {
        Some(scope) => match table.get_mut(&scope).and_then(Item::as_inline_table_mut) {
            Some(braces) if braces.len() == 1 && braces.contains_key(&key) => vec![scope],
            Some(braces) => {
                braces.remove(&key);
                tidy_braces(table, address);
                return Ok(document.to_string());
            }
            None => vec![scope, key],
        },
        None => vec![key],
    };
    cut_line(&document.to_string(), address.part, &path)
}

/// The comment that follows a key's value on its line.
pub(super) fn remark(document: &DocumentMut, address: &Address) -> Option<String> {
    let (scope, key) = spelling(document, address);
    let item = scope.map_or(document.get(&key), |scope| document.get(&scope)?.get(&key))?;
    let after = item.as_value()?.decor().suffix()?.as_str()?;
    Some(after.split_once('#')?.1.trim().into())
}

/// Takes out each heading, such as `[part.logo]`, that has no keys under it and no comment.
fn drop_empty_tables(text: &str) -> Result<String> {
    let drop_from = |table: &mut Table| {
        let is_bare = |table: &Table| table.is_empty() && !comments_above(table).contains('#');
        table.retain(|_, item| !item.as_table().is_some_and(is_bare));
    };
    let mut document = parse(text)?;
    drop_from(&mut document);
    parts_mut(&mut document)?.iter_mut().for_each(drop_from);
    Ok(document.to_string())
}

/// Parts that were written in one of TOML's other ways become `[[part]]`s.
fn parse(text: &str) -> Result<DocumentMut> {
    let mut document: DocumentMut = text.parse()?;
    let name = spelt(document.as_table(), PART);
    if document.get(&name).is_some_and(|parts| !parts.is_array_of_tables())
        && let Some(parts) = document.remove(&name)
    {
        let parts = match parts.into_array_of_tables() {
            Ok(parts) => parts,
            Err(lone) => ArrayOfTables::from_iter([lone.into_table().ok().context("no parts")?]),
        };
        document.insert(&name, Item::ArrayOfTables(parts));
    }
    Ok(document)
}

fn parts_mut(document: &mut DocumentMut) -> Result<&mut ArrayOfTables> {
    let name = spelt(document.as_table(), PART);
    document.get_mut(&name).and_then(Item::as_array_of_tables_mut).context("the reel has no parts")
}

fn table_mut(document: &mut DocumentMut, part: Option<usize>) -> Result<&mut Table> {
    match part {
        Some(part) => parts_mut(document)?.get_mut(part).context("there is no such part"),
        None => Ok(document.as_table_mut()),
    }
}

fn rearrange(text: &str, change: impl FnOnce(&mut Vec<Table>) -> Result<()>) -> Result<String> {
    let mut document = parse(text)?;
    let written = parts_mut(&mut document)?;
    let mut parts: Vec<_> = std::mem::take(written).into_iter().collect();
    change(&mut parts)?;
    for (place, part) in parts.iter_mut().enumerate() {
        // Tables are printed by their positions, and those that tie keep their order.
        let position = Some(isize::MAX / 2 + place as isize);
        part.set_position(position);
        let layers = part.iter_mut().filter_map(|(_, item)| item.as_table_mut());
        layers.for_each(|layer| layer.set_position(position));
        let comments = format!("\n{}", comments_above(part).trim_start());
        part.decor_mut().set_prefix(comments);
    }
    *written = parts.into_iter().collect();
    Ok(document.to_string().trim_start().into())
}

fn comments_above(table: &Table) -> &str {
    table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}

/// A key owns the comments above it, so it is cut from the text, and not from the tree.
fn cut_line(text: &str, part: Option<usize>, path: &[String]) -> Result<String> {
    let document = Document::parse(text)?;
    let span = || {
        let mut item = document.as_item();
        if let Some(part) = part {
            item = item.get(spelt(document.as_table(), PART))?.get(part)?;
        }
        path.iter().try_fold(item, |item, key| item.get(key))?.as_value()?.span()
    };
    let Some(value) = span() else { return Ok(text.into()) };
    let start = text[..value.start].rfind('\n').map_or(0, |end| end + 1);
    let rest = text[value.end..].trim_start_matches([' ', '\t']);
    Ok([&text[..start], rest.strip_prefix('\n').unwrap_or(rest)].concat())
}

/// An address as this table spells it. A key in quotes may have its scope inside it.
fn spelling(table: &Table, Address { scope, key, .. }: &Address) -> (Option<String>, String) {
    let Some(scope) = scope else { return (None, spelt(table, key)) };
    let quoted = spelt(table, &format!("{scope}.{key}"));
    if table.contains_key(&quoted) {
        return (None, quoted);
    }
    let scope = spelt(table, scope);
    let holder = table.get(&scope).and_then(Item::as_table_like);
    (Some(scope), holder.map_or_else(|| key.clone(), |holder| spelt(holder, key)))
}

fn spelt(table: &dyn TableLike, name: &str) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    let found =
        if table.contains_key(name) { None } else { keys.find(|key| names::same(key, name)) };
    found.unwrap_or(name).into()
}

/// Evens out the spaces in `logo = { … }`, unless there are comments among them.
fn tidy_braces(table: &mut Table, address: &Address) {
    let (scope, _) = spelling(table, address);
    let braces = scope.and_then(|scope| table.get_mut(&scope)?.as_inline_table_mut());
    if let Some(braces) = braces.filter(|braces| !braces.to_string().contains('\n')) {
        braces.fmt();
    }
}

fn dotted_table() -> Item {
    let mut table = Table::new();
    table.set_dotted(true);
    Item::Table(table)
}

/// Numbers and switches need no quotes. The reel reads them as they are spelt either way.
fn typed(text: &str) -> Value {
    let is_plain = matches!(text, "true" | "false")
        || text.chars().all(|character| matches!(character, '0'..='9' | '.' | '-'));
    text.parse().ok().filter(|_| is_plain).unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::option::Count;
    use crate::effect::{Blank, Definition};

    const DROPS: Count = Count::new("drops", 1, 1..=9, "How many there are");
    const CATALOGUE: Catalogue = Catalogue::new(&[
        Definition::new::<Blank>("sky", "Nothing"),
        Definition::new::<Blank>("rain", "Nothing").with_options(&[&DROPS]),
    ]);

    fn written(text: &str, scope: Option<&str>, key: &str, value: Option<&str>) -> String {
        let address = Address { part: Some(0), scope: scope.map(String::from), key: key.into() };
        write(text, [KeyLine { address, value: value.map(String::from) }]).unwrap()
    }

    #[test]
    fn a_key_keeps_its_spelling_and_its_comments() {
        let text = "[[part]]\n# Above\nrain.Drops  = 2 # Beside\neffect = 'rain'\n";
        assert_eq!(written(text, Some("rain"), "drops", Some("3")), text.replace('2', "3"));
        let without = "[[part]]\n# Above\n# Beside\neffect = 'rain'\n";
        assert_eq!(written(text, Some("rain"), "drops", None), without);
    }

    #[test]
    fn only_numbers_and_switches_go_without_quotes() {
        for (value, spelt) in [("-1.5", "-1.5"), ("true", "true"), ("007", "\"007\"")] {
            let text = written("[[part]]\n", None, "title", Some(value));
            assert_eq!(text, format!("[[part]]\ntitle = {spelt}\n"));
        }
    }

    #[test]
    fn parts_move_with_their_comments() {
        let [one, two] =
            ["# One\n[[part]]\neffect = 'sky'\n", "# Two\n[[part]]\neffect = 'rain'\n"];
        let text = format!("{one}\n{two}");
        assert_eq!(swap_parts(&text, 0, 1).unwrap(), format!("{two}\n{one}"));
        assert!(swap_parts(&text, 0, 2).is_err());
        assert_eq!(remove_part(&text, 0, &CATALOGUE).unwrap(), two);
        assert!(remove_part(two, 0, &CATALOGUE).is_err());
    }

    #[test]
    fn a_layer_that_goes_takes_its_settings() {
        let text = "[[part]]\neffect = \"sky+rain\"\n[part.rain]\ndrops = 2\n";
        assert_eq!(restack(text, 0, "sky", &CATALOGUE).unwrap(), "[[part]]\neffect = \"sky\"\n");
    }
}
