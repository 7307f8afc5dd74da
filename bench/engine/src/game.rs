//! The scene as a game. Players look about, and move nothing, so that the motion is the same whoever plays.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Pose, Quat, Vec3};
use tickhost_core::{
    Angle, Effects, EntityId, Frame, Game, Happening, Input, LoadError, Schema, Seat, Setup, View,
    schema,
};
use tickhost_physics::{
    BodyState, Car, CarDef, Conditions, Gait, Mover, MoverDef, Scenery, World, jostle,
};

use crate::law::Progress;
use crate::motion::Sample;
use crate::scene::{PRECISION, Scene};
use crate::town;

schema! {
    static SCHEMA;
    mod car {
        POS: Vec3, step(PRECISION.position_m), rate("vel");
        ROT: Quat, step(PRECISION.angle_rad);
        VEL: Vec3, step(PRECISION.velocity_m_s);
    }
    mod player {
        LOOK: Angle, step(PRECISION.angle_rad);
    }
    mod walker {
        POS: Vec3, step(PRECISION.position_m), rate("vel");
        YAW: Angle, step(PRECISION.angle_rad);
        VEL: Vec3, step(PRECISION.velocity_m_s);
    }
}

/// Past every mover's id.
const FIRST_PLAYER: u32 = 1000;
/// Each player follows the first of so many.
const WALKERS_A_PLAYER: usize = 6;

pub(crate) struct Map {
    pub(crate) scene: Scene,
    pub(crate) scenery: Scenery,
    car: CarDef,
}

/// Cars have the first ids, and walkers the rest.
#[derive(Serialize, Deserialize)]
pub(crate) struct Traffic {
    world: World,
    cars: Vec<Driver>,
    walkers: Vec<Walker>,
    /// Which way each looks.
    players: BTreeMap<Seat, f32>,
}

#[derive(Serialize, Deserialize)]
struct Driver {
    id: EntityId,
    car: Car,
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
struct Walker {
    id: EntityId,
    mover: Mover,
    yaw: f32,
    progress: Progress,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Look(pub(crate) f32);

impl Input for Look {
    const BUTTONS: &[&str] = &[];

    fn sanitized(self) -> Self {
        Self(math::finite_or_zero(self.0))
    }
}

impl Traffic {
    /// Every mover, exactly, in order of id.
    pub(crate) fn samples(&self) -> impl Iterator<Item = Sample> {
        let cars = self.cars.iter().map(|it| body(&self.world, it.id));
        let cars = cars.map(|it| Sample { pos: it.pose.pos, rot: it.pose.rot, vel: it.vel });
        cars.chain(self.walkers.iter().map(|Walker { mover, yaw, .. }| Sample {
            pos: mover.pos,
            rot: Quat::from_rotation_y(*yaw),
            vel: mover.vel,
        }))
    }
}

fn body(world: &World, id: EntityId) -> BodyState {
    world.state(id).expect("no car is ever removed")
}

impl Game for Traffic {
    const NAME: &str = "traffic";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = town::GROUNDS;
    type Map = Map;
    type Input = Look;
    type Command = ();
    type Message = ();
    type Event = ();
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(name: &str, seed: u64) -> Option<String> {
        let scene = town::generate(name, seed)?;
        Some(serde_json::to_string(&scene).expect("a scene is plain data"))
    }

    fn load(name: &str, text: &str) -> Result<Map, LoadError> {
        let scene: Scene = serde_json::from_str(text).map_err(|it| format!("{name}: {it}"))?;
        scene.level.validate()?;
        Ok(Map { scenery: Scenery::new(&scene.level), scene, car: CarDef::compact() })
    }

    fn new(map: &Map, setup: Setup) -> Self {
        let (mut world, mut next) = (World::new(setup.tick_s()), EntityId::FIRST);
        let cars = map.scene.cars.iter().map(|route| {
            let (id, spot) = (next.take(), Pose::upright(route.start, route.start_yaw));
            world.add(id, &map.car.body, BodyState::at(map.car.parked(spot)));
            Driver { id, car: Car::default(), progress: Progress::default() }
        });
        let cars = cars.collect();
        let walkers = map.scene.walkers.iter().map(|route| Walker {
            id: next.take(),
            mover: Mover::at(route.start),
            yaw: route.start_yaw,
            progress: Progress::default(),
        });
        Self { world, cars, walkers: walkers.collect(), players: BTreeMap::new() }
    }

    fn step(&mut self, map: &Map, frame: &Frame<Self>, _: &mut Effects<Self>) {
        for happening in &frame.happenings {
            if let Happening::Leave(seat) = happening {
                self.players.remove(seat);
            }
        }
        self.players.extend(frame.intents.iter().map(|(seat, intent)| (*seat, intent.held.0)));
        let (Map { scene, scenery, .. }, world) = (map, &mut self.world);
        for (it, route) in self.cars.iter_mut().zip(&scene.cars) {
            let BodyState { pose, vel, .. } = body(world, it.id);
            let place = (pose.pos, pose.yaw());
            let controls = scene.law.drive((route, &mut it.progress), place, vel.length());
            it.car.drive((it.id, &map.car), (controls, Conditions::default()), world, scenery);
        }
        world.step(scenery);

        let feet: Vec<_> = self.walkers.iter().map(|it| it.mover.pos).collect();
        let shoves = jostle(&MoverDef::PERSON, &feet);
        for ((it, route), shove) in self.walkers.iter_mut().zip(&scene.walkers).zip(shoves) {
            let place = (it.mover.pos, it.yaw);
            it.yaw = scene.law.walk((route, &mut it.progress), place, world.tick_s());
            let mut gait = Gait::towards(math::heading(it.yaw) * route.speed_m_s);
            gait.shove = shove;
            it.mover.step(&MoverDef::PERSON, gait, world, scenery);
        }
    }

    fn view(&self, view: &mut View) {
        for it in &self.cars {
            let BodyState { pose, vel, .. } = body(&self.world, it.id);
            let mut entity = view.add(it.id, car::KIND);
            entity.set(car::POS, pose.pos).set(car::ROT, pose.rot).set(car::VEL, vel);
        }
        for it in &self.walkers {
            let mut entity = view.add(it.id, walker::KIND);
            entity.set(walker::POS, it.mover.pos).set(walker::VEL, it.mover.vel);
            entity.set(walker::YAW, Angle(it.yaw));
        }
        for (&seat, &look) in &self.players {
            let id = EntityId::new(FIRST_PLAYER + u32::from(seat.0)).unwrap_or(EntityId::FIRST);
            view.add(id, player::KIND).set(player::LOOK, Angle(look));
            view.focus(
                seat,
                self.walkers[usize::from(seat.0) * WALKERS_A_PLAYER % self.walkers.len()].id,
            );
        }
    }
}
