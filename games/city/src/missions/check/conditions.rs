use tickhost_level::Fault;

use super::{Checked, Checker, each, unknown};
use crate::missions::format::{Actor, Amount, Casting, Command, Condition, Deed};

/// Whether a key of an amount must be there, may be, or has no use.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Must,
    May,
    No,
}

impl Checker<'_> {
    pub(super) fn condition(&mut self, key: &str, condition: &Condition) -> Checked {
        use Condition::*;
        let under = |inner: &str| format!("{key}.{inner}");
        let actor = |inner: &str, name: &str, sorts: &[&str]| {
            self.actor(&under(inner), name, sorts).map(drop)
        };
        let plain = (Need::No, &[][..], Need::No);
        let (inner, amount, needs) = match condition {
            All(list) => return each(&under("all"), list, |key, it| self.condition(key, it)),
            Any(list) => return each(&under("any"), list, |key, it| self.condition(key, it)),
            Somebody(list) => {
                return each(&under("somebody"), list, |key, it| self.condition(key, it));
            }
            Not(it) => return self.condition(&under("not"), it),
            Everybody(it) => return self.condition(&under("everybody"), it),
            At { place, actor: name } => {
                name.iter().try_for_each(|it| actor("at.actor", it, &[]))?;
                return self.area(&under("at.place"), place);
            }
            Near { actor: name, metres } => {
                Fault::unless_within(&under("near.metres"), *metres, 0.5..=10_000.0)?;
                return actor("near.actor", name, &[]);
            }
            Aboard(it) => return actor("aboard", it, &["vehicle"]),
            Driving(it) => return it.iter().try_for_each(|it| actor("driving", it, &["vehicle"])),
            Driven(it) => return actor("driven", it, &["vehicle"]),
            Stored(it) => return actor("stored", it, &["vehicle"]),
            Inside(it) => return actor("inside", it, &["garage"]),
            Locked(it) => return actor("locked", it, &["vehicle", "container", "door"]),
            Open(it) => return actor("open", it, &["container", "door"]),
            Destroyed(it) => {
                return actor("destroyed", it, &["person", "group", "vehicle", "camera", "piece"]);
            }
            Working(it) => return actor("working", it, &["camera"]),
            Sees(it) => return actor("sees", it, &["camera"]),
            Phase { actor: it, .. } => return actor("phase.actor", it, &["person"]),
            Alarm(_) => return Ok(()),
            Did { deed, actor: name, item } => {
                let is_handing = *deed == Deed::Hand;
                let sorts: &[&str] = match deed {
                    Deed::Talk | Deed::Hand | Deed::Arrest => &["person"],
                    Deed::Use | Deed::Hack => &["terminal"],
                    Deed::Unlock => &["vehicle", "container", "door"],
                    Deed::Pick | Deed::Carjack | Deed::Respray | Deed::Refuel => &["vehicle"],
                    Deed::Store => &["vehicle", "garage"],
                    Deed::Take | Deed::Put => &["container", "vehicle", "person", "group"],
                    Deed::Buy => &["shop"],
                    Deed::Photograph => &[],
                    Deed::PickUp | Deed::Drop | Deed::Consume | Deed::Busted if name.is_some() => {
                        return Err(Fault::new(
                            &under("did.actor"),
                            "this deed is done to no actor",
                            "remove it",
                        ));
                    }
                    _ => &[],
                };
                let actor = name
                    .as_ref()
                    .map(|it| self.actor(&under("did.actor"), it, sorts))
                    .transpose()?;
                let needed = [
                    (Deed::Talk, Casting::Contact, "contact"),
                    (Deed::Arrest, Casting::Target, "target"),
                ];
                if let Some(Actor::Person { role, .. }) = actor
                    && let Some((.., word)) =
                        needed.iter().find(|it| it.0 == *deed && it.1 != *role)
                {
                    return Err(Fault::new(
                        &under("did.actor"),
                        "this cannot be done to them",
                        format!("give them the role {word}"),
                    ));
                }
                if is_handing && (name.is_none() || item.is_none()) {
                    return Err(Fault::new(
                        &under("did"),
                        "handing takes a person and an item",
                        "give \"actor\" and \"item\"",
                    ));
                } else if item.is_some() && !(Deed::PickUp..=Deed::Hand).contains(deed) {
                    return Err(Fault::new(
                        &under("did.item"),
                        "this deed is done with no item",
                        "remove it",
                    ));
                }
                return item.iter().try_for_each(|it| self.item(&under("did"), it, 1));
            }
            Replied(reply) => {
                let known = || self.mission.lines().flat_map(|it| &it.replies).map(String::as_str);
                let found = known().find(|it| it == reply).map(drop);
                return found.ok_or_else(|| unknown(&under("replied"), "reply", reply, known()));
            }
            Health(it) => ("health", it, (Need::May, &["person", "vehicle"][..], Need::No)),
            Items(it) => (
                "items",
                it,
                (Need::May, &["person", "vehicle", "container", "shop"][..], Need::Must),
            ),
            Lying(it) => ("lying", it, (Need::No, &[][..], Need::Must)),
            Standing(it) => ("standing", it, (Need::Must, &["group"][..], Need::No)),
            Stars(it) => ("stars", it, plain),
            Cash(it) => ("cash", it, plain),
            Kills(it) => ("kills", it, plain),
            Alarms(it) => ("alarms", it, plain),
            Sightings(it) => ("sightings", it, (Need::May, &["camera"][..], Need::No)),
            Score(it) => ("score", it, plain),
            Players(it) => ("players", it, plain),
            Gone(it) => ("gone", it, plain),
            Finished(_) | RivalsHome(_)
                if !self.mission.commands().any(|it| matches!(it, Command::Race(_))) =>
            {
                return Err(Fault::new(
                    key,
                    "the mission starts no race",
                    "add a \"race\" command",
                ));
            }
            Finished(it) => ("finished", it, plain),
            RivalsHome(it) => ("rivals_home", it, plain),
            Seconds(it) => ("seconds", it, plain),
            Hour(it) => ("hour", it, plain),
        };
        self.amount(&under(inner), amount, needs)
    }

    fn amount(
        &mut self,
        key: &str,
        it: &Amount,
        (actor, sorts, item): (Need, &[&str], Need),
    ) -> Checked {
        for (inner, need, value) in [("actor", actor, &it.actor), ("item", item, &it.item)] {
            match (need, value) {
                (Need::Must, None) => {
                    return Err(Fault::new(
                        key,
                        format!("it has no {inner}"),
                        format!("add \"{inner}\""),
                    ));
                }
                (Need::No, Some(_)) => {
                    return Err(Fault::new(
                        &format!("{key}.{inner}"),
                        "it has no use here",
                        "remove it",
                    ));
                }
                _ => {}
            }
        }
        it.actor
            .iter()
            .try_for_each(|name| self.actor(&format!("{key}.actor"), name, sorts).map(drop))?;
        it.item.iter().try_for_each(|name| self.item(key, name, 1))?;
        match (it.at_least, it.at_most) {
            (None, None) => {
                Err(Fault::new(key, "it has no range", "add \"at_least\" or \"at_most\""))
            }
            (Some(least), Some(most)) if least > most => {
                Err(Fault::new(key, "no number is in its range", "swap the two ends"))
            }
            _ => Ok(()),
        }
    }
}
