//! Gets the JSON out of a `.gltf` or a `.glb`, and with the latter its own buffer.

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;

use crate::binary::Fields;
use crate::error::Place;
use crate::model::format::is_glb;
use crate::{File, text};

/// Each value takes many times its bytes once it is parsed.
const MAX_VALUES: usize = 4_000_000;
pub const ONLY_VERSION_2: &str = "only version 2 of glTF can be read; export it again";

pub fn open(file: &File) -> Result<(Value, Option<&[u8]>)> {
    if !is_glb(file.bytes()) {
        let text = text::decode_lossy(file.bytes());
        file.parse(|_| check_size(text.as_bytes()))?;
        return Ok((
            serde_json::from_str(&text).map_err(|error| blame(file, &text, &error))?,
            None,
        ));
    }
    file.parse(|_| {
        let mut fields = Fields(file.bytes());
        let (_signature, version, length) = (fields.take(4)?, fields.u32_le()?, fields.u32_le()?);
        ensure!(version == 2, ONLY_VERSION_2);
        let header = file.bytes().len() - fields.0.len();
        let mut chunks = Fields(fields.take(length.saturating_sub(header))?);
        let json = chunk(&mut chunks, b"JSON")?.ok_or_else(|| anyhow!("it has no JSON chunk"))?;
        let buffer = if chunks.0.is_empty() { None } else { chunk(&mut chunks, b"BIN\0")? };
        check_size(json)?;
        // The padding should be spaces, but some programs write zeros.
        let json = serde_json::from_str(text::decode_lossy(json).trim_end_matches('\0'));
        Ok((json.map_err(|error| anyhow!("its JSON is damaged: {error}"))?, buffer))
    })
}

/// Takes the next chunk, and gives its content if it is of this kind.
fn chunk<'a>(fields: &mut Fields<'a>, kind: &[u8]) -> Result<Option<&'a [u8]>> {
    let (length, found) = (fields.u32_le()?, fields.take(4)?);
    Ok(Some(fields.take(length)?).filter(|_| found == kind))
}

fn check_size(json: &[u8]) -> Result<()> {
    let values = json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    ensure!(values <= MAX_VALUES, "its JSON is over the limit of 4 million values");
    Ok(())
}

fn blame(file: &File, text: &str, error: &serde_json::Error) -> anyhow::Error {
    let line = error.line().max(1);
    // The parser counts bytes, and a place counts characters.
    let content = text.split('\n').nth(line - 1).unwrap_or_default();
    let column = content.char_indices().take_while(|&(at, _)| at < error.column()).count().max(1);
    let message = error.to_string();
    let what = if error.is_eof() {
        "the file ends early"
    } else {
        message.split(" at line ").next().unwrap_or_default()
    };
    Place { file: file.path().into(), line, column }.blame(anyhow!("it isn't valid JSON: {what}"))
}
