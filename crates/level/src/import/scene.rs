//! Flattens a glTF's tree of nodes into one mesh in world space, and a list of markers.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use glam::{DMat4, DQuat, DVec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node};
use tickhost_core::math::{self, Vec3};

use super::document::{Document, compressed, malformed};
use super::extras::Furnishing;
use super::paint::Painter;
use super::populate::{Kind, Marker};
use super::{Art, accessor, weld};
use crate::shape::bounds_of;
use crate::{Color, LevelError, Mesh, limits, validate};

pub(super) struct Scene {
    pub(super) mesh: Mesh,
    pub(super) markers: Vec<Marker>,
    pub(super) furnishing: Furnishing,
    /// As the file counts them, before welding.
    pub(super) triangles: u64,
    pub(super) bounds: (Vec3, Vec3),
}

/// A triangle in its mesh's own space.
type Face = ([DVec3; 3], Color);

pub(super) fn flatten(
    document: &Document,
    art: Art,
    warnings: &mut Vec<String>,
) -> Result<Scene, LevelError> {
    let mut painter = (art == Art::Baked).then(|| Painter::new(document));
    let (mut furnishing, mut notes) = (Furnishing::default(), Vec::new());
    let mut meshes: BTreeMap<usize, Vec<Face>> = BTreeMap::new();
    let (mut soup, mut markers, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut pending: Vec<_> = roots(document)?.into_iter().map(|n| (n, DMat4::IDENTITY)).collect();
    pending.reverse();

    while let Some((index, parent)) = pending.pop() {
        let node = document.get("nodes", index)?;
        let here = |error: LevelError| match error.path() {
            "" => error.at(format_args!("nodes[{index}]")),
            _ => error,
        };
        if !seen.insert(index.value()) {
            return Err(here(malformed("the node has two parents, or is its own ancestor")));
        }
        let world = parent * transform(node);
        let mut corners = |node: &Node| {
            let faces =
                node.mesh.map(|mesh| read_mesh(document, mesh, None, warnings)).transpose()?;
            Ok(faces.into_iter().flatten().flat_map(|(corners, _)| corners).collect())
        };
        let taken = furnishing.take(document, (node, world), &mut corners, &mut notes);
        if let Some(others) = taken.map_err(here)? {
            pending.extend(others.into_iter().rev());
            continue;
        }
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, world)));

        let first = soup.len();
        if let Some(mesh) = node.mesh {
            let faces = match meshes.entry(mesh.value()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(read_mesh(document, mesh, painter.as_mut(), warnings)?)
                }
            };
            for instance in instances(document, node).map_err(here)? {
                place(faces, world * instance, &mut soup).map_err(here)?;
            }
        }
        markers.extend(marker(document, node, world, &soup[first..]));
    }

    warnings.append(&mut notes);
    let mesh = weld::weld(&soup);
    if mesh.triangles.is_empty() {
        return Err(LevelError::new(
            "the scene has no triangle of a millimetre or more",
            "export it with its meshes, in metres",
        ));
    }
    let bounds = bounds_of(soup.iter().flat_map(|face| face.0)).unwrap_or_default();
    Ok(Scene { mesh, markers, furnishing, triangles: soup.len() as u64, bounds })
}

