//! A record of where the movers went, in the form that the peer reads.

use tickhost_core::math::{Quat, Vec3};

/// One mover on one tick. A walker's position is that of its feet.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) pos: Vec3,
    pub(crate) rot: Quat,
    pub(crate) vel: Vec3,
}

/// Every mover, frame after frame.
pub(crate) type Motion = Vec<Vec<Sample>>;

/// Ten little-endian `f32` for each sample, in the order of its fields.
pub(crate) fn to_bytes(motion: &Motion) -> Vec<u8> {
    let numbers = motion.iter().flatten().flat_map(|it| {
        it.pos.to_array().into_iter().chain(it.rot.to_array()).chain(it.vel.to_array())
    });
    numbers.flat_map(f32::to_le_bytes).collect()
}
