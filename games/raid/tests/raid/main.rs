//! The raid, through its public API.

mod determinism;
