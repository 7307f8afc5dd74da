//! What an extract holds, in either encoding.

use std::collections::BTreeMap;

use glam::DVec2;

#[derive(Default)]
pub(super) struct Map {
    /// West, south, east and north.
    pub(super) bounds: Option<[f64; 4]>,
    /// Longitude and latitude.
    pub(super) nodes: BTreeMap<i64, DVec2>,
    /// Of the nodes that have any.
    pub(super) node_tags: BTreeMap<i64, Tags>,
    pub(super) ways: BTreeMap<i64, Way>,
    pub(super) relations: BTreeMap<i64, Relation>,
}

impl Map {
    /// A node that is not on Earth is left out, and so counts as missing.
    pub(super) fn add_node(&mut self, id: i64, place: DVec2, tags: Tags) {
        if place.x.abs() <= 180.0 && place.y.abs() <= 90.0 {
            self.nodes.insert(id, place);
            if !tags.0.is_empty() {
                self.node_tags.insert(id, tags);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Way {
    pub(super) nodes: Vec<i64>,
    pub(super) tags: Tags,
}

#[derive(Default)]
pub(super) struct Relation {
    /// The members that are ways, with their roles.
    pub(super) ways: Vec<(i64, String)>,
    pub(super) tags: Tags,
}

#[derive(Default)]
pub(super) struct Tags(pub(super) Vec<(String, String)>);

impl Tags {
    /// The value of a key, which is empty if there is none.
    pub(super) fn get(&self, key: &str) -> &str {
        self.0.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    /// Whether the key is there and does not say no.
    pub(super) fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), "" | "no")
    }

    /// The positive number that a value starts with.
    pub(super) fn number(&self, key: &str) -> Option<f32> {
        let value = self.get(key).trim().replace(',', ".");
        let digits = value.split(|it: char| !it.is_ascii_digit() && it != '.').next()?;
        digits.parse().ok().filter(|number: &f32| number.is_finite() && *number > 0.0)
    }

    /// A length, which may be given in feet.
    pub(super) fn metres(&self, key: &str) -> Option<f32> {
        let in_feet = ["'", "ft", "feet"].iter().any(|unit| self.get(key).contains(unit));
        self.number(key).map(|number| if in_feet { number * 0.3048 } else { number })
    }
}
