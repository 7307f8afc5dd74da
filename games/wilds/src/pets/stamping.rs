//! What the land costs a pet to cross.

use tickhost_core::math::{self, vec2};
use tickhost_nav::{Costs, Footprint, Window};

use super::BUILD;
use crate::WildsMap;
use crate::land::{Causeway, WATER_Y};

/// A pet cannot swim, but can walk on the river's bed. At this cost it does so only when its window
/// has no way over a causeway.
const WATER_COST: u8 = 40;
/// The square of the steepest gradient that is open, which is 45°.
const STEEPEST: f32 = 1.0;
const SLOPE_COST: f32 = 4.0;
const CLEARANCE_COST: u8 = 2;
/// The walkway is three cells wide, and reaches through the clearance at each end.
const HALF_WALKWAY_M: f32 = 2.5;
const APPROACH_M: f32 = 5.0;

impl WildsMap {
    /// The costs that pets are routed by. Each layer overrides the ones before it.
    #[doc(hidden)]
    pub fn costs(&self, window: Window) -> Costs {
        let survey = self.landscape.survey(window.low(), window.high());
        let mut costs = Costs::of_ground(window, &survey.heights(Window::CELL_M), ground_cost);
        survey.solids(|it| costs.cover(Footprint::of_box(it.pose, it.half).grown(BUILD.radius_m)));

        let causeway = self.terrain.causeway_near(window.middle().y);
        let (middle, half_length_m) = (causeway.middle, causeway.half_length_m());
        costs.close(Footprint::square(middle, vec2(half_length_m, Causeway::HALF_WIDTH_M)));
        costs.add_clearance(CLEARANCE_COST);
        costs.open(Footprint::square(middle, vec2(half_length_m + APPROACH_M, HALF_WALKWAY_M)));
        costs
    }
}

#[inline]
fn ground_cost([near, right, back, far]: [f32; 4]) -> Option<u8> {
    let gradient =
        vec2(right - near + far - back, back - near + far - right) / (Window::CELL_M * 2.0);
    let is_wet = math::min(math::min(near, right), math::min(back, far)) < WATER_Y;
    let cost =
        if is_wet { WATER_COST } else { (1.0 + gradient.length_squared() * SLOPE_COST) as u8 };
    (gradient.length_squared() < STEEPEST).then_some(cost)
}
