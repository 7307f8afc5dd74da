//! Guards and civilians.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};

use super::alarm::{ALARM_M, report};
use super::cameras::SIGHT;
use super::crowd::FLEEING_M_S;
use super::legs::{self, Trail};
use super::{Moment, is_awake, population};
use crate::combat::shooting;
use crate::schema::{Mood, Role, Status, Weapon};
use crate::{City, CityMap, Out};

/// How long it takes to be sure of an intruder, at arm's length and at the edge of sight.
const SURE_S: [f32; 2] = [0.4, 1.6];
const FORGETS_S: f32 = 4.0;
const SEARCH_S: f32 = 12.0;
/// How long a civilian runs before they raise the alarm.
const RUNS_S: f32 = 3.0;
const FOOTSTEPS_M: f32 = 9.0;
const PAUSE_S: f32 = 2.0;

/// What a mission gives one of its own, in place of a post in the level.
#[derive(Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) post: Pose,
    pub(crate) patrol: Vec<Vec3>,
    /// The middle and the radius of what counts as a guarded zone while they live.
    pub(crate) ground: Option<(Vec3, f32)>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sentry {
    round: Option<Round>,
    /// The point of their patrol that they are making for. Zero is their post.
    leg: u16,
    pause_s: f32,
    /// From zero to one.
    suspicion: f32,
    /// What they are looking into, and for how much longer.
    lead: Option<(Vec3, f32)>,
    /// Whom a civilian will tell of, and in how long.
    news: Option<(EntityId, f32)>,
    trail: Trail,
    reload_s: f32,
}

pub(super) fn post(city: &mut City) {
    let sentries = city.people_who(|it| matches!(it.role, Some(Role::Guard | Role::Civilian)));
    city.life.sentries = sentries.into_iter().map(|id| (id, Sentry::default())).collect();
}

pub(crate) fn hire(city: &mut City, role: Role, round: Round) -> EntityId {
    let id = population::enlist(city, role, round.post);
    city.life.sentries.insert(id, Sentry { round: Some(round), ..Sentry::default() });
    id
}

/// Whether a point is in the ground of a mission's sentry.
pub(super) fn is_guarded(city: &City, point: Vec3) -> bool {
    let living = city
        .life
        .sentries
        .iter()
        .filter(|(id, _)| city.people.get(id).is_some_and(|it| it.status != Status::Dead));
    living
        .filter_map(|(_, it)| it.round.as_ref()?.ground)
        .any(|(middle, radius_m)| middle.distance(point) <= radius_m)
}

pub(super) fn hear(city: &mut City, pos: Vec3, heard_m: f32) {
    for (id, sentry) in &mut city.life.sentries {
        let distance_m = city.people.get(id).map_or(f32::MAX, |it| it.mover.pos.distance(pos));
        if distance_m < heard_m && distance_m > 1.6 {
            sentry.lead = Some((pos - Vec3::Y, SEARCH_S));
        }
    }
}

/// The nearest intruder in a cone, and how far they are as a share of its reach. One who crouches is seen at half that.
pub(super) fn look(
    city: &mut City,
    now: &Moment<'_>,
    (eye, yaw): (Vec3, f32),
    (reach_m, half_rad): (f32, f32),
) -> Option<(EntityId, Vec3, f32)> {
    let mut nearest: Option<(EntityId, Vec3, f32)> = None;
    for &(id, pos) in now.around.players.iter().filter(|it| it.1.distance(eye) < reach_m + 8.0) {
        let (Some(it), Some(record)) = (city.people.get(&id), city.life.records.get(&id)) else {
            continue;
        };
        let is_intruder = (record.zone.is_some()
            || city.life.alarm.as_ref().is_some_and(|it| it.intruders.contains(&id)))
            && it.status != Status::Dead;
        let (head, to) = (it.head(&city.world), (pos - eye).with_y(0.0));
        let share = to.length() / reach_m * if it.height_m() < 1.2 { 2.0 } else { 1.0 };
        let is_ahead = math::wrap_angle(math::yaw_of(to) - yaw).abs() < half_rad;
        if is_intruder
            && is_ahead
            && !it.is_ghost()
            && share < nearest.map_or(1.0, |it| it.2)
            && city.is_clear(now.map, eye, head)
        {
            nearest = Some((id, pos, share));
        }
    }
    nearest.inspect(|it| _ = city.life.records.entry(it.0).and_modify(|it| it.note_sighting()))
}

/// How much surer a watcher gets in a time.
pub(super) fn surer(share: f32, seconds: f32) -> f32 {
    seconds / (SURE_S[0] + (SURE_S[1] - SURE_S[0]) * share)
}

