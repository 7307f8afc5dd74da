//! Security cameras. Where one looks follows from the tick.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, TAU, Vec3};
use tickhost_core::{EntityId, View};

use super::{Life, Moment, alarm, sentries};
use crate::schema::{Lens, camera};
use crate::{City, CityMap};

const SWITCHED_WITHIN_M: f32 = 120.0;
const FULL_HEALTH: u8 = 40;
pub(crate) const SIGHT: Sight = Sight {
    guard_m: 20.0,
    guard_half_rad: 0.9,
    camera_m: 16.0,
    camera_half_rad: 0.45,
    camera_period_s: 10.0,
};

/// How far, and how far to each side, a sentry and a camera see.
#[derive(Serialize)]
pub(crate) struct Sight {
    pub(super) guard_m: f32,
    pub(super) guard_half_rad: f32,
    camera_m: f32,
    camera_half_rad: f32,
    camera_period_s: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Camera {
    index: u16,
    pub(super) pos: Vec3,
    pub(super) lens: Lens,
    pub(super) sees: Option<EntityId>,
    suspicion: f32,
    health: u8,
    /// How often an intruder has come into its sight.
    spots: u32,
}

/// A camera as a mission found it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CameraLoan {
    lens: Lens,
    health: u8,
    spots: u32,
}

impl Life {
    /// Returns the health that a camera has lost and whether that destroyed it, if there is such a camera.
    pub(crate) fn damage_camera(&mut self, id: EntityId, amount: f32) -> Option<(u8, bool)> {
        let it = self.cameras.get_mut(&id)?;
        let lost = it.health.min(amount.round() as u8);
        it.health -= lost;
        if it.health == 0 {
            it.lens = Lens::Destroyed;
        }
        Some((lost, lost > 0 && it.health == 0))
    }

    /// Mends a camera and switches it on.
    pub(crate) fn borrow_camera(&mut self, id: EntityId) -> Option<CameraLoan> {
        let it = self.cameras.get_mut(&id)?;
        let loan = CameraLoan { lens: it.lens, health: it.health, spots: it.spots };
        (it.lens, it.health) = (Lens::On, FULL_HEALTH);
        Some(loan)
    }

    pub(crate) fn return_camera(&mut self, id: EntityId, loan: CameraLoan) {
        self.cameras.entry(id).and_modify(|it| (it.lens, it.health) = (loan.lens, loan.health));
    }

    /// How often a camera has spotted somebody since it was borrowed.
    pub(crate) fn spots_since(&self, id: EntityId, loan: CameraLoan) -> Option<u32> {
        Some(self.cameras.get(&id)?.spots.wrapping_sub(loan.spots))
    }
}

impl Camera {
    pub(super) fn write(&self, id: EntityId, view: &mut View) {
        view.add(id, camera::KIND)
            .set(camera::INDEX, self.index)
            .set(camera::POS, self.pos)
            .set(camera::LENS, self.lens)
            .set(camera::SEES, self.sees);
    }
}

pub(super) fn install(city: &mut City, map: &CityMap) {
    for (index, it) in (0..).zip(&map.cameras) {
        city.life.cameras.insert(
            city.next_id.take(),
            Camera {
                index,
                pos: it.pos,
                lens: Lens::On,
                sees: None,
                suspicion: 0.0,
                health: FULL_HEALTH,
                spots: 0,
            },
        );
    }
}

pub(super) fn switch(city: &mut City, pos: Vec3) {
    for it in city.life.cameras.values_mut().filter(|it| it.pos.distance(pos) < SWITCHED_WITHIN_M) {
        it.lens = match it.lens {
            Lens::On => Lens::Off,
            Lens::Off => Lens::On,
            Lens::Destroyed => Lens::Destroyed,
        };
    }
}

pub(super) fn watch(city: &mut City, now: &Moment<'_>) {
    let seconds = f64::from(now.tick) / f64::from((1.0 / city.world.tick_s()).round());
    let swing = math::sin((seconds / SIGHT.camera_period_s % 1.0) as f32 * TAU);
    let mut cameras = std::mem::take(&mut city.life.cameras);
    for it in cameras.values_mut() {
        let plan = &now.map.cameras[usize::from(it.index)];
        let eye = (it.pos, (plan.yaw_deg + plan.sweep_deg * swing).to_radians());
        let seen = (it.lens == Lens::On)
            .then(|| sentries::look(city, now, eye, (SIGHT.camera_m, SIGHT.camera_half_rad)))
            .flatten();
        it.spots = it.spots.wrapping_add(seen.is_some_and(|seen| Some(seen.0) != it.sees).into());
        (it.sees, it.suspicion) = seen.map_or((None, 0.0), |(id, _, share)| {
            (Some(id), it.suspicion + sentries::surer(share, now.seconds))
        });
        if let Some((intruder, there, _)) = seen.filter(|_| it.suspicion >= 1.0) {
            alarm::report(city, now, intruder, there);
        }
    }
    city.life.cameras = cameras;
}
