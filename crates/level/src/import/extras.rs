//! Blender's custom properties, which glTF calls `extras`: they make props and triggers of nodes.

use std::collections::BTreeMap;

use glam::{DMat4, DQuat, DVec3};
use gltf::json::{Index, Node};
use serde_json::{Value, json};
use tickhost_core::math::{self, Vec3, vec3};

use super::document::{Document, malformed};
use super::mm;
use super::scene::transform;
use crate::shape::bounds_of;
use crate::validate::thickness_m;
use crate::{LevelError, Prefab, PrefabBody, PrefabJoint, Prop, Properties, Trigger};

const DEFAULT_MASS_KG: f32 = 10.0;
/// A flat mesh is given this thickness.
const SHEET_M: f32 = 0.02;
const BODY_KEYS: [&str; 3] = ["mass_kg", "friction", "bounce"];
const JOINT_KEYS: [&str; 10] = [
    "joint",
    "to_pos",
    "axis",
    "limits_deg",
    "length_m",
    "stiffness_n_m",
    "damping_n_s_m",
    "motor_deg_s",
    "motor_n_m",
    "breaks_n",
];

/// The corners of a node's own mesh, in the node's space.
pub(super) type Corners<'a> = &'a mut dyn FnMut(&Node) -> Result<Vec<DVec3>, LevelError>;

/// A node, and its parent's frame.
type Placed = (Index<Node>, DMat4);

#[derive(Default)]
pub(super) struct Furnishing {
    pub(super) prefabs: BTreeMap<String, Prefab>,
    pub(super) props: Vec<Prop>,
    pub(super) triggers: Vec<Trigger>,
}

impl Furnishing {
    /// Takes a node that is a prop or a trigger, and gives the nodes under it that are no part of it.
    /// `None` if it is neither.
    pub(super) fn take(
        &mut self,
        document: &Document,
        (node, world): (&Node, DMat4),
        corners: Corners<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Vec<Placed>>, LevelError> {
        let mut extras = extras_of(node);
        let Some(name) = extras.remove("prefab") else {
            let Some(trigger) = trigger(node, world, corners)? else { return Ok(None) };
            self.triggers.push(trigger);
            return Ok(Some(node.children.iter().flatten().map(|&it| (it, world)).collect()));
        };
        let (name, (scale, rot, pos)) = (text(&name), split(world)?);
        extras.retain(|key, _| {
            !BODY_KEYS.iter().chain(&JOINT_KEYS).chain(&["driven", "trigger"]).any(|it| it == key)
        });
        let prefab = Prefab { properties: extras.clone(), ..Prefab::default() };
        let mut builder = Builder { document, corners, prefab, nodes: 0, others: Vec::new() };
        builder.add(node, DMat4::from_scale(scale), None)?;
        let Builder { prefab, others, .. } = builder;
        if prefab.bodies.iter().any(|body| !body.hulls.is_empty()) {
            if let Some(bare) = prefab.bodies.iter().find(|body| body.hulls.is_empty()) {
                let problem = format!("{:?} is a body of the prop, and has no mesh", bare.name);
                return Err(LevelError::new(
                    problem,
                    "give it one, or a child with one and no `joint`",
                ));
            }
            let build = |it: &Prefab| {
                it.bodies.iter().map(|it| (it.mass_kg, it.hulls.clone())).collect::<Vec<_>>()
            };
            let first = self.prefabs.entry(name.clone()).or_insert_with(|| prefab.clone());
            if build(first) != build(&prefab) || first.joints != prefab.joints {
                warnings.push(format!(
                    "{:?} differs from the first `{name}`, and is given that one's shape, mass and joints; \
                     to keep its own, give it another `prefab`",
                    node.name.as_deref().unwrap_or_default()
                ));
            }
        }
        let frame = DMat4::from_rotation_translation(rot, pos);
        let (pos, rot) = (pos.as_vec3().map(mm), rot.as_quat());
        self.props.push(Prop { prefab: name, pos, yaw_deg: 0.0, rot, properties: extras });
        Ok(Some(others.into_iter().map(|(node, parent)| (node, frame * parent)).collect()))
    }
}

struct Builder<'a> {
    document: &'a Document<'a>,
    corners: Corners<'a>,
    prefab: Prefab,
    nodes: usize,
    /// The props that are parented to this one.
    others: Vec<Placed>,
}

