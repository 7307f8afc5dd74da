use tickhost_core::Hash;
use tickhost_core::math::{Vec2, vec2};
use tickhost_physics::{Land, Solid};
use tickhost_wilds::land::{Growth, Terrain, WATER_Y};

/// Recordings hold a seed and no terrain, so this never changes for version 1 of the level format.
const COMMITTED: &str = include_str!("../land.hash");

fn places(step_m: f32, across: i32) -> impl Iterator<Item = Vec2> {
    (0..across * across).map(move |at| {
        (vec2((at % across) as f32, (at / across) as f32) - (across / 2) as f32) * step_m
    })
}

#[test]
fn seed_gives_its_committed_land() {
    let terrain = Terrain::new(1337);
    let mut numbers: Vec<_> = places(31.25, 257).map(|at| terrain.height(at)).collect();
    let features = terrain.features(Vec2::splat(-256.0), Vec2::splat(256.0)).map(|it| it.solid);
    let blocks = terrain.causeways().flat_map(|it| it.blocks()).map(|(_, solid)| solid);
    for Solid { pose, half } in features.chain(blocks) {
        numbers.extend([&pose.pos.to_array()[..], &pose.rot.to_array(), &half.to_array()].concat());
    }
    let bytes: Vec<_> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    assert_eq!(Hash::of(&bytes).to_string(), COMMITTED.trim());
}

#[test]
fn every_seed_has_hills_rocks_trees_and_one_river() {
    for terrain in (0..20).map(Terrain::new) {
        for at in places(40.0, 201) {
            let ((middle, half_width_m), height) = (terrain.river(at.y), terrain.height(at));
            assert!(
                height > WATER_Y || (at.x - middle).abs() < half_width_m + 2.0,
                "a lake at {at}"
            );
            assert!((-4.0..260.0).contains(&height), "{height} at {at}");
            assert!(terrain.height(vec2(middle, at.y)) < WATER_Y - 2.5);
        }
        assert!(places(20.0, 41).any(|at| terrain.height(at) > 20.0));
        let features: Vec<_> = terrain.features(Vec2::splat(-256.0), Vec2::splat(256.0)).collect();
        for growth in [Growth::Rock, Growth::Tree] {
            assert!(features.iter().filter(|it| it.growth == growth).count() > 100);
        }
        for Solid { pose, half } in features.iter().map(|it| it.solid) {
            assert!(half.length() < Solid::REACH_M && pose.pos.y > WATER_Y);
        }
    }
}

#[test]
fn areas_that_adjoin_share_no_feature_and_lose_none() {
    let terrain = Terrain::new(3);
    let count = |low: f32, high: f32| terrain.features(vec2(low, 0.0), vec2(high, 300.0)).count();
    assert_eq!(count(-200.0, 13.7) + count(13.7, 200.0), count(-200.0, 200.0));
}
