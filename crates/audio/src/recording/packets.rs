//! A recording's packets, still encoded, and the sample at which each begins.
//!
//! With this index a seek is exact and quick in every format, even in a file that doesn't say how
//! long it is.

use anyhow::{Result, ensure};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;

const MAX_HOURS: u64 = 6;
const MAX_RATE: u32 = 768_000;
const MAX_CHANNELS: usize = 255;
/// No format has a packet of more samples than this.
pub const LONGEST_PACKET: u64 = 1 << 17;

pub struct Packets {
    pub codec: AudioCodecParameters,
    /// Encoder delay: this many samples come before the music, and are left out.
    pub delay: u64,
    /// This many only fill up the last packet, and are left out too.
    pub padding: u64,
    /// Whether the file has all that it says it has.
    pub is_whole: bool,
    bytes: Vec<u8>,
    /// Where each packet begins, and then where the last one ends.
    starts: Vec<Start>,
}

#[derive(Clone, Copy, Default)]
struct Start {
    byte: usize,
    sample: u64,
}

impl Packets {
    pub fn new(codec: AudioCodecParameters) -> Result<Self> {
        let (bytes, starts) = (Vec::new(), vec![Start::default()]);
        let packets = Self { codec, delay: 0, padding: 0, is_whole: true, bytes, starts };
        let (rate, channels) = (packets.rate(), packets.channels());
        ensure!((1..=MAX_RATE).contains(&rate), "it is damaged: its rate is {rate} Hz");
        ensure!(
            (1..=MAX_CHANNELS).contains(&channels),
            "it is damaged: it has {channels} channels"
        );
        Ok(packets)
    }

    pub fn push(&mut self, bytes: &[u8], samples: u64) -> Result<()> {
        ensure!(samples <= LONGEST_PACKET, "it is damaged");
        let sample = self.start_of(self.count()) + samples;
        let most = MAX_HOURS * 3600 * u64::from(self.rate()) + LONGEST_PACKET;
        ensure!(sample <= most, "it is over the limit of six hours");
        self.bytes.extend_from_slice(bytes);
        self.starts.push(Start { byte: self.bytes.len(), sample });
        Ok(())
    }

    pub fn rate(&self) -> u32 {
        self.codec.sample_rate.unwrap_or(0)
    }

    pub fn channels(&self) -> usize {
        self.codec.channels.as_ref().map_or(0, Channels::count)
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many samples are music.
    pub fn length(&self) -> u64 {
        self.start_of(self.count()).saturating_sub(self.delay).saturating_sub(self.padding)
    }

    /// The sample at which a packet begins, counting the delay.
    pub fn start_of(&self, packet: usize) -> u64 {
        self.starts[packet].sample
    }

    pub fn samples_in(&self, packet: usize) -> u64 {
        self.start_of(packet + 1) - self.start_of(packet)
    }

    pub fn bytes_of(&self, packet: usize) -> &[u8] {
        &self.bytes[self.starts[packet].byte..self.starts[packet + 1].byte]
    }

    /// The packet that holds a sample, counting the delay. Past the end it is the count of them.
    pub fn holding(&self, sample: u64) -> usize {
        self.starts.partition_point(|start| start.sample <= sample) - 1
    }

    /// Pre-roll: where decoding has to begin for a packet to come out right. A packet overlaps the
    /// few before it, and MP3's bit reservoir may keep some of their bytes in yet earlier ones.
    pub fn preroll_start(&self, packet: usize) -> usize {
        const OVERLAPPED_PACKETS: usize = 3;
        const BORROWED_BYTES: usize = 1024;
        const MAX_PACKETS: usize = 48;
        let overlapped = packet.saturating_sub(OVERLAPPED_PACKETS);
        let byte = self.starts[overlapped].byte.saturating_sub(BORROWED_BYTES);
        let lender = self.starts.partition_point(|start| start.byte <= byte) - 1;
        lender.clamp(packet.saturating_sub(MAX_PACKETS), overlapped)
    }
}
