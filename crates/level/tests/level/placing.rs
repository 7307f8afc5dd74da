//! Where players, cars and crates start in an imported level.

use serde_json::json;
use tickhost_core::math::{Vec3, Vec3Swizzles, vec3};
use tickhost_level::Level;

use crate::assert_says;
use crate::model::Model;

fn places(level: &Level) -> Vec<Vec3> {
    let spots = level.spawns.iter().map(|it| it.pos).chain(level.cars.iter().map(|it| it.pos));
    spots.chain(level.crates.iter().map(|cube| cube.pos)).collect()
}

#[test]
fn markers_are_used() {
    let mut model = Model::with_floor(30.0);
    let late = model.push("nodes", json!({"name": "spawn10", "translation": [9, -0.2, 0]}));
    let first = json!({"name": "Spawn2", "translation": [3, 1, 0], "rotation": [0, 1, 0, 1]});
    let first = model.push("nodes", first);
    model.top(json!({"name": "Spawns", "children": [late, first]}));
    model.top(json!({"name": "CAR.001", "translation": [0, 0, 9]}));
    model.top(json!({"name": "carpet", "translation": [0, 0, 20]}));
    model.top(json!({"name": "crate_top", "translation": [-9, 2.5, 0]}));
    model.top(json!({"name": "crate_under", "translation": [-9, 1, 0], "scale": [2, 2, 2]}));
    let scenery = model.cube([20.0, 0.0, 20.0], [2.0; 3]);
    model.json["nodes"][scenery]["name"] = "Car".into();

    let level = model.import().unwrap().level;
    let expected = [[3, 0, 0], [9, 0, 0], [0, 0, 9], [-9, 0, 0], [-9, 2, 0]];
    assert_eq!(places(&level), expected.map(|at| Vec3::from(at.map(|n| n as f32))));
    assert_eq!((level.spawns[0].yaw_deg, level.crates[0].size), (90.0, 2.0));
}

#[test]
fn spawn_pad_is_stood_on_and_gets_cars() {
    let mut model = Model::with_floor(300.0);
    let pad = model.cube([200.0, 0.0, 0.0], [2.0, 0.25, 2.0]);
    model.json["nodes"][pad]["name"] = "SpawnPad".into();
    let level = model.import().unwrap().level;
    assert_eq!((level.spawns.len(), level.spawns[0].pos), (1, vec3(200.0, 0.25, 0.0)));
    assert_eq!(level.cars.len(), 24);
    assert!(level.cars.iter().all(|car| car.pos.distance(level.spawns[0].pos) < 50.0));
}

#[test]
fn marker_over_nothing_warns() {
    let mut model = Model::with_floor(30.0);
    model.top(json!({"name": "spawn", "translation": [99, 0, 0]}));
    let imported = model.import().unwrap();
    assert_says(&imported.warnings[0], &["`spawn` is skipped", "no ground"]);
    assert_eq!(imported.level.spawns.len(), 32);
}

#[test]
fn village_on_a_huge_plane() {
    let mut model = Model::with_floor(1000.0);
    let houses = [[600.0, 0.0, 300.0], [630.0, 0.0, 300.0], [615.0, 0.0, 330.0]];
    for foot in houses {
        model.cube(foot, [12.0, 6.0, 12.0]);
    }
    let level = model.import().unwrap().level;
    assert_eq!((level.spawns.len(), level.cars.len(), level.crates.len()), (32, 24, 15));
    for pos in places(&level) {
        assert!(pos.y <= 1.0 && pos.distance(vec3(615.0, 0.0, 310.0)) < 80.0, "{pos}");
        let outside = |foot: &[f32; 3]| (pos - Vec3::from(*foot)).xz().abs().max_element() > 7.0;
        assert!(houses.iter().all(outside), "{pos}");
    }
    let places = places(&level);
    for (spots, gap) in [(&places[..32], 2.0), (&places[32..56], 5.5)] {
        for (n, spot) in spots.iter().enumerate() {
            assert!(spots[..n].iter().all(|other| other.distance(*spot) >= gap));
        }
    }
}

#[test]
fn ground_beats_a_larger_roof() {
    let mut model = Model::with_floor(25.0);
    model.cube([0.0; 3], [40.0, 8.0, 40.0]);
    for spawn in model.import().unwrap().level.spawns {
        assert!(spawn.pos.y == 0.0 && spawn.pos.abs().max_element() > 20.5, "{spawn:?}");
    }
}

#[test]
fn headroom_decides_under_a_roof() {
    for (ceiling, floor_y) in [(3.0, 0.0), (1.5, 2.0)] {
        let mut model = Model::with_floor(8.0);
        model.cube([0.0, ceiling, 0.0], [16.0, 0.5, 16.0]);
        assert!(model.import().unwrap().level.spawns.iter().all(|spawn| spawn.pos.y == floor_y));
    }
}

#[test]
fn slope_limit() {
    // Half of the angle's sine and cosine: 15°, 25°, and upside down.
    for (sin, cos, walkable) in [(0.1305, 0.9914, true), (0.2164, 0.9763, false), (1.0, 0.0, true)]
    {
        let mut model = Model::with_floor(10.0);
        model.json["nodes"][0]["rotation"] = json!([sin, 0, 0, cos]);
        assert_eq!(model.import().unwrap().level.boxes.is_empty(), walkable, "{sin}");
    }
}

#[test]
fn prop_gets_a_lawn() {
    let mut model = Model::new();
    model.cube([0.0, 2.0, 0.0], [1.0; 3]);
    let imported = model.import().unwrap();
    assert_says(&imported.warnings[0], &["no walkable ground"]);
    assert_eq!(imported.bounds, (vec3(-0.5, 2.0, -0.5), vec3(0.5, 3.0, 0.5)));
    assert_eq!(imported.level.spawns.len(), 32);
    assert!(imported.level.spawns.iter().all(|spawn| spawn.pos.y == 2.0));
}
