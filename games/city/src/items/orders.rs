//! Carries out players' commands.

use tickhost_core::EntityId;

use super::belongings::MAX_DOLLARS;
use super::goods::{CASH, PHONE};
use super::holder::Stack;
use super::ledger::Flow;
use super::{panels, pickups};
use crate::fixtures::doors;
use crate::missions::format::Deed;
use crate::schema::{Panel, Status};
use crate::vehicles::switching;
use crate::{Act, City, CityCommand, CityMap, DebugCommand, Out};

const FEE: u32 = 2;
const WITHDRAWAL: u32 = 100;

/// An error is for the player to read. An empty one is for what a true page never sends.
pub(crate) type Done = Result<(), String>;

pub(crate) fn obey(
    city: &mut City,
    map: &CityMap,
    id: EntityId,
    command: CityCommand,
    out: &mut Out,
) {
    if let CityCommand::Debug(DebugCommand::Class(class)) = command {
        let done = switching::switch_class(city, map, id, class);
        return city.report(id, done, out);
    } else if let CityCommand::Debug(command) = command {
        return crate::ai::debug(city, map, id, command);
    } else if city.people[&id].status != Status::Awake {
        return;
    }
    let done = match (command, panels::open(city, map, id)) {
        (CityCommand::Take { from, slot, count }, Some((open, panel))) if from == open => {
            take(city, map, (id, from), (slot, count), panel, out)
        }
        (CityCommand::Put { into, slot, count }, Some((open, panel)))
            if into == open && panel != Panel::Shop =>
        {
            put(city, map, (id, into), (slot, count))
        }
        (CityCommand::PayIn, Some((_, Panel::CashMachine))) => pay_in(city, id),
        (CityCommand::TakeOut, Some((_, Panel::CashMachine))) => take_out(city, id),
        (CityCommand::Code(code), Some((keypad, Panel::Keypad))) => {
            doors::enter_code(city, map, (id, keypad), code, out)
        }
        (CityCommand::Move { from, to }, _) => {
            let [from, to] = [from, to].map(|slot| usize::try_from(slot).unwrap_or(usize::MAX));
            city.person(id).belongings.holder.shift(from, to, &map.goods);
            Ok(())
        }
        (CityCommand::Use(slot), _) => consume(city, map, id, slot),
        (CityCommand::Drop { slot, count }, _) => drop(city, map, id, (slot, count)),
        (CityCommand::DropCash(dollars), _) => drop_cash(city, map, id, dollars),
        (CityCommand::Close, _) => {
            city.person(id).belongings.open = None;
            Ok(())
        }
        _ => Ok(()),
    };
    city.report(id, done, out);
}

/// All but the phone can be parted with.
fn part(
    city: &mut City,
    holder: EntityId,
    (slot, count): (i32, i32),
) -> Result<(usize, Stack), String> {
    let is_person = city.people.contains_key(&holder);
    let (slot, stack) = city.holder(holder).and_then(|it| it.part(slot, count)).ok_or("")?;
    match is_person && stack.item == PHONE {
        true => Err("A phone stays with its owner.".into()),
        false => Ok((slot, stack)),
    }
}

fn take(
    city: &mut City,
    map: &CityMap,
    (id, from): (EntityId, EntityId),
    wanted: (i32, i32),
    panel: Panel,
    out: &mut Out,
) -> Done {
    let (slot, mut stack) = part(city, from, wanted)?;
    let price = city.stations.get(&from).map_or(0, |it| it.price(slot, map));
    let own = &mut city.people.get_mut(&id).ok_or("")?.belongings;
    if stack.item != CASH {
        stack.count = own.holder.clone().add(stack, &map.goods);
    }
    if stack.count == 0 {
        return Err("You have no room for that.".into());
    }
    own.pay(price.saturating_mul(stack.count.into()), Flow::Spent, &mut city.ledger)?;
    let taken = own.take(stack, &map.goods);
    let holder = city.holder(from).ok_or("")?;
    if panel == Panel::Shop {
        // What is sold out keeps its place.
        holder.0[slot].count -= taken;
        city.note(Act::Buy, id, from, out);
    } else {
        holder.remove(slot, taken);
    }
    city.witness(id, if panel == Panel::Shop { Deed::Buy } else { Deed::Take }, from, stack.item);
    Ok(())
}

fn put(
    city: &mut City,
    map: &CityMap,
    (id, into): (EntityId, EntityId),
    wanted: (i32, i32),
) -> Done {
    let (slot, stack) = part(city, id, wanted)?;
    let moved = city.holder(into).ok_or("")?.add(stack, &map.goods);
    city.person(id).belongings.holder.remove(slot, moved);
    if moved == 0 {
        return Err("There is no room for that.".into());
    }
    city.witness(id, Deed::Put, into, stack.item);
    Ok(())
}

fn consume(city: &mut City, map: &CityMap, id: EntityId, slot: i32) -> Done {
    let person = city.person(id);
    let (slot, Stack { item, .. }) = person.belongings.holder.part(slot, 1).ok_or("")?;
    let heals = Some(map.goods.get(item).heals).filter(|&it| it > 0).ok_or("")?;
    if !person.heal(heals) {
        return Err("You are not hurt.".into());
    }
    person.belongings.holder.remove(slot, 1);
    city.ledger.note(Flow::Used, item, -1);
    city.witness(id, Deed::Consume, id, item);
    Ok(())
}

fn drop(city: &mut City, map: &CityMap, id: EntityId, wanted: (i32, i32)) -> Done {
    let (slot, stack) = part(city, id, wanted)?;
    city.person(id).belongings.holder.remove(slot, stack.count);
    city.witness(id, Deed::Drop, id, stack.item);
    pickups::drop(city, map, id, city.people[&id].world_pos(&city.world), stack);
    Ok(())
}

fn drop_cash(city: &mut City, map: &CityMap, id: EntityId, dollars: i32) -> Done {
    let (own, most) = (&mut city.person(id).belongings, map.goods.get(CASH).stack);
    let count = u16::try_from(dollars).ok().filter(|it| (1..=most).contains(it)).ok_or("")?;
    own.cash = own.cash.checked_sub(count.into()).ok_or("You do not have that much.")?;
    pickups::drop(
        city,
        map,
        id,
        city.people[&id].world_pos(&city.world),
        Stack { item: CASH, count },
    );
    Ok(())
}

fn pay_in(city: &mut City, id: EntityId) -> Done {
    let own = &mut city.people.get_mut(&id).ok_or("")?.belongings;
    let dollars = own.cash.saturating_sub(FEE).min(MAX_DOLLARS - own.bank);
    if dollars == 0 {
        return Err(format!("You have nothing to pay in, after the ${FEE} fee."));
    }
    own.pay(FEE, Flow::Fee, &mut city.ledger)?;
    (own.cash, own.bank) = (own.cash - dollars, own.bank + dollars);
    Ok(())
}

fn take_out(city: &mut City, id: EntityId) -> Done {
    let own = &mut city.person(id).belongings;
    let dollars = own.bank.min(WITHDRAWAL).min(MAX_DOLLARS - own.cash);
    (own.cash, own.bank) = (own.cash + dollars, own.bank - dollars);
    if dollars == 0 { Err("Your account is empty.".into()) } else { Ok(()) }
}
