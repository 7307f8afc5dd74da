//! The way to a vehicle's door, and the place outside it.

use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use tickhost_physics::{MoverDef, World};

use crate::CityMap;
use crate::vehicles::build::{Build, DOORSTEP_M};

/// A walk around a vehicle keeps this far from it at least.
const BERTH_M: f32 = 0.2;

/// The next point of the walk from `from` around the vehicle to a doorstep, in its frame.
pub(super) fn waypoint(build: &Build, from: Vec3, doorstep: Vec3) -> Vec3 {
    let (half, start, end) = (build.high.xz(), from.xz(), doorstep.xz());
    let is_open = |a: Vec2, b: Vec2| !crosses(a, b, half + BERTH_M);
    if is_open(start, end) {
        return doorstep;
    }
    let corners = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)]
        .map(|side| side * (half + DOORSTEP_M));
    let last = corners.into_iter().filter(|&corner| is_open(corner, end));
    let pairs = last.flat_map(|last| corners.map(|first| (first, last)));
    let ways = pairs.filter(|&(first, last)| {
        first.distance(start) > 0.01 && is_open(start, first) && is_open(first, last)
    });
    let length = |&(first, last): &(Vec2, Vec2)| {
        start.distance(first) + first.distance(last) + last.distance(end)
    };
    let shortest = ways.min_by(|a, b| length(a).total_cmp(&length(b)));
    shortest.map_or(doorstep, |(first, _)| vec3(first.x, doorstep.y, first.y))
}

/// Whether a line enters the rectangle of this half size around the origin.
pub(super) fn crosses(from: Vec2, to: Vec2, half: Vec2) -> bool {
    let (middle, reach) = (from.midpoint(to), (to - from) / 2.0);
    middle.abs().cmplt(half + reach.abs()).all()
        && middle.perp_dot(reach).abs() <= half.x * reach.y.abs() + half.y * reach.x.abs()
}

/// Whether one can walk from a point in the world to a seat's door, and stand there.
pub(super) fn can_reach(
    (vehicle, build, pose): (EntityId, &Build, Pose),
    (from, door): (Vec3, u8),
    world: &mut World,
    map: &CityMap,
) -> bool {
    let (doorstep, mut at) = (build.doorstep(door).pos, pose.to_local(from));
    let waist = |feet: Vec3| pose.to_world(feet) + Vec3::Y * 0.9;
    let is_open = (0..3).all(|_| {
        let next = waypoint(build, at, doorstep);
        let (from, to) = (waist(std::mem::replace(&mut at, next)), waist(next));
        // A car's bonnet is lower than the waist.
        let ray = (from - Vec3::Y * 0.25, (to - from).normalize_or(Vec3::Y));
        map.is_clear(from, to)
            && world.cast_ray(ray, from.distance(to), |id| id != vehicle).is_none()
    });
    is_open && footing(build, pose, doorstep, world, map).is_some()
}

/// Where one gets out, in the world, and by which seat's door: their own, or else any, or else wherever
/// there is room.
pub(super) fn way_out(
    (build, pose): (&Build, Pose),
    place: u8,
    world: &mut World,
    map: &CityMap,
) -> Option<(u8, Vec3)> {
    let doors = [place].into_iter().chain(build.places()).map(|it| (it, build.doorstep(it).pos));
    let own = build.doorstep(place).pos;
    let ends = [build.low.z - DOORSTEP_M, build.high.z + DOORSTEP_M].map(|z| vec3(0.0, own.y, z));
    let others = [own.with_x(-own.x)].into_iter().chain(ends).map(|spot| (place, spot));
    let mut spots = doors.chain(others);
    spots.find_map(|(door, spot)| Some((door, footing(build, pose, spot, world, map)?))).or_else(
        || {
            let roof = above(build, pose);
            let fits = map.is_clear(pose.pos, roof + Vec3::Y)
                && MoverDef::PERSON.fits(roof, world, &map.scenery);
            fits.then_some((place, roof))
        },
    )
}

/// Just over it, whichever way up it is.
pub(super) fn above(build: &Build, pose: Pose) -> Vec3 {
    let up = pose.rot.conjugate() * Vec3::Y;
    pose.pos + Vec3::Y * ((up * build.low).max(up * build.high).element_sum() + 0.05)
}

/// Where the feet go at a spot beside a vehicle that is taken to be upright, if there is room.
fn footing(
    build: &Build,
    pose: Pose,
    spot: Vec3,
    world: &mut World,
    map: &CityMap,
) -> Option<Vec3> {
    let level = Pose::upright(pose.pos + Vec3::Y * 0.4, pose.yaw());
    let (inside, over) = (
        level.to_world(Vec3::Z * spot.z.clamp(build.low.z, build.high.z)),
        level.to_world(spot.with_y(0.0)),
    );
    let drop_m = 0.4 - spot.y;
    let ground = map.scenery.cast_ray(over, Vec3::NEG_Y, drop_m + 0.5);
    let feet = over - Vec3::Y * ground.map_or(drop_m, |it| it.distance);
    (map.is_clear(inside, over) && MoverDef::PERSON.fits(feet, world, &map.scenery)).then_some(feet)
}
