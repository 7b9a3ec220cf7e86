//! SVG drawings, which `resvg` draws afresh at each size that is asked for.

mod bulk;
mod cost;
mod css;
mod links;
mod plain;
mod strip;
mod stroke;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use anyhow::{Error, Result, anyhow, bail, ensure};
use cost::Cost;
use glam::{UVec2, Vec2, vec2};
use image::RgbaImage;
use links::Links;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Tree, roxmltree};
pub use strip::stripped;

use super::dropout::keep_hairlines;
use super::resample::{Crop, Region};
use super::retouch::Retouch;
use crate::error::Place;
use crate::guard::without_panic;
use crate::{File, text};

const MAX_BYTES: usize = 32 << 20;
/// Groups, masks and clones are drawn by recursion, so their depth is what the stack can hold.
const MAX_DEPTH: u32 = 128;
/// The same for a drawing that is a picture in another, whose depth adds to its own.
const MAX_INNER_DEPTH: u32 = 32;
/// A drawing is measured by drawing it with this many pixels on its longer side.
const SURVEY_SIDE: f32 = 512.0;

#[derive(Clone, Debug)]
pub struct Drawing {
    tree: Arc<Tree>,
    cost: Cost,
    /// The corner and the size of the part that is shown, in the drawing's own units.
    corner: Vec2,
    size: Vec2,
    pub retouch: Retouch,
}

/// Whether a file starts as XML does, and soon opens an `svg` element that isn't in a web page.
pub fn is_one(bytes: &[u8]) -> bool {
    let start = text::decode_loosely(&bytes[..bytes.len().min(4096)]).to_ascii_lowercase();
    start.trim_start().starts_with('<')
        && start.split_once("<svg").is_some_and(|(before, _)| !before.contains("<html"))
}

impl Drawing {
    pub fn read(file: &File) -> Result<Self> {
        let file = &*file.unpacked()?;
        let text = file.parse(decode)?;
        let document = parse_xml(file, &text)?;
        file.parse(|_| {
            let links = Links { file, pixels: &AtomicU64::new(0), is_inner: false };
            let tree = convert(&document, links)?;
            let (cost, size) = (Cost::of(&tree)?, vec2(tree.size().width(), tree.size().height()));
            let retouch = Retouch::default();
            Ok(Self { tree: tree.into(), cost, corner: Vec2::ZERO, size, retouch })
        })
    }

    /// Its size in whole pixels, as a browser would show it.
    pub fn stated_size(&self) -> UVec2 {
        self.size.round().as_uvec2().max(UVec2::ONE)
    }

    /// A pixel's height over its width, which makes up for the rounding of the stated size.
    pub fn pixel_aspect(&self) -> f32 {
        let pixel = self.size / self.stated_size().as_vec2();
        pixel.y / pixel.x
    }

    /// Draws all of it, with this many pixels on its longer side.
    pub fn render_within(&self, side: f32) -> RgbaImage {
        let size = (self.size / self.size.max_element() * side).round().as_uvec2();
        self.render(Crop { share: Vec2::ONE, size: size.max(UVec2::ONE) })
    }

    pub fn survey(&self) -> RgbaImage {
        self.render_within(SURVEY_SIDE)
    }

    /// The drawing without its clear margins, unless it is blank.
    pub fn trimmed(&self) -> Option<Self> {
        let survey = self.survey();
        let mark = Region::around(&survey, 1)?;
        let unit = self.size / UVec2::from(survey.dimensions()).as_vec2();
        let corner = self.corner + mark.corner.as_vec2() * unit;
        Some(Self { corner, size: mark.size.as_vec2() * unit, ..self.clone() })
    }

