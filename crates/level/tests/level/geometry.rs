//! What becomes of a glTF's nodes and primitives.

use serde_json::json;
use tickhost_core::math::{Vec3, vec3};
use tickhost_level::{Imported, Level};

use crate::assert_says;
use crate::model::{Model, SQUARE};

#[track_caller]
fn assert_bounds(imported: &Imported, low: [f32; 3], high: [f32; 3]) {
    let bounds = imported.bounds;
    let close = bounds.0.abs_diff_eq(low.into(), 1e-3) && bounds.1.abs_diff_eq(high.into(), 1e-3);
    assert!(close, "{bounds:?}");
}

/// The area that faces up, less the area that faces down.
fn area_up(imported: &Imported) -> f32 {
    let mesh = &imported.level.meshes[0];
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|n| mesh.vertices[n as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

#[test]
fn nested_transforms() {
    let mut model = Model::new();
    let mesh = model.square();
    let leaf =
        model.push("nodes", json!({"mesh": mesh, "scale": [3, 1, 1], "translation": [5, 0, 0]}));
    let turned = model.push("nodes", json!({"children": [leaf], "rotation": [0, 0.6, 0, 0.6]}));
    model.top(json!({"children": [turned], "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,7,0,1]}));
    model.push("nodes", json!({"mesh": mesh, "name": "outside the scene"}));
    let imported = model.import().unwrap();
    assert_eq!(imported.triangles, 2);
    assert_bounds(&imported, [-2.0, 7.0, -16.0], [2.0, 7.0, -4.0]);
}

#[test]
fn mirrored_floor_faces_up() {
    let mut model = Model::with_floor(1.0);
    model.json["nodes"][0]["scale"] = json!([-3, 1, 3]);
    assert_eq!(area_up(&model.import().unwrap()), 36.0);
}

#[test]
fn strips_fans_and_lists_weld_alike() {
    let list = [0, 1, 2, 2, 1, 3].map(|n| SQUARE[n]);
    for (points, mode, indices, count) in [
        (&SQUARE[..], 5, &[][..], 2),
        (&SQUARE, 5, &[0, 1, 2, 3, 3, 3], 4),
        (&SQUARE, 6, &[0, 1, 3, 2], 2),
        (&list, 4, &[], 2),
    ] {
        let mut model = Model::new();
        let mesh = model.mesh(points, mode, indices);
        model.top(json!({"mesh": mesh}));
        let imported = model.import().unwrap();
        let mesh = &imported.level.meshes[0];
        assert_eq!((imported.triangles, mesh.triangles.len(), mesh.vertices.len()), (count, 2, 4));
        assert_eq!(area_up(&imported), 4.0);
    }
}

#[test]
fn quantized_and_strided() {
    for (normalized, half) in [(false, 127.0), (true, 1.0)] {
        let mut model = Model::with_floor(1.0);
        let bytes =
            SQUARE.map(|[x, y, z]| [x, y, z, 0.5].map(|n| (n * 127.0) as i8 as u8)).concat();
        let accessor = model.accessor(&bytes, 5120, "VEC3", 4);
        model.json["accessors"][accessor]["normalized"] = normalized.into();
        model.json["bufferViews"][accessor]["byteStride"] = 4.into();
        model.primitive()["attributes"]["POSITION"] = accessor.into();
        assert_bounds(&model.import().unwrap(), [-half, 0.0, -half], [half, 0.0, half]);
    }
}

#[test]
fn sparse_replaces_elements() {
    let mut model = Model::with_floor(1.0);
    let (indices, values) =
        (model.view(&[3]), model.view(&[4.0, 0.5, 2.0].map(f32::to_le_bytes).concat()));
    model.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": indices, "componentType": 5121},
        "values": {"bufferView": values},
    });
    assert_bounds(&model.import().unwrap(), [-1.0, 0.0, -1.0], [4.0, 0.5, 2.0]);
}

#[test]
fn instances_count() {
    let mut model = Model::with_floor(1.0);
    let moves = model.floats(&[[0.0; 3], [2.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
    model.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}});
    let imported = model.import().unwrap();
    assert_eq!((imported.triangles, imported.level.meshes[0].vertices.len()), (6, 8));
    assert_bounds(&imported, [-1.0, 0.0, -1.0], [5.0, 0.0, 1.0]);
}

#[test]
fn huge_triangles_are_split() {
    let imported = Model::with_floor(512.0).import().unwrap();
    let mesh = &imported.level.meshes[0];
    let edge = |a: u32, b: u32| mesh.vertices[a as usize].distance(mesh.vertices[b as usize]);
    assert!(
        mesh.triangles
            .iter()
            .all(|&[a, b, c]| [edge(a, b), edge(b, c), edge(c, a)].iter().all(|&m| m <= 128.0))
    );
    assert_eq!((imported.triangles, area_up(&imported)), (2, 1024.0 * 1024.0));
    assert_eq!(
        imported.level.bounds(),
        (vec3(-512.0, 0.0, -512.0), Vec3::splat(512.0).with_y(0.0))
    );
}

#[test]
fn what_collision_does_not_need_is_passed_over() {
    let mut model = Model::with_floor(40.0);
    let lines = model.mesh(&SQUARE, 1, &[]);
    model.top(json!({"mesh": lines}));
    model.push("scenes", json!({"name": "empty"}));
    model.json["animations"] =
        json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}]}]);
    model.json["extensionsRequired"] = json!(["EXT_texture_webp", "ACME_fog"]);
    let warnings = model.import().unwrap().warnings;
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert_says(warnings.join("\n"), &["ACME_fog", "meshes[1].primitives[0] is skipped"]);
}

#[test]
fn written_level_reads_back() {
    let mut model = Model::with_floor(30.0);
    model.cube([1.234_56, 0.0, 0.0], [3.0; 3]);
    model.json["asset"]["copyright"] = "A. Builder".into();
    let level = model.import().unwrap().level;
    assert_eq!((&*level.name, level.credit.as_deref()), ("model", Some("A. Builder")));
    assert_eq!(Level::from_json("out.json", &level.to_json_pretty()).unwrap(), level);
}
