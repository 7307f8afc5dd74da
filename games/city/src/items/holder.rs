//! A row of slots.

use serde::{Deserialize, Serialize};

use super::belongings::SLOTS;
use super::goods::{Goods, Item, PHONE};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub(crate) item: Item,
    pub(crate) count: u16,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Holder(pub(crate) Vec<Stack>);

impl Holder {
    pub(crate) fn new(slots: usize) -> Self {
        Self(vec![Stack::default(); slots])
    }

    pub(crate) fn read(lanes: &[u32]) -> Self {
        Self(lanes.iter().map(|&it| Stack { item: (it >> 16) as Item, count: it as u16 }).collect())
    }

    pub(crate) fn lanes(&self) -> Vec<u32> {
        self.0.iter().map(|it| u32::from(it.item) << 16 | u32::from(it.count)).collect()
    }

    pub(crate) fn stacks(&self) -> impl Iterator<Item = Stack> {
        self.0.iter().copied().filter(|it| it.count > 0)
    }

    pub(crate) fn count(&self, item: Item) -> u32 {
        self.stacks().filter(|it| it.item == item).map(|it| u32::from(it.count)).sum()
    }

    /// The last slot whose item has a tag.
    pub(crate) fn slot_with(&self, tag: &str, goods: &Goods) -> Option<usize> {
        self.0.iter().rposition(|it| it.count > 0 && goods.get(it.item).has_tag(tag))
    }

    /// The slot and the stack that a client's numbers stand for, if it has that many there.
    pub(crate) fn part(&self, slot: i32, count: i32) -> Option<(usize, Stack)> {
        let (slot, count) = (usize::try_from(slot).ok()?, u16::try_from(count).ok()?);
        let stack = self.0.get(slot).filter(|it| (1..=it.count).contains(&count))?;
        Some((slot, Stack { count, ..*stack }))
    }

    /// Tops up its stacks, and then starts new ones. Returns how many went in.
    pub(crate) fn add(&mut self, Stack { item, count }: Stack, goods: &Goods) -> u16 {
        let (most, mut left) = (goods.get(item).stack, count);
        let first = if item == PHONE && self.0.len() == SLOTS { SLOTS - 1 } else { 0 };
        for is_new in [false, true] {
            let slots = self.0[first..].iter_mut();
            for slot in slots.filter(|it| if is_new { it.count == 0 } else { it.item == item }) {
                let more = left.min(most.saturating_sub(slot.count));
                if more > 0 {
                    (*slot, left) = (Stack { item, count: slot.count + more }, left - more);
                }
            }
        }
        count - left
    }

    pub(crate) fn remove(&mut self, slot: usize, count: u16) {
        let stack = &mut self.0[slot];
        stack.count -= count;
        if stack.count == 0 {
            *stack = Stack::default();
        }
    }

    /// Joins two stacks of one item, or else swaps them. The phone stays where it is.
    pub(crate) fn shift(&mut self, from: usize, to: usize, goods: &Goods) {
        let (Some(&moved), Some(&there)) = (self.0.get(from), self.0.get(to)) else { return };
        if from == to || [moved.item, there.item].contains(&PHONE) {
            return;
        }
        let room = goods.get(moved.item).stack.saturating_sub(there.count);
        if moved.item == there.item && room > 0 {
            self.0[to].count += room.min(moved.count);
            self.remove(from, room.min(moved.count));
        } else {
            self.0.swap(from, to);
        }
    }
}
