//! The pictures in an SVG. One that is linked comes from the drawing's own source of files, and
//! only by a relative path, so nothing is ever fetched.

use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use image::ImageFormat;
use resvg::usvg::{ImageHrefResolver, ImageKind, Resolvers};

use crate::File;
use crate::picture::common;
use crate::picture::decoded::MAX_PIXELS;

pub fn resolvers(drawing: &File) -> Resolvers<'_> {
    let pixels = Arc::new(AtomicU64::new(0));
    let same_pixels = pixels.clone();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(move |_, bytes, _, _| {
            let warn = |error| drawing.warn(format!("a picture in it is left out: {error:#}"));
            checked(bytes, &pixels).map_err(warn).ok()
        }),
        resolve_string: Box::new(move |link, _, _| {
            let warn = |error| drawing.warn(format!("`{link:.200}` is left out: {error:#}"));
            linked(drawing, link).and_then(|bytes| checked(bytes, &same_pixels)).map_err(warn).ok()
        }),
    };
    Resolvers { image_href }
}

fn linked(drawing: &File, link: &str) -> Result<Arc<Vec<u8>>> {
    let name = link.replace("%20", " ");
    let is_rooted = |part| matches!(part, Component::Prefix(_) | Component::RootDir);
    ensure!(
        !name.contains(':') && !Path::new(&name).components().any(is_rooted),
        "only relative links are followed; embed the picture, or put it beside the SVG"
    );
    Ok(drawing.source().open(&drawing.path().with_file_name(name))?.bytes().to_vec().into())
}

/// `resvg` decodes with no limit and keeps quiet about damage, so each picture is tried here first.
/// `pixels` counts those of all the drawing's pictures so far.
fn checked(bytes: Arc<Vec<u8>>, pixels: &AtomicU64) -> Result<ImageKind> {
    const OVER_THE_LIMIT: &str = "its pictures are over the limit of 64 million pixels in all";
    const UNKNOWN: &str = "it isn't a PNG, JPEG, GIF or WebP";
    let format = common::format(&bytes).context(UNKNOWN)?;
    let kind = match format {
        ImageFormat::Png => ImageKind::PNG,
        ImageFormat::Jpeg => ImageKind::JPEG,
        ImageFormat::Gif => ImageKind::GIF,
        ImageFormat::WebP => ImageKind::WEBP,
        _ => bail!(UNKNOWN),
    };
    ensure!(pixels.load(Ordering::Relaxed) < MAX_PIXELS, OVER_THE_LIMIT);
    let count = common::parse(&bytes, format)?.pixels().len() as u64;
    ensure!(pixels.fetch_add(count, Ordering::Relaxed) + count <= MAX_PIXELS, OVER_THE_LIMIT);
    Ok(kind(bytes))
}
