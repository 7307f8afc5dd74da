//! Levels in each format, game files and encounters.

use tickhost_city::City;
use tickhost_core::{Content, Game};
use tickhost_level::{Level, MapOptions, is_map, read_file, read_map};
use tickhost_raid::Raid;

/// What the first byte chooses.
const SORTS: [&str; 7] = ["json", "game", "yaml", "gltf", "glb", "osm", "osm.pbf"];

const GAME_FILE: &str = r#"{"version": 1, "rules": {"traffic": 0}, "missions": []}"#;
/// One triangle, 20 m wide.
const GLTF: &str = r#"{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "scale": [20, 1, 20]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1]}],
"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA"}]}"#;
const OSM: &str = r#"<osm version="0.6"><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.001"/>
<node id="3" lat="0.0002" lon="0"/><node id="4" lat="0.0002" lon="0.0002"/><node id="5" lat="0.0004" lon="0"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
<way id="2"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="3"/><tag k="building" v="yes"/><tag k="height" v="9"/></way></osm>"#;

/// The text formats. Real files of the others may be added to the corpus, each after its byte.
pub fn seeds() -> Vec<Vec<u8>> {
    let levels =
        ["test-items", "test-slopes", "test-people"].map(|name| (0, City::bundled(name, 1)));
    let others = [
        (1, Some(GAME_FILE.into())),
        (2, Raid::bundled(Raid::LEVELS[0], 1)),
        (3, Some(GLTF.into())),
        (5, Some(OSM.into())),
    ];
    let seed = |(sort, text): (u8, Option<String>)| {
        [vec![sort], text.expect("it is bundled").into()].concat()
    };
    levels.into_iter().chain(others).map(seed).collect()
}

/// Returns one if it loads.
pub fn run(bytes: &[u8]) -> usize {
    let Some((&sort, bytes)) =
        bytes.split_first().and_then(|(&sort, rest)| Some((SORTS.get(usize::from(sort))?, rest)))
    else {
        return 0;
    };
    let text = String::from_utf8_lossy(bytes).into_owned();
    let loads = match sort {
        "json" => {
            Level::from_json("fuzz.json", &text).is_ok()
                && Content::<City>::load("fuzz.json", text).is_ok()
        }
        "game" => crate::session::CITY.content.with_game_file("fuzz.json", text).is_ok(),
        "yaml" => Content::<Raid>::load("fuzz.yaml", text).is_ok(),
        _ => {
            let folder = tempfile::tempdir().expect("there is a temporary folder");
            let path = folder.path().join(format!("fuzz.{sort}"));
            std::fs::write(&path, bytes).expect("there is room on the disk");
            if is_map(&path) { read_map(&path, &MapOptions::default()) } else { read_file(&path) }
                .is_ok()
        }
    };
    loads.into()
}
