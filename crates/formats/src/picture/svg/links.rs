//! The links in an SVG, and the pictures that they lead to. One that isn't embedded comes from the
//! drawing's own source of files, and only by a relative path, so nothing is ever fetched.

use std::path::{Component, Path};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use resvg::usvg::{ImageHrefResolver, ImageKind, Resolvers};

use crate::File;
use crate::picture::common;
use crate::picture::decoded::MAX_PIXELS;

/// One spelling for an id and for the fragments that name it, with nothing in it to trip a parser.
pub fn plain_id(id: &str) -> String {
    percent_encode(&percent_decode_str(id).collect::<Vec<_>>(), NON_ALPHANUMERIC).to_string()
}

/// What a drawing shares with the drawings that it holds as pictures.
#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub file: &'a File,
    /// The pixels of all their pictures so far. A byte of a drawing counts as one.
    pub pixels: &'a AtomicU64,
    /// Whether this drawing is a picture in another.
    pub is_inner: bool,
}

impl<'a> Links<'a> {
    pub fn resolvers(self) -> Resolvers<'a> {
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, _, _| {
                let warn =
                    |error| self.file.warn(format!("a picture in it is left out: {error:#}"));
                self.picture(&bytes, self.file).map_err(warn).ok()
            }),
            resolve_string: Box::new(move |link, _, _| {
                let warn = |error| self.file.warn(format!("`{link:.200}` is left out: {error:#}"));
                self.open(link)
                    .and_then(|file| self.picture(file.bytes(), &file))
                    .map_err(warn)
                    .ok()
            }),
        };
        Resolvers { image_href }
    }

    pub fn count(self, pixels: u64) -> Result<()> {
        ensure!(
            self.pixels.fetch_add(pixels, Ordering::Relaxed) + pixels <= MAX_PIXELS,
            "its pictures are over the limit of 64 million pixels in all"
        );
        Ok(())
    }

    fn open(self, link: &str) -> Result<File> {
        let path = link.split(['?', '#']).next().unwrap_or_default();
        let name = percent_decode_str(path).decode_utf8_lossy();
        let is_rooted = |part| matches!(part, Component::Prefix(_) | Component::RootDir);
        ensure!(
            !name.contains(':') && !Path::new(&*name).components().any(is_rooted),
            "only relative links are followed; embed the picture, or put it beside the SVG"
        );
        self.file.source().open(&self.file.path().with_file_name(&*name))
    }

    /// `resvg` decodes with no limit, keeps quiet about damage, and ignores orientations and colour
    /// profiles. So each picture is decoded here, and handed on as a plain PNG.
    fn picture(self, bytes: &[u8], file: &File) -> Result<ImageKind> {
        self.count(0)?;
        if super::is_one(bytes) {
            ensure!(!self.is_inner, "it is an SVG in an SVG in an SVG");
            self.count(bytes.len() as u64)?;
            let text = super::decode(bytes)?;
            let links = Links { file, is_inner: true, ..self };
            return super::convert(&super::parse_xml(file, &text)?, links).map(ImageKind::SVG);
        }
        let format =
            common::format(bytes).context("it isn't a BMP, GIF, JPEG, PNG, SVG or WebP")?;
        let decoded = common::parse(bytes, format, file)?;
        self.count(decoded.pixels().len() as u64)?;
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up);
        decoded.image.write_with_encoder(encoder)?;
        Ok(ImageKind::PNG(png.into()))
    }
}