impl Builder<'_> {
    /// `frame` takes the node's space to the prefab's, and `parent` is the body that it hangs under.
    fn add(&mut self, node: &Node, frame: DMat4, parent: Option<u8>) -> Result<(), LevelError> {
        self.nodes += 1;
        if self.nodes > 255 {
            return Err(malformed("the prop has over 255 nodes, or is its own ancestor"));
        }
        let trigger = trigger(node, frame, self.corners)?;
        let is_solid = trigger.is_none() || parent.is_none();
        self.prefab.triggers.extend(trigger);
        let extras = extras_of(node);
        let body = match parent.filter(|_| !extras.contains_key("joint")) {
            Some(body) => body,
            None => self.add_body(node, &extras, frame, parent)?,
        };
        let points =
            (self.corners)(node)?.into_iter().map(|it| frame.transform_point3(it).as_vec3());
        let hull = hull(&points.collect::<Vec<_>>()).filter(|_| is_solid);
        self.prefab.bodies[usize::from(body)].hulls.extend(hull);
        for &index in node.children.iter().flatten() {
            let child = self.document.get("nodes", index)?;
            match extras_of(child).contains_key("prefab") {
                true => self.others.push((index, frame)),
                false => self.add(child, frame * transform(child), Some(body))?,
            }
        }
        Ok(())
    }

    fn add_body(
        &mut self,
        node: &Node,
        extras: &Properties,
        frame: DMat4,
        parent: Option<u8>,
    ) -> Result<u8, LevelError> {
        let index = self.prefab.bodies.len() as u8;
        let mut body: PrefabBody = read(json!({}), extras, &BODY_KEYS)?;
        let is_driven = extras
            .get("driven")
            .is_some_and(|it| *it == true || it.as_f64().is_some_and(|it| it != 0.0));
        body.mass_kg = body.mass_kg.or(Some(DEFAULT_MASS_KG)).filter(|_| !is_driven);
        body.name = node.name.clone().unwrap_or_default();
        self.prefab.bodies.push(body);
        if extras.contains_key("joint") {
            let [pos, up] = [frame.w_axis, frame.y_axis].map(|it| it.truncate().as_vec3().map(mm));
            let base =
                json!({"body": index, "to": parent, "pos": pos, "axis": up.normalize_or(Vec3::Y)});
            self.prefab.joints.push(read::<PrefabJoint>(base, extras, &JOINT_KEYS)?);
        }
        Ok(index)
    }
}

fn split(frame: DMat4) -> Result<(DVec3, DQuat, DVec3), LevelError> {
    match frame.determinant().is_normal() {
        true => Ok(frame.to_scale_rotation_translation()),
        false => Err(LevelError::new("its scale is zero along an axis", "give it some thickness")),
    }
}

fn extras_of(node: &Node) -> Properties {
    node.extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |it| it.trim().to_owned())
}

fn read<T: serde::de::DeserializeOwned>(
    mut base: Value,
    extras: &Properties,
    keys: &[&str],
) -> Result<T, LevelError> {
    for (key, value) in extras.iter().filter(|(key, _)| keys.contains(&key.as_str())) {
        base[key] = value.clone();
    }
    serde_path_to_error::deserialize(base).map_err(|error| {
        let problem = format!("the custom property `{}`: {}", error.path(), error.inner());
        LevelError::new(problem, "correct it, and export again")
    })
}

/// The box of a trigger's mesh or, for an empty, the cube that Blender draws for it.
fn trigger(node: &Node, frame: DMat4, corners: Corners<'_>) -> Result<Option<Trigger>, LevelError> {
    let mut properties = extras_of(node);
    let Some(name) = properties.remove("trigger") else { return Ok(None) };
    let bounds = bounds_of(corners(node)?.into_iter().map(DVec3::as_vec3));
    let (low, high) = bounds.unwrap_or((Vec3::NEG_ONE, Vec3::ONE));
    let (scale, rot, _) = split(frame)?;
    Ok(Some(Trigger {
        name: text(&name),
        pos: frame.transform_point3(low.midpoint(high).as_dvec3()).as_vec3().map(mm),
        size: ((high - low) * scale.as_vec3().abs()).map(mm),
        yaw_deg: mm(math::yaw_of(rot.as_quat() * Vec3::Z).to_degrees()),
        properties,
    }))
}

/// The points that reach furthest in each of 124 directions. They wrap a mesh of any size closely,
/// and in an order that does not depend on how its vertices are split for a texture.
fn hull(points: &[Vec3]) -> Option<Vec<Vec3>> {
    let order = |a: &Vec3, b: &Vec3| {
        a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal)
    };
    let mut points: Vec<_> = points.iter().map(|point| point.map(mm)).collect();
    points.sort_by(order);
    let ways =
        (0..125u8).map(|at| vec3((at % 5).into(), (at / 5 % 5).into(), (at / 25).into()) - 2.0);
    let furthest =
        |way: Vec3| points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
    let mut hull: Vec<_> = ways.map(furthest).collect::<Option<_>>()?;
    hull.sort_by(order);
    hull.dedup();
    if thickness_m(&hull) < SHEET_M / 2.0 {
        let grown = |axis: Vec3| [axis, -axis].map(|it| it * SHEET_M / 2.0);
        hull = hull
            .iter()
            .flat_map(|&at| Vec3::AXES.into_iter().flat_map(grown).map(move |it| (at + it).map(mm)))
            .collect();
    }
    Some(hull)
}
