//! Demuxing: finds the packets in an MP3, FLAC, Ogg, M4A, AAC or AIFF file.

use anyhow::{Context, Result, anyhow, ensure};
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_ISOMP4, FORMAT_ID_OGG};
use symphonia::core::formats::{FormatReader, Track};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::packets::Packets;
use super::tags::{Tags, stream};
use super::{codec, he_aac, mp4};

pub fn read(bytes: &[u8], tags: &mut Tags) -> Result<Packets> {
    let bare_flac;
    let mut reader = match open(stream(bytes)) {
        Ok(reader) => reader,
        // An AIFF that is cut short opens only if the reader can't look past its sound for tags.
        Err(_) if bytes.starts_with(b"FORM") => {
            open(MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default()))?
        }
        Err(error) => {
            bare_flac = flac_without_tags(bytes).ok_or(error)?;
            open(stream(&bare_flac))?
        }
    };
    let with_sound = |track: &Track| Some((track.clone(), sound_of(track)?.clone()));
    let (track, mut stated) =
        reader.tracks().iter().find_map(with_sound).context("it holds no sound")?;
    ensure!(stated.codec != CODEC_ID_OPUS, codec::unreadable("Opus"));
    he_aac::keep_aac_core(&mut stated);
    // The decoder knows the rate and the channels better than the container does.
    let mut packets = Packets::new(codec::symphonia_decoder(&stated)?.codec_params().clone())?;
    let mut revisions = Vec::new();
    revisions.extend(std::iter::from_fn(|| reader.metadata().pop()));
    revisions.extend(reader.metadata().current().cloned());
    revisions.iter().for_each(|revision| tags.add(revision));

    let stated_end = gather(&mut *reader, &track, bytes.len(), &mut packets)?;
    if reader.format_info().format == FORMAT_ID_ISOMP4 {
        let units = |units| samples_in(units, &track, packets.rate());
        let music =
            mp4::mp4_edit(bytes, track.id).map(|edit| edit.in_samples(units, packets.rate()));
        let music = music.or_else(|| mp4::itunes_edit(&revisions)).unwrap_or(0..u64::MAX);
        packets.padding = packets.length().saturating_sub(music.end.min(stated_end));
        packets.delay = music.start;
    }
    Ok(packets)
}

fn open(stream: MediaSourceStream<'_>) -> Result<Box<dyn FormatReader + '_>> {
    let probe = symphonia::default::get_probe();
    let reader = probe.probe(&Hint::new(), stream, Default::default(), Default::default());
    reader.map_err(|error| match error {
        Error::IoError(_) => anyhow!("it is cut short"),
        _ => anyhow!("it is damaged, cut short, or encoded in a way that can't be read"),
    })
}

fn sound_of(track: &Track) -> Option<&AudioCodecParameters> {
    track.codec_params.as_ref()?.audio()
}

/// Reads all of a track's packets, and says at which sample the file has them end.
fn gather(
    reader: &mut dyn FormatReader,
    track: &Track,
    file_bytes: usize,
    packets: &mut Packets,
) -> Result<u64> {
    let is_ogg = reader.format_info().format == FORMAT_ID_OGG;
    let (mut bytes_read, mut units) = (0, 0_u64);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) => packet,
            // Another song may be chained on to an Ogg file. Only the first plays.
            Ok(None) | Err(Error::ResetRequired) => break,
            Err(_) => {
                packets.is_whole = false;
                break;
            }
        };
        // An index could name the same few bytes without end.
        bytes_read += packet.data.len().max(1);
        ensure!(bytes_read <= 2 * file_bytes, "it is damaged");
        if packet.track_id != track.id {
            continue;
        }
        units = units.saturating_add(packet.block_dur().get());
        let stated = samples_in(packet.block_dur().get(), track, packets.rate());
        packets.push(&packet.data, fixed_samples(packets).unwrap_or(stated))?;
        if is_ogg {
            packets.delay += packet.trim_start.get();
            packets.padding += packet.trim_end.get();
        }
    }
    if packets.codec.codec == CODEC_ID_MP3 {
        packets.delay = track.delay.unwrap_or(0).into();
        packets.padding = track.padding.unwrap_or(0).into();
    }
    // Where an MP3 or an AAC has no header to tell its length, the one that is stated is a guess.
    let is_guess = track.delay.is_none() && !is_ogg && packets.codec.bits_per_sample.is_none();
    let slack = u64::from(packets.rate()) / 20;
    let is_short = track.num_frames.is_some_and(|stated| stated > packets.length() + slack);
    packets.is_whole &= is_guess || !is_short;
    Ok(samples_in(units, track, packets.rate()))
}

/// How many samples each packet has, if the codec fixes that. What the container says of these
/// codecs' packets may leave out the delay and the padding, or count them twice.
fn fixed_samples(packets: &Packets) -> Option<u64> {
    match packets.codec.codec {
        CODEC_ID_AAC => Some(1024),
        CODEC_ID_MP1 => Some(384),
        CODEC_ID_MP3 if packets.rate() < 32_000 => Some(576),
        CODEC_ID_MP2 | CODEC_ID_MP3 => Some(1152),
        _ => None,
    }
}

/// A track counts time in units of its own, though they are nearly always samples.
fn samples_in(units: u64, track: &Track, rate: u32) -> u64 {
    let Some(unit) = track.time_base else { return units };
    let samples = u128::from(units) * u128::from(unit.numer.get()) * u128::from(rate);
    u64::try_from(samples / u128::from(unit.denom.get())).unwrap_or(u64::MAX)
}

/// A FLAC file with only its STREAMINFO block, since a faulty tag needn't stop the music.
fn flac_without_tags(bytes: &[u8]) -> Option<Vec<u8>> {
    const IS_LAST_BLOCK: u8 = 0x80;
    let mut rest = bytes.strip_prefix(b"fLaC")?;
    let mut bare = None;
    loop {
        let &[kind, high, middle, low] = rest.first_chunk()?;
        let length = 4 + u32::from_be_bytes([0, high, middle, low]) as usize;
        let (block, after) = rest.split_at_checked(length)?;
        let first = *bare.get_or_insert(block);
        if kind & IS_LAST_BLOCK != 0 {
            return Some([b"fLaC", &[IS_LAST_BLOCK][..], &first[1..], after].concat());
        }
        rest = after;
    }
}
