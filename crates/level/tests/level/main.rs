//! The level format and its imports, through the public API.

mod json;
mod props;
mod rules;

#[cfg(feature = "import")]
mod bad_gltf;
#[cfg(feature = "import")]
mod colors;
#[cfg(feature = "import")]
mod extract;
#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
mod geometry;
#[cfg(feature = "import")]
mod model;
#[cfg(feature = "import")]
mod osm_files;
#[cfg(feature = "import")]
mod osm_town;
#[cfg(feature = "import")]
mod placing;

use tickhost_level::Level;

/// A level with one of everything.
const YARD: &str = r##"{
  "version": 1,
  "name": "Café \"yard\", [1]",
  "spawns": [{"pos": [0, 0, 0]}],
  "cars": [{"pos": [4, 0, 0], "yaw_deg": 90}],
  "crates": [{"pos": [0, 0, 5]}],
  "boxes": [
    {"pos": [0, -0.5, 0], "size": [40, 1, 40], "look": "grass"},
    {"pos": [10, 2, 10], "size": [4, 4, 4], "color": "#c4695a"}
  ],
  "ramps": [{"pos": [-10, 1, 0], "size": [4, 2, 8]}],
  "meshes": [{"vertices": [[30, 1, 0], [30, 1, 9], [39, 1, 0]], "triangles": [[0, 1, 2]]}],
  "heightfields": [{"pos": [0, 0, 30], "cell": 4, "columns": 2, "heights": [0, 0, 0, 6]}],
  "roads": [{"points": [[0, 0, -9], [9, 0, -9]], "width": 6}]
}"##;

fn yard() -> Level {
    Level::from_json("yard.json", YARD).unwrap()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} not in: {message}");
}
