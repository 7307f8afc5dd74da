use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3, vec3};
use tickhost_level::{Block, Heightfield, Level, Mesh};
use tickhost_physics::{BodyDef, BodyState, Scenery, World};

pub(crate) const TICK_S: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ground {
    Boxes,
    Mesh,
    Heightfield,
}

pub(crate) const GROUNDS: [Ground; 3] = [Ground::Boxes, Ground::Mesh, Ground::Heightfield];

pub(crate) fn id(number: u32) -> EntityId {
    EntityId::new(number).unwrap()
}

pub(crate) fn block(low: Vec3, high: Vec3) -> Block {
    Block { pos: (low + high) / 2.0, size: high - low, ..Block::default() }
}

/// One box, with its top at zero.
pub(crate) fn flat(half_m: f32) -> Level {
    let mut level = Level::new("flat");
    level.boxes.push(block(vec3(-half_m, -2.0, -half_m), vec3(half_m, 0.0, half_m)));
    level
}

/// Two-metre tiles, 80 m across: level up to Z = 0, and rising at `degrees` from there on.
pub(crate) fn slope(ground: Ground, degrees: f32) -> Level {
    let rise = math::tan(degrees.to_radians());
    let heights = (0..41 * 41).map(|at| math::max(0.0, (at / 41 - 20) as f32 * 2.0 * rise));
    let pos = vec3(-40.0, 0.0, -40.0);
    let field =
        Heightfield { pos, cell: 2.0, columns: 41, heights: heights.collect(), color: None };
    let cells = || (0..40).flat_map(|row| (0..40).map(move |column| (column, row)));
    let mut level = Level::new("slope");
    match ground {
        Ground::Heightfield => level.heightfields.push(field),
        Ground::Mesh => level.meshes.push(Mesh {
            vertices: (0..41 * 41).map(|at| field.point(at % 41, at / 41)).collect(),
            triangles: cells()
                .map(|(column, row)| row * 41 + column)
                .flat_map(|at| [[at, at + 41, at + 1], [at + 1, at + 41, at + 42]])
                .collect(),
            ..Mesh::default()
        }),
        Ground::Boxes => level.boxes.extend(cells().map(|(column, row)| {
            let (near, far) = (field.point(column, row), field.point(column + 1, row + 1));
            let along = (far - near).with_x(0.0);
            Block {
                pos: (near + far) / 2.0 - along.cross(Vec3::X).normalize() * 0.5,
                size: vec3(2.0, 1.0, along.length()),
                pitch_deg: if row < 20 { 0.0 } else { degrees },
                ..Block::default()
            }
        })),
    }
    level
}

pub(crate) fn open(level: &Level) -> (World, Scenery) {
    (World::new(TICK_S), Scenery::new(level))
}

/// A one-metre crate.
pub(crate) fn add_crate(world: &mut World, number: u32, pos: Vec3, vel: Vec3) {
    let state = BodyState { vel, ..BodyState::at(Pose::upright(pos, 0.0)) };
    world.add(id(number), &BodyDef::cuboid(Vec3::splat(0.5), 25.0), state);
}
