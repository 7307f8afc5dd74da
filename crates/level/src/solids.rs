//! What a level is built of: boxes, meshes and terrain.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Quat, Vec3};

use crate::format::is_default;

/// A box, or the box that a ramp fills half of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Its middle.
    pub pos: Vec3,
    /// Its whole width, height and depth.
    pub size: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// The tilt, before the turn. A positive pitch raises its own +Z end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch_deg: f32,
    /// How it is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    /// Its main colour, in place of the look's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
}

impl Block {
    /// Its middle and its orientation.
    pub fn pose(&self) -> Pose {
        let yaw = Quat::from_rotation_y(self.yaw_deg.to_radians());
        Pose { pos: self.pos, rot: yaw * Quat::from_rotation_x(-self.pitch_deg.to_radians()) }
    }
}

/// How a block is drawn. It collides as its box, except where noted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Look {
    /// One flat colour.
    #[default]
    Plain,
    /// A lawn.
    Grass,
    /// Paving slabs.
    Pavement,
    /// Storeys of windows under a flat roof.
    Building,
    /// Windows and a door, with a pitched roof drawn on top of the box.
    House,
    /// A trunk, with a crown drawn on top of the box.
    Tree,
    /// A post, with a lamp that reaches out along its own +Z.
    Lamp,
    /// Warning stripes.
    Hazard,
    /// Water, drawn as the box's top face. It does not collide.
    Water,
    /// Molten rock, in the same way.
    Lava,
    /// Ground that tyres slip on.
    Mud,
}

impl Look {
    /// Whether a block with this look collides.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Water | Self::Lava)
    }
}

/// A triangle mesh, in world space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Three indices into `vertices` each.
    pub triangles: Vec<[u32; 3]>,
    /// No colour, one for the whole mesh, or one for each triangle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colors: Vec<Color>,
    /// Whether its upright rectangles are drawn as a building's walls.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub windows: bool,
}

/// A grid of heights. Each cell is two triangles, which share the edge from the cell's corner of
/// least X and Z to its corner of greatest X and Z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heightfield {
    /// The corner of least X and Z. Heights are measured from its Y.
    pub pos: Vec3,
    /// The distance between neighbouring samples.
    pub cell: f32,
    /// Samples along X, which is the length of a row.
    pub columns: u32,
    /// The rows, one after another along +Z.
    pub heights: Vec<f32>,
    /// Its main colour, in place of grass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
}

impl Heightfield {
    /// Samples along Z.
    pub fn rows(&self) -> u32 {
        (self.heights.len() as u32).checked_div(self.columns).unwrap_or(0)
    }

    /// The sample in a column and a row, in world space.
    #[inline]
    pub fn point(&self, column: u32, row: u32) -> Vec3 {
        let height = self.heights[(row * self.columns + column) as usize];
        self.pos + Vec3::new(column as f32 * self.cell, height, row as f32 * self.cell)
    }
}

/// An sRGB colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|hex| hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .map(|rgb| Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]))
            .ok_or_else(|| format!("{text:?} is not a colour: write it as \"#rrggbb\""))
    }
}

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
