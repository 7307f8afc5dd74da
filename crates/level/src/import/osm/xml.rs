//! The `.osm` encoding.

use std::str::FromStr;

use glam::{DVec2, dvec2};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::map::{Map, Relation, Tags, Way};
use crate::LevelError;
use crate::import::file;

pub(super) fn parse(name: &str, bytes: &[u8]) -> Result<Map, LevelError> {
    // Every tag that is read is ASCII, so names in an old encoding do no harm.
    let text = file::decode(name, bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes));
    let text = text.trim_start_matches('\u{feff}');
    let not_a_map = || {
        LevelError::new(
            "this is not OpenStreetMap XML: it does not start with <osm>",
            "export the area from openstreetmap.org, and unpack it if it is compressed",
        )
    };
    let mut reader = Reader::from_str(text);
    let (mut map, mut open, mut depth) = (Map::default(), None, 0);
    loop {
        let offset = reader.buffer_position() as usize;
        let damaged = |problem: String| {
            LevelError::new(problem, "export or download the map again").in_text(name, text, offset)
        };
        let event = match reader.read_event() {
            Ok(Event::Eof) | Err(_) if depth == 0 => return Err(not_a_map()),
            Ok(Event::Eof) => return Err(damaged("the file is cut short before </osm>".into())),
            Err(error) => return Err(damaged(format!("the XML is damaged: {error}"))),
            Ok(event) => event,
        };
        if let Event::Start(start) | Event::Empty(start) = &event {
            let element = Element::read(start).map_err(damaged)?;
            match (depth, &mut open) {
                (0, _) if element.name != "osm" => return Err(not_a_map()),
                (1, _) => open = Object::begin(&element, &mut map).map_err(damaged)?,
                (2, Some(object)) => object.add(&element, &mut map).map_err(damaged)?,
                _ => {}
            }
            depth += 1;
        }
        if let Event::End(_) | Event::Empty(_) = event {
            depth -= 1;
            match (depth, open.take()) {
                (0, _) => return Ok(map),
                (1, Some(object)) => object.end(&mut map),
                (_, object) => open = object,
            }
        }
    }
}

struct Element<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, std::borrow::Cow<'a, str>)>,
}

impl<'a> Element<'a> {
    fn read(start: &'a BytesStart<'_>) -> Result<Self, String> {
        let pairs = start.attributes().map(|pair| pair.map(|it| (it.key.0, it.value)));
        let attributes = pairs.collect::<Result<_, _>>();
        let attributes = attributes.map_err(|error| format!("the XML is damaged: {error}"))?;
        Ok(Self { name: start.name().0, attributes })
    }

    fn get(&self, key: &str) -> &str {
        self.attributes.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value)
    }

    fn text(&self, key: &str) -> String {
        unescape(self.get(key)).unwrap_or(self.get(key).into()).into_owned()
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<T, String> {
        let parsed = self.get(key).trim().parse();
        parsed.map_err(|_| format!("the `{key}` of this <{}> is not a number", self.name))
    }

    fn place(&self) -> Option<DVec2> {
        Some(dvec2(self.number("lon").ok()?, self.number("lat").ok()?))
    }
}

/// A node, a way or a relation whose end is still to come.
struct Object {
    id: i64,
    tags: Tags,
    kind: Kind,
}

enum Kind {
    Node(DVec2),
    Way(Vec<i64>),
    Relation(Vec<(i64, String)>),
}

impl Object {
    fn begin(element: &Element<'_>, map: &mut Map) -> Result<Option<Self>, String> {
        let kind = match element.name {
            // Editors keep what was deleted in the file.
            _ if element.get("action") == "delete" || element.get("visible") == "false" => None,
            "node" => element.place().map(Kind::Node),
            "way" => Some(Kind::Way(Vec::new())),
            "relation" => Some(Kind::Relation(Vec::new())),
            "bounds" => {
                let edges = ["minlon", "minlat", "maxlon", "maxlat"];
                let new = edges.map(|edge| element.number(edge).unwrap_or(f64::NAN));
                // An editor writes one for each area that it downloaded.
                let [west, south, east, north] = map.bounds.unwrap_or(new);
                map.bounds = Some([
                    west.min(new[0]),
                    south.min(new[1]),
                    east.max(new[2]),
                    north.max(new[3]),
                ]);
                None
            }
            _ => None,
        };
        kind.map(|kind| Ok(Self { id: element.number("id")?, tags: Tags::default(), kind }))
            .transpose()
    }

    fn add(&mut self, element: &Element<'_>, map: &mut Map) -> Result<(), String> {
        match (element.name, &mut self.kind) {
            ("tag", _) => self.tags.0.push((element.text("k"), element.text("v"))),
            ("nd", Kind::Way(nodes)) => {
                let id = element.number("ref")?;
                nodes.push(id);
                // Overpass can put a node's place in the way.
                if let Some(place) = element.place() {
                    map.add_node(id, place, Tags::default());
                }
            }
            ("member", Kind::Relation(ways)) if element.get("type") == "way" => {
                ways.push((element.number("ref")?, element.text("role")));
            }
            _ => {}
        }
        Ok(())
    }

    fn end(self, map: &mut Map) {
        let Self { id, tags, kind } = self;
        match kind {
            Kind::Node(place) => map.add_node(id, place, tags),
            Kind::Way(nodes) => drop(map.ways.insert(id, Way { nodes, tags })),
            Kind::Relation(ways) => drop(map.relations.insert(id, Relation { ways, tags })),
        }
    }
}
