//! The items and the dollars that a job brings into a room, and takes out again.

use tickhost_core::EntityId;

use super::Set;
use super::format::Lot;
use super::job::{Job, Traces};
use crate::items::belongings::MAX_DOLLARS;
use crate::items::goods::{CASH, Item};
use crate::items::holder::{Holder, Stack};
use crate::items::ledger::Flow;
use crate::items::pickups;
use crate::{City, CityMap};

/// A stage that comes round again and again cannot fill the room. Past this, the oldest go.
const MAX_LAID: usize = 128;

/// Returns how much there was room for.
pub(super) fn pay(city: &mut City, id: EntityId, dollars: u32) -> u32 {
    let cash = &mut city.person(id).belongings.cash;
    let paid = dollars.min(MAX_DOLLARS.saturating_sub(*cash));
    *cash += paid;
    city.ledger.note(Flow::Reward, CASH, paid.into());
    paid
}

pub(super) fn note_made(traces: &mut Traces, map: &CityMap, holder: &Holder) {
    for stack in holder.stacks().filter(|it| map.goods.get(it.item).mission) {
        let made = traces.items.entry(stack.item).or_default();
        *made = made.saturating_add(stack.count.into());
    }
}

pub(super) fn note_taken(traces: &mut Traces, stack: Stack) {
    traces.items.entry(stack.item).and_modify(|it| *it = it.saturating_sub(stack.count.into()));
}

/// Takes up to `most` out of some stacks, and returns how many.
fn withdraw<'a>(stacks: impl Iterator<Item = &'a mut Stack>, item: Item, most: u32) -> u32 {
    stacks.filter(|it| it.item == item).fold(0, |taken, stack| {
        let more = u32::from(stack.count).min(most - taken);
        stack.count -= more as u16;
        if stack.count == 0 {
            *stack = Stack::default();
        }
        taken + more
    })
}

/// Removes what still lies where the job laid it, and as many of the missions' own items as it made, wherever they are.
pub(super) fn take_back(city: &mut City, job: &Job, mut traces: Traces) {
    for id in std::mem::take(&mut traces.pickups) {
        unlay(city, &mut traces, id);
    }
    for (item, made) in traces.items {
        let is_crew = |it: &&mut crate::people::Person| {
            it.seat.is_some_and(|seat| job.crew.contains_key(&seat))
        };
        let (crew, others): (Vec<_>, Vec<_>) = city.people.values_mut().partition(is_crew);
        let carried = crew.into_iter().chain(others).flat_map(|it| {
            let own = &mut it.belongings;
            own.holder.0.iter_mut().chain(own.stored.iter_mut().flat_map(|it| &mut it.trunk.0))
        });
        let stacks = (carried.chain(city.pickups.values_mut().map(|it| &mut it.stack)))
            .chain(city.vehicles.values_mut().flat_map(|it| &mut it.trunk.0))
            .chain(city.stations.values_mut().flat_map(|it| &mut it.holder.0));
        let taken = withdraw(stacks, item, made);
        city.ledger.note(Flow::Mission, item, -i64::from(taken));
    }
    city.pickups.retain(|_, it| it.stack.count > 0);
}

fn unlay(city: &mut City, traces: &mut Traces, id: EntityId) {
    if let Some(it) = city.pickups.remove(&id) {
        city.ledger.note(Flow::Mission, it.stack.item, -i64::from(it.stack.count));
        note_taken(traces, it.stack);
    }
}

impl Job {
    fn make_stack(&mut self, set: &mut Set<'_>, item: &str, count: u16) -> Stack {
        let made = Holder(vec![Stack { item: set.map.goods.find(item).unwrap_or(0), count }]);
        set.city.ledger.bring(Flow::Mission, &made);
        note_made(&mut self.traces, set.map, &made);
        made.0[0]
    }

    /// The check has seen to it that they fit.
    pub(super) fn pack(&mut self, set: &mut Set<'_>, lots: &[Lot], slots: usize) -> Holder {
        let mut holder = Holder::new(slots);
        lots.iter().for_each(|it| {
            _ = holder.add(self.make_stack(set, &it.item, it.count), &set.map.goods)
        });
        holder
    }

    pub(super) fn lay(&mut self, set: &mut Set<'_>, (item, count): (&str, u16), at: &str) {
        let (stack, pos) = (self.make_stack(set, item, count), set.mission.places[at].pos);
        self.leave_at(set, set.map.footing(pos).unwrap_or(pos), stack);
    }

    pub(super) fn give(&mut self, set: &mut Set<'_>, (item, count): (&str, u16), to: EntityId) {
        let stack = self.make_stack(set, item, count);
        let count = count - set.city.person(to).belongings.take(stack, &set.map.goods);
        if count > 0 {
            let feet = set.city.people[&to].world_pos(&set.city.world);
            self.leave_at(set, set.map.footing(feet).unwrap_or(feet), Stack { count, ..stack });
        }
    }

    pub(super) fn take(
        &mut self,
        set: &mut Set<'_>,
        (item, count): (&str, u16),
        from: &[EntityId],
    ) {
        let (item, mut taken) = (set.map.goods.find(item).unwrap_or(0), 0);
        for &id in from {
            let (own, left) = (&mut set.city.person(id).belongings, u32::from(count) - taken);
            let dollars = if item == CASH { own.cash.min(left) } else { 0 };
            own.cash -= dollars;
            taken += dollars + withdraw(own.holder.0.iter_mut(), item, left - dollars);
        }
        set.city.ledger.note(Flow::Mission, item, -i64::from(taken));
        note_taken(&mut self.traces, Stack { item, count: taken as u16 });
    }

    fn leave_at(&mut self, set: &mut Set<'_>, pos: tickhost_core::math::Vec3, stack: Stack) {
        self.traces.pickups.retain(|id| set.city.pickups.contains_key(id));
        self.traces.pickups.push(pickups::lay(set.city, pos, stack));
        if self.traces.pickups.len() > MAX_LAID {
            let oldest = self.traces.pickups.remove(0);
            unlay(set.city, &mut self.traces, oldest);
        }
    }
}
