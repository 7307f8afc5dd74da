//! The things that a job installs, and those of the level's that it borrows.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::book::borrowed;
use super::format::{Actor, Place};
use super::job::Traces;
use super::{Set, wares};
use crate::fixtures::furniture;
use crate::items::ledger::Flow;
use crate::items::stations;
use crate::vehicles::bays;
use crate::{City, CityMap, ai};

/// The tag of a container that is locked with no key.
const NO_KEY: u16 = u16::MAX;

/// What a borrowed thing is given back as.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Loan {
    Garage,
    Door { is_locked: bool, code: u16 },
    Camera(ai::CameraLoan),
    Piece,
}

/// Of anything but a person.
pub(super) fn position(city: &City, map: &CityMap, id: EntityId) -> Option<Vec3> {
    (city.stations.get(&id).map(|it| it.pose().pos))
        .or_else(|| city.doors.get(&id).map(|it| it.middle(map)))
        .or_else(|| city.life.camera(id).map(|it| it.2))
        .or_else(|| city.world.state(id).map(|it| it.pose.pos))
        .or_else(|| map.furniture.get(id.get() as usize - 1).map(|it| it.pos))
}

pub(super) fn install(set: &mut Set<'_>, mission: u16, name: &str) -> Option<EntityId> {
    let own = set.map.book.stations.iter().position(|it| it.0 == mission && it.1 == name)?;
    stations::add(set.city, set.map, (set.map.stations.len() + own + 1) as u16, Flow::Mission)
}

/// A camera is mended and a piece stood up, so that an earlier visit has not done the players' work.
pub(super) fn borrow(
    Set { city, map, .. }: &mut Set<'_>,
    actor: &Actor,
    place: &Place,
) -> Option<(EntityId, Loan)> {
    let index = borrowed(actor, place, map)?;
    Some(match actor {
        Actor::Garage { .. } => {
            (*city.stations.iter().find(|it| it.1.index == index + 1)?.0, Loan::Garage)
        }
        Actor::Door { .. } => {
            let (&id, door) = city.doors.iter().find(|it| it.1.index == index)?;
            (id, Loan::Door { is_locked: door.is_locked, code: door.code })
        }
        Actor::Camera { .. } => {
            let id = city.life.camera_at(index)?;
            (id, Loan::Camera(city.life.borrow_camera(id)?))
        }
        _ => {
            let id = furniture::id_of(index.into());
            furniture::stand_up(city, id);
            (id, Loan::Piece)
        }
    })
}

pub(super) fn give_back(Set { city, map, .. }: &mut Set<'_>, id: EntityId, loan: Loan) {
    match loan {
        Loan::Garage => {}
        Loan::Door { is_locked, code } => {
            // Nobody is locked in.
            let Some(door) = city.doors.get_mut(&id) else { return };
            let is_near = |pos: Vec3| pos.distance(door.middle(map)) < 15.0;
            let is_clear = !city
                .people
                .values()
                .any(|it| it.seat.is_some() && is_near(it.world_pos(&city.world)));
            door.set_lock(is_locked && is_clear);
            door.code = code;
        }
        Loan::Camera(loan) => city.life.return_camera(id, loan),
        Loan::Piece => furniture::stand_up(city, id),
    }
}

/// Removes a person, a station or a vehicle, with what is in it. A vehicle that a player is in goes once they are out.
pub(super) fn strike(Set { city, map, .. }: &mut Set<'_>, traces: &mut Traces, id: EntityId) {
    if let Some(holder) = city.holder(id) {
        let contents = holder.clone();
        holder.0.fill(Default::default());
        city.ledger.write_off(Flow::Mission, &contents);
        contents.stacks().for_each(|it| wares::note_taken(traces, it));
    }
    city.stations.remove(&id);
    ai::let_go(city, id);
    bays::recall(city, map, id);
}

pub(super) fn lock(Set { city, map, .. }: &mut Set<'_>, id: EntityId, is_locked: bool) {
    city.vehicles.entry(id).and_modify(|it| it.title.is_locked = is_locked);
    city.doors.entry(id).and_modify(|it| it.set_lock(is_locked));
    city.stations.entry(id).and_modify(|it| {
        let own = it.plan(map).map(|it| it.lock).filter(|&tag| tag != 0);
        it.lock = if is_locked { own.unwrap_or(NO_KEY) } else { 0 };
    });
}
