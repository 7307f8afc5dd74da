//! Where players come into the level, and come back to it.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Seat};
use tickhost_level::Spot;
use tickhost_physics::{Mover, MoverDef};

use super::Person;
use crate::map::Site;
use crate::scene::Scene;
use crate::{ids, things};

pub(crate) fn join(scene: &mut Scene, site: &Site, seat: Seat) {
    let mut ids = std::iter::repeat_with(|| {
        scene.next_player = scene.next_player.wrapping_add(1);
        ids::player(scene.next_player)
    });
    let id = ids.find(|id| !scene.people.contains_key(id)).unwrap_or(EntityId::FIRST);
    place(scene, site, id, Person { seat: seat.0, ..Person::default() });
}

/// Their ragdoll and their throwables go with them.
pub(crate) fn leave(scene: &mut Scene, seat: Seat) {
    let Scene { world, people, pieces, .. } = scene;
    people.retain(|_, person| person.seat != seat.0);
    pieces.retain(|&id, _| {
        let stays = ids::player_of(id).is_none_or(|player| people.contains_key(&player));
        if !stays {
            world.remove(id);
        }
        stays
    });
}

/// Brings back one who has left the world.
pub(crate) fn rescue(scene: &mut Scene, site: &Site) {
    let mut people = scene.people.iter();
    let Some((&id, it)) = people.find(|(_, it)| site.scenery.is_outside(it.mover.pos)) else {
        return;
    };
    let fresh = Person {
        seat: it.seat,
        throws: it.throws,
        warps: it.warps.wrapping_add(1),
        ..Person::default()
    };
    things::remove(scene, ids::ragdoll(id));
    place(scene, site, id, fresh);
    scene.out_of_world += 1;
}

fn place(scene: &mut Scene, site: &Site, id: EntityId, person: Person) {
    let is_free = |spot: &&Spot| {
        scene.people.values().all(|it| it.mover.pos.distance(spot.pos) > 1.0)
            && MoverDef::PERSON.fits(spot.pos, &mut scene.world, &site.scenery)
    };
    let spawns = &site.level.spawns;
    let above = || Spot { pos: spawns[0].pos + Vec3::Y * 0.1, ..spawns[0] };
    let spot = spawns.iter().find(is_free).copied().unwrap_or_else(above);
    scene.people.insert(
        id,
        Person { mover: Mover::at(spot.pos), yaw: spot.yaw_deg.to_radians(), ..person },
    );
}
