//! The rules that prefabs, props and triggers keep.

use std::ops::RangeInclusive;

use tickhost_core::math::Vec3;

use super::{Checked, check_block, check_point, check_spot, each, fault, field};
use crate::{Block, JointSort, Level, Prefab, PrefabBody, PrefabJoint, Spot, Trigger, limits};

pub(super) fn check(level: &Level) -> Checked {
    field("prefabs", at_most("prefabs", level.prefabs.len(), limits::PREFABS))?;
    field("triggers", at_most("triggers", level.triggers.len(), limits::TRIGGERS))?;
    for (name, prefab) in &level.prefabs {
        field(format_args!("prefabs.{name}"), check_prefab(prefab))?;
    }
    each("triggers", &level.triggers, check_trigger)?;
    each("props", &level.props, |prop| {
        check_spot(&Spot { pos: prop.pos, yaw_deg: prop.yaw_deg })?;
        field("rot", within(prop.rot.length(), 0.9..=1.1, "the quaternion's length"))?;
        if level.prefabs.contains_key(&prop.prefab) || prop.prefab == Level::RAGDOLL {
            return Ok(());
        }
        let near = level.prefabs.keys().min_by_key(|it| strsim::levenshtein(it, &prop.prefab));
        let fix =
            near.map_or("add it to `prefabs`".to_owned(), |it| format!("did you mean `{it}`?"));
        field("prefab", fault(format!("there is no prefab `{}`", prop.prefab), fix))
    })?;
    let bodies = |name| level.prefabs.get(name).map_or(10, |it: &Prefab| it.bodies.len());
    let total = level.props.iter().map(|prop| bodies(&prop.prefab)).sum();
    field("props", at_most("bodies in all", total, limits::BODIES))
}

fn at_most(noun: &str, count: usize, limit: usize) -> Checked {
    match count.checked_sub(limit) {
        Some(over @ 1..) => fault(
            format!("there are {count} {noun}, and the limit is {limit}"),
            format!("remove {over} or more"),
        ),
        _ => Ok(()),
    }
}

pub(super) fn within(value: f32, range: RangeInclusive<f32>, noun: &str) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    fault(
        format!("{noun} is {value}"),
        format!("make it from {} to {}", range.start(), range.end()),
    )
}

fn check_trigger(it: &Trigger) -> Checked {
    check_block(&Block { pos: it.pos, size: it.size, yaw_deg: it.yaw_deg, ..Block::default() })
}

fn check_prefab(prefab: &Prefab) -> Checked {
    if prefab.bodies.is_empty() {
        return field("bodies", fault("the prefab has no body", "add one"));
    }
    field("bodies", at_most("bodies", prefab.bodies.len(), Prefab::MAX_BODIES))?;
    field("joints", at_most("joints", prefab.joints.len(), Prefab::MAX_JOINTS))?;
    field("triggers", at_most("triggers", prefab.triggers.len(), limits::PARTS))?;
    each("bodies", &prefab.bodies, check_body)?;
    each("joints", &prefab.joints, |joint| check_joint(joint, prefab.bodies.len()))?;
    each("triggers", &prefab.triggers, check_trigger)
}

fn check_body(body: &PrefabBody) -> Checked {
    if body.boxes.is_empty() && body.hulls.is_empty() {
        return fault("the body has no shape", "give it `boxes` or `hulls`");
    }
    at_most("boxes and hulls", body.boxes.len() + body.hulls.len(), limits::PARTS)?;
    field("mass_kg", within(body.mass_kg.unwrap_or(1.0), 0.01..=1e6, "the mass"))?;
    field("friction", within(body.friction.unwrap_or(0.0), 0.0..=10.0, "the friction"))?;
    field("bounce", within(body.bounce, 0.0..=1.0, "the bounce"))?;
    each("boxes", &body.boxes, check_block)?;
    each("hulls", &body.hulls, |points| {
        at_most("points", points.len(), limits::HULL_POINTS)?;
        points.iter().copied().try_for_each(check_point)?;
        match thickness_m(points) > 0.001 {
            true => Ok(()),
            false => {
                fault("the hull is flat", "give it four points or more that are not in one plane")
            }
        }
    })
}

/// How far the points reach from a plane through three that are far apart.
pub(crate) fn thickness_m(points: &[Vec3]) -> f32 {
    let from_first = || points.iter().map(|point| *point - points[0]);
    let furthest = |measure: &dyn Fn(Vec3) -> f32| {
        from_first().max_by(|a, b| measure(*a).total_cmp(&measure(*b))).unwrap_or_default()
    };
    let along = furthest(&Vec3::length);
    let normal = along.cross(furthest(&|it| along.cross(it).length())).normalize_or_zero();
    furthest(&|it| it.dot(normal).abs()).dot(normal).abs()
}

fn check_joint(it: &PrefabJoint, bodies: usize) -> Checked {
    for (key, index) in [("body", it.body), ("to", it.to.unwrap_or(0))] {
        if usize::from(index) >= bodies {
            let problem = format!("there is no body {index}: the prefab has {bodies}");
            return field(key, fault(problem, "count bodies from 0"));
        }
    }
    if it.to == Some(it.body) {
        return field(
            "to",
            fault("it joins a body to itself", "name another, or leave it out for the world"),
        );
    }
    field("pos", check_point(it.pos))?;
    field("to_pos", check_point(it.to_pos.unwrap_or_default()))?;
    field("axis", within(it.axis.map_or(1.0, Vec3::length), 0.001..=1000.0, "the axis's length"))?;
    let [least, most] = it.limits_deg.unwrap_or_default();
    field("limits_deg", within(least, -179.0..=0.0, "the least angle"))?;
    field("limits_deg", within(most, 0.0..=179.0, "the greatest angle"))?;
    let length_m = it.length_m.unwrap_or(it.pos.distance(it.to_pos.unwrap_or(it.pos)));
    let shortest_m = if it.joint == JointSort::Rope { 0.01 } else { 0.0 };
    field("length_m", within(length_m, shortest_m..=1000.0, "the length"))?;
    let softest = if it.joint == JointSort::Spring { 0.1 } else { 0.0 };
    field("stiffness_n_m", within(it.stiffness_n_m, softest..=1e7, "the stiffness"))?;
    field("damping_n_s_m", within(it.damping_n_s_m, 0.0..=1e6, "the damping"))?;
    field("motor_deg_s", within(it.motor_deg_s, -3600.0..=3600.0, "the motor's speed"))?;
    let weakest = if it.motor_deg_s == 0.0 { 0.0 } else { 0.01 };
    field("motor_n_m", within(it.motor_n_m, weakest..=1e6, "the motor's torque"))?;
    field("breaks_n", within(it.breaks_n.unwrap_or(1.0), 1.0..=1e8, "the breaking force"))
}
