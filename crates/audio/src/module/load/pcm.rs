//! The ways in which modules store a sample's sound.

use anyhow::Result;

use super::reader::{ByteReader, Bytes};

/// ModPlug's ADPCM begins with the sixteen steps that its nibbles choose from.
const STEPS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Coding {
    Signed,
    Unsigned,
    /// Each value is the step from the last.
    Delta,
    /// ModPlug's four bits a value.
    Adpcm,
    /// IT214 compression packs deltas, and IT215 the deltas of deltas.
    Packed {
        is_twice: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub coding: Coding,
    pub frames: usize,
    pub is_sixteen_bit: bool,
    /// The whole left side comes before the right.
    pub is_stereo: bool,
}

/// A sample's sides, or as much of them as the file has. `at` moves past them.
pub fn read(reader: &mut ByteReader, at: &mut usize, layout: Layout) -> Result<Vec<Vec<i16>>> {
    let sides = (0..=usize::from(layout.is_stereo)).map(|_| side(reader, at, layout));
    let mut sides = sides.collect::<Result<Vec<_>>>()?;
    if let [left, right] = &mut sides[..] {
        reader.allow_sample(left.len().saturating_sub(right.len()))?;
        right.resize(left.len(), 0);
    }
    Ok(sides)
}

fn side(reader: &mut ByteReader, at: &mut usize, layout: Layout) -> Result<Vec<i16>> {
    let width = 1 + usize::from(layout.is_sixteen_bit);
    let size = match layout.coding {
        Coding::Packed { is_twice } => return unpack(reader, at, layout, is_twice),
        Coding::Adpcm => STEPS + layout.frames.div_ceil(2),
        _ => layout.frames * width,
    };
    let data = reader.part(*at, size);
    *at = at.saturating_add(size);
    if layout.coding == Coding::Adpcm {
        reader.allow_sample(data.0.len() * 2)?;
        let nibbles = data.from(STEPS).0.iter().flat_map(|byte| [byte & 15, byte >> 4]);
        let steps = nibbles.map(|nibble| i16::from_le_bytes([0, data.byte(nibble.into())]));
        return Ok(summed(steps.take(layout.frames)));
    }
    reader.allow_sample(data.0.len() / width)?;
    let values = data.0.chunks_exact(width).map(|value| match *value {
        [low, high] => i16::from_le_bytes([low, high]),
        _ => i16::from_le_bytes([0, value[0]]),
    });
    Ok(match layout.coding {
        Coding::Unsigned => values.map(|value| value ^ i16::MIN).collect(),
        Coding::Delta => summed(values),
        _ => values.collect(),
    })
}

fn summed(steps: impl IntoIterator<Item = i16>) -> Vec<i16> {
    let mut sum = 0_i16;
    let add = |step| {
        sum = sum.wrapping_add(step);
        sum
    };
    steps.into_iter().map(add).collect()
}

/// A packed sample is a run of blocks, each with its size before it.
fn unpack(
    reader: &mut ByteReader,
    at: &mut usize,
    layout: Layout,
    is_twice: bool,
) -> Result<Vec<i16>> {
    const UNPACKED_BYTES: usize = 0x8000;
    let bits = if layout.is_sixteen_bit { 16 } else { 8 };
    let mut values = Vec::new();
    while values.len() < layout.frames {
        let size = reader.part(*at, 2).word(0);
        let block = reader.part(*at + 2, size);
        *at += 2 + size;
        let wanted = (layout.frames - values.len()).min(UNPACKED_BYTES * 8 / bits as usize);
        // A block can be all changes of width, which take time and give nothing.
        reader.allow_sample(wanted.min(size * 8).max(size / 2))?;
        let sums = summed(Steps { block, read: 0, bits, width: bits + 1 }.take(wanted));
        let is_whole = sums.len() == wanted;
        values.extend(if is_twice { summed(sums) } else { sums });
        if !is_whole {
            break;
        }
    }
    Ok(values)
}

/// The steps in a packed block. They vary in width, and a few values of each width stand for a
/// change to another.
struct Steps<'a> {
    block: Bytes<'a>,
    /// Counted in bits.
    read: usize,
    /// An unpacked value has this many.
    bits: u32,
    width: u32,
}

impl Steps<'_> {
    fn pull(&mut self, width: u32) -> Option<u32> {
        let (at, shift) = (self.read / 8, self.read % 8);
        self.read += width as usize;
        let window = self.block.word(at) as u32 | u32::from(self.block.byte(at + 2)) << 16;
        (self.read <= self.block.0.len() * 8).then_some(window >> shift & ((1 << width) - 1))
    }
}

impl Iterator for Steps<'_> {
    type Item = i16;

    fn next(&mut self) -> Option<i16> {
        const NARROW: u32 = 6;
        while (1..=self.bits + 1).contains(&self.width) {
            let (value, top_bit) = (self.pull(self.width)?, 1 << (self.width - 1));
            // A change never names the present width, so the numbering leaves that out.
            let other = |width: u32, code: u32| code + 1 + u32::from(code + 1 >= width);
            let first_code = top_bit.max(self.bits) - self.bits / 2;
            if self.width > self.bits && value >= top_bit {
                self.width = (value + 1) & 0xFF;
            } else if self.width <= NARROW && value == top_bit {
                self.width = other(self.width, self.pull(self.bits.ilog2())?);
            } else if (NARROW + 1..=self.bits).contains(&self.width)
                && (first_code..first_code + self.bits).contains(&value)
            {
                self.width = other(self.width, value - first_code);
            } else {
                let spare = 32 - self.width.min(self.bits);
                let step = (value << spare).cast_signed() >> spare;
                return Some((step << (16 - self.bits)) as i16);
            }
        }
        None
    }
}
