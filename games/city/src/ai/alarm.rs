//! The alarm, which guards, civilians and cameras raise.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;
use tickhost_level::{SpawnRole, ZoneSort};

use super::sentries::Sentry;
use super::{Crime, Moment, population};
use crate::City;
use crate::schema::Role;

const ALARM_S: f32 = 30.0;
pub(super) const ALARM_M: f32 = 150.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Alarm {
    pub(super) pos: Vec3,
    /// Where the intruder was last seen.
    pub(super) lead: Vec3,
    left_s: f32,
    /// Those who have been reported, and are known outside the zone too.
    pub(super) intruders: BTreeSet<EntityId>,
}

/// Raises it at a place against some players, or calls it off.
pub(crate) fn set_alarm(city: &mut City, pos: Option<Vec3>, intruders: &[EntityId]) {
    let intruders = intruders.iter().copied().collect();
    city.life.alarm = pos.map(|pos| Alarm { pos, lead: pos, left_s: ALARM_S, intruders });
}

/// Raises the alarm, or keeps it up. In a restricted zone it calls the police too.
pub(super) fn report(city: &mut City, now: &Moment<'_>, intruder: EntityId, lead: Vec3) {
    let Some(record) = city.life.records.get_mut(&intruder) else { return };
    if record.zone == Some(ZoneSort::Restricted) {
        city.life.crimes.push((intruder, Crime::Trespass));
    }
    let is_new = city.life.alarm.as_ref().is_none_or(|it| it.pos.distance(lead) > ALARM_M);
    let earlier = city.life.alarm.take().filter(|_| !is_new);
    let (pos, mut intruders) = earlier.map_or((lead, BTreeSet::new()), |it| (it.pos, it.intruders));
    intruders.retain(|it| city.people.contains_key(it));
    record.alarms = record.alarms.saturating_add(intruders.insert(intruder).into());
    city.life.alarm = Some(Alarm { pos, lead, left_s: ALARM_S, intruders });
    let posts = now
        .map
        .role_spawns
        .iter()
        .filter(|it| is_new && it.role == SpawnRole::Guard && it.pos.distance(pos) < ALARM_M);
    for post in posts {
        let is_watched = now.around.players.iter().any(|it| {
            it.1.distance(post.pos) < 60.0
                && now.map.is_clear(it.1 + Vec3::Y * 1.6, post.pos + Vec3::Y * 1.6)
        });
        if !is_watched && city.life.sentries.len() < now.map.figures.len() + 12 {
            let id = population::enlist(city, Role::Guard, post.pose());
            city.life.sentries.insert(id, Sentry::default());
        }
    }
}

pub(super) fn count_down(city: &mut City, now: &Moment<'_>) {
    city.life.alarm.take_if(|alarm| {
        alarm.left_s -= now.seconds;
        alarm.left_s <= 0.0
    });
}
