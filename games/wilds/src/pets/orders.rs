//! Deploying and recalling. A client names a chassis, and the host decides all the rest.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec3, Vec3Swizzles, vec3};
use tickhost_core::{Effects, EntityId, Seat};
use tickhost_physics::Mover;

use super::steering::Mind;
use super::{BUILD, Pet, rally_point};
use crate::placing::{Search, spiral};
use crate::schema::Chassis;
use crate::{Wilds, WildsEvent, WildsMap};

/// The spiral of these reaches 12 m.
const TRIES: usize = 200;
const SPACING_M: f32 = 0.85;
/// A pet this far behind is brought to its owner.
const LOST_M: f32 = 200.0;

/// What a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WildsCommand {
    /// Put a pet down beside me.
    Deploy {
        /// What it looks like.
        chassis: Chassis,
    },
    /// Take one of my pets back.
    Recall {
        /// Which.
        pet: EntityId,
    },
    /// Take all of my pets back.
    RecallAll,
}

/// The answer to a command that was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    /// Why not.
    pub cause: RefusalCause,
    /// The same, for the player.
    pub text: String,
}

/// Why a command was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RefusalCause {
    /// The player has as many pets as one may.
    PlayerCap,
    /// The world has as many pets as it may.
    WorldCap,
    /// There is no free, dry ground near the player.
    NoRoom,
    /// The player has no such pet.
    NotYours,
}

pub(crate) fn obey(
    wilds: &mut Wilds,
    map: &WildsMap,
    (seat, command): (Seat, WildsCommand),
    out: &mut Effects<Wilds>,
) {
    let Some((&player, _)) = wilds.players.iter().find(|(_, it)| it.seat == seat) else { return };
    let events = match command {
        WildsCommand::Deploy { chassis } => {
            deploy(wilds, map, seat, chassis).map(|pos| vec![WildsEvent::Deployed { pos }])
        }
        WildsCommand::Recall { pet } => Some(recall(wilds, seat, |id| id == pet))
            .filter(|events| !events.is_empty())
            .ok_or(RefusalCause::NotYours),
        WildsCommand::RecallAll => Ok(recall(wilds, seat, |_| true)),
    };
    match events {
        Ok(events) => events.into_iter().for_each(|event| out.show(player, event)),
        Err(cause) => out.tell(seat, Refusal { cause, text: explain(cause, map) }),
    }
}

pub(crate) fn give_starting_pets(wilds: &mut Wilds, map: &WildsMap, seat: Seat) {
    for chassis in Chassis::ALL.into_iter().cycle().take(map.rules.starting_pets.into()) {
        if deploy(wilds, map, seat, chassis).is_err() {
            break;
        }
    }
}

/// Brings one pet that is stranded, far behind or out of the world to its owner.
pub(crate) fn rescue(wilds: &mut Wilds, map: &WildsMap) {
    let scenery = wilds.ground.scenery(&map.landscape);
    let mut pets = wilds.pets.iter().flat_map(|pets| &pets.all);
    let is_lost = |pet: &Pet| {
        pet.mind.is_stranded() || pet.mind.distance_m > LOST_M || scenery.is_outside(pet.mover.pos)
    };
    let Some((&id, pet)) = pets.find(|(_, pet)| is_lost(pet)) else { return };
    let (owner, was_outside) = (pet.owner, scenery.is_outside(pet.mover.pos));
    let place = place_beside(wilds, map, owner);
    let Some(pets) = &mut wilds.pets else { return };
    let Some(pet) = pets.all.get_mut(&id) else { return };
    pet.mind = Mind::default();
    if let Some(pos) = place {
        (pet.mover, pet.warps) = (Mover::at(pos), pet.warps.wrapping_add(1));
        pets.rescued += 1;
        wilds.out_of_world += u64::from(was_outside);
    }
}

fn explain(cause: RefusalCause, map: &WildsMap) -> String {
    match cause {
        RefusalCause::PlayerCap => {
            format!("You are at the cap of {} pets a player.", map.rules.pets_per_player)
        }
        RefusalCause::WorldCap => {
            format!("The world is at its cap of {} pets.", map.rules.pets_total)
        }
        RefusalCause::NoRoom => "There is no free, dry ground here.".to_owned(),
        RefusalCause::NotYours => "You have no such pet.".to_owned(),
    }
}

fn deploy(
    wilds: &mut Wilds,
    map: &WildsMap,
    owner: Seat,
    chassis: Chassis,
) -> Result<Vec3, RefusalCause> {
    if let Some(pets) = &wilds.pets {
        if pets.of(owner).count() >= pets.per_player.into() {
            return Err(RefusalCause::PlayerCap);
        } else if pets.all.len() >= pets.total.into() {
            return Err(RefusalCause::WorldCap);
        }
    }
    let pos = place_beside(wilds, map, owner).ok_or(RefusalCause::NoRoom)?;
    let yaw = wilds.players.values().find(|it| it.seat == owner).map_or(0.0, |it| it.yaw);
    if let Some(pets) = &mut wilds.pets {
        let id = pets.ids.take(|id| pets.all.contains_key(id));
        let (mover, mind) = (Mover::at(pos), Mind::default());
        pets.all.insert(id, Pet { owner, chassis, mover, yaw, mind, warps: 0 });
    }
    Ok(pos)
}

fn recall(wilds: &mut Wilds, owner: Seat, is_meant: impl Fn(EntityId) -> bool) -> Vec<WildsEvent> {
    let Some(pets) = &mut wilds.pets else { return Vec::new() };
    let meant: Vec<_> = pets.of(owner).map(|(id, _)| id).filter(|&id| is_meant(id)).collect();
    let gone = meant.iter().filter_map(|id| pets.all.remove(id));
    let events = gone.map(|pet| WildsEvent::Recalled { pos: pet.mover.pos }).collect();
    if pets.of(owner).next().is_none() {
        pets.dismiss(owner);
    }
    events
}

fn place_beside(wilds: &mut Wilds, map: &WildsMap, owner: Seat) -> Option<Vec3> {
    let Wilds { world, ground, players, pets, .. } = wilds;
    let route = pets.as_ref().and_then(|pets| pets.routes.get(&owner));
    let centre = rally_point(players.values().find(|it| it.seat == owner)?, route, &map.terrain);
    let others =
        players.values().map(|it| it.mover.pos).chain(pets.iter().flat_map(|it| it.places()));
    let taken: Vec<_> = others.filter(|pos| pos.distance(centre) < 20.0).collect();
    let scenery = ground.scenery(&map.landscape);
    let mut search = Search { def: &BUILD, world, scenery, taken: &taken };
    // Level with the owner if it can be, which keeps it on the deck that they stand on.
    [0.5, 4.0].into_iter().find_map(|rise_m| {
        let mut places = spiral(centre.xz(), SPACING_M).take(TRIES).skip(5);
        places.find_map(|at| search.stand(vec3(at.x, centre.y, at.y), rise_m))
    })
}
