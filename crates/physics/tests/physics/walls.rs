//! A mover is thrown about in a cluttered pen, and checked against rapier's own geometry.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rapier3d::parry::query::distance;
use rapier3d::prelude::{Pose, SharedShape};
use tickhost_core::Rng;
use tickhost_core::math::{self, TAU, Vec3, vec3};
use tickhost_level::{Block, Level, Mesh};
use tickhost_physics::{BodyDef, BodyState, Gait, Mover, MoverDef};

use crate::scene::*;

const PEN_M: f32 = 7.0;

/// Walls with no thickness on two sides and 2 cm on the others, a roof, and leaning clutter.
fn pen(rng: &mut Rng) -> Level {
    let mut level = flat(30.0);
    let mut mesh = Mesh::default();
    let mut triangle = |corners: [Vec3; 3]| {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(corners);
        mesh.triangles.push([first, first + 1, first + 2]);
    };
    for side in [-PEN_M, PEN_M] {
        let corner = |y: f32, z: f32| vec3(side, y, z * PEN_M);
        triangle([corner(0.0, -1.0), corner(0.0, 1.0), corner(8.0, 1.0)]);
        triangle([corner(0.0, -1.0), corner(8.0, 1.0), corner(8.0, -1.0)]);
        level.boxes.push(block(vec3(-PEN_M, 0.0, side - 0.01), vec3(PEN_M, 8.0, side + 0.01)));
    }
    level.boxes.push(block(vec3(-PEN_M, 8.0, -PEN_M), vec3(PEN_M, 8.02, PEN_M)));
    for _ in 0..8 {
        let mut place = || math::heading(rng.range(0.0, TAU)) * rng.range(4.0, 7.0);
        let (pos, base) = (place(), place());
        let mut near =
            || base + vec3(rng.range(-2.0, 2.0), rng.range(0.0, 3.5), rng.range(-2.0, 2.0));
        triangle([near(), near(), near()]);
        level.boxes.push(Block {
            pos: pos.with_y(rng.range(0.0, 2.5)),
            size: vec3(rng.range(0.02, 3.0), rng.range(0.02, 3.0), rng.range(0.02, 3.0)),
            yaw_deg: rng.range(0.0, 360.0),
            pitch_deg: if rng.chance(0.5) { rng.range(-80.0, 80.0) } else { 0.0 },
            ..Block::default()
        });
    }
    level.meshes.push(mesh);
    level
}

fn solids(level: &Level) -> Vec<(Pose, SharedShape)> {
    let boxes = level.boxes.iter().map(|it| {
        let half = it.size / 2.0;
        (Pose::from_parts(it.pos, it.pose().rot), SharedShape::cuboid(half.x, half.y, half.z))
    });
    let corners = level.meshes[0].vertices.chunks(3);
    boxes
        .chain(corners.map(|it| (Pose::IDENTITY, SharedShape::triangle(it[0], it[1], it[2]))))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn never_inside_or_beyond_a_wall(seed: u64) {
        let (mut rng, def) = (Rng::new(seed), MoverDef::PERSON);
        let level = pen(&mut rng);
        let ((mut world, scenery), solids) = (open(&level), solids(&level));
        let (mut mover, mut gait, mut touches) = (Mover::at(Vec3::ZERO), Gait::default(), 0);
        let axis = SharedShape::segment(Vec3::Y * 0.75, Vec3::Y * 1.45);
        for tick in 0..900 {
            let way = math::heading(rng.range(0.0, TAU));
            if rng.chance(0.02) || tick == 0 {
                gait.wish_m_s = way * 7.0;
            }
            gait.jump = rng.chance(0.03);
            if rng.chance(0.01) {
                mover.vel = way * rng.range(10.0, 60.0) + Vec3::Y * rng.range(-40.0, 40.0);
                mover.grounded = false;
            }
            if tick % 150 == 75 {
                // A heavy body rams it, towards whatever is behind it.
                let spot = math::Pose::upright(mover.pos + Vec3::Y - way * 1.5, 0.0);
                let state = BodyState { vel: way * 25.0, ..BodyState::at(spot) };
                world.add(id(1), &BodyDef::cuboid(Vec3::splat(0.6), 1500.0), state);
            }
            world.step(&scenery);
            mover.step(&def, gait, &mut world, &scenery);

            let feet = mover.pos;
            let in_pen = feet.x.abs() < PEN_M && feet.z.abs() < PEN_M && (-0.41..8.0).contains(&feet.y);
            prop_assert!(in_pen, "tick {tick}: {mover:?}");
            for (pose, solid) in &solids {
                let gap = distance(&Pose::from_translation(feet), &*axis, pose, &**solid).unwrap().distance;
                prop_assert!(gap > def.radius_m - 0.015, "tick {tick}: {gap} from a wall: {mover:?}");
                touches += u32::from(gap < def.radius_m + 0.01);
            }
        }
        prop_assert!(touches > 50, "it hardly met a wall");
    }
}