    pub fn render(&self, view: Crop) -> RgbaImage {
        let seen = self.size * view.share;
        let corner = self.corner + (self.size - seen) / 2.0;
        let wanted = view.size.as_vec2();
        let sharpness = self.cost.sharpness((wanted / seen).max_element(), wanted.max_element());
        let size = (wanted * sharpness).as_uvec2().max(UVec2::ONE);
        let scale = size.as_vec2() / seen;
        let placing = Transform::from_scale(scale.x, scale.y).pre_translate(-corner.x, -corner.y);
        let drawn = Pixmap::new(size.x, size.y).and_then(|mut pixmap| {
            resvg::render(&self.tree, placing, &mut pixmap.as_mut());
            RgbaImage::from_raw(size.x, size.y, pixmap.take_demultiplied())
        });
        let mut image = match drawn {
            Some(image) if size == view.size => image,
            Some(coarse) => Crop { share: Vec2::ONE, ..view }.smooth(&coarse),
            None => RgbaImage::new(view.size.x, view.size.y),
        };
        keep_hairlines(&mut image);
        self.retouch.apply(&mut image);
        image
    }
}

fn decode(bytes: &[u8]) -> Result<String> {
    ensure!(bytes.len() <= MAX_BYTES, "it is over the limit of 32 MB for an SVG");
    Ok(text::decode_loosely(bytes))
}

fn convert(document: &roxmltree::Document, links: Links) -> Result<Tree> {
    ensure!(document.root_element().has_tag_name("svg"), "it isn't an SVG drawing");
    let max_depth = if links.is_inner { MAX_INNER_DEPTH } else { MAX_DEPTH };
    let plain = plain::write(document, max_depth, links.file)?;
    let plain = roxmltree::Document::parse(&plain)?;
    let bytes = bulk::check(&plain, max_depth)?;
    if links.is_inner {
        links.count(bytes)?;
    }
    let options = usvg::Options { max_depth, ..Default::default() };
    let tree = match without_panic(|| Tree::from_xmltree(&plain, &options, &links.resolvers()))? {
        Ok(tree) => tree,
        Err(usvg::Error::InvalidSize) => bail!("its width or height isn't above zero"),
        Err(error) => bail!("it is nested too deeply or has too many parts: {error}"),
    };
    report_what_is_left_out(links.file, document, &tree)?;
    Ok(tree)
}

/// XML forbids blank lines before its declaration, but they do no harm, so they are passed over.
fn parse_xml<'a>(file: &File, text: &'a str) -> Result<roxmltree::Document<'a>> {
    use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
    let xml = text.trim_start();
    let blank_lines = text[..text.len() - xml.len()].matches('\n').count();
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(xml, options).map_err(|error| -> Error {
        let name = file.path().display();
        match error {
            NoRootNode => anyhow!("{name}: it isn't an SVG drawing"),
            UnclosedRootNode | UnexpectedEndOfStream => anyhow!("{name}: it is cut short"),
            _ => {
                let (line, column) = (error.pos().row as usize, error.pos().col as usize);
                let place = Place { file: file.path().into(), line: line + blank_lines, column };
                let reason = error.to_string().replace(&format!(" at {}", error.pos()), "");
                place.blame(anyhow!("it isn't a sound SVG file: {reason}"))
            }
        }
    })
}

/// Text would need the fonts of the machine that it was made on, and frames must not depend on
/// the machine.
fn report_what_is_left_out(file: &File, document: &roxmltree::Document, tree: &Tree) -> Result<()> {
    const CURE: &str = "convert the text to paths, or export a PNG";
    let has = |names: &[&str]| document.descendants().any(|n| names.contains(&n.tag_name().name()));
    if has(&["text", "flowRoot"]) {
        ensure!(tree.root().has_children(), "it has only text, which can't be drawn; {CURE}");
        file.warn(format!("its text is left out; {CURE}"));
    }
    if has(&["animate", "animateMotion", "animateTransform", "set"]) {
        file.warn(css::ANIMATION_IS_LEFT_OUT);
    }
    // Illustrator keeps its own data in one that requires an extension, which nothing else draws.
    let is_html = |node: roxmltree::Node| {
        node.has_tag_name("foreignObject")
            && node.attribute("requiredExtensions").is_none_or(|it| it.contains("xhtml"))
    };
    if document.descendants().any(is_html) {
        file.warn("its `foreignObject` is left out, since that holds HTML; export a PNG");
    }
    Ok(())
}
