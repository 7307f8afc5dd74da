//! Vehicles on fire.

use tickhost_core::Effects;
use tickhost_core::math::Vec3;

use super::Vehicle;
use crate::combat::blasts::Blast;
use crate::game_file::Rules;
use crate::schema::Condition;
use crate::{City, CityMap, ticks};

/// How long a wreck burns after its explosion, and how much faster in a downpour.
const BURNS_S: f32 = 24.0;
const DOWNPOUR: u16 = 4;
/// A blast reaches this many times its vehicle's size.
const REACH: f32 = 1.8;

impl Vehicle {
    /// Lights its fuse, unless one is burning that is shorter.
    pub(crate) fn ignite(&mut self, rules: &Rules, fuse_ticks: u16) {
        if rules.vehicle_fire && matches!(self.condition, Condition::Sound | Condition::Wrecked) {
            let burning = Some(self.fire_ticks).filter(|&ticks| ticks > 0);
            self.fire_ticks = burning.map_or(fuse_ticks, |ticks| ticks.min(fuse_ticks));
        }
    }
}

pub(crate) fn burn(city: &mut City, map: &CityMap, out: &mut Effects<City>) {
    let mut blasts = Vec::new();
    for (&source, it) in city.vehicles.iter_mut().filter(|(_, it)| it.fire_ticks > 0) {
        let is_burnt = it.condition == Condition::Burnt;
        let by = if is_burnt && city.sky.is_pouring() { DOWNPOUR } else { 1 };
        it.fire_ticks = it.fire_ticks.saturating_sub(by);
        if let Some(state) = city.world.state(source).filter(|_| it.fire_ticks == 0 && !is_burnt) {
            (it.condition, it.health) = (Condition::Burnt, 0);
            it.fire_ticks = ticks(BURNS_S, city.world.tick_s());
            let (pos, radius_m) = (state.pose.pos + Vec3::Y * 0.3, it.build().size_m() * REACH);
            blasts.push(Blast {
                shown_on: source,
                vehicle: Some(source),
                pos,
                radius_m,
                blame: it.blame,
            });
        }
    }
    blasts.into_iter().for_each(|blast| blast.go_off(city, map, out));
}
