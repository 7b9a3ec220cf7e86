//! Wavefront OBJ: a record a line. Vertices, texture coordinates, faces, lines, points and materials
//! are read. Normals come from the faces.
//!
//! It isn't left to `tobj`, because an error must point at its line and word, and the limits must
//! hold while the file is being read.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3, Vec2};
use mode13h_core::vga::Color;

use super::lines::{BadWord, Lines, coordinate, first_and_rest, point, whole, words};
use super::mtl::Materials;
use super::shape::Shape;
use crate::File;

pub fn parse(file: &File, text: &str) -> Result<Shape> {
    Lines::parse(file, text, |lines| {
        let (mut reader, mut materials) = (ObjReader::default(), Materials::of(file));
        while let Some(line) = lines.next() {
            let mut line = Cow::from(line);
            // A backslash joins the next line on, except at the end of a name or a folder.
            while line.ends_with('\\') && line.starts_with(['v', 'f', 'l', 'p']) {
                let joined = line.to_mut();
                joined.pop();
                joined.push(' ');
                joined.push_str(lines.next().context("the file ends early, after a `\\`")?);
            }
            reader.record(&line, &mut materials)?;
        }
        Ok(reader.shape)
    })
}

#[derive(Default)]
struct ObjReader {
    shape: Shape,
    texture_points: Vec<Vec2>,
    /// These corners and their texture points are those of the record being read.
    corners: Vec<u32>,
    uv: Vec<Vec2>,
}

impl ObjReader {
    fn record(&mut self, line: &str, materials: &mut Materials) -> Result<()> {
        let mut words = words(line);
        match words.next().unwrap_or_default() {
            "v" | "V" => {
                // The file's z points at the viewer.
                let at = point(&mut words)? * DVec3::new(1.0, 1.0, -1.0);
                let color =
                    if words.clone().count() >= 3 { Some(point(&mut words)?) } else { None };
                self.shape.vertex(at, color.map(vertex_color))?;
            }
            "vt" | "VT" => {
                let u = texture_coordinate(words.next())?;
                let v = texture_coordinate(words.next().or(Some("0")))?;
                self.texture_points.push(DVec2::new(u, 1.0 - v).as_vec2());
            }
            "f" | "F" | "fo" => {
                self.read_corners(words)?;
                ensure!(self.corners.len() >= 3, "the line ends early; a face needs three corners");
                self.shape.face(&self.corners, &self.uv)?;
            }
            "l" | "L" => {
                self.read_corners(words)?;
                ensure!(self.corners.len() >= 2, "the line ends early; a line needs two points");
                self.corners
                    .windows(2)
                    .try_for_each(|ends| self.shape.uncounted_face(ends, &[]))?;
            }
            "p" | "P" => {
                self.read_corners(words)?;
                self.corners.chunks(1).try_for_each(|dot| self.shape.uncounted_face(dot, &[]))?;
            }
            "mtllib" | "MTLLIB" => materials.read_libraries(first_and_rest(line).1),
            "usemtl" | "USEMTL" => {
                let material = materials.named(first_and_rest(line).1, &mut self.shape.builder);
                self.shape.set_material(material);
            }
            _ => {}
        }
        Ok(())
    }

    /// Each is `vertex`, `vertex/texture`, `vertex//normal` or `vertex/texture/normal`.
    fn read_corners<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Result<()> {
        self.corners.clear();
        self.uv.clear();
        for word in words {
            let mut numbers = word.split(['/']);
            self.corners.push(place(numbers.next(), self.shape.vertices(), "vertex")? as u32);
            // Some programs number texture points without writing any.
            let texture = numbers.next().filter(|word| !matches!(*word, "" | "0"));
            if texture.is_some() && !self.texture_points.is_empty() {
                let place = place(texture, self.texture_points.len(), "texture point")?;
                self.uv.push(self.texture_points[place]);
            }
        }
        Ok(())
    }
}

/// Numbers count from 1, and negative ones back from the latest.
fn place(word: Option<&str>, count: usize, what: &str) -> Result<usize> {
    let number: i64 = whole(word, "a corner, such as 7 or 7/2")?;
    let place = if number < 0 { count as i64 + number } else { number - 1 };
    if !(0..count as i64).contains(&place) {
        let message =
            format!("there is no {what} {number}; there are {count} so far, numbered from 1");
        return Err(BadWord::error(word.unwrap_or_default(), message));
    }
    Ok(place as usize)
}

/// Programs write `nan`, `-nan(ind)` or `inf` for a face that they failed to unwrap. It counts as 0.
fn texture_coordinate(word: Option<&str>) -> Result<f64> {
    coordinate(word).or_else(|error| {
        let word = word.unwrap_or_default().to_ascii_lowercase();
        if word.contains("nan") || word.contains("inf") { Ok(0.0) } else { Err(error) }
    })
}

/// Channels run to 1, or in some files to 255.
fn vertex_color(rgb: DVec3) -> Color {
    let scale = if rgb.max_element() > 1.5 { 1.0 } else { 255.0 };
    Color::from_rgb((rgb * scale).to_array().map(|channel| channel as u8))
}
