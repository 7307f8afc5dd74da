//! Getting into cars and out of them. A player glides between the ground and the seat, so that a
//! press which reaches the host a tick late is a small correction and not a jump.

use std::collections::BTreeMap;

use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3, vec3};
use tickhost_physics::{BodyState, Controls, Mover, MoverDef, World};

use super::Player;
use crate::schema::{Prompt, Stance};
use crate::vehicles::{PARKED, Vehicle};
use crate::{City, CityMap};

/// Where the driver's feet are, in the car's frame.
const SEAT: Vec3 = vec3(0.4, -0.3, 0.0);
/// How far from a car's middle a player can get in.
const REACH_M: f32 = 3.4;
/// The fastest that a car may be going for somebody to get in or out.
const CRAWL_M_S: f32 = 2.5;
const GLIDE_M_S: f32 = 4.0;
/// Where to step out, in order of preference: the driver's side, the other, behind, and ahead.
const EXITS: [Vec3; 4] =
    [vec3(1.6, 0.0, 0.0), vec3(-1.6, 0.0, 0.0), vec3(0.0, 0.0, -2.8), vec3(0.0, 0.0, 2.8)];

type Vehicles = BTreeMap<EntityId, Vehicle>;

/// Starts to get in or out, or thinks better of getting out.
pub(super) fn interact(
    (id, player): (EntityId, &mut Player),
    vehicles: &mut Vehicles,
    world: &mut World,
    map: &CityMap,
) {
    if player.stance == Stance::Seated {
        player.stance = Stance::Leaving;
    } else if player.stance == Stance::Leaving {
        player.stance = Stance::Entering;
    } else if let Some((car, pose)) = car_in_reach(player, vehicles, world, map) {
        vehicles.entry(car).and_modify(|vehicle| vehicle.driver = Some(id));
        (player.ride, player.stance) = (Some(car), Stance::Entering);
        player.mover = Mover::at(pose.to_local(player.mover.pos));
        player.yaw = math::wrap_angle(player.yaw - pose.yaw());
    }
}

/// Moves on those who are getting in or out.
pub(crate) fn advance(city: &mut City, map: &CityMap) {
    let City { players, vehicles, world, .. } = city;
    let (dt, stride_m) = (world.tick_s(), GLIDE_M_S * world.tick_s());
    for player in players.values_mut().filter(|player| player.stance != Stance::Seated) {
        let Some(car) = player.ride else { continue };
        let (Some(vehicle), Some(state)) = (vehicles.get_mut(&car), world.state(car)) else {
            continue;
        };
        vehicle.controls = PARKED;
        if player.stance == Stance::Entering {
            player.mover.pos = player.mover.pos.move_towards(SEAT, stride_m);
            player.turn_to(0.0, dt);
            if player.mover.pos == SEAT {
                (player.stance, player.yaw) = (Stance::Seated, 0.0);
            }
        } else if state.vel.length() > CRAWL_M_S {
            let ahead_m_s = state.vel.dot(state.pose.rot * Vec3::Z);
            let throttle =
                if ahead_m_s.abs() > CRAWL_M_S / 2.0 { -ahead_m_s.signum() } else { 0.0 };
            vehicle.controls = Controls { throttle, steer: 0.0, handbrake: false };
        } else if let Some(feet) = exit(&state, world, map) {
            let target = state.pose.to_local(feet);
            player.mover.pos = player.mover.pos.move_towards(target, stride_m);
            if player.mover.pos == target {
                (vehicle.driver, player.ride, player.stance) = (None, None, Stance::Foot);
                (player.mover, player.yaw) = (Mover::at(feet), state.pose.yaw());
            }
        } else {
            player.stance = Stance::Entering;
        }
    }
}

/// Works out what the interact button would do for each player.
pub(crate) fn prompt(city: &mut City, map: &CityMap) {
    for player in city.players.values_mut() {
        player.prompt = match car_in_reach(player, &city.vehicles, &mut city.world, map) {
            Some(_) => Prompt::GetIn,
            None if player.stance == Stance::Seated => Prompt::GetOut,
            None => Prompt::None,
        };
    }
}

/// The nearest car that a player on foot could get into.
fn car_in_reach(
    player: &Player,
    vehicles: &Vehicles,
    world: &mut World,
    map: &CityMap,
) -> Option<(EntityId, Pose)> {
    if player.stance != Stance::Foot {
        return None;
    }
    let (waist, mut nearest) = (player.mover.pos + Vec3::Y * 0.9, None);
    let mut nearest_m = REACH_M;
    world.visit_near(waist, REACH_M, |id, state| {
        let free = vehicles.get(&id).is_some_and(|vehicle| vehicle.driver.is_none());
        let distance_m = state.pose.pos.distance(waist);
        if free
            && distance_m < nearest_m
            && state.vel.length() <= CRAWL_M_S
            && is_clear(map, waist, state.pose.pos)
        {
            (nearest, nearest_m) = (Some((id, state.pose)), distance_m);
        }
    });
    nearest
}

/// The first place beside a car where a person can stand, or else above it.
fn exit(car: &BodyState, world: &mut World, map: &CityMap) -> Option<Vec3> {
    let level = Pose::upright(car.pose.pos + Vec3::Y * 0.4, car.pose.yaw());
    let beside = EXITS.into_iter().map(|offset| level.to_world(offset)).filter_map(|over| {
        let ground = map.scenery.cast_ray(over, Vec3::NEG_Y, 2.5)?;
        is_clear(map, level.pos, over).then_some(over - Vec3::Y * ground.distance)
    });
    let above =
        Some(car.pose.pos + Vec3::Y * 0.9).filter(|&it| is_clear(map, car.pose.pos, it + Vec3::Y));
    beside.chain(above).find(|&feet| MoverDef::PERSON.fits(feet, world, &map.scenery))
}

fn is_clear(map: &CityMap, from: Vec3, to: Vec3) -> bool {
    map.scenery.cast_ray(from, (to - from).normalize_or(Vec3::Y), from.distance(to)).is_none()
}