impl Sentry {
    pub(super) fn think(
        &mut self,
        id: EntityId,
        city: &mut City,
        now: &Moment<'_>,
        out: &mut Out,
    ) -> bool {
        let me = &city.people[&id];
        let (pos, eye, is_guard) =
            (me.mover.pos, (me.head(&city.world), me.yaw), me.role == Some(Role::Guard));
        let alarm =
            city.life.alarm.as_ref().filter(|it| it.pos.distance(pos) < ALARM_M).map(|it| it.lead);
        if me.post == 0 && self.round.is_none() && alarm.is_none() && now.around.is_unseen(pos) {
            population::dismiss(city, now.map, id);
            return false;
        } else if !is_awake(city, id) {
            let me = city.person(id);
            (me.wish_m_s, me.aim, me.suspicion, self.suspicion, self.news) =
                (Vec3::ZERO, None, 0, 0.0, None);
            self.lead = Some((pos - math::heading(eye.1) * 3.0, SEARCH_S));
            return true;
        }
        let seen = look(city, now, eye, (SIGHT.guard_m, SIGHT.guard_half_rad));
        let change = seen.map_or(-now.seconds / FORGETS_S, |it| {
            if alarm.is_some() { 1.0 } else { surer(it.2, now.seconds) }
        });
        self.suspicion = (self.suspicion + change).clamp(0.0, 1.0);
        let runs_by = |it: &&(EntityId, Vec3)| {
            it.1.distance(pos) < FOOTSTEPS_M
                && city.life.records.get(&it.0).is_some_and(|it| it.zone.is_some())
                && city.people[&it.0].world_vel(&city.world).length() > 4.5
        };
        let heard = now.around.players.iter().find(runs_by).map(|it| it.1);
        let fresh =
            seen.map(|it| it.1).or(heard).or(alarm.filter(|it| is_guard && it.distance(pos) > 6.0));
        self.lead = fresh
            .map(|it| (it, SEARCH_S))
            .or(self.lead.map(|(at, left_s)| (at, left_s - now.seconds)).filter(|it| it.1 > 0.0));
        let me = city.person(id);
        (me.wish_m_s, me.aim, me.link, me.suspicion) = (
            if seen.is_some() { Vec3::ZERO } else { me.wish_m_s },
            None,
            seen.map(|it| it.0),
            (self.suspicion * 8.0) as u8,
        );

        let sure = seen.filter(|_| self.suspicion == 1.0);
        self.news = self
            .news
            .map(|(of, left_s)| (of, left_s - now.seconds))
            .or(sure.filter(|_| !is_guard).map(|it| (it.0, RUNS_S)));
        let mood = match (sure, self.lead) {
            (Some((intruder, there, _)), _) if is_guard => {
                report(city, now, intruder, there);
                self.engage(city, (id, intruder), there, now, out)
            }
            (_, Some((danger, _))) if !is_guard && (self.news.is_some() || alarm.is_some()) => {
                if let Some((intruder, _)) = self.news.take_if(|it| it.1 <= 0.0) {
                    report(city, now, intruder, danger);
                }
                legs::head_for(
                    city,
                    id,
                    pos + (pos - danger).normalize_or(Vec3::X) * 9.0,
                    FLEEING_M_S,
                    now,
                );
                Mood::Fleeing
            }
            (_, Some((at, _))) if seen.is_some() || !is_guard || at.distance(pos) < 2.0 => {
                // They stare at what they have noticed, and look about where it was.
                let (me, has_arrived) = (city.person(id), seen.is_none() && is_guard);
                me.turn_to(
                    if has_arrived { me.yaw + now.seconds * 1.2 } else { math::yaw_of(at - pos) },
                    now.seconds,
                );
                (me.wish_m_s, me.goal) = (Vec3::ZERO, at);
                if has_arrived { Mood::Searching } else { Mood::Suspicious }
            }
            (_, Some((at, _))) => {
                self.trail.walk(city, (id, true), at, if alarm.is_some() { 6.0 } else { 2.4 }, now);
                Mood::Searching
            }
            (_, None) => self.patrol(city, id, now),
        };
        city.person(id).mood = mood;
        true
    }

    fn engage(
        &mut self,
        city: &mut City,
        (id, intruder): (EntityId, EntityId),
        there: Vec3,
        now: &Moment<'_>,
        out: &mut Out,
    ) -> Mood {
        if city.people[&id].mover.pos.distance(there) > SIGHT.guard_m / 2.0 {
            self.trail.walk(city, (id, true), there, 4.5, now);
        }
        self.reload_s += now.seconds;
        if shooting::attack(
            city,
            now.map,
            (id, intruder),
            (Weapon::Pistol, self.reload_s > 1.2),
            now.tick,
            out,
        ) {
            self.reload_s = 0.0;
        }
        Mood::Chasing
    }

    fn patrol(&mut self, city: &mut City, id: EntityId, now: &Moment<'_>) -> Mood {
        let (map, me): (&CityMap, _) = (now.map, city.person(id));
        let figure =
            map.figures.get(usize::from(me.post).wrapping_sub(1)).map(|it| (it.pose(), &it.patrol));
        let Some((post, patrol)) = figure.or(self.round.as_ref().map(|it| (it.post, &it.patrol)))
        else {
            me.wish_m_s = Vec3::ZERO;
            return Mood::Calm;
        };
        let goal = *patrol.get(usize::from(self.leg).wrapping_sub(1)).unwrap_or(&post.pos);
        if (goal - me.mover.pos).with_y(0.0).length() > 0.5 {
            self.trail.walk(city, (id, true), goal, 1.4, now);
            return Mood::Calm;
        }
        (me.wish_m_s, self.pause_s) = (Vec3::ZERO, self.pause_s + now.seconds);
        if self.leg == 0 {
            me.turn_to(post.yaw(), now.seconds);
        }
        if self.pause_s >= PAUSE_S {
            (self.leg, self.pause_s) = ((self.leg + 1) % (patrol.len() as u16 + 1), 0.0);
        }
        Mood::Calm
    }
}
