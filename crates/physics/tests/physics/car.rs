use tickhost_core::math::{self, PI, Pose, Quat, Vec3, vec3};
use tickhost_level::{Block, Level};
use tickhost_physics::{BodyState, Car, CarDef, Controls, Scenery, World};

use crate::scene::*;

struct Drive {
    world: World,
    scenery: Scenery,
    def: CarDef,
    car: Car,
}

impl Drive {
    fn new(level: &Level, pos: Vec3, speed_m_s: f32) -> Self {
        let ((mut world, scenery), def) = (open(level), CarDef::compact());
        let parked = BodyState::at(def.parked(Pose::upright(pos, 0.0)));
        world.add(id(1), &def.body, BodyState { vel: Vec3::Z * speed_m_s, ..parked });
        Self { world, scenery, def, car: Car::default() }
    }

    fn go(&mut self, (throttle, steer, handbrake): (f32, f32, bool), ticks: u32) -> BodyState {
        for _ in 0..ticks {
            let controls = Controls { throttle, steer, handbrake };
            self.car.drive(
                (id(1), &self.def),
                (controls, Default::default()),
                &mut self.world,
                &self.scenery,
            );
            self.world.step(&self.scenery);
        }
        self.world.state(id(1)).unwrap()
    }

    fn ticks_until(&mut self, throttle: f32, done: impl Fn(BodyState) -> bool) -> u32 {
        (1..3000).find(|_| done(self.go((throttle, 0.0, false), 1))).unwrap()
    }
}

const IDLE: (f32, f32, bool) = (0.0, 0.0, false);

fn slide_deg(state: BodyState) -> f32 {
    math::wrap_angle(math::yaw_of(state.vel) - state.pose.yaw()).abs().to_degrees()
}

fn is_upright(state: BodyState) -> bool {
    (state.pose.rot * Vec3::Y).y > 0.95
}

#[test]
fn parks_and_sleeps_even_on_a_slope() {
    let end = Drive::new(&flat(50.0), Vec3::ZERO, 0.0).go(IDLE, 60);
    assert!(end.resting && end.pose.pos.abs_diff_eq(Vec3::Y * 0.62, 0.002), "{end:?}");
    for ground in GROUNDS {
        let mut drive = Drive::new(&slope(ground, 15.0), vec3(0.0, 3.0, 10.0), 0.0);
        let end = drive.go(IDLE, 240);
        assert!(end.resting && (end.pose.pos.z - 10.0).abs() < 1.0, "{ground:?}: {end:?}");
    }
}

#[test]
fn speeds_up_brakes_and_reverses() {
    let mut drive = Drive::new(&flat(2000.0), Vec3::Z * -1900.0, 0.0);
    let to_hundred = drive.ticks_until(1.0, |it| it.vel.z > 27.8);
    assert!((220..330).contains(&to_hundred), "{to_hundred}");
    let top = drive.go((1.0, 0.0, false), 2400);
    assert!((39.0..40.5).contains(&top.vel.z) && top.pose.pos.x.abs() < 0.1, "{top:?}");

    drive.ticks_until(-1.0, |it| it.vel.z < 0.0);
    let braking_m = drive.go(IDLE, 0).pose.pos.z - top.pose.pos.z;
    assert!((50.0..75.0).contains(&braking_m), "{braking_m}");
    let backwards = drive.go((-1.0, 0.0, false), 300);
    assert!((-10.1..-9.0).contains(&backwards.vel.z), "{backwards:?}");
    assert!(drive.go(IDLE, 700).resting);
}

#[test]
fn full_lock_neither_spins_nor_rolls() {
    for speed_m_s in [8.0, 20.0, 38.0] {
        let mut drive = Drive::new(&flat(2000.0), Vec3::ZERO, speed_m_s);
        assert!(drive.go((0.5, 1.0, false), 45).pose.yaw() > 0.15, "left raises the yaw");
        for tick in 0..600 {
            let state = drive.go((0.5, if tick / 60 % 2 == 0 { -1.0 } else { 1.0 }, false), 1);
            assert!(is_upright(state) && slide_deg(state) < 20.0, "{speed_m_s}: {state:?}");
        }
    }
}

#[test]
fn handbrake_drifts_and_grip_returns() {
    let mut drive = Drive::new(&flat(500.0), Vec3::ZERO, 22.0);
    let sliding = drive.go((0.5, 1.0, true), 45);
    assert!(drive.car.skidding && is_upright(sliding));
    assert!((20.0..70.0).contains(&slide_deg(sliding)), "{}", slide_deg(sliding));
    let after = drive.go((1.0, 0.0, false), 120);
    assert!(slide_deg(after) < 3.0 && after.vel.length() > 12.0, "{after:?}");
}

#[test]
fn ramp_launches_and_it_lands_on_its_wheels() {
    for speed_m_s in [15.0, 25.0, 35.0] {
        let mut level = flat(500.0);
        let size = vec3(6.0, 2.0, 8.0);
        level.ramps.push(Block { pos: vec3(0.0, 1.0, 20.0), size, ..Block::default() });
        let mut drive = Drive::new(&level, Vec3::ZERO, speed_m_s);
        let peak = (0..300).map(|_| drive.go((0.6, 0.0, false), 1).pose.pos.y).fold(0.0, math::max);
        let end = drive.go(IDLE, 30);
        assert!(peak > 3.0 && is_upright(end) && end.vel.z > 10.0, "{speed_m_s}: {peak} {end:?}");
    }
}

#[test]
fn thin_wall_stops_it_at_top_speed() {
    let mut level = flat(100.0);
    level.boxes.push(block(vec3(-20.0, 0.0, 30.0), vec3(20.0, 5.0, 30.05)));
    let end = Drive::new(&level, Vec3::ZERO, 40.0).go((1.0, 0.0, false), 180);
    assert!((26.0..28.0).contains(&end.pose.pos.z) && is_upright(end), "{end:?}");
}

#[test]
fn reset_rights_it_clear_of_what_is_there() {
    let mut drive = Drive::new(&flat(50.0), Vec3::ZERO, 0.0);
    let flipped = Pose { pos: Vec3::Y * 2.0, rot: Quat::from_rotation_z(PI) };
    drive.world.set_state(id(1), BodyState::at(flipped));
    add_crate(&mut drive.world, 2, vec3(0.0, 0.5, -0.2), Vec3::ZERO);
    assert!(!is_upright(drive.go(IDLE, 120)));
    let spot = Car::upright_spot((id(1), &drive.def), &mut drive.world, &drive.scenery).unwrap();
    drive.world.set_state(id(1), BodyState::at(spot));
    let end = drive.go(IDLE, 120);
    assert!(end.resting && is_upright(end) && (end.pose.pos.y - 0.62).abs() < 0.01, "{end:?}");
    assert!(drive.world.state(id(2)).unwrap().pose.pos.abs_diff_eq(vec3(0.0, 0.5, -0.2), 0.1));
}
