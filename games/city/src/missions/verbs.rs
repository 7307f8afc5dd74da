//! What only a mission's players can do: hand things over, arrest, take photographs and learn codes.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};

use super::format::{Actor, Deed};
use super::job::Job;
use super::{Set, wares};
use crate::ai::{self, Errand};
use crate::items::holder::Stack;
use crate::items::ledger::Flow;
use crate::items::orders::Done;
use crate::schema::Mood;
use crate::{Act, City, CityMap, CityMessage, Out};

const PHOTO_M: f32 = 45.0;
/// The cosine of half of the picture's width.
const FRAME: f32 = 0.85;

/// Has each person ask for what an objective that is still open wants them handed.
pub(super) fn ask_for_items(job: &Job, set: &mut Set<'_>) {
    for id in job.cast.values().flat_map(|it| &it.ids) {
        set.city.people.entry(*id).and_modify(|it| it.wants = 0);
    }
    let Some(stage) = job.current(set.mission) else { return };
    let open = stage
        .objectives
        .iter()
        .enumerate()
        .filter(|(bit, _)| job.sides.iter().any(|it| it.met >> bit & 1 == 0));
    for condition in open.map(|it| &it.1.when).chain(stage.branches.iter().map(|it| &it.when)) {
        condition.handings(&mut |actor, item| {
            let item = set.map.goods.find(item).unwrap_or(0);
            let is_had =
                |id| job.deeds.iter().any(|it| (it.1, it.2, it.3) == (Deed::Hand, Some(id), item));
            for &id in job.ids(actor).iter().filter(|&&id| job.sides.len() > 1 || !is_had(id)) {
                // Of several, they ask for the one whose holder is nearest.
                let Some(person) = set.city.people.get(&id) else { continue };
                let distance_m = |item| {
                    let holders = set
                        .city
                        .people
                        .values()
                        .filter(|it| it.seat.is_some() && it.belongings.holder.count(item) > 0);
                    holders
                        .map(|it| it.world_pos(&set.city.world).distance(person.mover.pos))
                        .fold(f32::MAX, math::min)
                };
                if person.wants == 0 || distance_m(item) < distance_m(person.wants) {
                    set.city.person(id).wants = item;
                }
            }
        });
    }
}

fn is_business_of(city: &City, id: EntityId, target: EntityId) -> Done {
    match city.people[&id].badge == city.people[&target].badge {
        true => Ok(()),
        false => Err("They have no business with you.".into()),
    }
}

pub(crate) fn hand(city: &mut City, (id, target): (EntityId, EntityId), out: &mut Out) -> Done {
    is_business_of(city, id, target)?;
    let item = std::mem::take(&mut city.person(target).wants);
    let (badge, holder) = (city.people[&id].badge, &mut city.person(id).belongings.holder);
    holder.remove(holder.0.iter().position(|it| it.item == item && it.count > 0).ok_or("")?, 1);
    city.ledger.note(Flow::Mission, item, -1);
    let job = city.missions.jobs.values_mut().filter(|it| it.badge() == badge);
    job.for_each(|it| wares::note_taken(&mut it.traces, Stack { item, count: 1 }));
    city.witness(id, Deed::Hand, target, item);
    city.note(Act::Hand, id, target, out);
    Ok(())
}

pub(crate) fn arrest(city: &mut City, (id, target): (EntityId, EntityId), out: &mut Out) -> Done {
    is_business_of(city, id, target)?;
    ai::order(city, target, Errand::Surrender);
    city.person(target).mood = Mood::Surrendered;
    city.note(Act::Detain, id, target, out);
    Ok(())
}

/// Tells a player the code that one of their mission's terminals gives away.
pub(crate) fn read_terminal(
    city: &City,
    map: &CityMap,
    (id, terminal): (EntityId, EntityId),
    out: &mut Out,
) {
    let Some(job) = city.people[&id].seat.and_then(|seat| city.missions.job_of(seat)) else {
        return;
    };
    for (name, actor) in &map.book.get(job.index).actors {
        if let Actor::Terminal { tells: Some(door), .. } = actor
            && job.ids(name).contains(&terminal)
            && let Some(door) = job.ids(door).first().and_then(|id| city.doors.get(id))
        {
            job.crew.keys().for_each(|&seat| {
                out.tell(seat, CityMessage::Notice(format!("The code is {:04}.", door.code)))
            });
        }
    }
}

/// Each actor that is near, in the frame and not hidden by scenery or a body is in the picture.
pub(super) fn photograph(
    job: &mut Job,
    Set { city, map, out, .. }: &mut Set<'_>,
    id: EntityId,
    way: Vec3,
) {
    let player = &city.people[&id];
    let (eye, own_ride, Some(seat)) = (player.head(&city.world), player.ride, player.seat) else {
        return;
    };
    let subjects: Vec<_> =
        job.cast.keys().flat_map(|name| job.whereabouts(city, map, name)).collect();
    let mut count = 0;
    for (subject, pos) in subjects {
        let person = city.people.get(&subject);
        let (point, ride) = person.map_or((pos + Vec3::Y * 0.5, None), |it| {
            (it.head(&city.world) - Vec3::Y * 0.2, it.ride)
        });
        // A thing may be part of the scenery, and must not hide itself.
        let point = if person.is_some() { point } else { point.move_towards(eye, 1.0) };
        let (to, distance_m) = ((point - eye).normalize_or_zero(), point.distance(eye));
        let hides = |body: EntityId| ![Some(subject), ride, own_ride].contains(&Some(body));
        if distance_m < PHOTO_M
            && to.dot(way.normalize_or_zero()) > FRAME
            && map.is_clear(eye, point)
            && city.world.cast_ray((eye, to), distance_m, hides).is_none()
        {
            job.witness(seat, Deed::Photograph, subject, 0);
            count += 1;
        }
    }
    out.tell(seat, CityMessage::Photo { subjects: count });
}
