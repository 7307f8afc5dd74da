//! What a person carries, and what a player has put by.

use serde::{Deserialize, Serialize};
use tickhost_core::{Entity, EntityId, Seat, View};

use super::goods::{CASH, Goods, Tag};
use super::holder::{Holder, Stack};
use super::ledger::{Flow, Ledger};
use crate::CityMap;
use crate::schema::{Panel, belongings};
use crate::vehicles::garages::Stored;

pub(crate) const SLOTS: usize = 16;
/// In a purse, and in the bank.
pub(crate) const MAX_DOLLARS: u32 = 1_000_000_000;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Belongings {
    /// A player's are an entity of their own, since they change far less often than the player does.
    pub(crate) id: Option<EntityId>,
    pub(crate) holder: Holder,
    pub(crate) slot: u8,
    pub(crate) cash: u32,
    pub(crate) bank: u32,
    pub(crate) open: Option<(EntityId, Panel)>,
    /// A copy of what is in that, for its owner's view.
    pub(crate) shown: Holder,
    /// Until a keypad takes another try.
    pub(crate) wait_ticks: u16,
    pub(crate) stored: Vec<Stored>,
    pub(crate) party: Option<String>,
}

impl Belongings {
    pub(crate) fn has_key(&self, tag: Tag, goods: &Goods) -> bool {
        tag != 0 && self.holder.slot_with(goods.tag_name(tag), goods).is_some()
    }

    /// Cash goes into the purse. Returns how many they had room for.
    pub(crate) fn take(&mut self, stack: Stack, goods: &Goods) -> u16 {
        if stack.item != CASH {
            return self.holder.add(stack, goods);
        }
        let dollars = u32::from(stack.count).min(MAX_DOLLARS.saturating_sub(self.cash));
        self.cash += dollars;
        dollars as u16
    }

    /// An error is for the player to read.
    pub(crate) fn pay(
        &mut self,
        dollars: u32,
        flow: Flow,
        ledger: &mut Ledger,
    ) -> Result<(), String> {
        let short = || format!("That costs ${dollars}, and you have ${}.", self.cash);
        self.cash = self.cash.checked_sub(dollars).ok_or_else(short)?;
        ledger.note(flow, CASH, -i64::from(dollars));
        Ok(())
    }

    /// Makes up whatever they lack of the loadout.
    pub(crate) fn outfit(&mut self, map: &CityMap, ledger: &mut Ledger) {
        for &(Stack { item, count }, slot) in &map.layout.loadout {
            let lacking = u32::from(count).saturating_sub(self.holder.count(item)) as u16;
            let own_slot = slot.filter(|&slot| self.holder.0[usize::from(slot)].count == 0);
            let given = match own_slot.filter(|_| lacking == count) {
                Some(slot) => {
                    self.holder.0[usize::from(slot)] = Stack { item, count };
                    count
                }
                None => self.holder.add(Stack { item, count: lacking }, &map.goods),
            };
            ledger.note(Flow::Loadout, item, given.into());
        }
    }

    /// Each item, with the dollars as cash.
    pub(crate) fn all(&self) -> impl Iterator<Item = (u16, i64)> {
        let stacks =
            self.holder.stacks().chain(self.stored.iter().flat_map(|it| it.trunk.stacks()));
        let dollars = i64::from(self.cash) + i64::from(self.bank);
        stacks.map(|it| (it.item, it.count.into())).chain([(CASH, dollars)])
    }

    pub(crate) fn write(&self, (of, seat): (EntityId, Seat), view: &mut View) {
        let Some(id) = self.id else { return };
        view.add(id, belongings::KIND)
            .owner(seat)
            .set(belongings::OF, Some(of))
            .set(belongings::STACKS, self.holder.lanes())
            .set(belongings::SLOT, self.slot)
            .set(belongings::CASH, self.cash)
            .set(belongings::BANK, self.bank)
            .set(belongings::OPEN, self.open.map(|it| it.0))
            .set(belongings::PANEL, self.open.map_or(Panel::None, |it| it.1))
            .set(belongings::OPEN_STACKS, self.shown.lanes())
            .set(belongings::STORED, self.stored.len() as u8);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        Self {
            id: Some(it.id()),
            holder: Holder::read(&it.get(belongings::STACKS)),
            slot: it.get(belongings::SLOT),
            cash: it.get(belongings::CASH),
            bank: it.get(belongings::BANK),
            open: it.get(belongings::OPEN).map(|id| (id, it.get(belongings::PANEL))),
            shown: Holder::read(&it.get(belongings::OPEN_STACKS)),
            stored: (0..it.get(belongings::STORED)).map(|_| Stored::unknown()).collect(),
            ..Self::default()
        }
    }
}
