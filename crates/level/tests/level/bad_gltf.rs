//! Models that are refused.

use serde_json::{Value, json};
use tickhost_core::Rng;

use crate::assert_says;
use crate::model::{Model, read};

#[test]
fn faults_name_their_place() {
    for (pointer, value, parts) in [
        ("/asset/version", json!("1.0"), ["asset.version", "glTF 2.0"]),
        ("/accessors/0/count", json!(5), ["accessors[0]", "past the end"]),
        ("/accessors/0/count", json!(3), ["meshes[0].primitives[0]", "vertex 3"]),
        ("/accessors/0/count", json!(u64::MAX), ["accessors[0]", "simplify"]),
        ("/accessors/0/type", json!("VEC2"), ["accessors[0]", "3 are needed"]),
        ("/bufferViews/1/byteLength", json!(999), ["bufferViews[1]", "copy the buffer"]),
        ("/nodes/0/mesh", json!(7), ["meshes[7]", "lacks"]),
        ("/nodes/0/scale", json!("big"), ["nodes[0].scale", "invalid type"]),
        ("/nodes/0/scale", json!([5e3, 1, 1]), ["nodes[0]", "unit is the metre"]),
        ("/nodes/0", json!({"children": [0]}), ["nodes[0]", "own ancestor"]),
        ("/nodes/0", json!({}), ["no triangle", "with its meshes"]),
    ] {
        let mut model = Model::with_floor(3.0);
        *model.json.pointer_mut(pointer).unwrap() = value;
        let error = model.import().unwrap_err();
        assert_says(&error, &parts);
        assert_says(&error, &["model.gltf"]);
        assert_eq!(error.line_column().is_some(), !error.path().is_empty());
    }
}

#[test]
fn compression_has_a_fix() {
    for extension in ["KHR_draco_mesh_compression", "EXT_meshopt_compression"] {
        let mut model = Model::with_floor(3.0);
        model.json["extensionsRequired"] = json!([extension]);
        assert_says(model.import().unwrap_err(), &[extension, "without compression"]);
    }
}

#[test]
fn buffer_must_be_on_disk() {
    for (uri, words) in [
        ("gone.bin", "`gone.bin` is missing"),
        ("https://models.invalid/a.bin", "fetches nothing"),
        ("data:;base64,@@", "damaged"),
    ] {
        let text = Model::with_floor(3.0).gltf(uri);
        assert_says(read(&[("a.gltf", text.as_bytes())]).unwrap_err(), &["buffers[0].uri", words]);
    }
}

/// Damage may be harmless. Either way the result is a valid level or an error with a fix.
fn check_damaged(glb: &[u8]) {
    match read(&[("a.glb", glb)]) {
        Ok(imported) => assert!(imported.level.validate().is_ok()),
        Err(error) => assert_says(error, &["a.glb", "Fix: "]),
    }
}

#[test]
fn damaged_bytes_never_panic() {
    let (glb, mut rng) = (Model::with_floor(2.0).glb(), Rng::new(1));
    for at in 0..glb.len() {
        assert!(read(&[("a.glb", &glb[..at])]).is_err());
        let mut damaged = glb.clone();
        damaged[at] = rng.bits() as u8;
        check_damaged(&damaged);
    }
}

#[test]
fn odd_values_never_panic() {
    fn pointers(value: &Value, at: String) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(keys) => keys.iter().map(|(key, child)| (key.clone(), child)).collect(),
            Value::Array(items) => (0..).map(|n: u32| n.to_string()).zip(items).collect(),
            _ => Vec::new(),
        };
        let under = children.into_iter().flat_map(|(key, child)| {
            [vec![format!("{at}/{key}")], pointers(child, format!("{at}/{key}"))].concat()
        });
        under.collect()
    }
    let mut whole = Model::with_floor(2.0);
    whole.top(json!({"name": "spawn", "translation": [0, 0, 0], "scale": [1, 1, 1]}));
    for pointer in pointers(&whole.json, String::new()) {
        for odd in [json!(null), json!([]), json!(0), json!(-1), json!(u64::MAX), json!(1e300)] {
            let mut model = Model { json: whole.json.clone(), bin: whole.bin.clone() };
            *model.json.pointer_mut(&pointer).unwrap() = odd;
            check_damaged(&model.glb());
        }
    }
}
