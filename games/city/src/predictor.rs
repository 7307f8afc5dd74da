//! A client's own small city: what is near runs the host's systems, and the rest stands still.

use std::collections::{BTreeMap, BTreeSet};

use tickhost_core::math::Pose;
use tickhost_core::{
    Effects, Entity, EntityId, Game, Intent, Predictor, Seat, Tick, View, choose_nearby,
};
use tickhost_physics::{BodyDef, BodyState};

use crate::crates::Crate;
use crate::people::Player;
use crate::schema::{cube, vehicle};
use crate::vehicles::Vehicle;
use crate::{City, CityInput, CityMap, systems};

/// Predicts the player, their car, and the players, cars and crates around them.
pub struct CityPredictor {
    seat: Seat,
    city: City,
    chosen: BTreeSet<EntityId>,
    /// The far bodies, which are solid and kinematic, and where they stand.
    proxies: BTreeMap<EntityId, Pose>,
}

impl Predictor<City> for CityPredictor {
    fn new(_: &CityMap, tick_hz: u16, seat: Seat) -> Option<Self> {
        let city = City::empty(1.0 / f32::from(tick_hz));
        Some(Self { seat, city, chosen: BTreeSet::new(), proxies: BTreeMap::new() })
    }

    fn choose(&mut self, map: &CityMap, host: &View) -> bool {
        let chosen = choose_nearby(host, self.seat, &self.chosen, radius_m);
        let changed = chosen != self.chosen;
        let City { world, players, vehicles, crates, .. } = &mut self.city;
        for id in self.chosen.difference(&chosen) {
            world.remove(*id);
            players.remove(id);
            vehicles.remove(id);
            crates.remove(id);
        }
        self.proxies.retain(|&id, _| {
            let stays = host.get(id).is_some() && !chosen.contains(&id);
            if !stays {
                world.remove(id);
            }
            stays
        });
        for entity in host.iter().filter(|it| {
            [vehicle::KIND, cube::KIND].contains(&it.kind()) && !chosen.contains(&it.id())
        }) {
            let (id, pose) = (entity.id(), entity.world_pose().unwrap_or_default());
            let state = BodyState { resting: true, ..BodyState::at(pose) };
            match self.proxies.insert(id, pose) {
                Some(before) if before == pose => {}
                Some(_) => world.set_state(id, state),
                None => {
                    let mut proxy = body_of(entity, map);
                    proxy.kinematic = true;
                    world.add(id, &proxy, state);
                }
            }
        }
        self.chosen = chosen;
        changed
    }

    fn rewind(&mut self, map: &CityMap, host: &View) {
        let City { world, players, vehicles, crates, .. } = &mut self.city;
        for entity in self.chosen.iter().filter_map(|&id| host.get(id)) {
            let id = entity.id();
            let state = if entity.kind() == vehicle::KIND {
                let (vehicle, state) = Vehicle::read(entity);
                vehicles.insert(id, vehicle);
                state
            } else if entity.kind() == cube::KIND {
                let (it, state) = Crate::read(entity);
                crates.insert(id, it);
                state
            } else {
                players.insert(id, Player::read(entity));
                continue;
            };
            world.overwrite(id, state, || body_of(entity, map));
        }
    }

    fn step(
        &mut self,
        map: &CityMap,
        _: Tick,
        intent: &Intent<CityInput>,
        out: &mut Effects<City>,
    ) {
        let own = self.seat;
        systems::shared_tick(&mut self.city, map, |seat| (seat == own).then_some(*intent), out);
    }

    fn view(&self, view: &mut View) {
        self.city.view(view);
    }
}

fn radius_m(entity: Entity<'_>) -> Option<f32> {
    Some(match entity.kind() {
        vehicle::KIND => 2.4,
        cube::KIND => entity.get(cube::SIZE) * 0.9,
        _ => 1.0,
    })
}

fn body_of(entity: Entity<'_>, map: &CityMap) -> BodyDef {
    match entity.kind() {
        cube::KIND => Crate::read(entity).0.body(),
        _ => map.compact.body.clone(),
    }
}
