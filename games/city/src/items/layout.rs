//! A level's items, locks and prices under a game file, with every name looked up.

use serde::Serialize;
use tickhost_level::{Fault, Lot, Station, StationSort};

use super::belongings::SLOTS;
use super::goods::{CASH, Goods, MAX_PRICE, PHONE, Tag};
use super::holder::{Holder, Stack};
use crate::game_file::Rules;
use crate::map::Site;
use crate::missions::Book;

pub(crate) const CONTAINER_SLOTS: usize = 8;
const SERVICES: [(&str, u32); 3] = [("fuel", 20), ("respray", 100), ("storage", 50)];
/// Each with its count and its slot.
const ARSENAL: [(&str, u16, u8); 11] = [
    ("pistol", 1, 1),
    ("shotgun", 1, 2),
    ("rifle", 1, 3),
    ("launcher", 1, 4),
    ("grenade", 5, 5),
    ("tranquilizer", 1, 6),
    ("pistol_ammo", 120, 10),
    ("shells", 30, 11),
    ("rifle_ammo", 180, 12),
    ("rocket", 5, 13),
    ("dart", 15, 14),
];

/// Each list follows one of the level's, and the missions' stations come after that's.
pub(crate) struct Layout {
    pub(crate) stations: Vec<StationPlan>,
    pub(crate) pickups: Vec<Stack>,
    pub(crate) pockets: Vec<Holder>,
    pub(crate) door_keys: Vec<Tag>,
    pub(crate) bay_keys: Vec<Tag>,
    /// Each with the slot that it asks for.
    pub(crate) loadout: Vec<(Stack, Option<u8>)>,
}

#[derive(Serialize)]
pub(crate) struct StationPlan {
    #[serde(skip)]
    pub(crate) holder: Holder,
    #[serde(skip)]
    pub(crate) lock: Tag,
    /// A shop's, for each slot. A pump's for fuel. A garage's for a respray and for storage.
    pub(crate) prices: Vec<u32>,
}

impl Layout {
    pub(crate) fn new(
        site: &Site,
        book: &Book,
        rules: &Rules,
        goods: &mut Goods,
    ) -> Result<Self, Fault> {
        let mut layout = Self {
            stations: each("stations", &site.stations, |it| station(it, rules, goods))?,
            pickups: each("pickups", &site.pickups, |it| stack(&it.item, it.count, goods))?,
            pockets: each("people", &site.figures, |it| filled(SLOTS, &it.items, goods))?,
            door_keys: site.doors.iter().map(|it| goods.tag(it.key.as_ref())).collect(),
            bay_keys: site.bays.iter().map(|it| goods.tag(it.key.as_ref())).collect(),
            loadout: loadout(rules, goods)?,
        };
        layout
            .stations
            .extend(each("missions", &book.stations, |it| station(&it.2, rules, goods))?);
        for (name, &price) in &rules.prices {
            let key = format!("rules.prices.{name:.40}");
            Fault::unless_within(&key, price, 0..=MAX_PRICE)?;
            if !SERVICES.iter().any(|(service, _)| service == name) {
                goods.resolve(&key, name)?;
            }
        }
        Ok(layout)
    }
}

fn each<T, U>(
    list: &str,
    items: &[T],
    mut make: impl FnMut(&T) -> Result<U, Fault>,
) -> Result<Vec<U>, Fault> {
    let made = |(index, it)| make(it).map_err(|fault| fault.under(format_args!("{list}[{index}]")));
    items.iter().enumerate().map(made).collect()
}

fn stack(item: &str, count: u16, goods: &mut Goods) -> Result<Stack, Fault> {
    Fault::unless_within("count", count, 1..=60_000)?;
    Ok(Stack { item: goods.resolve("item", item)?, count })
}

fn filled(slots: usize, lots: &[Lot], goods: &mut Goods) -> Result<Holder, Fault> {
    let mut holder = Holder::new(slots);
    let stacks = each("items", lots, |it| stack(&it.item, it.count, goods))?;
    match stacks.into_iter().all(|it| holder.add(it, goods) == it.count) {
        true => Ok(holder),
        false => {
            Err(Fault::new("items", format!("they do not fit in {slots} slots"), "list fewer"))
        }
    }
}

fn station(it: &Station, rules: &Rules, goods: &mut Goods) -> Result<StationPlan, Fault> {
    let price = |(name, usual): (&str, u32), own: Option<u32>| {
        Fault::unless_within("price", own.unwrap_or(0), 0..=MAX_PRICE)?;
        Ok(rules.prices.get(name).copied().or(own).unwrap_or(usual))
    };
    let (mut holder, mut prices) = (Holder::default(), Vec::new());
    match it.sort {
        StationSort::Crate | StationSort::Locker => {
            holder = filled(CONTAINER_SLOTS, &it.items, goods)?
        }
        StationSort::Shop | StationSort::VendingMachine => {
            Fault::unless_within("items (its length)", it.items.len(), 0..=SLOTS)?;
            prices = each("items", &it.items, |lot| {
                let stock = stack(&lot.item, lot.count, goods)?;
                holder.0.push(stock);
                price((&lot.item, goods.get(stock.item).price), lot.price)
            })?;
        }
        StationSort::Pump => prices.push(price(SERVICES[0], it.price)?),
        StationSort::Garage => {
            prices.extend([price(SERVICES[1], it.price)?, price(SERVICES[2], it.storage_price)?]);
        }
        StationSort::Kiosk | StationSort::Keypad | StationSort::CashMachine => {}
    }
    Ok(StationPlan { holder, lock: goods.tag(it.key.as_ref()), prices })
}

fn loadout(rules: &Rules, goods: &mut Goods) -> Result<Vec<(Stack, Option<u8>)>, Fault> {
    let mut loadout = each("rules.loadout", &rules.loadout, |it| {
        let stack = stack(&it.item, it.count, goods)?;
        if [CASH, PHONE].contains(&stack.item) {
            return Err(Fault::new("item", "every player has it", "remove it, or set start_cash"));
        }
        Fault::unless_within("count", it.count, 1..=goods.get(stack.item).stack)?;
        Fault::unless_within("slot", it.slot.unwrap_or(0), 0..=SLOTS as u8 - 2)?;
        Ok((stack, it.slot))
    })?;
    if let Some(index) = (0..loadout.len())
        .take(SLOTS)
        .find(|&at| loadout[..at].iter().any(|it| it.0.item == loadout[at].0.item))
    {
        return Err(Fault::new(
            &format!("rules.loadout[{index}].item"),
            "it is listed twice",
            "list each item once",
        ));
    }
    for (id, count, slot) in ARSENAL.into_iter().filter(|_| rules.arsenal) {
        let stack = stack(id, count, goods)?;
        if loadout.iter().all(|(own, _)| own.item != stack.item) {
            loadout.push((stack, Some(slot)));
        }
    }
    if loadout.len() >= SLOTS {
        let problem = format!("with any arsenal it has {} stacks, and 15 fit", loadout.len());
        return Err(Fault::new("rules.loadout", problem, "list fewer, or set \"arsenal\": false"));
    }
    // Those that ask for a slot choose first.
    loadout.sort_by_key(|(_, slot)| slot.is_none());
    loadout.insert(0, (Stack { item: PHONE, count: 1 }, None));
    Ok(loadout)
}
