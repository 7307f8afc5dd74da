use tickhost_core::math::{self, Pose, Vec3, vec3};
use tickhost_level::Level;
use tickhost_physics::{BodyDef, BodyState, Gait, Mover, MoverDef, Scenery, World, jostle};

use crate::scene::*;

struct Walk {
    world: World,
    scenery: Scenery,
    mover: Mover,
    highest: f32,
}

impl Walk {
    fn new(level: &Level) -> Self {
        let (world, scenery) = open(level);
        Self { world, scenery, mover: Mover::at(vec3(0.3, 0.0, -3.0)), highest: 0.0 }
    }

    fn go(&mut self, wish: Vec3, jump: bool, ticks: u32) -> Mover {
        let mut gait = Gait::towards(wish);
        gait.jump = jump;
        for _ in 0..ticks {
            self.world.step(&self.scenery);
            self.mover.step(&MoverDef::PERSON, gait, &mut self.world, &self.scenery);
            self.highest = math::max(self.highest, self.mover.pos.y);
        }
        self.mover
    }
}

fn with_block(low: Vec3, high: Vec3) -> Level {
    let mut level = flat(50.0);
    level.boxes.push(block(low, high));
    level
}

#[test]
fn climbs_forty_degrees() {
    for (ground, speed) in GROUNDS.into_iter().flat_map(|it| [(it, 3.0), (it, 7.0)]) {
        let mut walk = Walk::new(&slope(ground, 40.0));
        let top = walk.go(Vec3::Z * speed, false, 240);
        assert!(top.grounded && top.pos.y > 2.0 * speed, "{ground:?}: {top:?}");
        assert!((top.pos.y - top.pos.z * math::tan(40f32.to_radians())).abs() < 0.01, "{top:?}");

        let stopped = walk.go(Vec3::ZERO, false, 30);
        assert_eq!(walk.go(Vec3::ZERO, false, 120), stopped, "{ground:?}: it slid");
        assert!(
            (0..40).all(|_| walk.go(-Vec3::Z * speed, false, 1).grounded),
            "{ground:?}: hopped"
        );
    }
}

#[test]
fn fifty_degrees_is_a_wall() {
    for ground in GROUNDS {
        for wish in [Vec3::Z * 3.0, Vec3::Z * 7.0, vec3(5.0, 0.0, 5.0)] {
            let mut walk = Walk::new(&slope(ground, 50.0));
            let end = walk.go(wish, false, 300);
            assert!(walk.highest < 0.05 && end.pos.z < 0.05, "{ground:?} {wish}: {end:?}");
            assert!(end.pos.x >= wish.x * 4.0, "{ground:?}: it should slide along: {end:?}");
        }
        let mut walk = Walk::new(&slope(ground, 50.0));
        walk.go(Vec3::Z * 7.0, true, 600);
        assert!(walk.highest < 1.3, "{ground:?}: jumping got to {}", walk.highest);
    }
}

#[test]
fn slides_off_fifty_degrees() {
    for ground in GROUNDS {
        let mut walk = Walk::new(&slope(ground, 50.0));
        walk.mover = Mover { pos: vec3(0.3, 7.0, 5.0), ..Mover::default() };
        let end = walk.go(Vec3::ZERO, false, 180);
        assert!(end.grounded && end.pos.y.abs() < 0.01 && end.pos.z < 0.1, "{ground:?}: {end:?}");
    }
}

#[test]
fn steps_up_to_its_step_height() {
    for (height, climbs) in [(0.12, true), (0.39, true), (0.45, false), (0.8, false)] {
        let mut walk = Walk::new(&with_block(vec3(-5.0, 0.0, 0.0), vec3(5.0, height, 20.0)));
        let end = walk.go(Vec3::Z * 3.0, false, 120);
        assert_eq!(end.pos.z > 1.0, climbs, "{height}: {end:?}");
        assert!((end.pos.y - if climbs { height } else { 0.0 }).abs() < 0.001, "{height}: {end:?}");
    }
}

