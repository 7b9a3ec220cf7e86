//! Files that are embedded in a text as `data:` URLs.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// The file, if `url` is such a URL.
pub fn decode(url: &str) -> Option<Vec<u8>> {
    Some(data_url::DataUrl::process(url).ok()?.decode_to_vec().ok()?.0)
}

/// It states no type, since the readers go by a file's content.
pub fn encode(bytes: &[u8]) -> String {
    format!("data:;base64,{}", STANDARD.encode(bytes))
}
