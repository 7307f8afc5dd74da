//! What a shooter saw: the people and the vehicles, where that player's client drew them.

use tickhost_core::math::{self, Pose, Vec3, Vec3Swizzles};
use tickhost_core::{EntityId, Tick, predicted_within_m};

use crate::vehicles::build::Build;
use crate::{City, CityMap};

/// A person is an upright cylinder, a little wider than they are.
const RADIUS_M: f32 = 0.42;
const LYING_RADIUS_M: f32 = 0.7;
const HEAD_M: f32 = 0.28;
/// How far up or down an aim is turned to meet somebody on its line.
const PITCHES_RAD: f32 = 0.6;
/// Nothing moves further than this within a rewind.
const SLACK_M: f32 = 100.0;

pub(crate) struct Targets {
    people: Vec<Figure>,
    vehicles: Vec<(EntityId, &'static Build, Pose)>,
}

pub(super) struct Figure {
    pub(super) id: EntityId,
    pub(super) pose: Pose,
    radius_m: f32,
    height_m: f32,
    pub(super) is_lying: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Struck {
    Nothing,
    Scenery,
    /// With whether it was on the head.
    Person(EntityId, bool),
    Vehicle(EntityId),
    /// A door, a crate or the like.
    Body(EntityId),
}

pub(super) type Ray = (Vec3, Vec3);

/// Keeps what [`Targets::seen_by`] goes back to.
pub(crate) fn record(city: &mut City, map: &CityMap, tick: Tick) {
    let City { past, people, vehicles, world, .. } = city;
    past.record(tick, map.rules.rewind_ticks(world.tick_s()), || {
        let moving = vehicles
            .keys()
            .filter_map(|&id| Some((id, world.state(id).filter(|it| !it.resting)?.pose)));
        let exposed = people.iter().filter(|(_, it)| it.is_exposed());
        moving.chain(exposed.map(|(&id, it)| (id, it.world_pose(world))))
    });
}

impl Targets {
    /// Those within `range_m` of a person, whose view is a number of ticks before `tick`.
    pub(super) fn seen_by(city: &City, shooter: EntityId, range_m: f32, view: (Tick, f32)) -> Self {
        let (eye, own_m_s) = city.people.get(&shooter).map_or_else(Default::default, |it| {
            (it.world_pos(&city.world), it.world_vel(&city.world).length())
        });
        // A client draws what it predicts in the present. Near the edge of that it may have drawn either.
        let places = |id: EntityId, present: Pose, predicted_m_s: Option<f32>| {
            let past = city.past.pose(id, view, present);
            let [near_m, far_m] =
                predicted_m_s.map_or([0.0; 2], |it| predicted_within_m(it + own_m_s));
            let distance_m = past.pos.distance(eye);
            [(distance_m < far_m).then_some(present), (distance_m >= near_m).then_some(past)]
        };
        let is_near = |pose: &Pose| pose.pos.distance(eye) < range_m + SLACK_M;
        let (mut people, mut vehicles) = (Vec::new(), Vec::new());
        for (&id, it) in city.people.iter().filter(|(id, it)| **id != shooter && it.is_exposed()) {
            let Some(present) = Some(it.world_pose(&city.world)).filter(is_near) else { continue };
            let predicted_m_s = it.is_drawn_ahead().then(|| it.world_vel(&city.world).length());
            let (height_m, is_lying) = (it.height_m(), it.is_lying());
            let radius_m = if is_lying { LYING_RADIUS_M } else { RADIUS_M };
            let poses = places(id, present, predicted_m_s).into_iter().flatten();
            people.extend(poses.map(|pose| Figure { id, pose, radius_m, height_m, is_lying }));
        }
        // A camera is hit as a small person would be.
        people.extend(city.life.cameras().map(|(id, pos)| Figure {
            id,
            pose: Pose::upright(pos - Vec3::Y * 0.3, 0.0),
            radius_m: 0.3,
            height_m: 0.6,
            is_lying: false,
        }));
        let ride = city.people.get(&shooter).and_then(|it| it.ride.filter(|&ride| it.is_in(ride)));
        for (&id, it) in city.vehicles.iter().filter(|(id, _)| Some(**id) != ride) {
            let Some(state) = city.world.state(id).filter(|it| is_near(&it.pose)) else { continue };
            let poses = places(id, state.pose, Some(state.vel.length())).into_iter().flatten();
            vehicles.extend(poses.map(|pose| (id, it.build(), pose)));
        }
        Self { people, vehicles }
    }

