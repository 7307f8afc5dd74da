//! The rules that a playable level keeps.

mod amenities;
mod fixtures;
mod props;

use std::fmt::Display;

use tickhost_core::math::Vec3;

#[cfg(feature = "import")]
pub(crate) use self::props::thickness_m;
use crate::survey::{CAR_HEIGHT_M, Footing, PLAYER_HEIGHT_M, Survey};
use crate::{Block, FORMAT_VERSION, Heightfield, Level, LevelError, Mesh, Road, Spot, limits};

type Checked = Result<(), LevelError>;

impl Level {
    /// Checks that the level can be played, and gives the first fault with its JSON path.
    pub fn validate(&self) -> Result<(), LevelError> {
        check_version(self.version)?;
        check_counts(self)?;
        each("spawns", &self.spawns, check_spot)?;
        fixtures::check(self)?;
        amenities::check(self)?;
        each("crates", &self.crates, |cube| {
            check_spot(&Spot { pos: cube.pos, yaw_deg: cube.yaw_deg })?;
            field("size", check_length("size", cube.size, limits::CRATE_SIZE_M))
        })?;
        let cubes = self.crates.iter().map(|it| (it.pos, Vec3::splat(it.size)));
        fixtures::check_apart("crates", cubes.collect())?;
        each("boxes", &self.boxes, check_block)?;
        each("ramps", &self.ramps, check_block)?;
        each("meshes", &self.meshes, check_mesh)?;
        each("heightfields", &self.heightfields, check_heightfield)?;
        each("roads", &self.roads, check_road)?;
        props::check(self)?;

        let survey = Survey::new(self);
        let stands = |noun, pos, height| field("pos", check_footing(&survey, noun, pos, height));
        each("spawns", &self.spawns, |spot| stands("spawn", spot.pos, PLAYER_HEIGHT_M))?;
        fixtures::check_ground(self, &survey)?;
        each("role_spawns", &self.role_spawns, |it| stands("spawn", it.pos, PLAYER_HEIGHT_M))?;
        each("people", &self.people, |it| stands("person", it.pos, PLAYER_HEIGHT_M))?;
        each("cars", &self.cars, |spot| stands("car", spot.pos, CAR_HEIGHT_M))?;
        each("crates", &self.crates, |cube| stands("crate", cube.pos, cube.size * 0.9))
    }
}

fn field(name: impl Display, checked: Checked) -> Checked {
    checked.map_err(|error| {
        let dot = if error.path().is_empty() { "" } else { "." };
        let path = format!("{name}{dot}{}", error.path());
        error.at(path)
    })
}

fn each<T>(name: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items
        .iter()
        .enumerate()
        .try_for_each(|(n, item)| field(format_args!("{name}[{n}]"), check(item)))
}

fn fault(problem: impl Into<String>, fix: impl Into<String>) -> Checked {
    Err(LevelError::new(problem, fix))
}

pub(crate) fn check_version(version: u32) -> Checked {
    let checked = match version {
        0 => fault("there is no version 0", format!("write \"version\": {FORMAT_VERSION}")),
        FORMAT_VERSION => Ok(()),
        _ => fault(
            format!(
                "the level is version {version}, newer than this release reads ({FORMAT_VERSION})"
            ),
            "upgrade tickhost",
        ),
    };
    field("version", checked)
}

