//! The kit, through its public API.

mod carrying;
mod hands;
mod joints;
mod ragdolls;
mod saves;
mod stage;
mod yard;
