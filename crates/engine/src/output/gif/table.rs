//! A GIF's colour tables.

use std::collections::HashMap;

use mode13h_core::vga::{Color, Palette};

use crate::output::indexed::rgb_table;

/// For each index of a screen, whether it is wanted.
pub type Wanted = [bool; 256];

/// Colours, each one once: twins would look alike and compress worse.
#[derive(Default)]
pub struct ColorTable {
    colors: Vec<Color>,
    places: HashMap<Color, u8>,
}

/// How a frame's pixels are written.
pub struct FrameCoding {
    /// The place in the table for each index of the screen.
    pub places: [u8; 256],
    /// A place that no pixel wants, if there is one.
    pub spare: Option<u8>,
    /// The frame's own table, if the file's shared one won't do.
    pub own_table: Option<Vec<u8>>,
}

impl ColorTable {
    pub fn of(palette: &Palette, wanted: &Wanted) -> Self {
        let mut table = Self::default();
        for (&color, _) in palette.colors().iter().zip(wanted).filter(|(_, wanted)| **wanted) {
            table.places.entry(color).or_insert_with(|| {
                table.colors.push(color);
                (table.colors.len() - 1) as u8
            });
        }
        table
    }

    /// With one more entry where there is room, so that there is a spare.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = rgb_table(&self.colors);
        bytes.resize(3 * (self.colors.len() + 1).min(256), 0);
        bytes
    }

    /// Uses this table if it has all the wanted colours, and otherwise makes one that does.
    pub fn coding(&self, palette: &Palette, wanted: &Wanted) -> FrameCoding {
        let (mut places, mut taken) = ([0; 256], [false; 256]);
        for index in (0..256).filter(|&index| wanted[index]) {
            let Some(&place) = self.places.get(&palette.colors()[index]) else {
                let own = Self::of(palette, wanted);
                return FrameCoding { own_table: Some(own.bytes()), ..own.coding(palette, wanted) };
            };
            places[index] = place;
            taken[usize::from(place)] = true;
        }
        let spare = (0..=u8::MAX).find(|&place| !taken[usize::from(place)]);
        FrameCoding { places, spare, own_table: None }
    }
}