fn check_counts(level: &Level) -> Checked {
    if level.name.trim().is_empty() {
        return field("name", fault("the name is blank", "write the name that players will see"));
    }
    if level.spawns.is_empty() {
        let fix = "add a point on the ground, such as {\"pos\": [0, 0, 0]}";
        return field("spawns", fault("there is no spawn, so nobody can join", fix));
    }
    let credit = level.credit.as_deref().unwrap_or("");
    let triangles = level.meshes.iter().map(|mesh| mesh.triangles.len()).sum();
    let vertices = level.meshes.iter().map(|mesh| mesh.vertices.len()).sum();
    let heights = level.heightfields.iter().map(|field| field.heights.len()).sum();
    let points = level.roads.iter().map(|road| road.points.len()).sum();
    for (key, noun, count, limit) in [
        ("name", "characters", level.name.chars().count(), limits::NAME_CHARS),
        ("credit", "characters", credit.chars().count(), limits::CREDIT_CHARS),
        ("spawns", "spawns", level.spawns.len(), limits::SPAWNS),
        ("cars", "cars", level.cars.len(), limits::CARS),
        ("crates", "crates", level.crates.len(), limits::CRATES),
        ("furniture", "pieces", level.furniture.len(), limits::FURNITURE),
        ("benches", "benches", level.benches.len(), limits::FIXTURES),
        ("ladders", "ladders", level.ladders.len(), limits::FIXTURES),
        ("lifts", "lifts", level.lifts.len(), limits::FIXTURES),
        ("escalators", "escalators", level.escalators.len(), limits::FIXTURES),
        ("nail_strips", "strips", level.nail_strips.len(), limits::FIXTURES),
        ("doors", "doors", level.doors.len(), limits::FIXTURES),
        ("stations", "stations", level.stations.len(), limits::FIXTURES),
        ("pickups", "pickups", level.pickups.len(), limits::FIXTURES),
        ("people", "people", level.people.len(), limits::FIXTURES),
        ("zones", "zones", level.zones.len(), limits::FIXTURES),
        ("signals", "signals", level.signals.len(), limits::FIXTURES),
        ("role_spawns", "role spawns", level.role_spawns.len(), limits::FIXTURES),
        ("cameras", "cameras", level.cameras.len(), limits::FIXTURES),
        ("race_gates", "race gates", level.race_gates.len(), limits::FIXTURES),
        ("boxes", "boxes", level.boxes.len(), limits::SHAPES),
        ("ramps", "ramps", level.ramps.len(), limits::SHAPES),
        ("meshes", "meshes", level.meshes.len(), limits::SHAPES),
        ("meshes", "triangles", triangles, limits::TRIANGLES),
        ("meshes", "vertices", vertices, limits::VERTICES),
        ("heightfields", "heightfields", level.heightfields.len(), limits::SHAPES),
        ("heightfields", "heights", heights, limits::HEIGHTS),
        ("roads", "roads", level.roads.len(), limits::SHAPES),
        ("roads", "points", points, limits::ROAD_POINTS),
    ] {
        if count > limit {
            let problem = format!("there are {count} {noun}, and the limit is {limit}");
            return field(key, fault(problem, format!("remove {} or more", count - limit)));
        }
    }
    Ok(())
}

fn check_finite(number: f32) -> Checked {
    if number.is_finite() {
        return Ok(());
    }
    fault(format!("{number} is not a finite number"), "write an ordinary number")
}

pub(crate) fn check_point(point: Vec3) -> Checked {
    point.to_array().into_iter().try_for_each(check_finite)?;
    let (far, limit) = (point.abs().max_element(), limits::REACH_M);
    if far <= limit {
        return Ok(());
    }
    fault(
        format!("it reaches {far} m from the origin, and physics is too coarse past {limit} m"),
        "centre the level on the origin, and check that its unit is the metre",
    )
}

fn check_length(noun: &str, length: f32, [least, most]: [f32; 2]) -> Checked {
    if (least..=most).contains(&length) {
        return Ok(());
    }
    fault(format!("the {noun} is {length} m"), format!("make it from {least} to {most} m"))
}

fn check_angle(degrees: f32) -> Checked {
    check_finite(degrees)?;
    if degrees.abs() <= 3600.0 {
        return Ok(());
    }
    fault(format!("{degrees} degrees is over ten turns"), "write an angle from -360 to 360")
}

