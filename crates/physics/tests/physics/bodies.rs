use tickhost_core::math::{Pose, Vec3, vec3};
use tickhost_level::Mesh;
use tickhost_physics::{BodyDef, BodyState, World};

use crate::scene::*;

#[test]
fn crate_slides_over_seams() {
    for ground in GROUNDS {
        let (mut world, scenery) = open(&slope(ground, 0.0));
        add_crate(&mut world, 1, vec3(0.3, 0.5, -30.0), vec3(3.0, 0.0, 15.0));
        for _ in 0..240 {
            world.step(&scenery);
            let state = world.state(id(1)).unwrap();
            assert!((state.pose.pos.y - 0.5).abs() < 0.03, "{ground:?}: it tripped: {state:?}");
        }
        // Friction of 0.6 stops 15.3 m/s in 19.9 m.
        let state = world.state(id(1)).unwrap();
        assert!(state.resting && (state.pose.pos.z + 10.5).abs() < 1.0, "{ground:?}: {state:?}");
    }
}

#[test]
fn fast_fall_is_caught() {
    for ground in GROUNDS {
        let (mut world, scenery) = open(&slope(ground, 20.0));
        (1..=20).for_each(|n| {
            add_crate(&mut world, n, vec3(n as f32 * 2.0 - 21.0, 30.0, n as f32), Vec3::Y * -80.0);
        });
        (0..180).for_each(|_| world.step(&scenery));
        for pos in (1..=20).map(|n| world.state(id(n)).unwrap().pose.pos) {
            let under = scenery.cast_ray(pos, Vec3::NEG_Y, 100.0);
            assert!(under.is_some(), "{ground:?}: {pos} fell through");
        }
    }
}

#[test]
fn sleeper_is_not_knocked_through_a_wall() {
    let mut level = flat(50.0);
    let vertices = vec![vec3(-20.0, -1.0, 0.0), vec3(20.0, -1.0, 0.0), vec3(0.0, 30.0, 0.0)];
    level.meshes.push(Mesh { vertices, triangles: vec![[0, 1, 2]], ..Mesh::default() });
    let (mut world, scenery) = open(&level);
    add_crate(&mut world, 1, vec3(0.0, 0.5, -0.7), Vec3::ZERO);
    (0..200).for_each(|_| world.step(&scenery));

    let ram = BodyDef::cuboid(Vec3::splat(0.5), 200.0);
    let spot = BodyState::at(Pose::upright(vec3(0.0, 0.55, -8.0), 0.0));
    world.add(id(2), &ram, BodyState { vel: Vec3::Z * 45.0, ..spot });
    let mut impacts = 0;
    for _ in 0..60 {
        world.step(&scenery);
        impacts += world.impacts().len();
    }
    assert!(world.state(id(1)).unwrap().pose.pos.z < 0.0 && impacts > 0);
}

#[test]
fn checkpoint_leaves_out_the_scenery() {
    let size = |ground| {
        let (mut world, scenery) = open(&slope(ground, 0.0));
        add_crate(&mut world, 1, vec3(0.3, 0.5, -30.0), Vec3::Z * 20.0);
        (0..400).for_each(|_| world.step(&scenery));
        let bytes = postcard::to_stdvec(&world).unwrap();
        let copy: World = postcard::from_bytes(&bytes).unwrap();
        assert_eq!(copy.state(id(1)), world.state(id(1)));
        bytes.len()
    };
    assert!(GROUNDS.map(size).iter().all(|&bytes| bytes < 10_000), "{:?}", GROUNDS.map(size));
}

#[test]
fn rays_down_seams_hit() {
    for ground in GROUNDS {
        let (_, scenery) = open(&slope(ground, 30.0));
        for (x, z) in (-39..40).flat_map(|x| (-39..38).map(move |z| (x as f32, z as f32))) {
            assert!(
                scenery.cast_ray(vec3(x, 50.0, z), Vec3::NEG_Y, 60.0).is_some(),
                "{ground:?} {x} {z}"
            );
        }
    }
}