    /// The first thing along a ray, and how far that is.
    pub(super) fn trace(
        &self,
        city: &mut City,
        map: &CityMap,
        ray: Ray,
        range_m: f32,
    ) -> (Struck, f32) {
        let wall = map.scenery.cast_ray(ray.0, ray.1, range_m);
        let mut first =
            wall.map_or((Struck::Nothing, range_m), |hit| (Struck::Scenery, hit.distance));
        if let Some((id, hit)) =
            city.world.cast_ray(ray, first.1, |id| !city.vehicles.contains_key(&id))
        {
            first = (Struck::Body(id), hit.distance);
        }
        for &(id, build, pose) in &self.vehicles {
            for part in &build.defs[0].body.parts {
                first = part
                    .cast_ray(pose, ray, first.1)
                    .map_or(first, |hit| (Struck::Vehicle(id), hit.distance));
            }
        }
        for it in &self.people {
            if let Some(distance_m) = it.entered(ray).filter(|&m| m < first.1) {
                let height_m = ray.0.y + ray.1.y * distance_m - it.pose.pos.y;
                first = (
                    Struck::Person(it.id, !it.is_lying && height_m > it.height_m - HEAD_M),
                    distance_m,
                );
            }
        }
        first
    }

    /// The way to shoot. An aim that meets nobody is turned up or down to the nearest who is on its line.
    pub(super) fn pitched(
        &self,
        city: &mut City,
        map: &CityMap,
        (from, way): Ray,
        range_m: f32,
    ) -> Vec3 {
        let (struck, _) = self.trace(city, map, (from, way), range_m);
        let level = way.with_y(0.0).normalize_or_zero();
        if matches!(struck, Struck::Person(..) | Struck::Vehicle(_)) {
            return way;
        }
        let mut line: Vec<_> = self
            .people
            .iter()
            .filter(|it| !it.is_lying)
            .filter_map(|it| {
                let to = it.pose.pos + Vec3::Y * it.height_m * 0.65 - from;
                let turned = (level * to.dot(level)).with_y(to.y).try_normalize()?;
                let is_on_it = to.xz().perp_dot(level.xz()).abs() < it.radius_m;
                (is_on_it && turned.dot(way) > math::cos(PITCHES_RAD))
                    .then_some((to.length(), turned))
            })
            .collect();
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let meets = |&turned: &Vec3| {
            matches!(self.trace(city, map, (from, turned), range_m).0, Struck::Person(..))
        };
        line.into_iter().map(|(_, turned)| turned).find(meets).unwrap_or(way)
    }

    /// The nearest person on their feet who is within reach, and ahead.
    pub(super) fn within_reach(&self, (feet, way): Ray, reach_m: f32) -> Option<&Figure> {
        let level = way.with_y(0.0).normalize_or_zero();
        let ahead = self.people.iter().filter(|it| {
            let to = it.pose.pos - feet;
            !it.is_lying && to.length() < reach_m && to.dot(level) >= to.with_y(0.0).length() * 0.5
        });
        ahead.min_by(|a, b| a.pose.pos.distance(feet).total_cmp(&b.pose.pos.distance(feet)))
    }
}

impl Figure {
    /// How far along a ray it is first inside them.
    fn entered(&self, (origin, way): Ray) -> Option<f32> {
        let from = origin - self.pose.pos;
        let (squared, along) =
            (math::max(way.xz().length_squared(), 1e-9), -from.xz().dot(way.xz()));
        let closest_m = along / squared;
        let spare =
            self.radius_m * self.radius_m - (from.xz() + way.xz() * closest_m).length_squared();
        let half_m = (spare >= 0.0).then(|| (spare / squared).sqrt())?;
        let rise = if way.y.abs() < 1e-6 { 1e-6 } else { way.y };
        let [low_m, high_m] = [0.0, self.height_m].map(|height_m| (height_m - from.y) / rise);
        let enters_m = math::max(math::max(closest_m - half_m, math::min(low_m, high_m)), 0.0);
        (enters_m <= math::min(closest_m + half_m, math::max(low_m, high_m))).then_some(enters_m)
    }
}
