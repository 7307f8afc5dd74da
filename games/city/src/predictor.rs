//! A client's own small city: what is near runs the host's systems, and the rest stands still.

use std::collections::{BTreeMap, BTreeSet};

use tickhost_core::math::Pose;
use tickhost_core::{
    Effects, Entity, EntityId, Game, Intent, Predictor, Seat, Tick, View, choose_nearby,
};
use tickhost_physics::{BodyDef, BodyState};

use crate::crates::Crate;
use crate::fixtures::doors::{self, Door};
use crate::fixtures::strips::Strip;
use crate::fixtures::{furniture, lifts};
use crate::items::belongings::Belongings;
use crate::items::pickups::Pickup;
use crate::items::stations::Station;
use crate::people::Person;
use crate::schema::{
    belongings, clock, cube, door, lift, pedestrian, pickup, piece, player, station, strip, vehicle,
};
use crate::vehicles::Vehicle;
use crate::weather::Sky;
use crate::{City, CityInput, CityMap, systems};

/// Predicts the player, their vehicle, and all that moves around them.
pub struct CityPredictor {
    seat: Seat,
    city: City,
    chosen: BTreeSet<EntityId>,
    /// The far bodies, which are solid and kinematic, and where they stand.
    proxies: BTreeMap<EntityId, Pose>,
    /// The furniture that the host has loose, by its index.
    loose: BTreeSet<u32>,
}

impl Predictor<City> for CityPredictor {
    fn new(map: &CityMap, tick_hz: u16, seat: Seat) -> Option<Self> {
        let (chosen, proxies, loose) = Default::default();
        Some(Self {
            seat,
            city: City::empty(map, 1.0 / f32::from(tick_hz)),
            chosen,
            proxies,
            loose,
        })
    }

    fn choose(&mut self, map: &CityMap, host: &View) -> bool {
        // One who only watches a teammate has nothing to predict.
        let plays = host
            .focus_of(self.seat)
            .is_some_and(|it| it.kind() == player::KIND && it.get(player::SEAT) == self.seat);
        let mut chosen =
            choose_nearby(host, self.seat, &self.chosen, |it| radius_m(it, map).filter(|_| plays));
        add_partners(&mut chosen, host);
        let loose = host.of(piece::KIND).map(|it| it.get(piece::INDEX).into()).collect();
        let sky = host.of(clock::KIND).next().map_or(self.city.sky, Sky::read);
        let changed = chosen != self.chosen || loose != self.loose || sky != self.city.sky;
        self.chosen.difference(&chosen).for_each(|&id| self.city.forget(id));
        (self.chosen, self.loose, self.city.sky) = (chosen, loose, sky);
        self.place_proxies(map, host);
        changed
    }

    fn rewind(&mut self, map: &CityMap, host: &View) {
        let city = &mut self.city;
        let guessed: Vec<_> =
            city.pieces.keys().filter(|id| !self.chosen.contains(id)).copied().collect();
        guessed.into_iter().for_each(|id| city.forget(id));
        city.world.replant(|index| !self.loose.contains(&index));
        self.loose.iter().for_each(|&index| city.world.uproot(index));
        for entity in self.chosen.iter().filter_map(|&id| host.get(id)) {
            if let Some(state) = city.learn(entity, map) {
                city.world.overwrite(entity.id(), state, || body_of(entity, map));
            }
        }
        let own = host.of(belongings::KIND).find(|it| it.owner() == Some(self.seat));
        if let Some((own, me)) =
            own.and_then(|it| Some((it, city.people.get_mut(&it.get(belongings::OF)?)?)))
        {
            me.belongings = Belongings::read(own);
        }
        city.vehicles.iter().for_each(|(&id, it)| it.hitch(id, &mut city.world));
    }

    fn step(
        &mut self,
        map: &CityMap,
        tick: Tick,
        intent: &Intent<CityInput>,
        out: &mut Effects<City>,
    ) {
        let intent_of = |seat| (seat == self.seat).then_some(*intent);
        systems::shared_tick(&mut self.city, map, tick, intent_of, out);
        // Nobody listens to these here.
        self.city.life.noises.clear();
        self.city.life.crimes.clear();
    }

    fn view(&self, view: &mut View) {
        self.city.view(view);
    }

    fn is_drawn(&self, entity: Entity<'_>) -> bool {
        match entity.kind() {
            player::KIND if entity.get(player::SEAT) == self.seat => true,
            player::KIND | pedestrian::KIND => Person::read(entity).is_drawn_ahead(),
            _ => true,
        }
    }
}

