//! Builds glTF files for the tests.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tickhost_level::{Imported, LevelError, read_file};

/// A floor at y = 0 from -1 to 1, facing up, in the order of a strip.
pub(crate) const SQUARE: [[f32; 3]; 4] =
    [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0]];

pub(crate) struct Model {
    pub(crate) json: Value,
    pub(crate) bin: Vec<u8>,
}

impl Model {
    pub(crate) fn new() -> Self {
        let json = json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]});
        Self { json, bin: Vec::new() }
    }

    /// A model whose `nodes[0]` is a floor, `half` metres each way from the origin.
    pub(crate) fn with_floor(half: f32) -> Self {
        let mut model = Self::new();
        let mesh = model.square();
        model.top(json!({"mesh": mesh, "scale": [half, 1, half]}));
        model
    }

    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        let list = list.as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len()});
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        shape: &str,
        count: usize,
    ) -> usize {
        let view = self.view(bytes);
        let accessor =
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count});
        self.push("accessors", accessor)
    }

    pub(crate) fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = items.iter().flatten().flat_map(|x| x.to_le_bytes()).collect();
        self.accessor(&bytes, 5126, &format!("VEC{N}"), items.len())
    }

    pub(crate) fn mesh(&mut self, points: &[[f32; 3]], mode: u32, indices: &[u8]) -> usize {
        let mut primitive = json!({"attributes": {"POSITION": self.floats(points)}, "mode": mode});
        if !indices.is_empty() {
            primitive["indices"] = self.accessor(indices, 5121, "SCALAR", indices.len()).into();
        }
        self.push("meshes", json!({"primitives": [primitive]}))
    }

    pub(crate) fn square(&mut self) -> usize {
        self.mesh(&SQUARE, 4, &[0, 1, 2, 2, 1, 3])
    }

    /// Adds a closed box that stands on `foot`.
    pub(crate) fn cube(&mut self, foot: [f32; 3], size: [f32; 3]) -> usize {
        let corner =
            |n: u8| [f32::from(n & 1) - 0.5, f32::from(n >> 1 & 1), f32::from(n >> 2) - 0.5];
        let sides =
            [[0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
        let indices = sides.map(|[a, b, c, d]| [a, b, c, a, c, d]).concat();
        let mesh = self.mesh(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner), 4, &indices);
        self.top(json!({"mesh": mesh, "translation": foot, "scale": size}))
    }

    /// Adds a node at the top of the scene.
    pub(crate) fn top(&mut self, node: Value) -> usize {
        let index = self.push("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(index.into());
        index
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// The text of a .gltf whose buffer is at `uri`.
    pub(crate) fn gltf(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bin.len(), "uri": uri}]);
        serde_json::to_string_pretty(&json).unwrap()
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bin.len()}]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |n: usize| (n as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.bin.len())].concat();
        [&header[..], &word(text.len()), b"JSON", &text, &word(self.bin.len()), b"BIN\0", &self.bin]
            .concat()
    }

    pub(crate) fn import(&self) -> Result<Imported, LevelError> {
        read(&[("model.gltf", self.gltf(&data_uri(&self.bin)).as_bytes())])
    }
}

pub(crate) fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

/// Writes the files to a new folder, and reads the first as a level.
pub(crate) fn read(files: &[(&str, &[u8])]) -> Result<Imported, LevelError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    read_file(&folder.path().join(files[0].0))
}
