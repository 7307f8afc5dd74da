//! Validation and bounds.

use tickhost_core::math::{Vec3, vec3};
use tickhost_level::{Color, Level, Look};

use crate::{assert_says, yard};

#[track_caller]
fn refused(path: &str, words: &str, edit: impl FnOnce(&mut Level)) {
    let mut level = yard();
    edit(&mut level);
    let error = level.validate().unwrap_err();
    assert_eq!(error.path(), path, "{error}");
    assert_says(error, &[words]);
}

#[test]
fn numbers_and_sizes() {
    refused("spawns[0].pos", "NaN", |level| level.spawns[0].pos.x = f32::NAN);
    refused("cars[0].yaw_deg", "inf", |level| level.cars[0].yaw_deg = f32::INFINITY);
    refused("ramps[0].size", "depth is -1", |level| level.ramps[0].size.z = -1.0);
    refused("boxes[1].size", "NaN", |level| level.boxes[1].size.x = f32::NAN);
    refused("crates[0].size", "0.2 to 4", |level| level.crates[0].size = 5.0);
    refused("roads[0].width", "0 m", |level| level.roads[0].width = 0.0);
}

#[test]
fn reach() {
    refused("boxes[1].pos", "4000 m", |level| level.boxes[1].pos.x = 4001.0);
    refused("boxes[1]", "4001 m", |level| level.boxes[1].pos.x = 3999.0);
    refused("meshes[0].vertices[2]", "4000 m", |level| level.meshes[0].vertices[2].z = -5e3);
    refused("heightfields[0]", "4000 m", |level| level.heightfields[0].cell = 3990.0);
}

#[test]
fn shapes() {
    refused("meshes[0].triangles[0]", "no vertex 3", |level| level.meshes[0].triangles[0][1] = 3);
    refused("meshes[0].triangles[0]", "twice", |level| level.meshes[0].triangles[0][1] = 0);
    refused("meshes[0].triangles", "no triangle", |level| level.meshes[0].triangles.clear());
    refused("meshes[0].colors", "2 colours", |level| {
        level.meshes[0].colors = vec![Color([0; 3]); 2]
    });
    refused("heightfields[0].columns", "2", |level| level.heightfields[0].columns = 0);
    refused("heightfields[0].heights", "give 6", |level| level.heightfields[0].heights.push(0.0));
    refused("heightfields[0].heights[1]", "NaN", |level| {
        level.heightfields[0].heights[1] = f32::NAN
    });
    refused("roads[0].points", "both", |level| level.roads[0].points.truncate(1));
    refused("roads[0].points[1]", "repeats", |level| level.roads[0].points.fill(Vec3::ZERO));
}

#[test]
fn counts() {
    refused("spawns", "no spawn", |level| level.spawns.clear());
    refused("cars", "limit is 1024", |level| level.cars = vec![level.cars[0].clone(); 1025]);
    refused("name", "blank", |level| level.name.clear());
}

#[test]
fn spawn_needs_free_ground() {
    for (pos, words) in [
        (vec3(-25.0, 0.0, 0.0), "no ground under it"),
        (vec3(0.0, -9.0, 0.0), "raise it to y = 0"),
        (vec3(10.0, 1.0, 10.0), "inside boxes[1]. Fix: move it aside, or raise it to y = 4"),
        (vec3(-10.0, 0.0, 2.0), "inside ramps[0]. Fix: move it aside, or raise it to y = 1.5"),
        (vec3(32.0, 0.0, 2.0), "inside meshes[0]"),
        (vec3(2.0, 0.0, 32.0), "below heightfields[0]. Fix: raise it to y = 3"),
    ] {
        refused("spawns[0].pos", words, |level| level.spawns[0].pos = pos);
    }
    refused("spawns[0].pos", "no ground", |level| level.boxes[0].look = Look::Water);
    refused("cars[0].pos", "inside", |level| level.cars[0].pos = vec3(10.0, 0.0, 10.0));
    refused("crates[0].pos", "no ground", |level| level.crates[0].pos.x = -99.0);
}

#[test]
fn any_solid_is_ground() {
    let mut level = yard();
    for pos in
        [[10.0, 4.0, 10.0], [-10.0, 1.5, 2.0], [30.0, 1.0, 0.0], [2.0, 3.0, 32.0], [0.0, 9.0, 0.0]]
    {
        level.spawns[0].pos = pos.into();
        assert!(level.validate().is_ok(), "{pos:?}");
    }
}

#[test]
fn bounds_cover_solids_only() {
    let mut level = yard();
    assert_eq!(level.bounds(), (vec3(-20.0, -1.0, -20.0), vec3(39.0, 6.0, 34.0)));
    level.boxes[0].look = Look::Water;
    level.ramps[0].yaw_deg = 90.0;
    assert!(level.bounds().0.abs_diff_eq(vec3(-14.0, 0.0, -2.0), 1e-5));
    assert_eq!(Level::new("empty").bounds(), (Vec3::ZERO, Vec3::ZERO));
}

#[test]
fn spawn_beside_a_grid_line_has_ground() {
    for (x, z) in [(1.0, -1e-7), (-1e-7, 1.0), (1e-7, 1e-7), (-20.0, 20.0)] {
        let field =
            r#"{"pos": [-20, 0, -20], "cell": 20, "columns": 3, "heights": [0,0,0,0,0,0,0,0,0]}"#;
        let text = format!(
            r#"{{"version": 1, "name": "a", "spawns": [{{"pos": [{x}, 0, {z}]}}], "heightfields": [{field}]}}"#
        );
        tickhost_level::Level::from_json("a.json", &text).unwrap();
    }
}

#[test]
fn fixtures_name_their_faults() {
    let yard = r#""version": 1, "name": "Yard", "spawns": [{"pos": [0, 0, 0]}],
        "boxes": [{"pos": [0, -1, 0], "size": [9, 2, 9]}]"#;
    for (list, rest, fault) in [
        ("furniture", r#""sort": "lanp""#, "did you mean `lamp`"),
        ("furniture", r#""sort": "bin", "mass_kg": 0"#, "furniture[0].mass_kg: the mass is 0"),
        ("ladders", r#""height": 0.2"#, "ladders[0].height: the height is 0.2 m"),
        ("lifts", r#""size": [2, 2], "stops": []"#, "lifts[0].stops: there are 0 stops"),
        ("lifts", r#""size": [2, 2], "stops": [4, 3]"#, "lifts[0].stops[1]: the rise"),
        ("escalators", r#""size": [1, 4, 4]"#, "escalators[0].size: the rise is 4 m"),
        ("nail_strips", r#""length": 31"#, "nail_strips[0].length"),
    ] {
        let text = format!(r#"{{{yard}, "{list}": [{{"pos": [2, 0, 2], {rest}}}]}}"#);
        let error = Level::from_json("a.json", &text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
