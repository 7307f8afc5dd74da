//! What follows from a level's roads: lanes, the turns between them, lights and pavements.

mod lanes;
pub(crate) mod lights;
pub(crate) mod line;
pub(crate) mod navigation;
mod network;

use tickhost_core::math::Vec3;
use tickhost_level::{Level, RoadClass};
use tickhost_nav::Graph;

use self::lights::Light;
use self::line::Line;
use self::network::Network;

/// A lane from one junction to the next, or a turn across one.
pub(crate) struct Way {
    pub(crate) line: Line,
    pub(crate) class: RoadClass,
    /// The junction that a turn crosses.
    pub(crate) junction: Option<u32>,
    /// A lane's turns, or a turn's one lane.
    pub(crate) next: Vec<u32>,
    /// The light at a lane's end, and its group there.
    pub(crate) light: Option<(u16, u8)>,
    /// Whether a lane ends at a junction with a more important road.
    pub(crate) gives_way: bool,
    /// Whether one can drive on from it for ever.
    pub(crate) is_endless: bool,
}

pub(crate) struct Streets {
    pub(crate) ways: Vec<Way>,
    pub(crate) junctions: u32,
    pub(crate) lights: Vec<Light>,
    /// Points along the lanes, each with its lane and how far along that it is.
    pub(crate) marks: (Graph, Vec<(u32, f32)>),
    /// The middles of all roads.
    pub(crate) middles: Graph,
    /// Whether or not anything stands on them.
    pavements: Graph,
    /// The links among those that cross a road.
    crossings: Vec<[u32; 2]>,
}

impl Streets {
    pub(crate) fn new(level: &Level) -> Self {
        let network = Network::new(&level.roads);
        let (mut ways, ends) = lanes::lay(&network, level.drives_on_left);
        let lights = lights::install(&network, &level.signals, &mut ways, &ends);
        let (pavements, crossings) = network.pavements();
        let mut marks = (Graph::default(), Vec::new());
        for (number, lane) in (0..).zip(&ways).filter(|(_, it)| it.junction.is_none()) {
            for step in 0..(lane.line.length_m() / 12.0) as u32 {
                let along_m = 2.0 + 12.0 * step as f32;
                marks.0.add(lane.line.at(along_m));
                marks.1.push((number, along_m));
            }
        }
        let (junctions, middles) = (network.count_junctions(), network::middles(&level.roads));
        Self { ways, junctions, lights, marks, middles, pavements, crossings }
    }

    pub(crate) fn way(&self, number: u32) -> &Way {
        &self.ways[number as usize]
    }

    pub(crate) fn lanes(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().filter(|it| it.junction.is_none())
    }

    pub(crate) fn nearest_light(&self, pos: Vec3) -> Option<u16> {
        let lights = (0..).zip(&self.lights);
        lights.min_by(|a, b| a.1.pos.distance(pos).total_cmp(&b.1.pos.distance(pos))).map(|it| it.0)
    }

    pub(crate) fn has_pavements(&self) -> bool {
        !self.pavements.points().is_empty()
    }

    pub(crate) fn is_crossing(&self, a: u32, b: u32) -> bool {
        self.crossings.binary_search(&[a.min(b), a.max(b)]).is_ok()
    }

    /// The ends of each.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.crossings.iter().map(|ends| ends.map(|end| self.pavements.point(end)))
    }
}
