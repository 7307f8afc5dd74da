//! Heat, and what the police do about it.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};
use tickhost_level::{SpawnRole, ZoneSort};

use super::hunters::{self, Profile};
use super::records::{self, STARS_AT};
use super::{Moment, dispatch, is_awake};
use crate::fixtures::strips;
use crate::items::ledger::Flow;
use crate::people::{Person, spawning};
use crate::schema::{Class, Role, Status};
use crate::streets::line::right_of;
use crate::{Act, City, CityMap, CityMessage, Out};

const WITNESS_M: f32 = 50.0;
const SIGHT_M: f32 = 45.0;
/// Unseen for this long, and this much more for each star, a player is lost.
const COOLS_S: [f32; 2] = [18.0, 6.0];
const ARREST_S: f32 = 1.5;
const FINE_A_STAR: u32 = 100;
/// For each star, the officers that are after a player.
const OFFICERS: [usize; 6] = [0, 2, 3, 4, 6, 8];
const MAX_HUNTERS: usize = 48;
const CALL_S: f32 = 1.5;
const STRIPS_AT: u8 = 3;
const STRIP_EVERY_S: f32 = 12.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Crime {
    Gunfire,
    Theft,
    /// With the victim.
    Harm(EntityId),
    Trespass,
}

/// How near an officer must be.
pub(super) fn reach_m(suspect: &Person) -> f32 {
    if suspect.ride.is_some() { 3.6 } else { 1.7 }
}

fn can_tell(it: &Person) -> bool {
    use Role::*;
    it.status != Status::Dead
        && !it.is_senseless()
        && matches!(
            it.role,
            Some(Contact | Driver | Stroller | Commuter | Jogger | Shopkeeper | Officer)
        )
}

/// A crime brings heat if somebody is near who can tell of it.
pub(super) fn take_reports(city: &mut City, map: &CityMap) {
    for (by, crime) in std::mem::take(&mut city.life.crimes) {
        let Some(pos) =
            city.people.get(&by).filter(|it| it.seat.is_some()).map(|it| it.world_pos(&city.world))
        else {
            continue;
        };
        let victim = if let Crime::Harm(id) = crime {
            city.people.get(&id).filter(|_| id != by)
        } else {
            None
        };
        let (role, is_fatal) =
            (victim.and_then(|it| it.role), victim.is_some_and(|it| it.status == Status::Dead));
        let (more, least) = match crime {
            Crime::Harm(_)
                if victim.is_none()
                    || matches!(role, Some(Role::Dummy | Role::Chaser | Role::Target)) =>
            {
                continue;
            }
            Crime::Harm(_) => (
                if is_fatal { 40 } else { 10 } * if role == Some(Role::Officer) { 2 } else { 1 },
                0,
            ),
            Crime::Theft => (15, 0),
            Crime::Gunfire => (1, STARS_AT[0]),
            Crime::Trespass => (0, STARS_AT[1]),
        };
        let is_told = matches!(crime, Crime::Trespass)
            || city
                .people
                .values()
                .any(|it| can_tell(it) && it.world_pos(&city.world).distance(pos) < WITNESS_M);
        let Some(record) = records::of(city, by) else { continue };
        record.kills = record.kills.saturating_add(
            (is_fatal && matches!(role, Some(Role::Guard | Role::Civilian))).into(),
        );
        if is_told && map.has_police {
            (record.heat, record.last_seen, record.unseen_s) =
                ((record.heat + more).clamp(least, 999), pos, 0.0);
        }
    }
}

pub(crate) fn set_stars(city: &mut City, id: EntityId, stars: u8) {
    let pos = city.people[&id].world_pos(&city.world);
    if let Some(record) = records::of(city, id) {
        record.heat = stars.min(5).checked_sub(1).map_or(0, |star| STARS_AT[usize::from(star)]);
        (record.last_seen, record.unseen_s) = (pos, 0.0);
    }
}

pub(super) fn work(city: &mut City, now: &Moment<'_>, out: &mut Out) {
    for &(id, pos) in &now.around.players {
        let Some(record) = city.life.records.get(&id) else { continue };
        if record.zone == Some(ZoneSort::Restricted)
            && is_seen(city, now.map, id, |it| can_tell(it) && !it.is_indoors())
        {
            city.life.crimes.push((id, Crime::Trespass));
        }
        if city.life.records[&id].heat > 0 {
            pursue(city, (id, pos), now, out);
        }
    }
}

fn is_seen(city: &mut City, map: &CityMap, id: EntityId, by: impl Fn(&Person) -> bool) -> bool {
    let head = city.people[&id].head(&city.world);
    let eyes = city
        .people
        .values()
        .filter(|it| it.status == Status::Awake && by(it))
        .map(|it| it.head(&city.world));
    let eyes: Vec<_> = eyes.filter(|eye| eye.distance(head) < SIGHT_M).collect();
    eyes.into_iter().any(|eye| city.is_clear(map, eye, head))
}