impl CityPredictor {
    fn place_proxies(&mut self, map: &CityMap, host: &View) {
        let Self { city, chosen, proxies, .. } = self;
        proxies.retain(|&id, _| {
            let stays = host.get(id).is_some() && !chosen.contains(&id);
            if !stays {
                city.world.remove(id);
            }
            stays
        });
        let kinds = [vehicle::KIND, cube::KIND, piece::KIND, lift::KIND, door::KIND];
        for entity in
            host.iter().filter(|it| kinds.contains(&it.kind()) && !chosen.contains(&it.id()))
        {
            let panel =
                (entity.kind() == door::KIND).then(|| Door::read(entity).state(map)).flatten();
            let (id, pose) =
                (entity.id(), panel.map(|it| it.pose).or(entity.world_pose()).unwrap_or_default());
            let state = BodyState { resting: true, ..BodyState::at(pose) };
            match proxies.insert(id, pose) {
                Some(before) if before == pose => {}
                Some(_) => city.world.set_state(id, state),
                None => {
                    let mut proxy = body_of(entity, map);
                    proxy.kinematic = true;
                    city.forget(id);
                    city.world.add(id, &proxy, state);
                }
            }
        }
    }
}

impl City {
    /// Takes the host's word for an entity, and gives the state of its body if it has one.
    fn learn(&mut self, it: Entity<'_>, map: &CityMap) -> Option<BodyState> {
        let id = it.id();
        match it.kind() {
            vehicle::KIND => {
                let (vehicle, state) = Vehicle::read(it);
                self.vehicles.insert(id, vehicle);
                Some(state)
            }
            cube::KIND => {
                let (cube, state) = Crate::read(it);
                self.crates.insert(id, cube);
                Some(state)
            }
            piece::KIND => {
                self.pieces.insert(id, it.get(piece::INDEX));
                Some(furniture::read(it))
            }
            lift::KIND => {
                self.lifts.insert(id, it.get(lift::INDEX));
                Some(BodyState { vel: it.get(lift::VEL), ..BodyState::at(it.world_pose()?) })
            }
            strip::KIND => self.strips.insert(id, Strip::read(it)).and(None),
            door::KIND => {
                self.doors.insert(id, Door::read(it));
                self.doors[&id].state(map)
            }
            station::KIND => self.stations.insert(id, Station::read(it)).and(None),
            pickup::KIND => self.pickups.insert(id, Pickup::read(it)).and(None),
            player::KIND | pedestrian::KIND => self.people.insert(id, Person::read(it)).and(None),
            _ => None,
        }
    }

    fn forget(&mut self, id: EntityId) {
        self.world.remove(id);
        self.people.remove(&id);
        self.vehicles.remove(&id);
        self.crates.remove(&id);
        self.pieces.remove(&id);
        self.lifts.remove(&id);
        self.strips.remove(&id);
        self.doors.remove(&id);
        self.stations.remove(&id);
        self.pickups.remove(&id);
    }
}

/// A rig, its trailer and its riders are predicted together.
fn add_partners(chosen: &mut BTreeSet<EntityId>, host: &View) {
    let near = host.of(vehicle::KIND).filter(|it| chosen.contains(&it.id()));
    let partners =
        near.filter_map(|it| host.get(it.get(vehicle::TRAILER).or(it.get(vehicle::TOWED_BY))?));
    chosen.extend(partners.map(Entity::id).collect::<Vec<_>>());
    let riders = host.iter().filter(|it| it.parent().is_some_and(|it| chosen.contains(&it)));
    chosen.extend(riders.map(Entity::id).collect::<Vec<_>>());
}

fn radius_m(entity: Entity<'_>, map: &CityMap) -> Option<f32> {
    Some(match entity.kind() {
        vehicle::KIND => Vehicle::read(entity).0.build().size_m() / 2.0 + 0.1,
        cube::KIND => entity.get(cube::SIZE) * 0.9,
        piece::KIND => {
            map.furniture.get(usize::from(entity.get(piece::INDEX)))?.block().size.y / 2.0
        }
        lift::KIND => map.lifts.get(usize::from(entity.get(lift::INDEX)))?.size.length() / 2.0,
        strip::KIND => entity.get(strip::FULL_LENGTH),
        door::KIND => Door::read(entity).plan(map)?.size.x,
        player::KIND | pedestrian::KIND => 1.0,
        station::KIND | pickup::KIND => 0.0,
        _ => return None,
    })
}

fn body_of(entity: Entity<'_>, map: &CityMap) -> BodyDef {
    let known = match entity.kind() {
        vehicle::KIND => Some(Vehicle::read(entity).0.def().body.clone()),
        cube::KIND => Some(Crate::read(entity).0.body()),
        piece::KIND => {
            map.furniture.get(usize::from(entity.get(piece::INDEX))).map(furniture::body)
        }
        door::KIND => Door::read(entity).plan(map).map(doors::body),
        _ => map.lifts.get(usize::from(entity.get(lift::INDEX))).map(lifts::body),
    };
    known.unwrap_or_else(|| BodyDef::cuboid([0.1; 3].into(), 1.0))
}
