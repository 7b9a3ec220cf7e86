//! Decodes one packet at a time, to stereo.

use std::f32::consts::FRAC_1_SQRT_2;

use anyhow::{Result, anyhow};
use mode13h_formats::guard::without_panic;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known::CODEC_ID_AAC;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::packet::PacketRef;
use symphonia::core::units::Timestamp;

use super::packets::Packets;

/// The left side and the right, each from -1 to 1.
pub type Pair = [f32; 2];

pub fn symphonia_decoder(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>> {
    let options = AudioDecoderOptions::default().gapless(false);
    let made = symphonia::default::get_codecs().make_audio_decoder(codec, &options);
    made.map_err(|error| match error {
        Error::Unsupported(_) if codec.codec == CODEC_ID_AAC => {
            unreadable("surround AAC, or a rare kind of AAC,")
        }
        Error::Unsupported(_) => unreadable("its encoding"),
        _ => anyhow!("it is damaged"),
    })
}

/// Refuses a sound that isn't damaged, and says what to do about it.
pub fn unreadable(what: &str) -> anyhow::Error {
    anyhow!("{what} can't be read; convert it to FLAC, Ogg Vorbis or MP3")
}

/// Whether any of the first packets can be decoded.
pub fn can_begin(packets: &Packets) -> bool {
    const TRIED: usize = 64;
    let mut codec = PacketDecoder::default();
    (0..packets.count().min(TRIED)).any(|packet| codec.decode(packets, packet, &mut Vec::new()))
}

/// Decodes one packet at a time.
#[derive(Default)]
pub struct PacketDecoder {
    decoder: Option<Box<dyn AudioDecoder>>,
    /// The latest packet, with all of its channels.
    interleaved: Vec<f32>,
}

impl PacketDecoder {
    /// Makes the next packet begin afresh.
    pub fn forget(&mut self) {
        self.decoder = None;
    }

    /// Fills `pairs` with a packet's samples, and says whether that went well. A damaged packet
    /// becomes silence of the same length, so that what follows is still in time.
    pub fn decode(&mut self, packets: &Packets, packet: usize, pairs: &mut Vec<Pair>) -> bool {
        let mut attempt = || {
            pairs.clear();
            let result = without_panic(|| self.try_decode(packets, packet, pairs)).flatten();
            result.inspect_err(|_| self.forget()).is_ok()
        };
        // An MP3 may go from mono to stereo, which only a new decoder accepts.
        let is_decoded = attempt() || attempt();
        pairs.resize(packets.samples_in(packet) as usize, [0.0; 2]);
        is_decoded
    }

    fn try_decode(
        &mut self,
        packets: &Packets,
        packet: usize,
        pairs: &mut Vec<Pair>,
    ) -> Result<()> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(symphonia_decoder(&packets.codec)?),
        };
        let samples = packets.samples_in(packet).into();
        let packet = PacketRef::new(0, Timestamp::ZERO, samples, packets.bytes_of(packet));
        let decoded = decoder.decode_ref(&packet)?;
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        to_stereo(&self.interleaved, decoded.spec().channels(), pairs);
        Ok(())
    }
}

fn to_stereo(interleaved: &[f32], channels: &Channels, pairs: &mut Vec<Pair>) {
    match channels.count() {
        0 => {}
        1 => pairs.extend(interleaved.iter().map(|&sample| [sample; 2])),
        2 => pairs.extend_from_slice(interleaved.as_chunks().0),
        count => {
            let first = pairs.len();
            pairs.resize(first + interleaved.len() / count, [0.0; 2]);
            let total = |side| (0..count).map(|at| downmix_gains(channels, at)[side]).sum::<f32>();
            let loudest = f32::max(total(0), total(1)).max(1.0);
            for channel in 0..count {
                let [left, right] = downmix_gains(channels, channel).map(|share| share / loudest);
                for (pair, all) in pairs[first..].iter_mut().zip(interleaved.chunks_exact(count)) {
                    *pair = [pair[0] + left * all[channel], pair[1] + right * all[channel]];
                }
            }
        }
    }
}

/// Downmix: how much of a surround channel goes to each side. One that has no place goes to both.
fn downmix_gains(channels: &Channels, channel: usize) -> Pair {
    let place = match channels {
        Channels::Positioned(places) => places.iter().nth(channel),
        _ => None,
    };
    match place {
        Some(Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER) => [1.0, 0.0],
        Some(Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER) => [0.0, 1.0],
        Some(Position::REAR_LEFT | Position::SIDE_LEFT) => [FRAC_1_SQRT_2, 0.0],
        Some(Position::REAR_RIGHT | Position::SIDE_RIGHT) => [0.0, FRAC_1_SQRT_2],
        Some(Position::LFE1) => [0.0; 2],
        _ => [FRAC_1_SQRT_2; 2],
    }
}
