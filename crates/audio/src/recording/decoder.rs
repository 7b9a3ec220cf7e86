//! Decodes packets to stereo at the recording's own rate. The samples are the same wherever
//! playing began.

use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_AAC;

use super::codec::{PacketDecoder, Pair};
use super::packets::Packets;

/// Perceptual noise substitution: an AAC decoder makes up hiss from random numbers, which depend on
/// all that it has decoded. So that a seek finds the same ones, a new decoder takes over this often.
const AAC_PACKETS_PER_DECODER: usize = 128;

/// Decodes a recording from any sample on.
pub struct Decoder {
    packets: Arc<Packets>,
    codec: PacketDecoder,
    /// The next sample, counting the delay.
    position: u64,
    /// The packet that the codec is ready for, once it has begun.
    next_packet: Option<usize>,
    pairs: Vec<Pair>,
}

impl Decoder {
    pub(super) fn new(packets: Arc<Packets>, from: u64) -> Self {
        let position = from.saturating_add(packets.delay);
        Self {
            packets,
            codec: PacketDecoder::default(),
            position,
            next_packet: None,
            pairs: Vec::new(),
        }
    }

    /// The next few samples. At the end there are none.
    pub fn more(&mut self) -> &[Pair] {
        let end = self.packets.delay + self.packets.length();
        if self.position >= end {
            return &[];
        }
        let packet = self.packets.holding(self.position);
        self.decode(packet);
        let start = self.packets.start_of(packet);
        let stop = self.packets.start_of(packet + 1).min(end);
        let from = std::mem::replace(&mut self.position, stop);
        &self.pairs[(from - start) as usize..(stop - start) as usize]
    }

    fn decode(&mut self, wanted: usize) {
        let is_aac = self.packets.codec.codec == CODEC_ID_AAC;
        let handover = is_aac.then(|| wanted - wanted % AAC_PACKETS_PER_DECODER);
        let ready_for = self.next_packet.filter(|&next| handover.is_none_or(|first| next > first));
        let first = ready_for.unwrap_or_else(|| {
            self.codec.forget();
            self.packets.preroll_start(handover.unwrap_or(wanted))
        });
        for packet in first..=wanted {
            self.codec.decode(&self.packets, packet, &mut self.pairs);
        }
        self.next_packet = Some(wanted + 1);
    }
}
