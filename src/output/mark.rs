//! Tells our own exports from other people's files.
//!
//! An export has [`SOFTWARE`] in the field where its format names the program that wrote it. Editors
//! mostly overwrite or move that field, and a user's edit of an export is then no longer ours.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use mode13h_engine::output::SOFTWARE;

/// The keyword of a PNG's text chunk.
pub const PNG_KEYWORD: &str = "Software";
/// A WebM's `WritingApp` lies within this many bytes of the start.
const HEAD_BYTES: u64 = 1024;

/// A WAV's `INFO` list. It comes after the sound, which many scripts expect at byte 44.
pub fn wav_info() -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let software = chunk(b"ISFT", &[SOFTWARE.as_bytes(), b"\0"].concat());
    chunk(b"LIST", &[b"INFO", &*software].concat())
}

/// Whether a file carries the mark. One that can't be read doesn't.
pub fn is_ours(path: &Path) -> bool {
    let read = || {
        let (mut file, mut head) = (File::open(path).ok()?, Vec::new());
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        file.rewind().ok()?;
        let length = file.metadata().ok()?.len();
        match head[..] {
            [0x89, b'P', b'N', b'G', ..] => png_is_ours(file),
            [b'G', b'I', b'F', ..] => has_before(&mut file, length, &gif_ending()),
            [b'R', b'I', b'F', b'F', ..] => has_before(&mut file, length, &wav_info()),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => mp4_is_ours(&mut file),
            [0x1A, 0x45, 0xDF, 0xA3, ..] => Some(webm_is_ours(&head)),
            _ => None,
        }
    };
    read() == Some(true)
}

fn png_is_ours(file: File) -> Option<bool> {
    let reader = png::Decoder::new(BufReader::new(file)).read_info().ok()?;
    let mut texts = reader.info().uncompressed_latin1_text.iter();
    Some(texts.any(|it| it.keyword == PNG_KEYWORD && it.text == SOFTWARE))
}

/// Our comment and the trailer. It comes last, since an editor that keeps a comment puts it first.
fn gif_ending() -> Vec<u8> {
    [&[0x21, 0xFE, SOFTWARE.len() as u8], SOFTWARE.as_bytes(), b"\0;"].concat()
}

/// ffmpeg puts `moov` straight after `ftyp`, and ends it with the `©too` tag.
fn mp4_is_ours(file: &mut File) -> Option<bool> {
    let mut end_of_box = |start: u64| {
        let mut size = [0; 4];
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut size)).ok()?;
        Some(start + u64::from(u32::from_be_bytes(size)))
    };
    let end_of_moov = end_of_box(0).and_then(&mut end_of_box)?;
    let size = (16 + SOFTWARE.len() as u32).to_be_bytes();
    let tag = [b"\xA9too", &size[..], b"data\0\0\0\x01\0\0\0\0", SOFTWARE.as_bytes()].concat();
    has_before(file, end_of_moov, &tag)
}

fn webm_is_ours(head: &[u8]) -> bool {
    let writing_app = [&[0x57, 0x41, 0x80 | SOFTWARE.len() as u8], SOFTWARE.as_bytes()].concat();
    head.windows(writing_app.len()).any(|window| window == writing_app)
}

/// Whether the bytes that stop at `end` are `wanted`.
fn has_before(file: &mut File, end: u64, wanted: &[u8]) -> Option<bool> {
    let mut found = vec![0; wanted.len()];
    file.seek(SeekFrom::Start(end.checked_sub(wanted.len() as u64)?)).ok()?;
    file.read_exact(&mut found).ok()?;
    Some(found == wanted)
}
