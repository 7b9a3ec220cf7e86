//! Writes an SVG again with only what draws it. An editor's own elements and attributes name the
//! user's folders, and an embedded photo has its metadata.

use std::fmt::Write;

use anyhow::{Result, ensure};
use resvg::usvg::roxmltree::{NS_XML_URI, Node};

use super::{MAX_DEPTH, parse_xml};
use crate::{File, data_url, picture, text};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const UNSEEN: [&str; 5] = ["metadata", "title", "desc", "script", "foreignObject"];
/// draw.io keeps the whole source of a diagram in this attribute.
const SOURCE: &str = "content";

pub fn stripped(file: &File) -> Result<Vec<u8>> {
    let file = &*file.unpacked()?;
    let (source, mut copy) = (text::decode_loosely(file.bytes()), String::new());
    let document = parse_xml(file, &source)?;
    file.parse(|_| write_element(&mut copy, document.root_element(), 0))?;
    Ok(copy.into())
}

fn write_element(copy: &mut String, element: Node, depth: u32) -> Result<()> {
    let (name, namespace) = (element.tag_name().name(), element.tag_name().namespace());
    if UNSEEN.contains(&name) || namespace.is_some_and(|it| it != SVG) {
        return Ok(());
    }
    ensure!(depth <= MAX_DEPTH, "it is nested too deeply");
    write!(copy, "<{name}")?;
    if depth == 0 {
        write!(copy, r#" xmlns="{SVG}" xmlns:xlink="{XLINK}""#)?;
    }
    for attribute in element.attributes().filter(|it| it.name() != SOURCE) {
        let prefix = match attribute.namespace() {
            None => "",
            Some(XLINK) => "xlink:",
            Some(NS_XML_URI) => "xml:",
            Some(_) => continue,
        };
        let value = match data_url::decode(attribute.value()) {
            // One that can't be read isn't drawn either.
            Some(bytes) => {
                let embedded = picture::stripped(&File::from_bytes("", bytes));
                data_url::encode(&embedded.unwrap_or_default())
            }
            None => escaped(attribute.value()),
        };
        write!(copy, r#" {prefix}{}="{value}""#, attribute.name())?;
    }
    copy.push('>');
    for child in element.children() {
        if child.is_element() {
            write_element(copy, child, depth + 1)?;
        } else if child.is_text() {
            copy.push_str(&escaped(child.text().unwrap_or_default()));
        }
    }
    Ok(write!(copy, "</{name}>")?)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
