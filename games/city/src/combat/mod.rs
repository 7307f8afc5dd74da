//! Weapons, and what they do.

pub(crate) mod blasts;
pub(crate) mod projectiles;
pub(crate) mod shooting;
pub(crate) mod targets;
mod weapons;
mod wounds;
