//! A level's shapes as the physics has them, for a page to draw.

use serde_json::{Value, json};
use tickhost_core::math::{Pose, Vec3};
use tickhost_level::{Block, Trigger};

use crate::map::Site;

pub(crate) fn site(Site { level, scenery, models }: &Site) -> Value {
    let prefabs = level.prefabs.values().zip(models).map(|(prefab, model)| {
        let bodies = prefab.bodies.iter().zip(&model.bodies).map(|(body, (origin, def))| {
            let hulls = def.hulls.iter().map(|it| mesh(it.vertices(), it.triangles()));
            let (boxes, hulls): (_, Vec<_>) = (blocks(&body.boxes, *origin), hulls.collect());
            json!({"name": body.name, "origin": origin, "boxes": boxes, "meshes": hulls})
        });
        let (bodies, triggers): (Vec<_>, _) =
            (bodies.collect(), triggers(&prefab.triggers, model.bodies[0].0));
        json!({"name": model.name, "bodies": bodies, "triggers": triggers})
    });
    let vertices: Vec<_> = scenery.triangles().flatten().collect();
    let triangles: Vec<_> =
        (0..vertices.len() as u32 / 3).map(|at| [0, 1, 2].map(|it| at * 3 + it)).collect();
    json!({
        "name": level.name,
        "art": level.art,
        "boxes": blocks(&level.boxes, Vec3::ZERO),
        "meshes": Vec::from_iter((!triangles.is_empty()).then(|| mesh(&vertices, &triangles))),
        "triggers": triggers(&level.triggers, Vec3::ZERO),
        "prefabs": prefabs.collect::<Vec<_>>(),
    })
}

fn cuboid(Pose { pos, rot }: Pose, size: Vec3, origin: Vec3, (key, value): (&str, Value)) -> Value {
    json!({"pos": pos - origin, "rot": rot, "half": size / 2.0, key: value})
}

fn blocks(blocks: &[Block], origin: Vec3) -> Vec<Value> {
    let solid = blocks.iter().filter(|it| it.look.is_solid());
    solid.map(|it| cuboid(it.pose(), it.size, origin, ("color", json!(it.color)))).collect()
}

fn triggers(triggers: &[Trigger], origin: Vec3) -> Vec<Value> {
    triggers.iter().map(|it| cuboid(it.pose(), it.size, origin, ("name", json!(it.name)))).collect()
}

fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Value {
    json!({"vertices": vertices, "triangles": triangles, "color": null})
}
