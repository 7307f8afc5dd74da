//! Chasers and officers, on foot and in cars.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, TAU, Vec3};
use tickhost_level::Fault;
use tickhost_physics::MoverDef;

use super::helm::Pilot;
use super::surroundings::UNSEEN_M;
use super::{Moment, helm, is_awake, police, population};
use crate::combat::shooting;
use crate::command::DebugCommand;
use crate::schema::{Class, Mood, Role, Status, Weapon};
use crate::vehicles::classes;
use crate::{City, CityMap, Out};

pub(crate) const MAX_CHASERS: u8 = 24;
/// One who is left this far behind drops out.
const GONE_M: f32 = 220.0;
const SHOOTS_WITHIN_M: f32 = 28.0;

/// How hard a chaser is to get away from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    /// Slower than a jog.
    Easy,
    /// Slower than a sprint.
    #[default]
    Normal,
    /// Nearly as fast as one, and armed.
    Hard,
}

impl Profile {
    /// On foot, and at the wheel.
    fn speeds_m_s(self) -> [f32; 2] {
        match self {
            Self::Easy => [4.8, 16.0],
            Self::Normal => [7.0, 26.0],
            Self::Hard => [8.6, 40.0],
        }
    }
}

/// Those that a room starts with.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Chasers {
    on_foot: u8,
    in_cars: u8,
    profile: Profile,
    class: Option<String>,
}

impl Chasers {
    pub(crate) fn check(&self) -> Result<(), Fault> {
        Fault::unless_within("chasers.on_foot", self.on_foot, 0..=MAX_CHASERS)?;
        Fault::unless_within("chasers.in_cars", self.in_cars, 0..=MAX_CHASERS - self.on_foot)?;
        let fix = || format!("use one of {}", classes::NAMES.join(", "));
        self.class()
            .map(|_| ())
            .ok_or_else(|| Fault::new("chasers.class", "there is no such vehicle class", fix()))
    }

    pub(crate) fn count(&self) -> u8 {
        self.on_foot + self.in_cars
    }

