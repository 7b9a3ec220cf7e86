//! Typed lists of numbers within a buffer. All bounds are checked once, when one is opened.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::document::{Document, count, item, optional_count};

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(object: &Value) -> Result<Self> {
        // The codes are OpenGL's.
        Ok(match count(object, "componentType")? {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            other => bail!("{other} is no `componentType`"),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that stands for 1 in a list that is normalised.
    fn one(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 | Self::F32 => 1.0,
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        let bits =
            bytes[..self.size()].iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::U8 | Self::U16 | Self::U32 => bits.into(),
            Self::F32 => f32::from_bits(bits).into(),
        }
    }
}

/// Elements of one size, at even steps through some bytes.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
}

impl<'a> Elements<'a> {
    /// `object` names the buffer view, and the offset into it.
    fn new(document: &'a Document, object: &Value, size: usize, number: usize) -> Result<Self> {
        let view = count(object, "bufferView")?;
        let stride = optional_count(item(document.root, "bufferViews", view)?, "byteStride")?;
        let stride = stride.unwrap_or(0).max(size);
        let bytes = document.view(view)?.get(optional_count(object, "byteOffset")?.unwrap_or(0)..);
        let bytes = bytes.unwrap_or_default();
        let room = bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1);
        ensure!(number <= room, "an accessor runs past the end of its buffer view");
        Ok(Self { bytes, stride, count: number })
    }

    fn get(&self, place: usize) -> &'a [u8] {
        &self.bytes[place * self.stride..]
    }
}

/// The elements that differ from the rest, and their places in rising order.
struct Sparse<'a> {
    component: Component,
    places: Elements<'a>,
    values: Elements<'a>,
}

impl<'a> Sparse<'a> {
    fn get(&self, place: usize) -> Option<&'a [u8]> {
        let (mut low, mut high) = (0, self.places.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.component.read(self.places.get(middle)) as usize).cmp(&place) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(self.values.get(middle)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

/// A list whose elements each start with `N` numbers.
pub struct Accessor<'a, const N: usize> {
    pub count: usize,
    component: Component,
    one: f64,
    /// An element has this many numbers.
    width: usize,
    /// With no buffer view, every element is zero.
    dense: Option<Elements<'a>>,
    sparse: Option<Sparse<'a>>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    /// Opens the accessor that a field names, if the field is there.
    pub fn named(document: &'a Document, object: &Value, key: &str) -> Result<Option<Self>> {
        let open = |number| Self::open(document, item(document.root, "accessors", number)?);
        optional_count(object, key)?.map(open).transpose()
    }

    fn open(document: &'a Document, json: &Value) -> Result<Self> {
        let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let width = widths.into_iter().find(|(name, width)| json["type"] == *name && *width >= N);
        let (_, width) = width.context("an accessor has the wrong `type` for its use")?;
        let (component, number) = (Component::of(json)?, count(json, "count")?);
        let size = width * component.size();
        let dense = json.get("bufferView").map(|_| Elements::new(document, json, size, number));
        let sparse = json.get("sparse").map(|sparse| {
            let (component, number) = (Component::of(&sparse["indices"])?, count(sparse, "count")?);
            let places = Elements::new(document, &sparse["indices"], component.size(), number)?;
            let values = Elements::new(document, &sparse["values"], size, number)?;
            anyhow::Ok(Sparse { component, places, values })
        });
        let one = if json["normalized"] == true { component.one() } else { 1.0 };
        Ok(Self {
            count: number,
            component,
            one,
            width,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    pub fn get(&self, place: usize) -> Result<[f64; N]> {
        self.padded(place, 0.0)
    }

    /// The first `M` numbers of an element, with `padding` for any that it lacks.
    pub fn padded<const M: usize>(&self, place: usize, padding: f64) -> Result<[f64; M]> {
        ensure!(
            place < self.count,
            "an accessor has {} elements, and no number {place}",
            self.count
        );
        let sparse = self.sparse.as_ref().and_then(|sparse| sparse.get(place));
        let bytes = sparse.or_else(|| Some(self.dense.as_ref()?.get(place)));
        Ok(std::array::from_fn(|at| match bytes {
            _ if at >= self.width => padding,
            Some(bytes) => self.component.read(&bytes[at * self.component.size()..]) / self.one,
            None => 0.0,
        }))
    }
}
