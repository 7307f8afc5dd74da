use serde::Serialize;
use tickhost_core::math::{self, Pose, Quat, Vec2, Vec3, vec2, vec3};
use tickhost_physics::Solid;

use super::Terrain;

const SPACING_M: f32 = 384.0;
/// There are this many on each side of the first.
const EACH_WAY: i32 = 10;
/// The first one's Z. Like the others', it is the middle of a row of a flow field's cells.
const FIRST_Z: f32 = 1.0;

const DECK_Y: f32 = 2.0;
const DEPTH_M: f32 = 6.0;
/// How far the deck reaches past the river's edge.
const OVERHANG_M: f32 = 5.0;
/// A ramp's length and its drop. It ends under the meadow, so it has no lip.
const RAMP_M: Vec2 = vec2(6.0, 1.5);
const PARAPET_M: Vec2 = vec2(0.6, 0.9);

/// A solid embankment across the river, along X, with a ramp at each end and a parapet on each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Causeway {
    /// The X and Z of its middle.
    pub middle: Vec2,
    half_deck_m: f32,
}

/// What a block of a causeway is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// The level part.
    Deck,
    /// The way up at one end.
    Ramp,
    /// A low wall.
    Parapet,
}

impl Terrain {
    /// All of the causeways, in order of Z.
    pub fn causeways(&self) -> impl Iterator<Item = Causeway> {
        (-EACH_WAY..=EACH_WAY).map(|number| self.causeway_near(number as f32 * SPACING_M))
    }

    /// The causeway that is nearest to `z`.
    pub fn causeway_near(&self, z: f32) -> Causeway {
        let z = Causeway::number_near(z) as f32 * SPACING_M + FIRST_Z;
        let (x, half_width_m) = self.river(z);
        Causeway { middle: vec2(x, z), half_deck_m: half_width_m + OVERHANG_M }
    }
}

impl Causeway {
    /// Half of its width, with its parapets.
    pub const HALF_WIDTH_M: f32 = 4.0;

    /// Half of its length, with its ramps.
    pub fn half_length_m(&self) -> f32 {
        self.half_deck_m + RAMP_M.x
    }

    /// The foot of its west ramp, for a `side` of -1, or of its east one.
    pub fn end(&self, side: f32) -> Vec2 {
        self.middle + Vec2::X * side * self.half_length_m()
    }

    /// Its boxes.
    pub fn blocks(&self) -> Vec<(Part, Solid)> {
        let top = vec3(self.middle.x, DECK_Y, self.middle.y);
        let ramp = |side: f32| {
            let pos = top + vec3(side * (self.half_deck_m + RAMP_M.x / 2.0), -RAMP_M.y / 2.0, 0.0);
            let rot = Quat::from_rotation_z(-side * math::atan2(RAMP_M.y, RAMP_M.x));
            (Part::Ramp, Pose { pos, rot }, RAMP_M.length() / 2.0)
        };
        let surfaces =
            [(Part::Deck, Pose::upright(top, 0.0), self.half_deck_m), ramp(-1.0), ramp(1.0)];
        let blocks = surfaces.into_iter().flat_map(|(part, surface, half_length_m)| {
            let block = |y: f32, z: f32, half: Vec3| Solid {
                pose: Pose { pos: surface.to_world(vec3(0.0, y, z)), ..surface },
                half,
            };
            let body = vec3(half_length_m, DEPTH_M / 2.0, Self::HALF_WIDTH_M);
            let wall = vec3(half_length_m, PARAPET_M.y / 2.0, PARAPET_M.x / 2.0);
            let parapet =
                |side: f32| (Part::Parapet, block(wall.y, side * (body.z - wall.z), wall));
            [(part, block(-body.y, 0.0, body)), parapet(-1.0), parapet(1.0)]
        });
        blocks.collect()
    }

    /// Counts the causeways from zero, in order of Z.
    pub(crate) fn index(&self) -> u32 {
        (Self::number_near(self.middle.y) + EACH_WAY) as u32
    }

    fn number_near(z: f32) -> i32 {
        ((z / SPACING_M).round() as i32).clamp(-EACH_WAY, EACH_WAY)
    }
}
