//! Numbers in a file.

/// Sixteen bits, the low byte first.
pub fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}