#[test]
fn jump_keeps_take_off_velocity() {
    let mut walk = Walk::new(&flat(50.0));
    walk.go(Vec3::Z * 7.0, false, 60);
    walk.go(Vec3::Z * 7.0, true, 1);
    let flying = walk.go(Vec3::ZERO, false, 35);
    assert!(!flying.grounded && (flying.vel.z - 7.0).abs() < 1e-4, "{flying:?}");
    assert!((1.05..1.2).contains(&walk.highest), "{}", walk.highest);
    assert!(walk.go(Vec3::ZERO, false, 10).grounded);
}

#[test]
fn ceiling_stops_a_jump() {
    let mut walk = Walk::new(&with_block(vec3(-9.0, 2.1, -9.0), vec3(9.0, 2.2, 9.0)));
    walk.go(Vec3::ZERO, true, 1);
    assert!(walk.go(Vec3::ZERO, false, 20).grounded);
    assert!((0.25..0.301).contains(&walk.highest), "{}", walk.highest);
}

#[test]
fn low_gap_blocks() {
    let mut walk = Walk::new(&with_block(vec3(-9.0, 1.5, 0.0), vec3(9.0, 3.0, 9.0)));
    let end = walk.go(Vec3::Z * 7.0, false, 120);
    assert!(end.pos.z < -0.3 && end.pos.y.abs() < 0.001, "{end:?}");
}

#[test]
fn fence_holds_it_in() {
    let end = Walk::new(&flat(10.0)).go(vec3(5.0, 0.0, 5.0), true, 600);
    assert!(end.pos.with_y(0.0).abs_diff_eq(vec3(9.65, 0.0, 9.65), 0.01), "{end:?}");
}

#[test]
fn pushes_a_crate_but_not_a_boulder() {
    let mut walk = Walk::new(&flat(50.0));
    add_crate(&mut walk.world, 1, vec3(0.3, 0.5, 0.0), Vec3::ZERO);
    walk.go(Vec3::ZERO, false, 90);
    assert!(walk.world.state(id(1)).unwrap().resting);
    let end = walk.go(Vec3::Z * 3.0, false, 180);
    let pushed = walk.world.state(id(1)).unwrap().pose.pos;
    assert!(pushed.z > 4.0 && pushed.z > end.pos.z + 0.8, "{pushed} {end:?}");

    let mut walk = Walk::new(&flat(50.0));
    let spot = BodyState::at(Pose::upright(Vec3::Y, 0.0));
    walk.world.add(id(1), &BodyDef::cuboid(Vec3::ONE, 2000.0), spot);
    let end = walk.go(Vec3::Z * 7.0, false, 180);
    assert!((end.pos.z + 1.35).abs() < 0.02, "{end:?}");
    assert!(walk.world.state(id(1)).unwrap().resting);
}

#[test]
fn rides_what_it_stands_on() {
    let mut walk = Walk::new(&flat(50.0));
    let mut raft = BodyDef::cuboid(vec3(3.0, 0.5, 3.0), 2000.0);
    raft.friction = 0.0;
    let spot = Pose::upright(vec3(0.0, 0.5, -3.0), 0.0);
    walk.world.add(id(1), &raft, BodyState { vel: Vec3::X * 6.0, ..BodyState::at(spot) });
    walk.mover.pos.y = 1.0;
    let end = walk.go(Vec3::ZERO, false, 180);
    let raft = walk.world.state(id(1)).unwrap().pose.pos;
    assert!(raft.x > 4.0 && (end.pos.x - raft.x).abs() < 0.6 && end.pos.y > 0.95, "{raft} {end:?}");
}

#[test]
fn neighbours_give_way() {
    let shoves = jostle(&MoverDef::PERSON, &[Vec3::ZERO, Vec3::Z * 0.5, Vec3::X * 5.0]);
    assert!(shoves[0].z < 0.0 && shoves[1] == -shoves[0] && shoves[2] == Vec3::ZERO, "{shoves:?}");
}
