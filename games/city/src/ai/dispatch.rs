//! Sending chasers and officers after a player.

use serde::Deserialize;
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, TAU, Vec3};
use tickhost_level::Fault;
use tickhost_physics::MoverDef;

use super::hunters::{Hunter, Profile};
use super::surroundings::UNSEEN_M;
use super::{Moment, police, population};
use crate::command::DebugCommand;
use crate::schema::{Class, Role, Status};
use crate::vehicles::classes;
use crate::{City, CityMap};

pub(crate) const MAX_CHASERS: u8 = 24;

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
    id.inspect(|&id| _ = city.life.hunters.insert(id, Hunter::new(quarry, profile)))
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
        DebugCommand::Chaser { .. } | DebugCommand::Class(_) => {}
        DebugCommand::Clear => {
            std::mem::take(&mut city.life.hunters)
                .into_keys()
                .for_each(|id| population::dismiss(city, map, id));
            police::set_stars(city, id, 0);
        }
        DebugCommand::Stars(stars) => police::set_stars(city, id, stars),
    }
}
