//! Players coming and going, and people being brought back.

use serde::Deserialize;
use tickhost_core::math::{self, Vec3};
use tickhost_core::{EntityId, Seat};
use tickhost_level::{RoleSpawn, SpawnRole};
use tickhost_physics::MoverDef;

use super::Person;
use crate::game_file::Rules;
use crate::items::belongings::SLOTS;
use crate::items::goods::CASH;
use crate::items::holder::Holder;
use crate::items::ledger::Flow;
use crate::items::pickups;
use crate::schema::{Role, Status};
use crate::{City, CityMap, missions, ticks};

/// A spawn point with somebody this near is taken.
const TAKEN_M: f32 = 1.0;
/// A respawn's place is chosen this early, so that a client hears of it before it moves there.
const NOTICE_S: f32 = 0.8;

/// Which free spawn point the dead come back at.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum RespawnAt {
    /// The nearest hospital or, on a level with none, the first.
    Hospital,
    First,
    /// To where they died.
    Nearest,
    /// From the nearest other player.
    Farthest,
}

impl Person {
    /// They keep who they are and what they have.
    pub(crate) fn revive(&mut self, spot: (Vec3, f32)) {
        let Self { seat, role, post, party, badge, .. } = *self;
        let (belongings, warps) =
            (std::mem::take(&mut self.belongings), self.warps.wrapping_add(1));
        *self = Self { seat, role, post, party, badge, belongings, warps, ..Self::new(spot) };
    }

    pub(crate) fn is_about_to_respawn(&self) -> bool {
        self.respawn.is_some()
    }

    pub(super) fn haunt(&mut self, rules: &Rules, tick_s: f32) {
        let is_due = self.seat.is_some() && rules.ghost_s > 0.0;
        self.ghost_ticks = if is_due { ticks(rules.ghost_s, tick_s) } else { 0 };
    }
}

pub(crate) fn join(city: &mut City, map: &CityMap, seat: Seat, party: Option<&String>) {
    let (id, mut person) = (city.next_id.take(), Person::new(free_spawn(city, map, None)));
    let mate =
        city.people.values().find(|it| party.is_some() && it.belongings.party.as_ref() == party);
    let unused =
        || (1..=u16::MAX).find(|&number| city.people.values().all(|it| it.party != number));
    person.party = party.and_then(|_| mate.map(|it| it.party).or_else(unused)).unwrap_or(0);
    let own = &mut person.belongings;
    (own.id, own.holder, own.party) =
        (Some(city.next_id.take()), Holder::new(SLOTS), party.cloned());
    own.cash = map.rules.start_cash;
    city.ledger.note(Flow::Loadout, CASH, own.cash.into());
    own.outfit(map, &mut city.ledger);
    person.seat = Some(seat);
    city.people.insert(id, person);
}

/// What they have goes with them, but for a mission's items.
pub(crate) fn leave(city: &mut City, map: &CityMap, seat: Seat) {
    let Some(id) = city.player_in(seat) else { return };
    drop_mission_items(city, map, id);
    let (feet, mut stored) = (
        city.people[&id].world_pos(&city.world),
        std::mem::take(&mut city.person(id).belongings.stored),
    );
    stored.iter_mut().for_each(|it| pickups::rescue(city, map, (id, feet), &mut it.trunk));
    city.person(id).belongings.stored = stored;
    let gone = city.people.remove(&id).into_iter();
    gone.for_each(|it| {
        it.belongings.all().for_each(|(item, count)| city.ledger.note(Flow::Left, item, -count))
    });
    city.vehicles.values_mut().for_each(|it| it.title.release(id));
}

fn drop_mission_items(city: &mut City, map: &CityMap, id: EntityId) {
    let feet = city.people[&id].world_pos(&city.world);
    let mut holder = std::mem::take(&mut city.person(id).belongings.holder);
    pickups::rescue(city, map, (id, feet), &mut holder);
    city.person(id).belongings.holder = holder;
}

fn comes_back(it: &Person) -> bool {
    it.role.is_none() || it.post > 0 && matches!(it.role, Some(Role::Contact | Role::Dummy))
}

/// Lets one who has been arrested go, at the nearest police station.
pub(crate) fn release(city: &mut City, map: &CityMap, id: EntityId) {
    let (spot, dt) = (nearest_for(city, map, id, SpawnRole::Police), city.world.tick_s());
    let spot = spot.unwrap_or_else(|| free_spawn(city, map, Some(id)));
    city.person(id).revive(spot);
    city.person(id).haunt(&map.rules, dt);
}

