//! Levels from files: the JSON format, glTF and OpenStreetMap.

mod accessor;
mod document;
mod extras;
mod file;
mod floor;
mod osm;
mod paint;
mod places;
mod populate;
mod scene;
mod uri;
mod weld;

use std::path::Path;

use tickhost_core::math::Vec3;

use self::document::Document;
pub use self::file::{find_file, stem_of};
pub use self::osm::{Crop, MapOptions, Side, is_map, read_map};
use crate::{Level, LevelError, Look, limits};

/// A level that was read from a file, and a report on that file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The level, which is valid.
    pub level: Level,
    /// The mesh triangles in the file, counting each instance and the degenerate ones.
    pub triangles: u64,
    /// The least and the greatest corner of the file's own geometry, in world space.
    pub bounds: (Vec3, Vec3),
    /// The buildings in the level, whether boxes or meshes.
    pub buildings: usize,
    /// What was skipped, guessed or added, a sentence each.
    pub warnings: Vec<String>,
}

/// What becomes of a model's colours and textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Art {
    /// Each triangle gets a colour, so the level needs no other file.
    Baked,
    /// The level holds only collision, and names the model as its `art`. A new texture then changes
    /// nothing in it.
    Apart,
}

/// Reads a `.json`, `.gltf`, `.glb`, `.osm` or `.osm.pbf` file as a level.
///
/// A glTF's buffers and textures are read from the disk or from `data:` URIs, and never fetched.
pub fn read_file(path: &Path) -> Result<Imported, LevelError> {
    read_file_with(path, Art::Baked)
}

/// The same, with a choice about a model's art.
pub fn read_file_with(path: &Path, art: Art) -> Result<Imported, LevelError> {
    if is_map(path) {
        return read_map(path, &MapOptions::default());
    }
    let name = path.display().to_string();
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let bytes = match &*extension {
        "json" | "gltf" | "glb" => file::read(path),
        _ => Err(LevelError::new(
            "a level file is a .json, a .gltf, a .glb, an .osm or an .osm.pbf, and this is none of them",
            "export the model as glTF 2.0, unpack the map, or correct the file's name",
        )),
    };
    let bytes = bytes.map_err(|error| error.in_file(&name))?;
    if extension != "json" || bytes.starts_with(document::GLB_MAGIC) {
        return from_gltf(path, &name, &bytes, art);
    }
    let level = Level::from_json(&name, &file::decode(&name, &bytes)?)?;
    let triangles = level.meshes.iter().map(|mesh| mesh.triangles.len() as u64).sum();
    let buildings = level.boxes.iter().filter(|it| matches!(it.look, Look::Building | Look::House));
    let buildings = buildings.count();
    Ok(Imported { bounds: level.bounds(), level, triangles, buildings, warnings: Vec::new() })
}

fn from_gltf(path: &Path, name: &str, bytes: &[u8], art: Art) -> Result<Imported, LevelError> {
    let mut warnings = Vec::new();
    let document = Document::parse(name, bytes, path.parent().unwrap_or(path), &mut warnings)?;
    let scene =
        scene::flatten(&document, art, &mut warnings).map_err(|error| document.locate(error))?;

    let title = stem_of(path);
    let mut level = Level::new(clip(&title, limits::NAME_CHARS).unwrap_or("imported".into()));
    level.credit = document.credit().and_then(|credit| clip(&credit, limits::CREDIT_CHARS));
    level.meshes.push(scene.mesh);
    populate::populate(&mut level, &scene.markers, &mut warnings);
    let extras::Furnishing { prefabs, props, triggers } = scene.furnishing;
    (level.prefabs, level.props, level.triggers) = (prefabs, props, triggers);
    if art == Art::Apart {
        level.art = path.file_name().map(|name| name.to_string_lossy().into_owned());
        level.meshes[0].colors.clear();
        // Such a level is furnished by its own props.
        (level.cars, level.crates) = (Vec::new(), Vec::new());
        warnings.retain(|warning| !warning.contains("`car`"));
    }
    level.validate().map_err(|error| error.in_file(name))?;
    Ok(Imported { level, triangles: scene.triangles, bounds: scene.bounds, buildings: 0, warnings })
}

/// The start of `text`, unless it is blank.
fn clip(text: &str, chars: usize) -> Option<String> {
    Some(text.trim().chars().take(chars).collect()).filter(|text: &String| !text.is_empty())
}

/// Rounds to three decimals, which keeps the JSON short. Adding zero turns `-0.0` into `0.0`.
fn mm(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
