//! What is in the streets on this tick, as a map shows it.

use tickhost_core::EntityId;
use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles};

use crate::point_index::PointIndex;
use crate::{City, CityMap};

/// Nobody appears or vanishes nearer than this to a player.
pub(super) const UNSEEN_M: f32 = 60.0;

#[derive(Clone, Copy)]
pub(super) struct Thing {
    pub(super) id: EntityId,
    pub(super) pos: Vec3,
    pub(super) vel: Vec3,
    pub(super) ahead: Vec2,
    /// Half of its width and of its length.
    pub(super) half_m: Vec2,
    pub(super) is_vehicle: bool,
}

pub(super) struct Surroundings {
    things: PointIndex<Thing>,
    pub(super) players: Vec<(EntityId, Vec3)>,
    /// Where the next player will appear.
    entrance: Vec3,
}

impl Thing {
    /// From its edge to a point.
    pub(super) fn gap_m(&self, point: Vec3) -> f32 {
        let to = (point - self.pos).xz();
        (Vec2::new(to.perp_dot(self.ahead), to.dot(self.ahead)).abs() - self.half_m)
            .max(Vec2::ZERO)
            .length()
    }
}

impl Surroundings {
    pub(super) fn of(city: &City, map: &CityMap) -> Self {
        let (mut things, mut players) = (Vec::new(), Vec::new());
        for (&id, it) in city
            .vehicles
            .iter()
            .filter(|_| map.has_life() || city.life.hunters.len() + city.life.extras.len() > 0)
        {
            let Some(state) = city.world.state(id) else { continue };
            let (ahead, half_m) =
                ((state.pose.rot * Vec3::Z).xz().normalize_or(Vec2::Y), it.build().high.xz());
            things.push(Thing {
                id,
                pos: state.pose.pos,
                vel: state.vel,
                ahead,
                half_m,
                is_vehicle: true,
            });
        }
        for (&id, it) in &city.people {
            players.extend(it.seat.map(|_| (id, it.world_pos(&city.world))));
            if it.ride.is_none() && !it.is_indoors() {
                let (pos, vel) = (it.mover.pos, it.mover.vel);
                things.push(Thing {
                    id,
                    pos,
                    vel,
                    ahead: Vec2::Y,
                    half_m: Vec2::splat(0.25),
                    is_vehicle: false,
                });
            }
        }
        let first = map.rules.spawns.as_ref().map_or(0, |it| it[0]);
        Self {
            things: things.into_iter().map(|it| (it.pos, it)).collect(),
            players,
            entrance: map.spawns[first].pos,
        }
    }

    /// Those whose middle is within `radius_m`, at about the same height.
    pub(super) fn near(&self, point: Vec3, radius_m: f32) -> impl Iterator<Item = &Thing> {
        self.things.within(point, radius_m).filter(move |it| (it.pos.y - point.y).abs() < 4.0)
    }

    pub(super) fn is_unseen(&self, point: Vec3) -> bool {
        self.players.iter().all(|it| it.1.distance_squared(point) >= UNSEEN_M * UNSEEN_M)
    }

    /// The places that life is kept around: the players or, with none, where the first will appear.
    pub(super) fn centres(&self) -> impl Iterator<Item = Vec3> {
        self.players.iter().map(|it| it.1).chain(self.players.is_empty().then_some(self.entrance))
    }

    /// Whether all of those are further than `far_m`.
    pub(super) fn is_beyond(&self, point: Vec3, far_m: f32) -> bool {
        self.centres().all(|it| it.distance_squared(point) > far_m * far_m)
    }
}
