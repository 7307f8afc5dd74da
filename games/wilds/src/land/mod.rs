//! The landscape as a function of a seed. The page draws from these same functions.
//!
//! A river winds along Z through the origin, in a level meadow between hills, with mountains beyond.

mod causeway;
mod noise;
mod scatter;

use tickhost_core::Rng;
use tickhost_core::math::{self, Vec2, vec2};
use tickhost_physics::{Land, Solid};

pub use self::causeway::{Causeway, Part};
use self::noise::{Noise, mix, ramp};
pub use self::scatter::{Feature, Growth};

/// How far from the origin the world ends, along X and along Z.
pub const EDGE_M: f32 = 4000.0;
/// The river's surface. The ground is under it nowhere else.
pub const WATER_Y: f32 = 0.0;
pub(crate) const HEIGHTS_M: [f32; 2] = [BED_Y - 1.0, 260.0];

const BED_Y: f32 = -3.0;
const MEADOW_Y: f32 = 0.8;
/// From the river's nominal edge: where its bed starts to rise, and where the meadow starts and ends.
const BANK_M: [f32; 2] = [-7.0, 4.0];
const MEADOW_M: f32 = 24.0;
/// Each layer of the hills: its wavelength and its amplitude.
const HILLS_M: [(f32, f32); 4] = [(420.0, 26.0), (170.0, 15.0), (67.0, 5.5), (23.0, 1.3)];
const MOUNTAINS_M: f32 = 170.0;

/// The land that a seed gives.
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    meanders: [Noise; 2],
    /// What the meanders add up to at the origin.
    origin_x: f32,
    width: Noise,
    bumps: Noise,
    hills: [Noise; 4],
    ridges: Noise,
    woods: [Noise; 2],
    scree: Noise,
    scatter_key: u32,
}

impl Terrain {
    /// The land of `seed`.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::stream(seed, "terrain");
        let mut terrain = Self {
            meanders: [520.0, 140.0].map(|it| Noise::new(rng, it)),
            origin_x: 0.0,
            width: Noise::new(rng, 210.0),
            bumps: Noise::new(rng, 7.3),
            hills: HILLS_M.map(|(it, _)| Noise::new(rng, it)),
            ridges: Noise::new(rng, 1100.0),
            woods: [190.0, 47.0].map(|it| Noise::new(rng, it)),
            scree: Noise::new(rng, 110.0),
            scatter_key: rng.bits() as u32,
        };
        terrain.origin_x = terrain.river(0.0).0;
        terrain
    }

    /// The X of the river's middle at `z`, and about half of its width.
    pub fn river(&self, z: f32) -> (f32, f32) {
        let [wide, tight] = self.meanders.map(|it| it.along(z));
        (wide * 110.0 + tight * 20.0 - self.origin_x, 9.0 + self.width.along(z) * 3.0)
    }

    /// The dry place on the nearer bank, abreast of a place in the river.
    pub fn bank_near(&self, at: Vec2) -> Vec2 {
        let (middle, half_width_m) = self.river(at.y);
        vec2(middle + (half_width_m + BANK_M[1] + 1.0).copysign(at.x - middle), at.y)
    }

    /// How far a place is from the river's edge, along X. It is below zero in the river.
    fn inland_m(&self, at: Vec2) -> f32 {
        let (middle, half_width_m) = self.river(at.y);
        (at.x - middle).abs() - half_width_m
    }

    fn hills(&self, at: Vec2) -> f32 {
        let layers = self.hills.iter().zip(HILLS_M).map(|(noise, (_, size))| noise.at(at) * size);
        let height = layers.fold(20.0, |sum, layer| sum + layer);
        // Hollows level out above the meadow, so that they hold no water.
        (height + (height * height + 16.0).sqrt()) / 2.0
    }

    fn mountains(&self, at: Vec2) -> f32 {
        let fold = self.ridges.at(at);
        let crest = math::max(0.0, 1.0 - (fold * fold + 0.002).sqrt() * 2.0);
        crest * crest * MOUNTAINS_M
    }
}

impl Land for Terrain {
    fn height(&self, at: Vec2) -> f32 {
        let inland_m = self.inland_m(at);
        let valley = mix(BED_Y, MEADOW_Y, ramp(BANK_M[0], BANK_M[1], inland_m));
        let mut height = valley + self.bumps.at(at) * 0.2;
        if inland_m > MEADOW_M {
            height += self.hills(at) * ramp(MEADOW_M, 150.0, inland_m);
        }
        if inland_m > 200.0 {
            height += self.mountains(at) * ramp(200.0, 900.0, inland_m);
        }
        height
    }

    fn solids(&self, low: Vec2, high: Vec2, out: &mut Vec<Solid>) {
        out.extend(self.features(low, high).map(|feature| feature.solid));
    }
}
