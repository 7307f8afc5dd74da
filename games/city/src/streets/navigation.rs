//! Where one can walk. It is built once a level, and only where a room is hosted.

use tickhost_core::math::{Vec3, vec3};
use tickhost_level::{FurnitureSort, Level};
use tickhost_nav::Graph;

use crate::map::Site;
use crate::point_index::PointIndex;

/// A way round a box keeps this far from it.
const BERTH_M: f32 = 0.9;
const LINKS_WITHIN_M: f32 = 30.0;
const NEIGHBOURS: usize = 8;
const MOST_CORNERS: usize = 20_000;
const KNEE: Vec3 = vec3(0.0, 0.55, 0.0);
/// The ground is felt for this often, along a way that follows it.
const STRIDE_M: f32 = 2.0;
const SCENTED: [FurnitureSort; 4] = {
    use FurnitureSort::*;
    [Lamp, Hydrant, Bin, Bollard]
};

pub(crate) struct Navigation {
    /// The pavements that nothing stands across, with each point on the ground.
    pub(crate) pavements: Graph,
    /// Those, the roads' middles, the corners of what is in the way, and both sides of each door.
    pub(crate) paths: Graph,
    /// The furniture that dogs sniff at, by its place in the level's list.
    pub(crate) scents: PointIndex<u32>,
}

/// The places that a way may turn at, each about at the ground's height.
pub(crate) fn corners(level: &Level) -> Vec<Vec3> {
    let in_the_way = level
        .boxes
        .iter()
        .filter(|it| it.look.is_solid() && it.size.y > 0.6 && it.size.x + it.size.z > 1.5);
    let corners = in_the_way.flat_map(|it| {
        let half = it.size / 2.0 + vec3(BERTH_M, 0.0, BERTH_M);
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, z)| it.pose().to_world(half * vec3(x, -1.0, z)))
    });
    let doors = level
        .doors
        .iter()
        .flat_map(|it| [1.2, -1.2].map(|z| it.pose().to_world(vec3(it.size.x / 2.0, 0.0, z))));
    let posts = level.people.iter().flat_map(|it| it.patrol.iter().copied().chain([it.pos]));
    doors.chain(posts).chain(corners).take(MOST_CORNERS).collect()
}

impl Site {
    /// The ground within a step or two of a point's height, unless it is under water.
    pub(crate) fn footing(&self, point: Vec3) -> Option<Vec3> {
        let from = point + Vec3::Y * 1.2;
        let ground = from
            - Vec3::Y
                * self
                    .scenery
                    .cast_ray(from, Vec3::NEG_Y, 2.6)
                    .filter(|it| it.normal.y > 0.7)?
                    .distance;
        self.ground.pool(ground).is_none().then_some(ground)
    }

    /// Whether one can walk straight between two points on the ground.
    pub(crate) fn is_walkable(&self, from: Vec3, to: Vec3) -> bool {
        let steps = (from.distance(to) / 8.0) as u32 + 2;
        self.is_clear(from + KNEE, to + KNEE)
            && (1..steps)
                .all(|step| self.footing(from.lerp(to, step as f32 / steps as f32)).is_some())
    }

    /// Where one ends up who walks from a point on the ground along a level vector, uphill and down, as far
    /// as they can.
    pub(crate) fn walk_along(&self, from: Vec3, way: Vec3) -> Vec3 {
        let strides = (way.length() / STRIDE_M) as usize + 1;
        let next = |&at: &Vec3| {
            self.footing(at + way / strides as f32)
                .filter(|&to| self.is_clear(at + KNEE, to + KNEE))
        };
        std::iter::successors(Some(from), next).take(strides + 1).last().unwrap_or(from)
    }

    pub(crate) fn navigation(&self) -> &Navigation {
        self.navigation.get_or_init(|| {
            let mut pavements = Graph::default();
            self.copy(&self.streets.pavements, &mut pavements);
            let mut paths = pavements.clone();
            self.copy(&self.streets.middles, &mut paths);
            self.corners.iter().filter_map(|&it| self.footing(it)).for_each(|it| _ = paths.add(it));
            for from in 0..paths.points().len() as u32 {
                for to in
                    paths.near(paths.point(from), LINKS_WITHIN_M).into_iter().take(NEIGHBOURS + 1)
                {
                    if !paths.links(from).contains(&to)
                        && self.is_walkable(paths.point(from), paths.point(to))
                    {
                        paths.link(from, to);
                    }
                }
            }
            let scents = (0..).zip(&self.furniture).filter(|(_, it)| SCENTED.contains(&it.sort));
            let scents = scents.map(|(index, it)| (it.pos, index)).collect();
            Navigation { pavements, paths, scents }
        })
    }

    /// Adds all of a graph's points, and those of its links that can be walked.
    fn copy(&self, from: &Graph, into: &mut Graph) {
        let first = into.points().len() as u32;
        from.points().iter().for_each(|&it| _ = into.add(self.footing(it).unwrap_or(it)));
        for a in 0..from.points().len() as u32 {
            for &b in from.links(a).iter().filter(|&&b| b > a) {
                let ends = [a, b].map(|it| into.point(first + it));
                // A ray that starts inside a box does not meet it.
                if self.is_walkable(ends[0], ends[1]) && self.is_walkable(ends[1], ends[0]) {
                    into.link(first + a, first + b);
                }
            }
        }
    }
}
