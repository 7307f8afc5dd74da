//! Lanes, and the turns that join them. A road has one lane each way.

use std::collections::{BTreeMap, VecDeque};

use tickhost_core::math::{self, Vec3};

use super::Way;
use super::line::Line;
use super::network::{Edge, Network};

/// The cosine of the sharpest corner that a turn may have, and of the most that it may turn in all.
const SHARPEST: f32 = -0.45;
const TURNS_BACK: f32 = -0.8;

/// Where a lane starts and ends.
pub(super) struct Ends {
    pub(super) nodes: [usize; 2],
    pub(super) width_m: f32,
    middle: [Vec3; 2],
    offset_m: f32,
    edge: usize,
}

/// The lanes come first among the ways.
pub(super) fn lay(network: &Network, drives_on_left: bool) -> (Vec<Way>, Vec<Ends>) {
    let (mut ways, mut ends) = (Vec::new(), Vec::new());
    for (number, edge) in network.edges.iter().enumerate().filter(|(_, it)| !it.is_inner) {
        let [from_m, short_m] = edge.ends.map(|it| network.nodes[it].trim_m);
        let middle = edge.line.part(from_m, edge.line.length_m() - short_m);
        let aside_m = if edge.is_one_way { 0.0 } else { math::max(edge.width_m / 4.0, 1.55) };
        let (offset_m, [a, b]) = (if drives_on_left { -aside_m } else { aside_m }, edge.ends);
        let back = (!edge.is_one_way).then(|| (middle.reversed(), [b, a]));
        for (middle, nodes) in [(middle, [a, b])].into_iter().chain(back) {
            ways.push(way(middle.beside([offset_m; 2]).rounded(), edge, None));
            let width_m = if edge.is_one_way { edge.width_m } else { edge.width_m / 2.0 };
            ends.push(Ends {
                nodes,
                width_m,
                middle: [0.0, middle.length_m()].map(|m| middle.at(m)),
                offset_m,
                edge: number,
            });
        }
    }
    let (mut starting, mut greatest) = (BTreeMap::<usize, Vec<usize>>::new(), BTreeMap::new());
    for (lane, it) in ends.iter().enumerate() {
        starting.entry(it.nodes[0]).or_default().push(lane);
        let class = greatest.entry(network.nodes[it.nodes[1]].junction).or_insert(ways[lane].class);
        *class = ways[lane].class.max(*class);
    }
    for (lane, from) in ends.iter().enumerate() {
        let junction = network.nodes[from.nodes[1]].junction;
        ways[lane].gives_way = ways[lane].class < greatest[&junction];
        for (node, through) in inner_paths(network, from.nodes[1]) {
            for &exit in starting
                .get(&node)
                .into_iter()
                .flatten()
                .filter(|&&it| ends[it].edge != from.edge || node != from.nodes[1])
            {
                let points = [from.middle[1]]
                    .into_iter()
                    .chain(through.iter().copied())
                    .chain([ends[exit].middle[0]]);
                let middle = Line::new(points.collect());
                if middle.sharpest() < SHARPEST
                    || middle.direction(0.0).dot(middle.direction(middle.length_m())) < TURNS_BACK
                {
                    continue;
                }
                let mut points = middle.beside([from.offset_m, ends[exit].offset_m]).points;
                let last = points.len() - 1;
                (points[0], points[last]) =
                    (ways[lane].line.at(ways[lane].line.length_m()), ways[exit].line.at(0.0));
                let (turn, number) = (
                    way(
                        Line::new(points).rounded(),
                        &network.edges[from.edge],
                        Some(junction as u32),
                    ),
                    ways.len() as u32,
                );
                ways.push(Way { next: vec![exit as u32], ..turn });
                ways[lane].next.push(number);
            }
        }
    }
    mark_dead_ends(&mut ways);
    (ways, ends)
}

fn way(line: Line, edge: &Edge, junction: Option<u32>) -> Way {
    Way {
        line,
        class: edge.class,
        junction,
        next: Vec::new(),
        light: None,
        gives_way: false,
        is_endless: true,
    }
}

/// The nodes of a junction that can be driven to from one, each with the points on the way.
fn inner_paths(network: &Network, from: usize) -> BTreeMap<usize, Vec<Vec3>> {
    const MOST: usize = 32;
    let (mut paths, mut open) =
        (BTreeMap::from([(from, vec![network.nodes[from].pos])]), VecDeque::from([from]));
    while let Some(at) = open.pop_front().filter(|_| paths.len() < MOST) {
        for edge in
            network.nodes[at].edges.iter().map(|&it| &network.edges[it]).filter(|it| it.is_inner)
        {
            let (next, line) = if edge.ends[0] == at {
                (edge.ends[1], edge.line.clone())
            } else {
                (edge.ends[0], edge.line.reversed())
            };
            if (edge.ends[0] == at || !edge.is_one_way) && !paths.contains_key(&next) {
                paths.insert(next, [&paths[&at][..], &line.points[1..]].concat());
                open.push_back(next);
            }
        }
    }
    paths
}

fn mark_dead_ends(ways: &mut [Way]) {
    let mut before = vec![Vec::new(); ways.len()];
    for (number, way) in ways.iter().enumerate() {
        way.next.iter().for_each(|&next| before[next as usize].push(number));
    }
    let mut doubtful: Vec<usize> = (0..ways.len()).collect();
    while let Some(at) = doubtful.pop() {
        if ways[at].is_endless && !ways[at].next.iter().any(|&it| ways[it as usize].is_endless) {
            ways[at].is_endless = false;
            doubtful.extend(&before[at]);
        }
    }
}
