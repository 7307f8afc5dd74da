//! A town on flat ground, from an OpenStreetMap extract. East is +X and north is -Z.

mod buildings;
mod conflicts;
mod frame;
mod map;
mod options;
mod outlines;
mod pavements;
mod pbf;
mod places;
mod plane;
mod side;
mod signals;
mod streets;
mod tarmac;
mod xml;

use std::path::Path;

use tickhost_core::math::{Vec2, vec3};

use self::frame::Frame;
use self::map::Map;
pub use self::options::{Crop, MapOptions, Side};
use self::tarmac::Tarmac;
use super::{Imported, clip, file};
use crate::{Block, Color, Level, LevelError, Look, limits};

const CREDIT: &str = "© OpenStreetMap contributors, ODbL (openstreetmap.org/copyright)";
/// The open ground between the town and the hedge around it.
const MARGIN_M: f32 = 30.0;

/// Whether a file's name is that of an OpenStreetMap extract.
pub fn is_map(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("osm") || extension.eq_ignore_ascii_case("pbf")
}

/// Reads OpenStreetMap XML or PBF as a level.
pub fn read_map(path: &Path, options: &MapOptions) -> Result<Imported, LevelError> {
    let name = path.display().to_string();
    let read = || {
        let bytes = file::read(path)?;
        let named_pbf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pbf"));
        let map = if bytes.is_empty() {
            return Err(LevelError::new("the file is empty", "export the map again"));
        } else if pbf::is_pbf(&bytes) || (named_pbf && !bytes.starts_with(b"<")) {
            pbf::parse(&bytes)?
        } else {
            xml::parse(&name, &bytes)?
        };
        let title = clip(&super::stem_of(path), limits::NAME_CHARS);
        build(title.unwrap_or("imported".into()), &map, options)
    };
    read().map_err(|error| error.in_file(&name))
}

fn build(title: String, map: &Map, options: &MapOptions) -> Result<Imported, LevelError> {
    let mut warnings = Vec::new();
    let frame = Frame::new(map, options.crop, &mut warnings)?;
    let outlines = outlines::collect(map, &frame, &mut warnings);
    let streets = streets::collect(map, &frame);
    let streets = conflicts::resolve(streets, &outlines, &mut warnings);
    if streets.is_empty() {
        return Err(LevelError::new(
            "there is no road for cars in the part of the map that is taken",
            "export an area with streets and their nodes, or widen the crop",
        ));
    }
    let tarmac = Tarmac::new(&streets);
    let outlines = outlines::set_back(outlines, &tarmac, &mut warnings);

    let mut level = Level::new(title);
    level.credit = Some(CREDIT.into());
    let side = options.drive_on.unwrap_or_else(|| side::guess(map, frame.middle));
    level.drives_on_left = side == Side::Left;
    level.roads = streets.iter().map(streets::Street::road).collect();
    level.signals = signals::collect(map, &frame, &streets);
    let points = streets.iter().flat_map(|it| &it.points);
    let extent = plane::extent(points.chain(outlines.iter().flat_map(|it| &it.rings[0])));
    lay_ground(&mut level, extent);
    let buildings = buildings::raise(&mut level, &outlines, &mut warnings);
    pavements::lay(&mut level, &tarmac, &mut warnings);
    places::furnish(
        &mut level,
        &places::Town { map, frame: &frame, tarmac: &tarmac, outlines: &outlines },
        extent,
    );
    level.validate()?;
    let triangles = level.meshes.iter().map(|mesh| mesh.triangles.len() as u64).sum();
    Ok(Imported { bounds: level.bounds(), level, triangles, buildings, warnings })
}

/// A lawn under everything, and a hedge that keeps everybody on it.
fn lay_ground(level: &mut Level, (low, high): (Vec2, Vec2)) {
    let (middle, size) = (((low + high) / 2.0).round(), (high - low).ceil() + 2.0 * MARGIN_M);
    let block =
        |pos, size, color| Block { pos, size, look: Look::Grass, color, ..Block::default() };
    level.boxes.push(block(vec3(middle.x, -2.0, middle.y), vec3(size.x, 4.0, size.y), None));
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let at = middle + way * (size / 2.0 - 1.0);
        let span = way.abs() * 2.0 + way.perp().abs() * size;
        let green = Some(Color([0x3f, 0x6b, 0x3a]));
        level.boxes.push(block(vec3(at.x, 1.5, at.y), vec3(span.x, 3.0, span.y), green));
    }
}

/// Adds one warning about all of `ids`, if there are any.
fn warn(warnings: &mut Vec<String>, what: &str, ids: impl IntoIterator<Item = i64>) {
    const SHOWN: usize = 5;
    let ids: std::collections::BTreeSet<i64> = ids.into_iter().collect();
    let shown: Vec<String> = ids.iter().take(SHOWN).map(i64::to_string).collect();
    match ids.len() {
        0 => {}
        1..=SHOWN => warnings.push(format!("{what}: {}", shown.join(", "))),
        all => warnings.push(format!("{what}: {} and {} more", shown.join(", "), all - SHOWN)),
    }
}