fn check_spot(spot: &Spot) -> Checked {
    field("pos", check_point(spot.pos))?;
    field("yaw_deg", check_angle(spot.yaw_deg))
}

fn check_block(block: &Block) -> Checked {
    check_spot(&Spot { pos: block.pos, yaw_deg: block.yaw_deg })?;
    field("pitch_deg", check_angle(block.pitch_deg))?;
    for (noun, length) in ["width", "height", "depth"].into_iter().zip(block.size.to_array()) {
        field("size", check_length(noun, length, [0.001, 2.0 * limits::REACH_M]))?;
    }
    block.corners().into_iter().try_for_each(check_point)
}

fn check_mesh(mesh: &Mesh) -> Checked {
    let (vertices, triangles) = (mesh.vertices.len(), mesh.triangles.len());
    if triangles == 0 {
        return field(
            "triangles",
            fault("the mesh has no triangle", "add one, or remove the mesh"),
        );
    }
    each("vertices", &mesh.vertices, |&vertex| check_point(vertex))?;
    each("triangles", &mesh.triangles, |&[a, b, c]| {
        let index = a.max(b).max(c);
        if index as usize >= vertices {
            let problem = format!("there is no vertex {index}: the mesh has {vertices}");
            return fault(problem, "count vertices from 0");
        }
        if a == b || b == c || a == c {
            return fault("the triangle uses one vertex twice", "remove the triangle");
        }
        Ok(())
    })?;
    match mesh.colors.len() {
        colors if colors <= 1 || colors == triangles => Ok(()),
        colors => {
            let problem = format!("there are {colors} colours for {triangles} triangles");
            field("colors", fault(problem, "give none, one, or one for each triangle"))
        }
    }
}

fn check_heightfield(terrain: &Heightfield) -> Checked {
    let (columns, count) = (terrain.columns as usize, terrain.heights.len());
    field("pos", check_point(terrain.pos))?;
    field("cell", check_length("cell", terrain.cell, [0.05, limits::REACH_M]))?;
    if columns < 2 {
        return field("columns", fault("a row has fewer than 2 samples", "write 2 or more"));
    }
    if count % columns != 0 || terrain.rows() < 2 {
        let problem = format!("{count} heights are not two or more whole rows of {columns}");
        let wanted = count.div_ceil(columns).max(2) as u64 * columns as u64;
        return field("heights", fault(problem, format!("give {wanted}, or correct `columns`")));
    }
    each("heights", &terrain.heights, |&height| check_point(terrain.pos + Vec3::Y * height))?;
    check_point(terrain.point(terrain.columns - 1, terrain.rows() - 1))
}

fn check_road(road: &Road) -> Checked {
    field("width", check_length("width", road.width, [0.5, 100.0]))?;
    if road.points.len() < 2 {
        return field("points", fault("the road has fewer than 2 points", "give both of its ends"));
    }
    each("points", &road.points, |&point| check_point(point))?;
    match road.points.windows(2).position(|pair| pair[0] == pair[1]) {
        Some(n) => field(
            format_args!("points[{}]", n + 1),
            fault("the point repeats the one before it", "remove it"),
        ),
        None => Ok(()),
    }
}

pub(crate) fn check_footing(survey: &Survey, noun: &str, pos: Vec3, height: f32) -> Checked {
    let rounded = |y: f32| (y * 1000.0).round() / 1000.0 + 0.0;
    match survey.footing(pos, height) {
        Footing::Over => Ok(()),
        Footing::Inside { part, top } => fault(
            format!("the {noun} is inside {part}"),
            format!("move it aside, or raise it to y = {}", rounded(top)),
        ),
        Footing::Under { part, top } => fault(
            format!("the {noun} has no ground under it: it is below {part}"),
            format!("raise it to y = {}", rounded(top)),
        ),
        Footing::Void => fault(
            format!("the {noun} has no ground under it"),
            "move it over a box, a mesh or a heightfield, or add one under it",
        ),
    }
}
