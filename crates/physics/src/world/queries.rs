//! What is near a point, along a ray, or in the way.

use rapier3d::parry::query::intersection_test;
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};

use super::body::to_rapier;
use super::{BodyState, Part, World};
use crate::shapes::{Cuboid, Shape, around};
use crate::{Hit, Scenery};

/// The shapes around one mover or car.
#[derive(Default)]
pub(crate) struct Nearby {
    pub(crate) scenery: Vec<Shape>,
    pub(crate) parts: Vec<Shape>,
    /// The index of each part's body.
    pub(crate) owners: Vec<usize>,
}

impl World {
    /// The first body that `wanted` accepts within `length` along a unit vector. A ray does not hit a box
    /// that it starts in.
    pub fn cast_ray(
        &mut self,
        (origin, direction): (Vec3, Vec3),
        mut length: f32,
        wanted: impl Fn(EntityId) -> bool,
    ) -> Option<(EntityId, Hit)> {
        self.build_grid();
        let mut first = None;
        self.grid.visit(origin + direction * length / 2.0, length / 2.0, |index| {
            let (body, pose) = (&self.bodies[index], BodyState::of(self.rigid(index)).pose);
            let aside = (pose.pos - origin).reject_from_normalized(direction);
            if aside.length() > body.radius_m || !wanted(body.id) {
                return;
            }
            for shape in body.shapes(pose) {
                if let Some(hit) = shape.cast_ray(origin, direction, length) {
                    (length, first) = (hit.distance, Some((body.id, hit)));
                }
            }
        });
        first
    }

    /// The nearest point within `reach_m` on a body that `wanted` accepts, with that body.
    pub fn nearest(
        &mut self,
        scenery: &Scenery,
        (point, reach_m): (Vec3, f32),
        wanted: impl Fn(EntityId) -> bool,
    ) -> Option<(EntityId, Vec3)> {
        let nearby = self.gather(scenery, point, Vec3::splat(reach_m));
        let parts = nearby
            .parts
            .iter()
            .zip(&nearby.owners)
            .map(|(it, &at)| (self.bodies[at].id, it.away(point)));
        let within = parts.filter(|&(id, away)| wanted(id) && away.length() < reach_m);
        let nearest = within.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
        self.recycle(nearby);
        nearest.map(|(id, away)| (id, point - away))
    }

    /// Visits each body that may come within `radius_m` of `point`.
    pub fn visit_near(
        &mut self,
        point: Vec3,
        radius_m: f32,
        mut visitor: impl FnMut(EntityId, BodyState),
    ) {
        self.build_grid();
        self.grid.visit(point, radius_m, |index| {
            visitor(self.bodies[index].id, BodyState::of(self.rigid(index)));
        });
    }

    /// Whether a body of these parts would touch nothing at `pose`, apart from the body `except`.
    pub fn has_room(
        &mut self,
        scenery: &Scenery,
        (parts, pose): (&[Part], Pose),
        except: Option<EntityId>,
    ) -> bool {
        parts.iter().map(|part| part.at(pose)).all(|cuboid| {
            let nearby = self.gather(scenery, cuboid.pose.pos, cuboid.aabb().half_extents());
            let others = nearby.parts.iter().zip(&nearby.owners);
            let others = others.filter(|(_, owner)| Some(self.bodies[**owner].id) != except);
            let mut shapes = nearby.scenery.iter().chain(others.map(|(shape, _)| shape));
            let free = !shapes.any(|shape| overlaps(&cuboid, shape));
            self.recycle(nearby);
            free
        })
    }

    /// The shapes that may reach into a box. Hand them back to [`World::recycle`].
    pub(crate) fn gather(&mut self, scenery: &Scenery, centre: Vec3, half: Vec3) -> Nearby {
        self.gather_where(scenery, (centre, half), |_, _| true)
    }

    /// The same, of those bodies only whose index and mass `wanted` accepts.
    pub(crate) fn gather_where(
        &mut self,
        scenery: &Scenery,
        (centre, half): (Vec3, Vec3),
        wanted: impl Fn(usize, f32) -> bool,
    ) -> Nearby {
        self.build_grid();
        let mut nearby = std::mem::take(&mut self.nearby);
        let (area, mut take) =
            (around(centre, half), |_, shape: &Shape| nearby.scenery.push(*shape));
        scenery.visit(&area, &mut take);
        self.uprooted.visit_rest(scenery, &area, take);
        self.grid.visit(centre, half.length(), |index| {
            if wanted(index, self.bodies[index].mass_kg) {
                let pose = BodyState::of(self.rigid(index)).pose;
                nearby.parts.extend(self.bodies[index].shapes(pose));
                nearby.owners.resize(nearby.parts.len(), index);
            }
        });
        nearby
    }

    pub(crate) fn recycle(&mut self, mut nearby: Nearby) {
        nearby.scenery.clear();
        nearby.parts.clear();
        nearby.owners.clear();
        self.nearby = nearby;
    }
}

pub(super) fn overlaps(cuboid: &Cuboid, shape: &Shape) -> bool {
    use rapier3d::parry::shape::{Cuboid, Triangle};
    let (pose, own) = (to_rapier(cuboid.pose), Cuboid::new(cuboid.half));
    let overlaps = match *shape {
        Shape::Cuboid(it) => {
            intersection_test(&pose, &own, &to_rapier(it.pose), &Cuboid::new(it.half))
        }
        Shape::Triangle([a, b, c]) => {
            intersection_test(&pose, &own, &to_rapier(Pose::default()), &Triangle::new(a, b, c))
        }
    };
    overlaps.is_ok_and(|it| it.intersecting)
}
