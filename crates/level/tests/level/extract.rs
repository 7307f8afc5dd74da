//! Small OpenStreetMap files, drawn in metres east and north.

use std::fmt::Write;

use tickhost_level::{Imported, LevelError, MapOptions, read_map};

pub(crate) struct Extract {
    /// The latitude and the longitude of the origin.
    origin: [f64; 2],
    nodes: Vec<[i32; 2]>,
    ways: usize,
    pub(crate) body: String,
}

impl Extract {
    /// On the equator, in the Pacific.
    pub(crate) fn new() -> Self {
        Self::at(0.0, -120.0)
    }

    pub(crate) fn at(lat: f64, lon: f64) -> Self {
        Self { origin: [lat, lon], nodes: Vec::new(), ways: 0, body: String::new() }
    }

    /// Two streets of 200 m that meet at the origin.
    pub(crate) fn with_crossroads(mut self) -> Self {
        self.way(&[[-100, 0], [0, 0], [100, 0]], "highway=residential");
        self.way(&[[0, -100], [0, 0], [0, 100]], "highway=residential");
        self
    }

    /// The node at a place, which is made with `tags` if it is new.
    pub(crate) fn node(&mut self, place: [i32; 2], tags: &str) -> usize {
        if let Some(n) = self.nodes.iter().position(|&it| it == place) {
            return n + 1;
        }
        self.nodes.push(place);
        let lat = self.origin[0] + f64::from(place[1]) / 110_573.1;
        let lon = self.origin[1] + f64::from(place[0]) / 111_319.3;
        let (id, tags) = (self.nodes.len(), xml_tags(tags));
        writeln!(self.body, "<node id='{id}' lat='{lat}' lon='{lon}'>{tags}</node>").unwrap();
        id
    }

    pub(crate) fn way(&mut self, places: &[[i32; 2]], tags: &str) -> usize {
        let mut inner = xml_tags(tags);
        for &place in places {
            write!(inner, "<nd ref='{}'/>", self.node(place, "")).unwrap();
        }
        self.ways += 1;
        writeln!(self.body, "<way id='{}'>{inner}</way>", self.ways).unwrap();
        self.ways
    }

    pub(crate) fn block(
        &mut self,
        [x, y]: [i32; 2],
        [far_x, far_y]: [i32; 2],
        tags: &str,
    ) -> usize {
        self.way(&[[x, y], [far_x, y], [far_x, far_y], [x, far_y], [x, y]], tags)
    }

    pub(crate) fn xml(&self) -> String {
        format!("<?xml version='1.0'?>\n<osm version='0.6'>\n{}</osm>\n", self.body)
    }

    pub(crate) fn import(&self) -> Imported {
        self.import_with(MapOptions::default()).unwrap()
    }

    pub(crate) fn import_with(&self, options: MapOptions) -> Result<Imported, LevelError> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("town.osm");
        std::fs::write(&path, self.xml()).unwrap();
        read_map(&path, &options)
    }
}

/// Tags from words such as `highway=primary oneway=yes`.
pub(crate) fn xml_tags(words: &str) -> String {
    let pairs = words.split(' ').filter_map(|word| word.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}
