use tickhost_level::Fault;

use super::{Checked, Checker, class, each, text};
use crate::ai::MAX_CHASERS;
use crate::items::belongings::SLOTS;
use crate::items::goods::MAX_PRICE;
use crate::items::holder::{Holder, Stack};
use crate::items::layout::CONTAINER_SLOTS;
use crate::missions::book::borrowed;
use crate::missions::format::{Actor, Casting, Lot};
use crate::vehicles::TRUNK_SLOTS;

impl Checker<'_> {
    pub(super) fn definition(&mut self, key: &str, actor: &Actor) -> Checked {
        let (under, at) = (|inner: &str| format!("{key}.{inner}"), actor.at());
        if matches!(
            actor,
            Actor::Garage { .. } | Actor::Door { .. } | Actor::Camera { .. } | Actor::Piece { .. }
        ) {
            at.into_iter().try_for_each(|at| self.place(&under("at"), at))?;
            let problem = || format!("the level has no {} within this place", actor.sort());
            let found = self.borrowed(actor).map(drop);
            return found
                .ok_or_else(|| Fault::new(&under("at"), problem(), "move the place, or widen it"));
        }
        at.into_iter().try_for_each(|at| self.ground(&under("at"), at))?;
        let station = actor.station(self.mission);
        station.and_then(|it| it.name).iter().try_for_each(|it| text(&under("name"), it))?;
        match actor {
            Actor::Vehicle { class: name, key: tag, items, .. } => {
                class(&under("class"), name)?;
                self.goods.tag(tag.as_ref());
                self.contents(&under("items"), items, TRUNK_SLOTS)
            }
            Actor::Person { role, drives, patrol, guards, items, .. } => {
                let is_sentry = matches!(role, Casting::Guard | Casting::Civilian);
                if is_sentry && drives.is_some() {
                    return Err(Fault::new(
                        &under("drives"),
                        "guards and civilians do not drive",
                        "choose another role",
                    ));
                } else if !is_sentry && (guards.is_some() || !patrol.is_empty()) {
                    return Err(Fault::new(
                        &under("role"),
                        "only guards and civilians guard or patrol",
                        "use one of those",
                    ));
                }
                drives
                    .iter()
                    .try_for_each(|it| self.actor(&under("drives"), it, &["vehicle"]).map(drop))?;
                each(&under("patrol"), patrol, |key, it| self.ground(key, it))?;
                guards.iter().try_for_each(|it| self.place(&under("guards"), it))?;
                self.contents(&under("items"), items, SLOTS)
            }
            Actor::Group { count, class: name, .. } => {
                if at.is_none() && self.site.guard_posts().next().is_none() {
                    return Err(Fault::new(
                        key,
                        "the level has no guard spawn points",
                        "give the group an \"at\"",
                    ));
                }
                name.iter().try_for_each(|it| class(&under("class"), it))?;
                Fault::unless_within(&under("count"), *count, 1..=MAX_CHASERS)
            }
            Actor::Terminal { tells, .. } => {
                tells.iter().try_for_each(|it| self.keypad(&under("tells"), it))
            }
            Actor::Container { items, .. } => {
                self.contents(&under("items"), items, CONTAINER_SLOTS)
            }
            Actor::Shop { items, .. } => {
                Fault::unless_within(&under("items (its length)"), items.len(), 1..=SLOTS)?;
                each(&under("items"), items, |key, lot| {
                    Fault::unless_within(
                        &format!("{key}.price"),
                        lot.price.unwrap_or(0),
                        0..=MAX_PRICE,
                    )?;
                    self.item(key, &lot.item, lot.count)
                })
            }
            _ => Ok(()),
        }
    }

    /// A door actor that has a keypad.
    pub(super) fn keypad(&self, key: &str, name: &str) -> Checked {
        let door = self.borrowed(self.actor(key, name, &["door"])?);
        match door.is_none_or(|index| self.site.doors[usize::from(index)].keypad) {
            true => Ok(()),
            false => Err(Fault::new(key, "that door has no keypad", "name one that has")),
        }
    }

    fn borrowed(&self, actor: &Actor) -> Option<u16> {
        borrowed(actor, self.mission.places.get(actor.at()?)?, self.site)
    }

    fn contents(&mut self, key: &str, lots: &[Lot], slots: usize) -> Checked {
        let mut holder = Holder::new(slots);
        each(key, lots, |key, lot| {
            self.item(key, &lot.item, lot.count)?;
            let stack = Stack { item: self.goods.find(&lot.item).unwrap_or(0), count: lot.count };
            match holder.add(stack, self.goods) == lot.count {
                true => Ok(()),
                false => {
                    Err(Fault::new(key, format!("it does not fit in {slots} slots"), "list fewer"))
                }
            }
        })
    }
}
