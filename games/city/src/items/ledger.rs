//! Every way by which an item or a dollar comes into a room or leaves it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::goods::Item;
use super::holder::Holder;
use crate::{City, CityMap};

/// A source or a sink of items and dollars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Flow {
    /// In: what the level lays out, in pockets and in stock too.
    Level,
    /// In: what a player starts and respawns with.
    Loadout,
    /// In and out: what missions lay out and give, and what they take and clear away.
    Mission,
    /// In: what missions pay.
    Reward,
    /// Out: what a level reset clears away.
    Reset,
    /// Out: what a player had when they left.
    Left,
    /// Out: ammunition.
    Fired,
    /// Out: first aid.
    Used,
    /// Out: what shops, garages and pumps are paid.
    Spent,
    /// Out: the cash machines' fees.
    Fee,
    /// Out: what an arrest costs.
    Fine,
    /// Out: what lay too long on the ground, or was in a vehicle or a body that was cleared away.
    Cleared,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ledger(BTreeMap<(Flow, Item), i64>);

impl Ledger {
    pub(crate) fn note(&mut self, flow: Flow, item: Item, change: i64) {
        if change != 0 {
            *self.0.entry((flow, item)).or_default() += change;
        }
    }

    pub(crate) fn bring(&mut self, flow: Flow, holder: &Holder) {
        holder.stacks().for_each(|it| self.note(flow, it.item, it.count.into()));
    }

    pub(crate) fn write_off(&mut self, flow: Flow, holder: &Holder) {
        holder.stacks().for_each(|it| self.note(flow, it.item, -i64::from(it.count)));
    }
}

impl City {
    /// How many of each item, by its id, each flow has brought in since the room opened. Dollars are `cash`.
    #[doc(hidden)]
    pub fn flows<'a>(&self, map: &'a CityMap) -> Vec<(Flow, &'a str, i64)> {
        self.ledger
            .0
            .iter()
            .map(|(&(flow, item), &sum)| (flow, &*map.goods.get(item).id, sum))
            .collect()
    }

    /// How many of each there are now, wherever they are. It is the sum of the flows.
    #[doc(hidden)]
    pub fn stocktake<'a>(&self, map: &'a CityMap) -> BTreeMap<&'a str, i64> {
        let stacks = (self.pickups.values().map(|it| it.stack))
            .chain(self.stations.values().flat_map(|it| it.holder.stacks()))
            .chain(self.vehicles.values().flat_map(|it| it.trunk.stacks()));
        let carried = self.people.values().flat_map(|it| it.belongings.all());
        let mut totals = BTreeMap::new();
        for (item, count) in stacks.map(|it| (it.item, it.count.into())).chain(carried) {
            *totals.entry(&*map.goods.get(item).id).or_default() += count;
        }
        totals
    }
}
