//! Grabbing, carrying and throwing.
//!
//! A hand pulls on its point of a body with a limited force, and the body tugs its holder along when
//! the arm is at full stretch. Carrying together is only two such hands on one body.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};
use tickhost_physics::{BodyState, Grip, World};

use super::Person;
use crate::game::Cue;
use crate::map::{Laws, Site};
use crate::scene::{Scene, Show};
use crate::{ids, things};

const GRAVITY_M_S2: f32 = 9.81;
/// How far ahead of the feet a hand is, and how high while it feels for a hold and while it carries.
const ARM_M: f32 = 0.65;
const FEEL_Y: f32 = 0.4;
const CARRY_Y: f32 = 1.05;
const REACH_M: f32 = 0.9;
/// An arm gives this far before it tugs, by this share a second, and lets go at this.
const SLACK_M: f32 = 0.25;
const TUG_PER_S: f32 = 15.0;
const SNAP_M: f32 = 1.7;
/// More than this share of what one can lift is a burden.
const LIGHT: f32 = 0.6;
/// A throw goes up by this share of its speed, and a load of this share of one's strength halves it.
const LOFT: f32 = 0.45;
const HALVING: f32 = 0.4;
/// A player's oldest throwable goes when they have more than this many.
const LIVE_THROWABLES: u8 = 4;

impl Person {
    fn hand(&self, height_m: f32) -> Vec3 {
        self.mover.pos + math::heading(self.yaw) * ARM_M + Vec3::Y * height_m
    }

    fn held_point(&self, world: &World) -> Option<Vec3> {
        let (body, point) = self.grip?;
        Some(world.state(body)?.pose.to_world(point))
    }
}

/// The point that a player would take hold of: on a body that can be moved, with no wall in between.
fn in_reach(scene: &mut Scene, site: &Site, id: EntityId) -> Option<(EntityId, Vec3)> {
    let Scene { world, people, pieces, .. } = scene;
    let person = people.get(&id).filter(|it| it.down_ticks == 0 && it.grip.is_none())?;
    let is_loose =
        |body| pieces.get(&body).and_then(|it| it.def(site)).is_some_and(|it| !it.driven);
    let (body, point) = world.nearest(&site.scenery, (person.hand(FEEL_Y), REACH_M), is_loose)?;
    let chest = person.mover.pos + Vec3::Y * CARRY_Y;
    let (way, distance_m) = (point - chest).normalize_and_length();
    site.scenery.cast_ray(chest, way, distance_m - 0.05).is_none().then_some((body, point))
}

pub(crate) fn look(scene: &mut Scene, site: &Site) {
    for id in scene.people.keys().copied().collect::<Vec<_>>() {
        let reach = in_reach(scene, site, id).map(|(body, _)| body);
        scene.people.entry(id).and_modify(|person| person.reach = reach);
    }
}

pub(super) fn grab(scene: &mut Scene, site: &Site, id: EntityId, show: Show<'_>) {
    let grip = in_reach(scene, site, id)
        .and_then(|(body, point)| Some((body, scene.world.state(body)?.pose.to_local(point))));
    scene.people.entry(id).and_modify(|person| person.grip = grip);
    grip.into_iter().for_each(|_| show(id, Cue::Grab));
}

/// Has each hand pull during the next step, or lose its hold.
pub(crate) fn pull(Scene { world, people, .. }: &mut Scene, laws: Laws<'_>) {
    for person in people.values_mut() {
        let (hand, feet) = (person.hand(CARRY_Y), person.mover.pos);
        let holds = person.held_point(world).is_some_and(|point| point.distance(hand) < SNAP_M);
        // One who stood on their load could lift themselves with it.
        let mut is_underfoot =
            |body| world.nearest(&laws.site.scenery, (feet, 0.02), |it| it == body).is_some();
        person.grip = person
            .grip
            .filter(|&(body, _)| holds && !(person.mover.grounded && is_underfoot(body)));
        if let Some((body, point)) = person.grip {
            let strength_n = laws.people.strength_kg * GRAVITY_M_S2;
            world.grip(Grip { body, point, hand, hand_vel: person.mover.vel, strength_n });
        }
    }
}

/// How far a load that lags pulls its holder in this step.
pub(super) fn tug(scene: &Scene, id: EntityId) -> Vec3 {
    let stretch = |it: &Person| Some((it.held_point(&scene.world)? - it.hand(0.0)).with_y(0.0));
    let stretch = scene.people.get(&id).and_then(stretch).unwrap_or_default();
    (stretch - stretch.clamp_length_max(SLACK_M)) * math::min(0.5, TUG_PER_S * scene.world.tick_s())
}

/// The middle of what a player holds, if it is heavy or somebody else holds it too.
pub(super) fn burden(scene: &Scene, laws: Laws<'_>, id: EntityId) -> Option<Vec3> {
    let (body, _) = scene.people.get(&id)?.grip?;
    let piece = scene.pieces.get(&body)?;
    let is_heavy = piece.model(laws.site).mass_kg > laws.people.strength_kg * LIGHT;
    (is_heavy || holders(scene, piece.root).count() > 1)
        .then_some(scene.world.state(body)?.pose.pos)
}

/// The players who hold any body of a prop.
pub(crate) fn holders(scene: &Scene, root: EntityId) -> impl Iterator<Item = &Person> {
    let holds = move |(body, _)| scene.pieces.get(&body).is_some_and(|piece| piece.root == root);
    scene.people.values().filter(move |person| person.grip.is_some_and(holds))
}

pub(super) fn throw(scene: &mut Scene, laws: Laws<'_>, id: EntityId, show: Show<'_>) {
    let Some(person) = scene.people.get_mut(&id) else { return };
    let toss = (math::heading(person.yaw) + Vec3::Y * LOFT) * laws.people.throw_m_s;
    if let Some(piece) = person.grip.take().and_then(|(body, _)| scene.pieces.get(&body)) {
        let halving_kg = laws.people.strength_kg * HALVING;
        let toss = toss * halving_kg / (halving_kg + piece.model(laws.site).mass_kg);
        for body in things::bodies_of(scene, piece.root) {
            let Some(state) = scene.world.state(body) else { continue };
            scene
                .world
                .set_state(body, BodyState { vel: state.vel + toss, resting: false, ..state });
        }
    } else {
        let Some(prefab) = laws.people.throwable.as_ref().and_then(|it| laws.site.prefab(it))
        else {
            return;
        };
        let (pose, vel) =
            (Pose::upright(person.hand(CARRY_Y), person.yaw), person.mover.vel + toss);
        let chest = person.mover.pos + Vec3::Y * CARRY_Y;
        if laws.site.scenery.cast_ray(chest, math::heading(person.yaw), ARM_M + SLACK_M).is_some() {
            return;
        }
        let throw = person.throws;
        person.throws = throw.wrapping_add(1);
        things::remove(scene, ids::thrown(id, throw.wrapping_sub(LIVE_THROWABLES)));
        things::spawn(scene, laws.site, (ids::thrown(id, throw), prefab), pose, vel);
    }
    show(id, Cue::Throw);
}