    fn class(&self) -> Option<Class> {
        self.class.as_deref().map_or(Some(Class::Muscle), |name| classes::named(name).ok())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hunter {
    pub(super) quarry: Option<EntityId>,
    profile: Profile,
    pilot: Pilot,
    /// Where an officer looks, once they have been where the quarry was last seen.
    guess: Option<Vec3>,
    reload_s: f32,
}

/// Puts one at a spot, in a vehicle of that class if there is one. Returns them, if there was room.
pub(crate) fn send(
    city: &mut City,
    map: &CityMap,
    (role, class, profile): (Role, Option<Class>, Profile),
    spot: Pose,
    quarry: EntityId,
) -> Option<EntityId> {
    let id = match class {
        Some(class) => population::enlist_driver(city, map, (role, class), spot).map(|it| it.0),
        None => MoverDef::PERSON
            .fits(spot.pos, &mut city.world, &map.scenery)
            .then(|| population::enlist(city, role, spot)),
    };
    let hunter = Hunter {
        quarry: Some(quarry),
        profile,
        pilot: Pilot::default(),
        guess: None,
        reload_s: 2.0,
    };
    id.inspect(|&id| _ = city.life.hunters.insert(id, hunter))
}

/// Whether the room has fewer chasers alive than it may.
pub(crate) fn has_room_for_enemy(city: &City) -> bool {
    let chasers = city
        .people
        .values()
        .filter(|it| it.role == Some(Role::Chaser) && it.status != Status::Dead);
    chasers.count() < MAX_CHASERS.into()
}

/// A spot that no player is near, from which one can get at `goal`, facing the way to go.
pub(super) fn ambush(city: &mut City, goal: Vec3, in_car: bool, now: &Moment<'_>) -> Option<Pose> {
    let graph = if in_car { &now.map.streets.middles } else { &now.map.navigation().paths };
    let point = goal
        + math::heading(city.rng.range(0.0, TAU)) * city.rng.range(UNSEEN_M + 2.0, UNSEEN_M + 25.0);
    let place = graph.near(point, 25.0).into_iter().find(|&it| !graph.links(it).is_empty());
    let (pos, next) = match place {
        Some(place) => {
            let route = graph.route(place, *graph.near(goal, 150.0).first()?, 600);
            let is_joined = graph.point(*route.last()?).distance(goal)
                < graph.point(place).distance(goal) - 20.0;
            (graph.point(place), graph.point(*route.get(1).filter(|_| is_joined)?))
        }
        None => (now.map.footing(point).filter(|&it| now.map.is_walkable(goal, it))?, goal),
    };
    now.around.is_unseen(pos).then(|| Pose::upright(pos, math::yaw_of(next - pos)))
}

pub(super) fn send_starters(city: &mut City, now: &Moment<'_>) {
    let (wanted, sent) = (&now.map.rules.chasers, city.life.tally.chasers_sent);
    let Some(&(quarry, pos)) = now.around.players.first().filter(|_| sent < wanted.count()) else {
        return;
    };
    let class = wanted.class().filter(|_| sent >= wanted.on_foot);
    if let Some(spot) = ambush(city, pos, class.is_some(), now) {
        city.life.tally.chasers_sent += u8::from(
            send(city, now.map, (Role::Chaser, class, wanted.profile), spot, quarry).is_some(),
        );
    }
}

pub(crate) fn debug(city: &mut City, map: &CityMap, id: EntityId, command: DebugCommand) {
    match command {
        DebugCommand::Chaser { in_car, profile }
            if city.life.hunters.len() < MAX_CHASERS.into() && has_room_for_enemy(city) =>
        {
            let pose = city.people[&id].world_pose(&city.world);
            let class = map.rules.chasers.class().filter(|_| in_car);
            let spots = [0.0, 0.5, -0.5, 1.0, -1.0]
                .into_iter()
                .flat_map(|turn| [25.0, 12.0].map(|m| (pose.yaw() + turn, m)));
            let mut spots = spots.filter_map(|(yaw, m)| {
                Some(Pose::upright(map.footing(pose.pos - math::heading(yaw) * m)?, yaw))
            });
            spots.any(|spot| {
                map.is_clear(pose.pos + Vec3::Y, spot.pos + Vec3::Y)
                    && send(city, map, (Role::Chaser, class, profile), spot, id).is_some()
            });
        }
        DebugCommand::Chaser { .. } => {}
        DebugCommand::Clear => {
            std::mem::take(&mut city.life.hunters)
                .into_keys()
                .for_each(|id| population::dismiss(city, map, id));
            police::set_stars(city, id, 0);
        }
        DebugCommand::Stars(stars) => police::set_stars(city, id, stars),
    }
}

impl Hunter {
    pub(super) fn think(
        &mut self,
        id: EntityId,
        city: &mut City,
        now: &Moment<'_>,
        out: &mut Out,
    ) -> bool {
        let (me, is_officer) = (&city.people[&id], city.people[&id].role == Some(Role::Officer));
        let pos = me.world_pos(&city.world);
        if !is_officer {
            let prey = now.around.players.iter().filter(|it| {
                city.people.get(&it.0).is_some_and(|it| {
                    it.status != Status::Dead && (me.badge == 0 || it.badge == me.badge)
                })
            });
            self.quarry =
                prey.min_by(|a, b| a.1.distance(pos).total_cmp(&b.1.distance(pos))).map(|it| it.0);
        }
        self.quarry.take_if(|it| {
            !city.people.contains_key(it)
                || is_officer && city.life.records.get(it).is_none_or(|it| it.stars() == 0)
        });
        let is_spare = me.status == Status::Dead
            || is_officer
                && (self.quarry.is_none()
                    || now
                        .around
                        .is_beyond(pos, if me.ride.is_some() { GONE_M } else { GONE_M / 2.0 }));
        if is_spare && now.around.is_unseen(pos) {
            population::dismiss(city, now.map, id);
            return false;
        }
        let (car, me) = (me.driving(), city.person(id));
        (me.link, me.mood, me.wish_m_s, me.aim) = (self.quarry, Mood::Calm, Vec3::ZERO, None);
        let Some(quarry) = self.quarry.filter(|_| is_awake(city, id)) else {
            city.vehicles
                .iter_mut()
                .filter(|it| Some(*it.0) == car)
                .for_each(|(_, it)| it.obey(Default::default()));
            return true;
        };
        let (there, vel) = (
            city.people[&quarry].world_pos(&city.world),
            city.people[&quarry].world_vel(&city.world),
        );
        let (goal, is_seen) =
            if is_officer { self.lead(city, (quarry, pos), now) } else { (there, true) };
        let me = city.person(id);
        (me.mood, me.goal) = (if is_seen { Mood::Chasing } else { Mood::Searching }, goal);
        match car {
            Some(car) => {
                self.drive(city, (id, car), (goal, if is_seen { vel } else { Vec3::ZERO }), now)
            }
            None if me.ride.is_none() => self.run(city, (id, quarry), (goal, is_seen), now, out),
            None => {}
        }
        true
    }

    /// Where an officer goes, and whether the police see the quarry there.
    fn lead(
        &mut self,
        city: &mut City,
        (quarry, pos): (EntityId, Vec3),
        now: &Moment<'_>,
    ) -> (Vec3, bool) {
        let record = &city.life.records[&quarry];
        if record.is_spotted {
            self.guess = None;
            return (city.people[&quarry].world_pos(&city.world), true);
        }
        if self.guess.unwrap_or(record.last_seen).distance(pos) < 3.0 {
            let paths = &now.map.navigation().paths;
            self.guess =
                city.rng.pick(&paths.near(record.last_seen, 25.0)).map(|&it| paths.point(it));
        }
        (self.guess.unwrap_or(record.last_seen), false)
    }

    fn run(
        &mut self,
        city: &mut City,
        (id, quarry): (EntityId, EntityId),
        (goal, is_seen): (Vec3, bool),
        now: &Moment<'_>,
        out: &mut Out,
    ) {
        let (me, them) = (&city.people[&id], &city.people[&quarry]);
        let (distance_m, is_officer) =
            (me.mover.pos.distance(them.world_pos(&city.world)), me.role == Some(Role::Officer));
        let has_caught_up = distance_m < police::reach_m(them) - 0.5;
        let resists = them.aim.is_some() || them.world_vel(&city.world).length() > 2.0;
        let is_armed = if is_officer {
            city.life.records[&quarry].stars() >= 4 && resists
        } else {
            self.profile == Profile::Hard
        };
        if !has_caught_up {
            self.pilot.trail.walk(city, (id, false), goal, self.profile.speeds_m_s()[0], now);
        } else if is_officer {
            city.person(id).mood = Mood::Arresting;
        }
        let weapon = if is_armed && distance_m < SHOOTS_WITHIN_M {
            Some(Weapon::Pistol)
        } else {
            (has_caught_up && !is_officer).then_some(Weapon::Fists)
        };
        self.reload_s -= now.seconds;
        if let Some(weapon) = weapon.filter(|_| is_seen) {
            // Longer than a punch stuns for.
            let fired = shooting::attack(
                city,
                now.map,
                (id, quarry),
                (weapon, self.reload_s <= 0.0),
                now.tick,
                out,
            );
            self.reload_s = if fired { city.rng.range(1.5, 2.2) } else { self.reload_s };
        }
    }

    fn drive(
        &mut self,
        city: &mut City,
        (id, car): (EntityId, EntityId),
        (goal, vel): (Vec3, Vec3),
        now: &Moment<'_>,
    ) {
        let Some(state) = city.world.state(car) else { return };
        let pos = state.pose.pos - Vec3::Y * 0.5;
        let (distance_m, is_officer) =
            (pos.distance(goal), city.people[&id].role == Some(Role::Officer));
        let ahead = goal + vel * math::min(distance_m / 30.0, 0.8);
        let (target, mut wanted_m_s) =
            self.pilot.plan(&state, ahead, self.profile.speeds_m_s()[1], now);
        // The police pull up by one who has stopped, and go on foot. A chaser rams them.
        if is_officer {
            wanted_m_s = math::min(
                wanted_m_s,
                vel.length()
                    + math::max(distance_m - if vel.length() < 10.0 { 10.0 } else { 0.0 }, 0.0)
                        * 0.7,
            );
        }
        let has_arrived = is_officer && distance_m < 15.0 && vel.length() < 10.0;
        let is_done =
            has_arrived || self.pilot.stuck_s > 8.0 || !city.vehicles[&car].is_roadworthy();
        let wanted_m_s = if is_done { 0.0 } else { self.pilot.or_reverse(wanted_m_s) };
        helm::drive(city, (car, &state), target, wanted_m_s);
        if is_done && state.vel.length() < 1.5 {
            let dt = city.world.tick_s();
            city.person(id).step_out(dt);
            self.pilot = Pilot::default();
        }
    }
}