/// The top nodes of the default scene, or of the whole file if it has no scene.
fn roots(document: &Document) -> Result<Vec<Index<Node>>, LevelError> {
    let root = &document.root;
    if !root.scenes.is_empty() {
        return Ok(document.get("scenes", root.scene.unwrap_or(Index::new(0)))?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: BTreeSet<usize> = children.map(Index::value).collect();
    let tops = (0..root.nodes.len()).filter(|n| !children.contains(n));
    Ok(tops.map(|n| Index::new(n as u32)).collect())
}

pub(super) fn transform(node: &Node) -> DMat4 {
    match node.matrix {
        Some(columns) => DMat4::from_cols_array(&columns.map(f64::from)),
        None => compose(
            node.scale.unwrap_or([1.0; 3]).map(f64::from),
            node.rotation.unwrap_or_default().0.map(f64::from),
            node.translation.unwrap_or_default().map(f64::from),
        ),
    }
}

fn compose(scale: [f64; 3], rotation: [f64; 4], translation: [f64; 3]) -> DMat4 {
    let rotation = glam::DVec4::from(rotation).try_normalize().map(DQuat::from_vec4);
    let rotation = rotation.unwrap_or_default();
    DMat4::from_scale_rotation_translation(scale.into(), rotation, translation.into())
}

/// Where a node's mesh appears in the node's space: once, unless it is instanced.
fn instances(document: &Document, node: &Node) -> Result<Vec<DMat4>, LevelError> {
    let extension =
        node.extensions.as_ref().and_then(|all| all.others.get("EXT_mesh_gpu_instancing"));
    let find =
        |key: &str| Some(Index::new(extension?["attributes"][key].as_u64()?.try_into().ok()?));
    for index in ["SCALE", "ROTATION", "TRANSLATION"].into_iter().filter_map(find) {
        let accessor: &gltf::json::Accessor = document.get("accessors", index)?;
        if accessor.count.0 > limits::TRIANGLES as u64 {
            return Err(too_many_triangles());
        }
    }
    let scales = find("SCALE").map_or(Ok(Vec::new()), |n| accessor::read(document, n))?;
    let turns = find("ROTATION").map_or(Ok(Vec::new()), |n| accessor::read(document, n))?;
    let moves = find("TRANSLATION").map_or(Ok(Vec::new()), |n| accessor::read(document, n))?;
    let instance = |n: usize| {
        compose(
            scales.get(n).copied().unwrap_or([1.0; 3]),
            turns.get(n).copied().unwrap_or_default(),
            moves.get(n).copied().unwrap_or_default(),
        )
    };
    Ok((0..scales.len().max(turns.len()).max(moves.len()).max(1)).map(instance).collect())
}

fn place(
    faces: &[Face],
    world: DMat4,
    soup: &mut Vec<([Vec3; 3], Color)>,
) -> Result<(), LevelError> {
    if soup.len() + faces.len() > limits::TRIANGLES {
        return Err(too_many_triangles());
    }
    let mirrored = world.determinant() < 0.0;
    for (corners, color) in faces {
        let [a, b, c] = corners.map(|corner| world.transform_point3(corner).as_vec3());
        [a, b, c].into_iter().try_for_each(validate::check_point)?;
        soup.push((if mirrored { [a, c, b] } else { [a, b, c] }, *color));
    }
    Ok(())
}

pub(super) fn too_many_triangles() -> LevelError {
    LevelError::new(
        format!("the model is past the limit of {} triangles", limits::TRIANGLES),
        "simplify it, with a decimate modifier or `gltfpack -si 0.2`",
    )
}

fn read_mesh(
    document: &Document,
    index: Index<gltf::json::Mesh>,
    mut painter: Option<&mut Painter>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Face>, LevelError> {
    let mut faces = Vec::new();
    for (n, primitive) in document.get("meshes", index)?.primitives.iter().enumerate() {
        let path = format!("meshes[{index}].primitives[{n}]");
        let shape = read_primitive(document, primitive)
            .map_err(|error| if error.path().is_empty() { error.at(&path) } else { error })?;
        let Some(Shape { points, triangles }) = shape else {
            warnings.push(format!("{path} is skipped: it has points or lines, not triangles"));
            continue;
        };
        if faces.len() + triangles.len() > limits::TRIANGLES {
            return Err(too_many_triangles().at(path));
        }
        let colors = match &mut painter {
            Some(painter) => painter.paint(primitive, &triangles, warnings)?,
            None => vec![Color([0; 3]); triangles.len()],
        };
        let corners = triangles.iter().map(|triangle| triangle.map(|n| DVec3::from(points[n])));
        faces.extend(corners.zip(colors));
    }
    Ok(faces)
}

struct Shape {
    points: Vec<[f64; 3]>,
    /// Every index is within `points`.
    triangles: Vec<[usize; 3]>,
}

fn read_primitive(document: &Document, primitive: &Primitive) -> Result<Option<Shape>, LevelError> {
    const DRACO: &str = "KHR_draco_mesh_compression";
    let Valid(mode) = primitive.mode else { return Err(malformed("its `mode` is unknown")) };
    let (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan, Some(&positions)) =
        (mode, primitive.attributes.get(&Valid(Semantic::Positions)))
    else {
        return Ok(None);
    };
    let packed = primitive.extensions.as_ref().is_some_and(|all| all.others.contains_key(DRACO));
    if packed && document.get("accessors", positions)?.buffer_view.is_none() {
        return Err(compressed(DRACO));
    }

    let points = accessor::read(document, positions)?;
    let order: Vec<usize> = match primitive.indices {
        Some(indices) => accessor::read(document, indices)?.iter().map(|&[n]| n as usize).collect(),
        None => (0..points.len()).collect(),
    };
    if let Some(n) = order.iter().find(|&&n| n >= points.len()) {
        return Err(malformed(format!("it uses vertex {n}, and has only {}", points.len())));
    }
    let steps = order.windows(3);
    let triangles = match mode {
        Mode::TriangleStrip => {
            steps.enumerate().map(|(n, at)| [at[0], at[1 + n % 2], at[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => steps.map(|at| [order[0], at[1], at[2]]).collect(),
        _ => order.as_chunks().0.to_vec(),
    };
    Ok(Some(Shape { points, triangles }))
}

/// What `node` marks, if anything. `own` is its own geometry, which a spawn stands on top of.
fn marker(
    document: &Document,
    node: &Node,
    world: DMat4,
    own: &[([Vec3; 3], Color)],
) -> Option<Marker> {
    let kind_of = |node: &Node| Kind::of(node.name.as_deref()?);
    let kind = kind_of(node)?;
    let mut children = node.children.iter().flatten().map(|&child| document.root.get(child));
    let is_marker = match kind {
        // A node called "Spawns" only groups them.
        Kind::Spawn => !children.any(|child| child.and_then(kind_of) == Some(kind)),
        // With geometry in or under it, it is a model of a car or a crate, and stays scenery.
        Kind::Car | Kind::Crate => node.mesh.is_none() && children.next().is_none(),
    };
    let mut pos = world.w_axis.truncate().as_vec3();
    if let Some((low, high)) = bounds_of(own.iter().flat_map(|face| face.0)) {
        pos = low.midpoint(high).with_y(high.y);
    }
    let yaw = math::finite_or_zero(math::yaw_of(world.z_axis.truncate().as_vec3()));
    let scale = world.y_axis.length() as f32;
    is_marker.then_some(Marker { kind, name: node.name.clone()?, pos, yaw, scale })
}