fn nearest_for(city: &City, map: &CityMap, id: EntityId, role: SpawnRole) -> Option<(Vec3, f32)> {
    let (pos, spawns) = (
        city.people[&id].world_pos(&city.world),
        map.role_spawns.iter().filter(|it| it.role == role),
    );
    let is_taken = |it: &&RoleSpawn| {
        city.people.values().any(|other| {
            other.respawn.map_or(other.mover.pos, |it| it.0).distance(it.pos) < TAKEN_M
        })
    };
    let cost = |it: &&RoleSpawn| it.pos.distance(pos) + if is_taken(it) { 50.0 } else { 0.0 };
    spawns.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|it| (it.pos, it.pose().yaw()))
}

/// Has the dead drop what the rules say, and chooses where they come back. A player then gets the loadout again.
pub(crate) fn tend_the_dead(city: &mut City, map: &CityMap) {
    let notice = ticks(NOTICE_S, city.world.tick_s());
    for id in city.people_who(|it| it.status == Status::Dead && it.respawn.is_none()) {
        if map.rules.drop_on_death {
            drop_mission_items(city, map, id);
        }
        if comes_back(&city.people[&id]) && city.people[&id].status_ticks <= notice {
            city.person(id).respawn = Some(place_for(city, map, id));
        }
    }
    let is_back =
        |it: &&mut Person| it.seat.is_some() && it.respawn.is_some() && it.status_ticks == 1;
    city.people
        .values_mut()
        .filter(is_back)
        .for_each(|it| it.belongings.outfit(map, &mut city.ledger));
}

/// Respawns those who have left the world on foot.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    for id in city.people_who(|it| it.ride.is_none() && map.scenery.is_outside(it.mover.pos)) {
        let spot = place_for(city, map, id);
        city.person(id).revive(spot);
        city.out_of_world += 1;
    }
}

/// Puts players who have been taken out on spawn points, as if they had just come.
pub(crate) fn restart(city: &mut City, map: &CityMap, players: Vec<(EntityId, Person)>) {
    for (id, mut player) in players {
        player.revive(free_spawn(city, map, None));
        player.belongings.outfit(map, &mut city.ledger);
        city.people.insert(id, player);
    }
}

fn place_for(city: &mut City, map: &CityMap, id: EntityId) -> (Vec3, f32) {
    if let Some(spot) = missions::entrance(city, map, id) {
        return (spot.pos, spot.yaw());
    }
    match map.figures.get(usize::from(city.people[&id].post).wrapping_sub(1)) {
        Some(figure) => (figure.pos, figure.pose().yaw()),
        None => {
            let wants_hospital = matches!(map.rules.respawn_at, RespawnAt::Hospital)
                && city.people[&id].status == Status::Dead;
            nearest_for(city, map, id, SpawnRole::Hospital)
                .filter(|_| wants_hospital)
                .unwrap_or_else(|| free_spawn(city, map, Some(id)))
        }
    }
}

/// The place and the yaw of a spawn point with nobody and nothing on it: the first, or for one who comes
/// back the one that the rules choose. Once all are taken they are shared in turn, and those who share one
/// push each other apart.
fn free_spawn(city: &mut City, map: &CityMap, back: Option<EntityId>) -> (Vec3, f32) {
    let mut spawns = map.spawn_points();
    let players = || city.people.iter().filter(|(_, it)| it.seat.is_some());
    let cost = |pos: Vec3| {
        let distances =
            players().map(|(&id, it)| (Some(id) == back, it.world_pos(&city.world).distance(pos)));
        let nearest_m = |is_own| {
            distances.filter(|it| it.0 == is_own).fold(f32::MAX, |m, it| math::min(m, it.1))
        };
        match back.map(|_| map.rules.respawn_at) {
            Some(RespawnAt::Nearest) => nearest_m(true),
            Some(RespawnAt::Farthest) => -nearest_m(false),
            Some(RespawnAt::First | RespawnAt::Hospital) | None => 0.0,
        }
    };
    spawns.sort_by(|a, b| cost(a.pos).total_cmp(&cost(b.pos)));
    let turn = players().count() % spawns.len();
    let free = spawns.iter().find(|spawn| {
        let others = city.people.iter().filter(|(id, it)| it.ride.is_none() && Some(**id) != back);
        let coming = city.people.values().filter_map(|it| Some(it.respawn?.0));
        others
            .map(|(_, it)| it.mover.pos)
            .chain(coming)
            .all(|pos| pos.distance(spawn.pos) > TAKEN_M)
            && MoverDef::PERSON.fits(spawn.pos, &mut city.world, &map.scenery)
    });
    let pose = free.unwrap_or(&spawns[turn]).pose();
    (pose.pos, pose.yaw())
}
