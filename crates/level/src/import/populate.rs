//! Gives an imported level its spawns, cars and crates: from markers, or else by searching.

use tickhost_core::math::{self, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::floor::Floor;
use super::mm;
use super::places::{self, Planner};
use crate::survey::{CAR_HEIGHT_M, PLAYER_HEIGHT_M, Survey};
use crate::{Block, Crate, Level, Look, Mesh, Spot, limits, validate};

/// How far from the built-up part ground is looked for at first.
const SEARCH_M: f32 = 100.0;
/// How far an added ground reaches beyond the model.
const APRON_M: f32 = 50.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Spawn,
    Car,
    Crate,
}

impl Kind {
    /// What a node's name marks. `Car.001` and `carRed` mark cars, and `carpet` does not.
    pub(super) fn of(name: &str) -> Option<Self> {
        let name = name.trim();
        let after = |word: &str| {
            let (start, rest) = name.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some((start, rest))
        };
        let is_word = |(start, rest): (&str, &str)| {
            let new_word =
                start.ends_with(char::is_lowercase) && rest.starts_with(char::is_uppercase);
            new_word || !rest.starts_with(char::is_alphabetic)
        };
        let spawn = after("spawn").map(|_| Self::Spawn);
        spawn
            .or(after("car").is_some_and(is_word).then_some(Self::Car))
            .or(after("crate").is_some_and(is_word).then_some(Self::Crate))
    }
}

/// A node that says where something starts.
pub(super) struct Marker {
    pub(super) kind: Kind,
    pub(super) name: String,
    pub(super) pos: Vec3,
    pub(super) yaw: f32,
    pub(super) scale: f32,
}

/// `level` has one mesh and nothing else.
pub(super) fn populate(level: &mut Level, markers: &[Marker], warnings: &mut Vec<String>) {
    let mut notes = Vec::new();
    let mut found = search(level, markers, &mut notes);
    if found.spawns.is_empty() {
        warnings.push(
            "the model has no walkable ground, so a lawn was added under it; \
             to choose where players start, add ground and empties named `spawn`"
                .into(),
        );
        level.boxes.push(lawn(level.bounds()));
        notes.clear();
        found = search(level, markers, &mut notes);
    }
    warnings.append(&mut notes);
    (level.spawns, level.crates) = (found.spawns, found.crates);
    level.cars = found.cars.into_iter().map(Into::into).collect();
}

#[derive(Default)]
struct Found {
    spawns: Vec<Spot>,
    cars: Vec<Spot>,
    crates: Vec<Crate>,
}

fn search(level: &Level, markers: &[Marker], warnings: &mut Vec<String>) -> Found {
    let survey = Survey::new(level);
    let mut found = from_markers(&survey, markers, warnings);
    if !found.spawns.is_empty() && !found.cars.is_empty() {
        return found;
    }
    let start = found.spawns.first().map(|spawn| spawn.pos);
    let focus = start.map_or_else(|| built_up(&level.meshes[0]), |start| start.xz());
    let (low, high) = level.bounds();
    let near = ((focus - SEARCH_M).max(low.xz()), (focus + SEARCH_M).min(high.xz()));
    let floor = Floor::find(&survey, near, start)
        .or_else(|| Floor::find(&survey, (low.xz(), high.xz()), start));

    let middle = floor.as_ref().and_then(|floor| start.or_else(|| Planner::clearing(floor, focus)));
    if let (Some(floor), Some(middle)) = (&floor, middle) {
        let planner = Planner::new(&survey, floor, middle);
        if found.spawns.is_empty() {
            found.spawns = planner.spawns(focus, &found.cars, &found.crates);
            if found.spawns.len() < places::SPAWNS {
                warnings
                    .push(format!("the ground has room for only {} spawns", found.spawns.len()));
            }
        }
        if found.cars.is_empty() {
            found.cars = planner.cars(&found.spawns, &found.crates);
            if found.crates.is_empty() {
                found.crates = planner.crates(&found.spawns, &found.cars);
            }
        }
    }
    if found.cars.is_empty() {
        warnings.push(
            "there is no room for a car near the spawns; empties named `car` add them".into(),
        );
    }
    found
}

