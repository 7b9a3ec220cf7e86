//! HE-AAC: ordinary AAC at half the rate, with spectral band replication (SBR) for the treble.
//!
//! Symphonia decodes the ordinary part. It refuses a stream whose header names SBR, and passes over
//! the SBR of any other without a word. The layouts here are those of ISO/IEC 14496-3.

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_AAC;

use super::packets::Packets;

// HE-AAC is ordinary AAC at half the rate, with spectral band replication (SBR) for the treble.
// Symphonia decodes the ordinary part. It refuses a stream whose header names SBR, and passes over
// the SBR of any other without a word. The layouts below are those of ISO/IEC 14496-3.

// Audio object types.
const LOW_COMPLEXITY: usize = 2;
const SBR: usize = 5;
const PARAMETRIC_STEREO: usize = 29;

// The three bits that begin an element of a packet.
const ID_FIL: usize = 6;
const ID_END: usize = 7;

// What a fill element may hold.
const EXT_SBR_DATA: usize = 13;
const EXT_SBR_DATA_CRC: usize = 14;

/// This many packets are looked at, spread over the recording.
const SAMPLED: usize = 64;

/// Rewrites an `AudioSpecificConfig` that names SBR as that of the ordinary AAC under it.
pub fn keep_aac_core(codec: &mut AudioCodecParameters) {
    let config = codec.extra_data.as_deref().filter(|_| codec.codec == CODEC_ID_AAC);
    let field = |at, width| bits(config?, at, width);
    // The fields are the type, the rate and channels, SBR's rate, the core's type and its flags.
    if let (Some(SBR | PARAMETRIC_STEREO), Some(format), Some(LOW_COMPLEXITY), Some(flags)) =
        (field(0, 5), field(5, 8), field(17, 5), field(22, 3))
    {
        let core = (LOW_COMPLEXITY << 11 | format << 3 | flags) as u16;
        codec.with_extra_data(core.to_be_bytes().into());
    }
}

/// Only the packets can tell, since a header needn't. Ordinary ones look like it now and then.
pub fn has_sbr(packets: &Packets) -> bool {
    let sampled = (0..packets.count()).step_by(packets.count().div_ceil(SAMPLED).max(1));
    let half = sampled.len() / 2;
    packets.codec.codec == CODEC_ID_AAC
        && sampled.filter(|&at| ends_with_sbr(packets.bytes_of(at)) == Some(true)).count() > half
}

/// SBR is in one of the fill elements that end a packet. Only a decoder can find where those begin,
/// so this works back from the end, through each place where one would fit.
fn ends_with_sbr(packet: &[u8]) -> Option<bool> {
    /// A packet has at most 6,144 bits for each of its two channels.
    const MAX_BYTES: usize = 1536;
    let packet = packet.get(..MAX_BYTES).unwrap_or(packet);
    let last = packet.iter().rposition(|&byte| byte != 0)?;
    let end = (8 * last + 8 - packet[last].trailing_zeros() as usize).checked_sub(3)?;
    let mut leads_to_end = vec![false; end];
    leads_to_end.push(bits(packet, end, 3)? == ID_END);
    for at in (0..end).rev() {
        let Some((payload, bytes)) = fill_element(packet, at) else { continue };
        leads_to_end[at] = leads_to_end.get(payload + 8 * bytes) == Some(&true);
        let is_sbr = matches!(bits(packet, payload, 4), Some(EXT_SBR_DATA | EXT_SBR_DATA_CRC));
        if leads_to_end[at] && bytes > 0 && is_sbr {
            return Some(true);
        }
    }
    Some(false)
}

/// If a fill element begins at this bit: the bit where its payload does, and how many bytes that has.
fn fill_element(packet: &[u8], at: usize) -> Option<(usize, usize)> {
    bits(packet, at, 3).filter(|&id| id == ID_FIL)?;
    match bits(packet, at + 3, 4)? {
        15 => Some((at + 15, 14 + bits(packet, at + 7, 8)?)),
        bytes => Some((at + 7, bytes)),
    }
}

/// The high bit comes first.
fn bits(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    (at..at + width).try_fold(0, |number, at| {
        Some(number << 1 | usize::from(bytes.get(at / 8)? >> (7 - at % 8) & 1))
    })
}
