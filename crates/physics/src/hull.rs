use rapier3d::parry::shape::{ConvexPolyhedron, Shape};
use rapier3d::parry::transformation::try_convex_hull;
use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;

/// A convex solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hull {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Hull {
    /// The smallest convex solid around some points, unless they lie in one plane.
    pub fn around(points: &[Vec3]) -> Option<Self> {
        let (vertices, triangles) = try_convex_hull(points).ok()?;
        let solid = ConvexPolyhedron::from_convex_mesh(vertices.clone(), &triangles)?;
        (solid.mass_properties(1.0).mass() > 1e-9).then_some(Self { vertices, triangles })
    }

    /// Its corners.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Its faces, as indices of its corners.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}
