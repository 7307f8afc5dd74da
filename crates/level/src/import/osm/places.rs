//! Spawns, parked cars and lamps, beside the streets.

use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles};

use super::frame::Frame;
use super::map::Map;
use super::outlines::{self, Outline};
use super::plane;
use super::tarmac::{Strip, Tarmac};
use crate::survey::Survey;
use crate::{
    Furniture, FurnitureSort, Level, Parking, Road, RoadClass, RoleSpawn, SpawnRole, Spot,
};

const SPAWNS: usize = 16;
const CARS: usize = 16;
const LAMPS: usize = 600;
/// Between the places that are tried along a kerb.
const SPACING_M: f32 = 6.0;

pub(super) struct Town<'a> {
    pub(super) map: &'a Map,
    pub(super) frame: &'a Frame,
    pub(super) tarmac: &'a Tarmac,
    pub(super) outlines: &'a [Outline<'a>],
}

/// A point of a kerb.
struct Kerb<'a> {
    strip: &'a Strip,
    point: Vec2,
    /// Away from the road.
    out: Vec2,
}

/// `extent` is that of the roads and the buildings, which have open ground around them.
pub(super) fn furnish(level: &mut Level, town: &Town<'_>, extent: (Vec2, Vec2)) {
    let Town { tarmac, outlines, .. } = *town;
    let index = outlines::index(outlines);
    let is_outdoors = |area: &[Vec<Vec2>]| {
        index.near(&area[0], 0.1).into_iter().map(|n| &outlines[n].rings).all(|rings| {
            // Nobody could leave a courtyard.
            let wall = &rings[..1];
            !plane::edges(&area[0]).any(|edge| plane::touches(wall, edge, 0.05))
                && !plane::holds(area, wall[0][0])
        })
    };
    let is_free = |at: Vec2, out: Vec2, length, width| {
        let area = [plane::rectangle(at, out.perp(), length, width)];
        tarmac.is_off_road(&area) && is_outdoors(&area)
    };
    let survey = Survey::new(level);
    let grounded = |at| plane::lift(at, survey.ground(plane::lift(at, 1.0)).unwrap_or(0.0));
    let kerbs = kerbs(tarmac);

    let footholds = || {
        let walks = kerbs.iter().map(|it| (it.point + it.out * Road::WALK_M, it.out));
        walks.filter(|&(at, out)| is_free(at, out, 2.0, 1.0))
    };
    let spot = |(at, out): (Vec2, Vec2)| Spot { pos: grounded(at), yaw_deg: plane::yaw_deg(-out) };
    let mut spawns = spread(footholds(), SPAWNS, 4.0);
    if spawns.is_empty() {
        spawns.push((extent.0 - super::MARGIN_M / 2.0, Vec2::NEG_X));
    }
    let roles = [(SpawnRole::Hospital, "hospital", 1.0), (SpawnRole::Police, "police", -1.0)];
    let role_spawns = roles.map(|(role, amenity, side)| {
        let wanted = find(town, amenity).unwrap_or(Vec2::splat(80.0 * side));
        let near = footholds().min_by_key(|it| it.0.distance(wanted) as u32);
        let Spot { pos, yaw_deg } = spot(near.unwrap_or(spawns[0]));
        RoleSpawn { role, pos, yaw_deg }
    });
    let spawns: Vec<Spot> = spawns.into_iter().map(spot).collect();
    let people: Vec<Vec3> =
        spawns.iter().map(|it| it.pos).chain(role_spawns.map(|it| it.pos)).collect();
    let is_apart = |at: Vec2, gap| people.iter().all(|it| it.xz().distance(at) > gap);

    let bays = kerbs.iter().filter(|it| it.strip.class != RoadClass::Motorway);
    let bays =
        bays.map(|it| (it.point + it.out * (it.strip.reserve() - it.strip.half + 1.5), it.out));
    let bays = bays.filter(|&(at, out)| {
        let bay = [plane::rectangle(at, out.perp(), 7.0, 2.8)];
        is_apart(at, 2.3) && tarmac.is_off_street(&bay) && is_outdoors(&bay)
    });
    // Each faces the way that the traffic beside it goes.
    let onward = if level.drives_on_left { 1.0 } else { -1.0 };
    let cars = spread(bays, CARS, 25.0).into_iter().map(|(at, out)| Parking {
        pos: grounded(at),
        yaw_deg: plane::yaw_deg(out.perp() * onward),
        ..Parking::default()
    });
    let cars = cars.collect();

    // A long clear stretch keeps a lamp away from the corners that cars cut.
    let posts =
        kerbs.iter().filter(|it| it.strip.pavements).map(|it| (it.point + it.out * 0.7, it.out));
    let posts = posts.filter(|&(at, out)| is_apart(at, 2.0) && is_free(at, out, 16.0, 0.4));
    let lamps = spread(posts, LAMPS, 28.0).into_iter().map(|(at, out)| Furniture {
        sort: FurnitureSort::Lamp,
        pos: grounded(at),
        yaw_deg: plane::yaw_deg(-out),
        mass_kg: None,
    });
    level.furniture = lamps.collect();
    (level.spawns, level.role_spawns, level.cars) = (spawns, role_spawns.into(), cars);
}

/// Points along every kerb, from the middle outwards. Those with pavements come a little sooner.
fn kerbs(tarmac: &Tarmac) -> Vec<Kerb<'_>> {
    let mut kerbs = Vec::new();
    for strip in &tarmac.strips {
        let (way, length) = strip.run();
        let count = (length / SPACING_M).ceil();
        for n in 0..count as u32 {
            let middle = strip.line[0] + way * length * (n as f32 + 0.5) / count;
            let sides = [way.perp(), -way.perp()];
            kerbs.extend(sides.map(|out| Kerb { strip, point: middle + out * strip.half, out }));
        }
    }
    kerbs.sort_by_cached_key(|it| {
        it.point.length() as u32 + if it.strip.pavements { 0 } else { 80 }
    });
    kerbs
}

/// The first `count` places that are `gap` apart.
fn spread(places: impl Iterator<Item = (Vec2, Vec2)>, count: usize, gap: f32) -> Vec<(Vec2, Vec2)> {
    let mut taken: Vec<(Vec2, Vec2)> = Vec::new();
    for place in places {
        if taken.iter().all(|it| it.0.distance(place.0) >= gap) {
            taken.push(place);
        }
        if taken.len() == count {
            break;
        }
    }
    taken
}

/// The amenity of a kind that is nearest to the middle.
fn find(&Town { map, frame, .. }: &Town<'_>, amenity: &str) -> Option<Vec2> {
    let nodes = map.node_tags.iter().filter(|it| it.1.get("amenity") == amenity).map(|it| it.0);
    let ways = map.ways.values().filter(|it| it.tags.get("amenity") == amenity);
    let points = nodes.chain(ways.flat_map(|it| &it.nodes)).filter_map(|&id| frame.point(map, id));
    points.filter(|&it| frame.holds(it, 0.0)).min_by_key(|it| it.length() as u32)
}
