//! The land of the wilds, for the page to draw.

use serde_json::json;
use tickhost_core::Game;
use tickhost_core::math::{Vec2, vec2};
use tickhost_physics::{Land, Solid};
use tickhost_wilds::Wilds;
use tickhost_wilds::land::{EDGE_M, Growth, WATER_Y};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

const MAX_SAMPLES: u32 = 1025;
const MAX_SIDE_M: f32 = 1024.0;

/// The functions that a level's seed gives.
#[wasm_bindgen]
pub struct Landscape(<Wilds as Game>::Map);

#[wasm_bindgen]
impl Landscape {
    /// Reads a level's text.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        Wilds::load("the level", level).map(Self).map_err(|it| JsError::new(&it.to_string()))
    }

    /// `cell_m`, `edge_m`, `water_y` and the `blocks` of the causeways, as JSON.
    pub fn info(&self) -> String {
        let blocks = self.0.terrain().causeways().flat_map(|causeway| causeway.blocks());
        let blocks = blocks.map(|(part, Solid { pose, half })| {
            json!({"part": part, "pos": pose.pos, "rot": pose.rot, "half": half})
        });
        let (cell_m, blocks) = (self.0.landscape().layout().cell_m(), blocks.collect::<Vec<_>>());
        json!({"cell_m": cell_m, "edge_m": EDGE_M, "water_y": WATER_Y, "blocks": blocks})
            .to_string()
    }

    /// `n` by `n` heights, in rows along X.
    pub fn heights(&self, x: f32, z: f32, step_m: f32, n: u32) -> Vec<f32> {
        grid(vec2(x, z), step_m, n).map(|at| self.0.terrain().height(at)).collect()
    }

    /// How thick the forest is, on the same grid.
    pub fn woods(&self, x: f32, z: f32, step_m: f32, n: u32) -> Vec<f32> {
        grid(vec2(x, z), step_m, n).map(|at| self.0.terrain().woods(at)).collect()
    }

    /// Twelve numbers for each rock and tree in an area: 1 for a tree, then the position, the
    /// rotation and half the size of its box, and its variety.
    pub fn features(&self, low_x: f32, low_z: f32, high_x: f32, high_z: f32) -> Vec<f32> {
        let (low, mut numbers) = (vec2(low_x, low_z), Vec::new());
        for feature in self.0.terrain().features(low, vec2(high_x, high_z).min(low + MAX_SIDE_M)) {
            let Solid { pose, half } = feature.solid;
            numbers.push(f32::from(feature.growth == Growth::Tree));
            numbers.extend(pose.pos.to_array());
            numbers.extend(pose.rot.to_array());
            numbers.extend(half.to_array());
            numbers.push(feature.variety);
        }
        numbers
    }
}

fn grid(low: Vec2, step_m: f32, n: u32) -> impl Iterator<Item = Vec2> {
    let n = n.min(MAX_SAMPLES);
    (0..n * n).map(move |at| low + vec2((at % n) as f32, (at / n) as f32) * step_m)
}
