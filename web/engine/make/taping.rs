//! An export, in the terms that JavaScript has.

use glam::uvec2;
use mode13h::browser::Exporter;
use wasm_bindgen::prelude::*;

use crate::fault;
use crate::session::WebFiles;

#[wasm_bindgen]
pub struct WebExporter(Exporter);

#[wasm_bindgen]
impl WebExporter {
    #[wasm_bindgen(constructor)]
    pub fn new(reel: &str, files: &WebFiles, seconds: f64, fps: u32) -> Result<Self, String> {
        let show = files.0.clone().with_reel(reel);
        show.and_then(|show| Exporter::new(&show, seconds, fps)).map(Self).map_err(fault)
    }

    pub fn frames(&self) -> u32 {
        self.0.frames() as u32
    }

    /// Left and right by turns.
    pub fn sound(&self) -> Result<Vec<i16>, String> {
        self.0.sound().map(Vec::into_flattened).map_err(fault)
    }

    pub fn picture(&mut self, frame: u32, width: u32, height: u32) -> Result<Vec<u8>, String> {
        self.0.picture(frame.into(), uvec2(width, height)).map(Vec::from).map_err(fault)
    }

    #[wasm_bindgen(js_name = addToGif)]
    pub fn add_to_gif(&mut self, frame: u32, scale: u32) -> Result<(), String> {
        self.0.add_to_gif(frame.into(), scale).map_err(fault)
    }

    #[wasm_bindgen(js_name = endGif)]
    pub fn end_gif(&mut self) -> Result<Vec<u8>, String> {
        self.0.end_gif().map_err(fault)
    }
}
