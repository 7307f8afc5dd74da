//! A parsed glTF and its buffers.
//!
//! The `gltf` crate's own validation refuses files that are fine for collision, and its readers
//! panic on a bad index. So only its data model is used, and every look-up here is checked.

use std::cell::{Cell, OnceCell};
use std::path::Path;

use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::{Index, Root};
use serde_json::{Value, json};

use super::{file, uri};
use crate::{LevelError, explain, limits};

pub(super) const GLB_MAGIC: &[u8] = b"glTF";
const GLB_HEADER_BYTES: u32 = 12;
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The starts of the names of extensions that are either read or have no bearing on shape.
const HARMLESS: [&str; 7] = [
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_animation_",
];

pub(super) struct Document<'a> {
    pub(super) root: Root,
    pub(super) folder: &'a Path,
    file: &'a str,
    /// The JSON, unless it came out of a GLB, where a line number would help nobody.
    text: Option<String>,
    asset: Value,
    glb_chunk: Option<Vec<u8>>,
    /// Loaded on first use, so that a buffer which holds only animation may be missing.
    buffers: Vec<OnceCell<Result<Vec<u8>, LevelError>>>,
    loaded_bytes: Cell<u64>,
}

/// An error about a file that breaks the rules of glTF.
pub(super) fn malformed(problem: impl Into<String>) -> LevelError {
    LevelError::new(problem, "export the model again, as glTF 2.0")
}

impl<'a> Document<'a> {
    pub(super) fn parse(
        file: &'a str,
        bytes: &[u8],
        folder: &'a Path,
        warnings: &mut Vec<String>,
    ) -> Result<Self, LevelError> {
        if bytes.starts_with(b"version https://git-lfs") {
            let error = LevelError::new("this is a Git LFS pointer", "run `git lfs pull`");
            return Err(error.in_file(file));
        }
        let glb = bytes.starts_with(GLB_MAGIC).then(|| split_glb(bytes)).transpose();
        let glb = glb.map_err(|error| error.in_file(file))?;
        let text = file::decode(file, glb.as_ref().map_or(bytes, |glb| &glb.json))?;
        let text = crate::json::trim(&text);
        let value: Value =
            serde_json::from_str(text).map_err(|error| explain::bad_syntax(file, text, &error))?;

        let mut document = Self {
            root: Root::default(),
            folder,
            file,
            text: glb.is_none().then(|| text.to_owned()),
            asset: value["asset"].clone(),
            glb_chunk: glb.as_ref().and_then(|glb| glb.bin.as_deref().map(<[u8]>::to_vec)),
            buffers: Vec::new(),
            loaded_bytes: Cell::new(0),
        };
        document.root = read_root(value, warnings).map_err(|error| document.locate(error))?;
        document.buffers.resize_with(document.root.buffers.len(), OnceCell::new);
        Ok(document)
    }

    /// Gives an error the file's name, and the line of its JSON path.
    pub(super) fn locate(&self, error: LevelError) -> LevelError {
        match &self.text {
            Some(text) if !error.path().is_empty() => explain::locate(error, self.file, text),
            _ => error.in_file(self.file),
        }
    }

    /// The copyright, or else the author and the licence as model-sharing sites write them.
    pub(super) fn credit(&self) -> Option<String> {
        let extra = |key: &str| self.asset["extras"][key].as_str();
        let parts: Vec<&str> = ["author", "license"].into_iter().filter_map(extra).collect();
        self.root.asset.copyright.clone().or((!parts.is_empty()).then(|| parts.join(", ")))
    }

    /// The item at `index` of the top-level list called `list`.
    pub(super) fn get<T>(&self, list: &str, index: Index<T>) -> Result<&T, LevelError>
    where
        Root: Get<T>,
    {
        let missing = || malformed(format!("the file refers to {list}[{index}], which it lacks"));
        self.root.get(index).ok_or_else(|| missing().at(list))
    }

    /// Many buffers may name one file, so their sum has a limit.
    fn load(&self, uri: &str) -> Result<Vec<u8>, LevelError> {
        let within_limit = || {
            let problem = format!("the buffers have over {} MiB in all", limits::FILE_BYTES >> 20);
            let fix = "simplify the model, or split it into several levels";
            (self.loaded_bytes.get() <= limits::FILE_BYTES)
                .then_some(())
                .ok_or_else(|| LevelError::new(problem, fix))
        };
        within_limit()?;
        let bytes = uri::load(uri, self.folder)?;
        self.loaded_bytes.set(self.loaded_bytes.get() + bytes.len() as u64);
        within_limit().map(|()| bytes)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), LevelError> {
        let view = self.get("bufferViews", index)?;
        let path = || format!("buffers[{}]", view.buffer);
        let buffer = match (&self.get("buffers", view.buffer)?.uri, &self.glb_chunk) {
            (Some(uri), _) => self.buffers[view.buffer.value()]
                .get_or_init(|| self.load(uri))
                .as_ref()
                .map_err(|error| error.clone().at(path() + ".uri"))?,
            (None, Some(chunk)) if view.buffer.value() == 0 => chunk,
            (None, _) => return Err(malformed("the buffer has no `uri`").at(path())),
        };
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            let problem = format!("it ends at byte {end}, but {} has {}", path(), buffer.len());
            let error =
                LevelError::new(problem, "copy the buffer again, or export the model again");
            return Err(error.at(format_args!("bufferViews[{index}]")));
        }
        Ok((&buffer[start as usize..end as usize], view.byte_stride.map(|stride| stride.0)))
    }
}

fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>, LevelError> {
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    let whole = length
        .filter(|&length| length >= GLB_HEADER_BYTES)
        .and_then(|length| bytes.get(..length as usize))
        .ok_or_else(|| LevelError::new("the GLB is cut short", "copy or export it again"))?;
    gltf::Glb::from_slice(whole).map_err(|error| malformed(format!("the GLB is damaged: {error}")))
}

fn read_root(mut value: Value, warnings: &mut Vec<String>) -> Result<Root, LevelError> {
    match value["asset"]["version"].as_str() {
        Some(version) if version.starts_with('2') => {}
        Some(old) => return Err(malformed(format!("this is glTF {old}")).at("asset.version")),
        None if value["spawns"].is_array() => {
            return Err(LevelError::new("this is a level, not glTF", "name it .json"));
        }
        None => return Err(malformed("this is not glTF: it has no `asset.version`")),
    }
    let required = value["extensionsRequired"].as_array().into_iter().flatten();
    for (n, name) in required.filter_map(Value::as_str).enumerate() {
        if COMPRESSIONS.contains(&name) {
            return Err(compressed(name).at(format_args!("extensionsRequired[{n}]")));
        }
        if !HARMLESS.iter().any(|start| name.starts_with(start)) {
            warnings.push(format!("the file requires the extension {name}, which is ignored"));
        }
    }

    // The data model is stricter than glTF about these, and a level has no use for them.
    if let Some(keys) = value.as_object_mut() {
        keys.retain(|key, _| !["animations", "cameras", "skins", "extensions"].contains(&&**key));
    }
    let scenes = value.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    serde_path_to_error::deserialize(value)
        .map_err(|error| malformed(error.inner().to_string()).at(error.path()))
}

pub(super) fn compressed(extension: &str) -> LevelError {
    LevelError::new(
        format!("the geometry is compressed with {extension}, which import does not read"),
        "export it without compression, or run `npx @gltf-transform/cli copy IN.glb OUT.glb`",
    )
}
