//! The snapshot codec.
//!
//! ```text
//! 1 byte   0x80, plus how many snapshots ago its base is (zero for none)
//! 2 bytes  the snapshot's number
//! coded    the choice of models; the header; the removed ids; each changed entity's id, baseline, tier and residuals
//! ```
//!
//! Each function here both encodes and decodes, by the coder that it is given, so the two sides
//! cannot drift apart. All that they adapt comes from snapshots that the client has acknowledged.

mod arithmetic;
mod context;
mod entity;
mod lane;
mod layout;
mod models;
mod steering;
mod version;

pub(crate) use arithmetic::{Decoder, Encoder};
pub(crate) use context::{Baseline, Context, Header, Heading, Intro, Subject, choice_of_models};
pub(crate) use layout::Layout;
pub(crate) use models::Models;
pub(crate) use version::{Tier, Trail, Version};

/// How many snapshots back the base of a header may lie.
pub(crate) const MAX_CONTEXT_AGE: u32 = 63;

/// How many versions of one entity a client keeps, and so how far back a baseline may lie.
pub(crate) const MAX_VERSIONS: usize = 32;

/// The most entities, and the most removals, in one snapshot.
pub(crate) const MAX_LISTED: usize = 4096;

/// The bytes before the coded part.
pub(crate) const PREFIX_BYTES: usize = 3;
