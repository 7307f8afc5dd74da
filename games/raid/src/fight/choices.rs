//! A pull's random choices. Each has a stream of its own, so pinning one moves no other.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tickhost_core::Rng;

use super::Plan;
use crate::encounter::{Encounter, Scalar, reference};

/// For each choice, the order that its options came in.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Choices(Vec<Vec<u8>>);

pub(super) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).rev().for_each(|last| items.swap(last, rng.below(last as u32 + 1) as usize));
}

impl Choices {
    pub(super) fn draw(encounter: &Encounter, plan: &Plan<'_>) -> Self {
        let orders = encounter.choices.iter().zip(0..).map(|((id, options), index)| {
            let (mut order, pinned): (Vec<_>, _) =
                ((0..options.len() as u8).collect(), (plan.pins)(index));
            shuffle(&mut order, &mut Rng::stream(plan.seed, id));
            order.retain(|option| !pinned.contains(option));
            [pinned, order].concat()
        });
        Self(orders.collect())
    }

    /// The option that `side` or `order.2` came to.
    fn option<'a>(&self, encounter: &'a Encounter, text: &str) -> Option<&'a Scalar> {
        let (id, place) = reference(text);
        let (index, _, options) = encounter.choices.get_full(id)?;
        options.get(usize::from(*self.0.get(index)?.get(place)?))
    }

    /// A word itself or, after a `$`, what that choice came to.
    pub(super) fn resolve(&self, encounter: &Encounter, word: &str) -> Scalar {
        let chosen = word.strip_prefix('$').and_then(|text| self.option(encounter, text));
        chosen.cloned().unwrap_or_else(|| Scalar::Word(word.to_owned()))
    }

    pub(super) fn meet(
        &self,
        encounter: &Encounter,
        conditions: &IndexMap<String, Scalar>,
    ) -> bool {
        conditions.iter().all(|(text, wanted)| self.option(encounter, text) == Some(wanted))
    }
}
