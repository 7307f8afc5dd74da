//! A client's own small city: what is near runs the host's systems, and the rest stands still.

use std::collections::{BTreeMap, BTreeSet};

use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{Effects, Entity, EntityId, Game, Intent, Predictor, Seat, Tick, View};
use tickhost_physics::{BodyDef, BodyState};

use crate::crates::Crate;
use crate::people::Player;
use crate::schema::{cube, vehicle};
use crate::vehicles::Vehicle;
use crate::{City, CityInput, CityMap, systems};

/// Something is predicted when it is this near, or would be after this long at its own speed and
/// the player's.
const NEAR_M: f32 = 18.0;
const APPROACH_S: f32 = 0.6;
/// It then stays predicted for this much further.
const LINGER_M: f32 = 6.0;
/// A sleeper that is this near to where the host has it is left asleep.
const SETTLED_M: f32 = 0.001;

/// Predicts the player, their car, and the players, cars and crates around them.
pub struct CityPredictor {
    seat: Seat,
    city: City,
    chosen: BTreeSet<EntityId>,
    /// The far bodies, which are solid and kinematic, and where they stand.
    proxies: BTreeMap<EntityId, Pose>,
}

/// An entity, as choosing sees it.
struct Candidate {
    id: EntityId,
    pos: Vec3,
    radius_m: f32,
}

impl Predictor<City> for CityPredictor {
    fn new(_: &CityMap, tick_hz: u16, seat: Seat) -> Option<Self> {
        let city = City::empty(1.0 / f32::from(tick_hz));
        Some(Self { seat, city, chosen: BTreeSet::new(), proxies: BTreeMap::new() })
    }

    fn choose(&mut self, map: &CityMap, host: &View) -> bool {
        let chosen = self.near(host);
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
            match world.state(id) {
                Some(own) if is_settled_alike(&own, &state) => {}
                Some(_) => world.set_state(id, state),
                None => world.add(id, &body_of(entity, map), state),
            }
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

impl CityPredictor {
    fn near(&self, host: &View) -> BTreeSet<EntityId> {
        let me = host.focus_of(self.seat);
        let Some((centre, me)) = me.and_then(|me| Some((me.world_pose()?.pos, me))) else {
            return BTreeSet::new();
        };
        let (mut near, mut far) = (Vec::new(), Vec::new());
        for entity in host.iter().filter(|it| !it.is_rough() && it.parent().is_none()) {
            let Some(Pose { pos, .. }) = entity.world_pose() else { continue };
            let speeds_m_s = me.world_velocity().length() + entity.world_velocity().length();
            let linger_m = if self.chosen.contains(&entity.id()) { LINGER_M } else { 0.0 };
            let is_near = pos.distance(centre) < NEAR_M + speeds_m_s * APPROACH_S + linger_m;
            let radius_m = match entity.kind() {
                vehicle::KIND => 2.4,
                cube::KIND => entity.get(cube::SIZE) * 0.9,
                _ => 1.0,
            };
            if is_near { &mut near } else { &mut far }.push(Candidate {
                id: entity.id(),
                pos,
                radius_m,
            });
        }
        // Bodies that may touch are predicted together, or one would meet an immovable proxy.
        let mut next = 0;
        while let Some(&Candidate { pos, radius_m, .. }) = near.get(next) {
            near.extend(far.extract_if(.., |it| it.pos.distance(pos) < it.radius_m + radius_m));
            next += 1;
        }
        let mut chosen: BTreeSet<_> = near.iter().map(|it| it.id).collect();
        let riders = host.iter().filter(|it| it.parent().is_some_and(|car| chosen.contains(&car)));
        chosen.extend(riders.map(Entity::id).collect::<Vec<_>>());
        chosen
    }
}

fn body_of(entity: Entity<'_>, map: &CityMap) -> BodyDef {
    match entity.kind() {
        cube::KIND => Crate::read(entity).0.body(),
        _ => map.compact.body.clone(),
    }
}

fn is_settled_alike(a: &BodyState, b: &BodyState) -> bool {
    let alike = a.pose.pos.abs_diff_eq(b.pose.pos, SETTLED_M)
        && a.pose.rot.abs_diff_eq(b.pose.rot, SETTLED_M);
    a.resting && b.resting && alike
}
