//! Math that gives the same bits on every platform.
//!
//! `+ - * /` and `sqrt` are exact under IEEE 754, and so are the methods of [`Vec3`] and [`Quat`]
//! as they are built here. The standard library's transcendentals are not: use these.
//!
//! Lengths are metres and +Y is up. A yaw of zero faces +Z, and a positive yaw turns towards +X.

pub use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, cosf as cos, expf as exp, logf as ln,
    powf as pow, sinf as sin, tanf as tan,
};
pub use std::f32::consts::{PI, TAU};

/// The lesser of two numbers. `f32::min` may return either of `0.0` and `-0.0`; this does not.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The greater of two numbers. `f32::max` may return either of `0.0` and `-0.0`; this does not.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// `value` if it is finite, otherwise zero.
#[inline]
pub fn finite_or_zero(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

/// `from` moved towards `to` by at most `limit`.
#[inline]
pub fn approach(from: f32, to: f32, limit: f32) -> f32 {
    from + (to - from).clamp(-limit, limit)
}

/// The same angle, between -π and π.
#[inline]
pub fn wrap_angle(radians: f32) -> f32 {
    radians - TAU * (radians / TAU).round()
}

/// The angle `from`, turned towards `to` the short way by at most `limit`.
#[inline]
pub fn turn_towards(from: f32, to: f32, limit: f32) -> f32 {
    wrap_angle(from + wrap_angle(to - from).clamp(-limit, limit))
}

/// The level direction that `yaw` faces.
#[inline]
pub fn heading(yaw: f32) -> Vec3 {
    vec3(sin(yaw), 0.0, cos(yaw))
}

/// The yaw that faces along `direction`.
#[inline]
pub fn yaw_of(direction: Vec3) -> f32 {
    atan2(direction.x, direction.z)
}

/// A position and an orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    /// Where it is.
    pub pos: Vec3,
    /// Which way it faces.
    pub rot: Quat,
}

impl Pose {
    /// An upright pose.
    pub fn upright(pos: Vec3, yaw: f32) -> Self {
        Self { pos, rot: Quat::from_rotation_y(yaw) }
    }

    /// A point of this pose's frame, in the outer frame.
    #[inline]
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        self.pos + self.rot * local
    }

    /// A point of the outer frame, in this pose's frame.
    #[inline]
    pub fn to_local(&self, world: Vec3) -> Vec3 {
        self.rot.conjugate() * (world - self.pos)
    }

    /// A pose of this pose's frame, in the outer frame.
    #[inline]
    pub fn carry(&self, local: Pose) -> Pose {
        Pose { pos: self.to_world(local.pos), rot: self.rot * local.rot }
    }

    /// The yaw of this pose's +Z.
    pub fn yaw(&self) -> f32 {
        yaw_of(self.rot * Vec3::Z)
    }
}