fn pursue(city: &mut City, (id, pos): (EntityId, Vec3), now: &Moment<'_>, out: &mut Out) {
    let is_spotted = is_seen(city, now.map, id, |it| it.role == Some(Role::Officer));
    let suspect = &city.people[&id];
    let officers = city
        .life
        .hunters
        .iter()
        .filter(|(_, it)| it.quarry == Some(id))
        .filter_map(|(&it, _)| Some((it, city.people.get(&it)?)));
    let officers: Vec<_> = officers
        .filter(|(_, it)| it.role == Some(Role::Officer) && it.status != Status::Dead)
        .collect();
    let (vel, is_dead, is_driving) =
        (suspect.world_vel(&city.world), suspect.status == Status::Dead, suspect.ride.is_some());
    let holds = |(id, it): &(EntityId, &Person)| {
        is_awake(city, *id) && it.ride.is_none() && it.mover.pos.distance(pos) < reach_m(suspect)
    };
    let (is_held, count) =
        (is_spotted && vel.length() < 1.0 && officers.iter().any(holds), officers.len());
    let Some(record) = city.life.records.get_mut(&id) else { return };
    let stars = record.stars();
    (record.is_spotted, record.waits_s) =
        (is_spotted, record.waits_s.map(|it| math::max(it - now.seconds, 0.0)));
    (record.last_seen, record.unseen_s) =
        if is_spotted { (pos, 0.0) } else { (record.last_seen, record.unseen_s + now.seconds) };
    record.arrest = if is_held { record.arrest + now.seconds / ARREST_S } else { 0.0 };
    let (is_arrested, goal, waits_s) = (record.arrest >= 1.0, record.last_seen, record.waits_s);
    if is_arrested || is_dead || record.unseen_s > COOLS_S[0] + COOLS_S[1] * f32::from(stars) {
        (record.heat, record.arrest, record.is_spotted) = (0, 0.0, false);
        if is_arrested {
            arrest(city, now.map, (id, stars), out);
        }
    } else if !now.map.has_police {
    } else if count < OFFICERS[usize::from(stars)] && waits_s[0] == 0.0 {
        // One on foot at one star is not worth a car.
        let in_car = is_driving || stars > 1 && count % 2 == 0;
        let has_come = call(city, (id, goal), (in_car, stars), now);
        city.life
            .records
            .entry(id)
            .and_modify(|it| it.waits_s[0] = if has_come { CALL_S } else { 0.0 });
    } else if stars >= STRIPS_AT
        && is_driving
        && waits_s[1] == 0.0
        && lay_strip(city, (pos, vel), now)
    {
        city.life.records.entry(id).and_modify(|it| it.waits_s[1] = STRIP_EVERY_S);
    }
}

/// Sends an officer, from their station if that is near.
fn call(
    city: &mut City,
    (id, goal): (EntityId, Vec3),
    (in_car, stars): (bool, u8),
    now: &Moment<'_>,
) -> bool {
    // One who is still about from an earlier chase will do.
    let is_idle = |(it, hunter): &(&EntityId, &mut hunters::Hunter)| {
        hunter.quarry.is_none()
            && city.people.get(it).is_some_and(|it| {
                it.role == Some(Role::Officer)
                    && it.status == Status::Awake
                    && it.world_pos(&city.world).distance(goal) < 80.0
            })
    };
    if let Some((_, hunter)) = city.life.hunters.iter_mut().find(is_idle) {
        hunter.quarry = Some(id);
        return true;
    }
    let mut stations = now
        .map
        .role_spawns
        .iter()
        .filter(|it| it.role == SpawnRole::Police && it.pos.distance(goal) < 100.0);
    let station = stations
        .find(|it| !in_car && now.around.is_unseen(it.pos))
        .filter(|_| city.rng.chance(0.5));
    let spot = station.map(|it| it.pose()).or_else(|| dispatch::ambush(city, goal, in_car, now));
    let kind = (
        Role::Officer,
        in_car.then_some(Class::Police),
        if stars > 2 { Profile::Hard } else { Profile::Normal },
    );
    city.life.hunters.len() < MAX_HUNTERS
        && spot.is_some_and(|spot| dispatch::send(city, now.map, kind, spot, id).is_some())
}

/// Across the road that a driver is on, five seconds ahead of them.
fn lay_strip(city: &mut City, (pos, vel): (Vec3, Vec3), now: &Moment<'_>) -> bool {
    let (middles, ahead) = (&now.map.streets.middles, pos + vel.clamp_length(14.0, 30.0) * 5.0);
    let near = if vel.length() > 6.0 { middles.near(ahead, 16.0) } else { Vec::new() };
    let Some(&place) = near.iter().find(|&&it| middles.links(it).len() == 2) else { return false };
    let (middle, across) = (
        middles.point(place),
        right_of(middles.point(middles.links(place)[0]) - middles.point(place)),
    );
    strips::lay_for_a_while(city, Pose::upright(middle - across * 6.0, math::yaw_of(across)), 12.0);
    true
}

fn arrest(city: &mut City, map: &CityMap, (id, stars): (EntityId, u8), out: &mut Out) {
    let Some(own) = city.people.get_mut(&id).map(|it| &mut it.belongings) else { return };
    let fine = own.cash.min(FINE_A_STAR * u32::from(stars));
    let _ = own.pay(fine, Flow::Fine, &mut city.ledger);
    city.life.tally.arrests += 1;
    city.tell(id, CityMessage::Notice(format!("Arrested, and fined ${fine}.")), out);
    city.note(Act::Arrest, id, id, out);
    spawning::release(city, map, id);
}