fn from_markers(survey: &Survey, markers: &[Marker], warnings: &mut Vec<String>) -> Found {
    let mut markers: Vec<&Marker> = markers.iter().collect();
    // Shorter names first puts `spawn2` before `spawn10`.
    markers.sort_by_key(|marker| (marker.name.len(), marker.name.to_lowercase()));
    let mut found = Found::default();
    let mut cubes = Vec::new();
    for marker in markers {
        let [least, most] = limits::CRATE_SIZE_M;
        let size = mm(math::finite_or_zero(marker.scale).clamp(least, most));
        let (noun, height, count, limit) = match marker.kind {
            Kind::Spawn => ("spawn", PLAYER_HEIGHT_M, found.spawns.len(), limits::SPAWNS),
            Kind::Car => ("car", CAR_HEIGHT_M, found.cars.len(), limits::CARS),
            Kind::Crate => ("crate", size, cubes.len(), limits::CRATES),
        };
        // Editors leave markers floating, or a little sunk.
        let ground = survey.ground(marker.pos + Vec3::Y * 0.5);
        let pos = marker.pos.with_y(ground.unwrap_or(marker.pos.y)).map(mm);
        let spot = Spot { pos, yaw_deg: mm(marker.yaw.to_degrees()) };
        let name = &marker.name;
        let checked = validate::check_point(pos)
            .and_then(|()| validate::check_footing(survey, noun, pos, height));
        match (checked, marker.kind) {
            _ if count == limit => warnings.push(format!("`{name}` is past the limit of {limit}")),
            (Err(error), _) => warnings.push(format!("`{name}` is skipped: {error}")),
            (Ok(()), Kind::Spawn) => found.spawns.push(spot),
            (Ok(()), Kind::Car) => found.cars.push(spot),
            (Ok(()), Kind::Crate) => cubes.push((marker.pos.y, spot, size)),
        }
    }

    // Crates drop onto each other, the lowest first.
    cubes.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (marked_y, Spot { pos, yaw_deg }, size) in cubes {
        let under = found.crates.iter().filter(|other| {
            let apart = (other.pos - pos).xz().abs().max_element();
            other.pos.y <= marked_y + 0.5 && apart < (other.size + size) / 2.0 - 0.01
        });
        let y = under.map(|other| other.pos.y + other.size).fold(pos.y, math::max);
        let pos = pos.with_y(mm(y));
        match validate::check_footing(survey, "crate", pos, size) {
            Ok(()) => found.crates.push(Crate { pos, yaw_deg, size }),
            Err(error) => warnings.push(format!("the crate at {pos} is skipped: {error}")),
        }
    }
    found
}

/// The middle of the model's walls, or of its triangles if it has no wall.
fn built_up(mesh: &Mesh) -> Vec2 {
    let faces = mesh.triangles.iter().map(|triangle| triangle.map(|n| mesh.vertices[n as usize]));
    let is_wall = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).normalize_or_zero().y.abs() < 0.5;
    let middle = |corners: [Vec3; 3]| corners.iter().sum::<Vec3>().xz() / 3.0;
    let mut points: Vec<Vec2> = faces.clone().filter(is_wall).map(middle).collect();
    if points.is_empty() {
        points = faces.map(middle).collect();
    }
    let mut median = |axis: usize| {
        let half = points.len() / 2;
        points.select_nth_unstable_by(half, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
    };
    let median = vec2(median(0), median(1));
    // Between two villages, the median is in neither.
    let order = |point: &Vec2| [point.distance(median), point.x, point.y].map(f32::to_bits);
    let nearest = points.into_iter().min_by_key(order).unwrap_or(median);
    if nearest.distance(median) > SEARCH_M / 2.0 { nearest } else { median }
}

/// A box of ground whose top is the model's lowest point.
fn lawn((low, high): (Vec3, Vec3)) -> Block {
    let reach = Vec3::splat(limits::REACH_M - 1.0);
    let from = (low - vec3(APRON_M, 1.0, APRON_M)).max(-reach);
    let to = (high + APRON_M).with_y(low.y).min(reach);
    let (pos, size) = (from.midpoint(to).map(mm), (to - from).map(mm));
    Block { pos, size, look: Look::Grass, ..Block::default() }
}
