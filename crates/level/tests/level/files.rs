//! Files as people save them.

use std::fs::File;

use tickhost_level::read_file;

use crate::model::{Model, read};
use crate::{YARD, assert_says, yard};

#[test]
fn encodings_read_alike() {
    let windows = format!("\u{feff}{}\r\n\r\n", YARD.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 5] = [
        windows.clone().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(YARD, u16::to_le_bytes),
        utf16(YARD, u16::to_be_bytes),
    ];
    for bytes in forms {
        let imported = read(&[("YARD.JSON", &bytes)]).unwrap();
        assert_eq!((imported.triangles, imported.bounds), (1, yard().bounds()));
        assert_eq!(imported.level, yard());
    }
}

#[test]
fn legacy_encoding_is_located() {
    let latin1: Vec<u8> = YARD.chars().map(|symbol| symbol as u8).collect();
    assert_says(read(&[("yard.json", &latin1)]).unwrap_err(), &["yard.json:3:15:", "as UTF-8"]);
}

#[test]
fn buffers_from_anywhere_local() {
    let model = Model::with_floor(3.0);
    let level = model.import().unwrap().level;
    assert_eq!(read(&[("model.GLB", &model.glb())]).unwrap().level, level);
    for (uri, name) in [
        ("a%20b%2Fc.bin", "a b/c.bin"),
        ("a\\c.bin", "a/c.bin"),
        ("5%20.bin", "5%20.bin"),
        ("data/é.bin", "Data/E\u{301}.BIN"),
    ] {
        let text = format!("\u{feff}{}", model.gltf(uri));
        let imported = read(&[("model.gltf", text.as_bytes()), (name, &model.bin)]);
        assert_eq!(imported.unwrap().level, level);
    }
}

#[test]
fn title_is_the_files_name_as_it_would_be_typed() {
    let model = Model::with_floor(3.0).glb();
    assert_eq!(read(&[("St. Cafe\u{301}.glb", &model)]).unwrap().level.name, "St. Café");
    assert_eq!(tickhost_level::stem_of("St. Pauli.OSM.pbf".as_ref()), "St. Pauli");
}

#[test]
fn wrong_files() {
    let gltf = Model::with_floor(3.0).gltf("model.bin");
    for (name, text, words) in [
        ("model.obj", "v 0 0 0", "export the model as glTF"),
        ("model.json", &gltf, "name it .gltf"),
        ("yard.gltf", YARD, "name it .json"),
        ("model.glb", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("model.glb", "", "empty"),
    ] {
        assert_says(read(&[(name, text.as_bytes())]).unwrap_err(), &[name, words]);
    }
}

#[test]
fn missing_and_oversized() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.json");
    assert_says(read_file(&path).unwrap_err(), &["big.json", "no such file"]);
    File::create(&path).unwrap().set_len(300 << 20).unwrap();
    assert_says(read_file(&path).unwrap_err(), &["big.json", "300 MiB", "256 MiB"]);
}
