//! What the coder has learnt.
//!
//! Each side has two sets. A snapshot is coded from a copy of one, and may be *kept*: what it has learnt then
//! replaces the other. The host keeps one at a time, and turns to that set once the client has acknowledged it.

use std::sync::Arc;

use super::arithmetic::{Chance, Lengths};
use super::context::Header;
use super::lane::{LaneModels, WholeModels};
use super::layout::Layout;

#[derive(Clone, Debug)]
pub(crate) struct Models {
    pub(super) header: [WholeModels; Header::LANES],
    pub(super) removed_gaps: Lengths,
    pub(super) changed_gaps: Lengths,
    pub(super) is_new: Chance,
    pub(super) kinds: Lengths,
    pub(super) baseline_ages: Lengths,
    /// By whether the baseline is in the newest snapshot that was acknowledged.
    pub(super) has_trail: [Chance; 2],
    /// By what the baseline had.
    pub(super) is_rough: [Chance; 2],
    pub(super) is_owned: [Chance; 2],
    /// A kind's are made when one is first coded, and copied only when one is.
    by_kind: Vec<Option<Arc<KindModels>>>,
}

#[derive(Clone, Debug)]
pub(super) struct KindModels {
    pub(super) smooth: Vec<LaneModels>,
    pub(super) whole: Vec<WholeModels>,
    /// Whether anything but the motion has changed, by whether it had last time.
    pub(super) stirs: [Chance; 2],
    /// The same for each field of that, with a third for a new entity.
    pub(super) changes: Vec<[Chance; 3]>,
}

impl Models {
    /// Those that know nothing.
    pub(crate) const fn new() -> Self {
        Self {
            header: [WholeModels::UNKNOWN; Header::LANES],
            removed_gaps: Lengths::UNKNOWN,
            changed_gaps: Lengths::UNKNOWN,
            is_new: Chance::EVEN,
            kinds: Lengths::UNKNOWN,
            baseline_ages: Lengths::UNKNOWN,
            has_trail: [Chance::EVEN; 2],
            is_rough: [Chance::EVEN; 2],
            is_owned: [Chance::EVEN; 2],
            by_kind: Vec::new(),
        }
    }

    pub(super) fn of(&mut self, kind: usize, layout: &Layout) -> &mut KindModels {
        if self.by_kind.len() <= kind {
            self.by_kind.resize(kind + 1, None);
        }
        Arc::make_mut(self.by_kind[kind].get_or_insert_with(|| {
            Arc::new(KindModels {
                smooth: vec![LaneModels::UNKNOWN; layout.models[0]],
                whole: vec![WholeModels::UNKNOWN; layout.models[1]],
                stirs: [Chance::EVEN; 2],
                changes: vec![[Chance::EVEN; 3]; layout.rest.len()],
            })
        }))
    }
}
