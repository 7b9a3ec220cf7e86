//! What a recording says about itself. A tag that can't be read is passed over.

use std::io::Cursor;

use mode13h_formats::guard::without_panic;
use symphonia::core::io::{BufReader, MediaSourceStream};
use symphonia::core::meta::{
    MetadataOptions, MetadataReader, MetadataRevision, StandardTag, StandardVisualKey,
};
use symphonia::default::meta::Id3v1Reader;
use symphonia::default::meta::embedded::riff::read_riff_id3_chunk;

/// The old kind of ID3 tag is this many bytes, at the end of a file.
const ID3V1_BYTES: usize = 128;
/// A longer title or name is cut to this many characters.
const LONGEST: usize = 200;

/// Where a file says a thing twice, the first counts.
#[derive(Default)]
pub struct Tags {
    pub title: Option<String>,
    pub artist: Option<String>,
    /// The bytes of a picture file.
    pub cover: Option<Box<[u8]>>,
}

impl Tags {
    /// Reads the ID3 tags at both ends of `bytes`.
    pub(super) fn read_id3(&mut self, bytes: &[u8]) {
        let new_kind = || read_riff_id3_chunk(&mut BufReader::new(bytes), &mut Vec::new()).ok();
        let old_kind = || {
            let end = stream(bytes.last_chunk::<ID3V1_BYTES>()?);
            let mut reader = Id3v1Reader::try_new(end, MetadataOptions::default()).ok()?;
            Some(reader.read_all().ok()?.revision)
        };
        for revision in [without_panic(new_kind), without_panic(old_kind)] {
            revision.into_iter().flatten().for_each(|revision| self.add(&revision));
        }
    }

    pub(super) fn add(&mut self, revision: &MetadataRevision) {
        let tracks = revision.per_track.iter().map(|track| &track.metadata);
        for metadata in [&revision.media].into_iter().chain(tracks) {
            for tag in &metadata.tags {
                match &tag.std {
                    Some(StandardTag::TrackTitle(text)) => self.add_title(text),
                    Some(StandardTag::Artist(text)) => self.add_artist(text),
                    _ => {}
                }
            }
            let mut pictures = metadata.visuals.iter();
            let front = pictures.find(|it| it.usage == Some(StandardVisualKey::FrontCover));
            let cover = front.or(metadata.visuals.first());
            self.cover = self.cover.take().or_else(|| Some(cover?.data.clone()));
        }
    }

    pub(super) fn add_title(&mut self, text: &str) {
        self.title = self.title.take().or_else(|| one_line(text));
    }

    pub(super) fn add_artist(&mut self, text: &str) {
        self.artist = self.artist.take().or_else(|| one_line(text));
    }
}

/// Bytes as symphonia likes to be given them.
pub fn stream(bytes: &[u8]) -> MediaSourceStream<'_> {
    MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default())
}

fn one_line(text: &str) -> Option<String> {
    let plain = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    Some(plain.collect::<String>().trim().to_owned()).filter(|line| !line.is_empty())
}
