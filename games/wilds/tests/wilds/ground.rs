//! Regions: their seams, their loading, and the end of the world.

use tickhost_core::math::{self, Pose, TAU, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use tickhost_core::{EntityId, Rng};
use tickhost_physics::{BodyDef, BodyState, Land, Streaming, World};
use tickhost_wilds::land::EDGE_M;
use tickhost_wilds::schema::{pet, player};

use crate::scenario::{Scenario, level, starting_at};

/// The default, and one whose cells and patches line up with nothing.
const LAYOUTS: [(f32, u32); 2] = [(256.0, 513), (100.0, 150)];

fn region_keys((half_extent_m, resolution): (f32, u32)) -> String {
    format!(r#""region": {{"half_extent_m": {half_extent_m}, "resolution": {resolution}}}"#)
}

/// The coordinates of all seams along one axis.
fn seams((half_extent_m, resolution): (f32, u32)) -> Vec<f32> {
    let cells = resolution as i32 - 1;
    let cell_m = half_extent_m * 2.0 / cells as f32;
    let all = (-40..40).map(|region| (region * cells - cells / 2) as f32 * cell_m);
    all.filter(|at| at.abs() < EDGE_M - 20.0).collect()
}

/// A place on a seam. Every other one is a corner.
fn seam_point(rng: &mut Rng, layout: (f32, u32), number: u32) -> Vec2 {
    let seams = seams(layout);
    let [x, z] = [(); 2].map(|()| *rng.pick(&seams).unwrap());
    let anywhere = rng.range(-3900.0, 3900.0);
    [vec2(x, z), vec2(x, anywhere), vec2(x, z), vec2(anywhere, z)][number as usize % 4]
}

#[test]
fn players_and_pets_make_a_thousand_crossings_of_seams_and_corners() {
    let (mut rng, mut crossings) = (Rng::new(1), 0);
    for number in 0.. {
        let layout = LAYOUTS[usize::from(number % 5 == 4)];
        let point = seam_point(&mut rng, layout, number);
        let keys = format!(r#"{}, "spawn": {point}"#, region_keys(layout));
        let mut it = Scenario::new(level(number.into(), &keys), 1);
        it.deploy(0, 2);
        let (seams, mut before) = (seams(layout), None);
        // To and fro through the point: along the grid's lines, along its diagonals, and askew.
        for leg in 0..8u8 {
            let yaw = f32::from(leg / 2) * TAU * 0.375 + if leg > 5 { rng.unit() } else { 0.0 };
            let to = point + math::heading(yaw).xz() * if leg % 2 == 0 { 5.0 } else { -5.0 };
            for turn in 0..25 {
                it.head(0, (to - it.place(0).xz()).clamp_length_max(1.0), true);
                if turn == 5 && leg % 3 == 0 {
                    it.jump(0);
                }
                it.run(4);
                for pos in it.pets(pet::POS).into_iter().chain([it.place(0)]) {
                    assert!(
                        pos.y > it.terrain.height(pos.xz()) - 0.25,
                        "{pos} is under the ground"
                    );
                }
                let region =
                    it.place(0).xz().to_array().map(|at| seams.partition_point(|it| *it < at));
                crossings += u32::from(before.replace(region).is_some_and(|it| it != region));
            }
        }
        assert_eq!([it.counter("out_of_world"), it.counter("pets_rescued")], [0, 0]);
        if crossings >= 1000 && number >= 120 {
            break;
        }
        assert!(number < 400, "only {crossings} crossings");
    }
}

#[test]
fn bodies_thrown_at_seams_and_corners_stay_on_top() {
    let mut rng = Rng::new(2);
    for number in 0..100 {
        let layout = LAYOUTS[usize::from(number % 5 == 4)];
        let (content, point) =
            (level(number.into(), &region_keys(layout)), seam_point(&mut rng, layout, number));
        let (landscape, terrain) = (content.map().landscape(), content.map().terrain());
        let (mut ground, mut world) = (Streaming::default(), World::new(1.0 / 60.0));
        let aim = vec3(point.x, terrain.height(point), point.y);
        let vel = math::heading(rng.range(0.0, TAU)) * rng.range(0.0, 12.0) - Vec3::Y * 30.0;
        let state = BodyState { vel, ..BodyState::at(Pose::upright(aim - vel * 0.25, rng.unit())) };
        world.add(EntityId::FIRST, &BodyDef::cuboid(Vec3::splat(0.25), 10.0), state);
        ground.keep(landscape, aim, 80.0);
        for _ in 0..120 {
            world.step(ground.scenery(landscape));
            let pos = world.state(EntityId::FIRST).unwrap().pose.pos;
            assert!(pos.y > terrain.height(pos.xz()) - 0.1, "{pos} is under the ground");
        }
    }
}

#[test]
fn rays_down_every_grid_line_hit() {
    for (layout, corner) in [(0, 0), (0, 7), (1, 0), (1, 19)].map(|(it, at)| (LAYOUTS[it], at)) {
        let content = level(5, &region_keys(layout));
        let (landscape, terrain) = (content.map().landscape(), content.map().terrain());
        let (seam, cell_m) = (seams(layout)[corner], landscape.layout().cell_m());
        let mut ground = Streaming::default();
        ground.keep(landscape, Vec3::splat(seam), layout.0 * 2.0 + 8.0);
        let (scenery, first, cells) =
            (ground.scenery(landscape), (seam / cell_m).round(), layout.1 - 1);
        // Each line of a region, with its seams: at every vertex, and between some.
        for (column, row) in
            (0..=cells).flat_map(|x| (0..=cells).map(move |z| (x as f32, z as f32)))
        {
            let between = [Vec2::X, Vec2::Y, Vec2::ONE][(column + row) as usize % 3] * 0.37;
            for at in [Vec2::ZERO, between].map(|it| (vec2(column, row) + first + it) * cell_m) {
                let top = vec3(at.x, terrain.height(at) + 0.5, at.y);
                assert!(scenery.cast_ray(top, Vec3::NEG_Y, 1.0).is_some(), "a hole at {at}");
            }
        }
    }
}

#[test]
fn region_appears_ahead_and_goes_behind() {
    let mut it = Scenario::new(starting_at(1, vec2(140.0, 0.0)), 1);
    assert_eq!(it.counter("regions"), 1);
    it.travel(vec2(170.0, 0.0), |_| {});
    assert_eq!(it.counter("regions"), 2);
    it.travel(vec2(400.0, 0.0), |_| {});
    it.run(300);
    assert_eq!(it.counter("regions"), 1);
    assert_eq!(it.room.content().map().landscape().stats().regions, 1);
}

#[test]
fn memory_is_flat_over_a_loop_of_twenty_kilometres() {
    let mut it = Scenario::new(starting_at(2, vec2(-2500.0, -2300.0)), 1);
    it.deploy(0, 2);
    it.room.content().map().landscape().bake_ahead(true);
    let (mut most_regions, mut most_bytes, mut looks) = (0, 0, 0);
    let start_bytes = it.room.checkpoint().len();
    for corner in [(2500.0, -2300.0), (2500.0, 2700.0), (-2500.0, 2700.0), (-2500.0, -2300.0)] {
        it.travel(corner.into(), |it| {
            most_regions = most_regions.max(it.room.content().map().landscape().stats().regions);
            looks += 1;
            if looks % 20 == 0 {
                most_bytes = most_bytes.max(it.room.checkpoint().len());
            }
        });
    }
    // It passes through some 60 regions, and by two camps, whose props are most of a checkpoint.
    // Four meet at a corner, and the baker may still hold one that has just been unloaded.
    assert!((2..=5).contains(&most_regions), "{most_regions} regions");
    let end_bytes = it.room.checkpoint().len();
    assert!(most_bytes < 200_000 && end_bytes < start_bytes + 20_000, "{most_bytes} {end_bytes}");
    assert_eq!(it.counter("out_of_world"), 0);
}

#[test]
fn walking_at_the_edge_is_as_smooth_as_at_the_origin() {
    for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let terrain = *level(1, r#""name": """#).map().terrain();
        // A stretch along the fence with nothing on it.
        let stretches =
            (1..200u8).map(|it| corner * vec2(EDGE_M - 3.0, EDGE_M - f32::from(it) * 10.0));
        let is_free =
            |at: &Vec2| terrain.features(*at - vec2(7.0, 14.0), *at + vec2(7.0, 14.0)).count() == 0;
        let mut it = Scenario::new(starting_at(1, stretches.into_iter().find(is_free).unwrap()), 1);
        it.head(0, vec2(corner.x, 0.0), true).run(60);
        assert!((it.place(0).x.abs() - (EDGE_M - 0.35)).abs() < 0.01, "{}", it.place(0));
        // Slowly and leaning on the fence, which is the hardest case for rounding.
        it.head(0, vec2(corner.x * 0.125, 0.125), false).run(30);
        for _ in 0..200 {
            let before = it.place(0);
            it.run(1);
            let step = it.place(0) - before;
            assert!(step.x.abs() < 0.001 && (step.z - 0.375 / 60.0).abs() < 0.001, "{step}");
            assert!(step.y.abs() < 0.008 && it.player(0, player::GROUNDED), "{step}");
        }
    }
}
