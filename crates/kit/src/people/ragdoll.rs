//! Falling down, and getting up again. While a person is down they are a prop.

use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};
use tickhost_level::Level;
use tickhost_physics::{BodyState, Mover, MoverDef, spiral};

use crate::game::Cue;
use crate::map::{Laws, Site};
use crate::scene::{Scene, Show};
use crate::{ids, things};

/// The torso tips forward, or it would stand on its legs for a while.
const TIP_M_S: f32 = 1.5;
/// Nobody gets up while they fall faster than this.
const FALLING_M_S: f32 = 2.0;
const PLACES: usize = 40;
const SPACING_M: f32 = 0.3;

/// Knocks a person down, with some more velocity than they have.
pub(crate) fn fall(
    scene: &mut Scene,
    laws: Laws<'_>,
    (id, push): (EntityId, Vec3),
    show: Show<'_>,
) {
    let person = scene.people.get_mut(&id).filter(|it| it.down_ticks == 0);
    let Some((person, prefab)) = person.zip(laws.site.prefab(Level::RAGDOLL)) else { return };
    person.down_ticks = ((laws.people.down_s / scene.world.tick_s()) as u16).max(1);
    (person.grip, person.wish_m_s, person.jumps) = (None, Vec3::ZERO, false);
    let (pose, vel, torso) =
        (Pose::upright(person.mover.pos, person.yaw), person.mover.vel + push, ids::ragdoll(id));
    things::spawn(scene, laws.site, (torso, prefab), pose, vel);
    if let Some(state) = scene.world.state(torso) {
        scene
            .world
            .set_state(torso, BodyState { vel: vel + pose.rot * Vec3::Z * TIP_M_S, ..state });
    }
    show(id, Cue::Fall);
}

/// Those who are down follow their torsos, and get up when their time is over and there is room.
pub(crate) fn lie(scene: &mut Scene, site: &Site) {
    let down = scene.people.iter().filter(|(_, it)| it.down_ticks > 0);
    for (id, ticks) in down.map(|(&id, it)| (id, it.down_ticks)).collect::<Vec<_>>() {
        let Some(BodyState { pose, vel, .. }) = scene.world.state(ids::ragdoll(id)) else {
            // The game's rules have removed it.
            scene.people.entry(id).and_modify(|person| person.down_ticks = 0);
            continue;
        };
        let gets_up = ticks == 1 && vel.y.abs() < FALLING_M_S;
        let pos = if gets_up { stand_up(scene, site, id, pose.pos) } else { pose.pos };
        if let Some(person) = scene.people.get_mut(&id) {
            person.mover = Mover { pos, vel, grounded: false };
            person.down_ticks = (ticks - 1).max(u16::from(!gets_up));
        }
    }
}

/// Takes the ragdoll away, and finds the nearest place to stand that is on this side of any wall.
fn stand_up(scene: &mut Scene, site: &Site, id: EntityId, torso: Vec3) -> Vec3 {
    things::remove(scene, ids::ragdoll(id));
    let free = spiral().take(PLACES).find_map(|(way, distance)| {
        let distance_m = SPACING_M * distance;
        let feet = torso + way * distance_m;
        let is_open = site.scenery.cast_ray(torso, way, distance_m).is_none();
        (is_open && MoverDef::PERSON.fits(feet, &mut scene.world, &site.scenery)).then_some(feet)
    });
    free.unwrap_or(torso)
}
