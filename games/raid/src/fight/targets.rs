use tickhost_core::Rng;

use super::choices::shuffle;
use super::{Fight, statuses};
use crate::Slot;
use crate::encounter::{Encounter, Pick, Target, Who};

/// Whom a mechanic picks, in order. Ties go by the order of the party.
pub(super) fn pick(
    fight: &Fight,
    encounter: &Encounter,
    target: &Target,
    boss: u8,
    seed: u64,
) -> Vec<Slot> {
    let (mut slots, boss) = (Slot::ALL.to_vec(), fight.bosses.get(usize::from(boss)));
    let distance =
        |slot: &Slot| boss.map_or(0.0, |it| it.place.origin.distance(fight.raider(*slot).pos()));
    match target.pick {
        Pick::All => {}
        // All eight are shuffled, so that a death does not change the order of the living.
        Pick::Random => shuffle(&mut slots, &mut Rng::new(seed)),
        Pick::Closest => slots.sort_by(|a, b| distance(a).total_cmp(&distance(b))),
        Pick::Furthest => slots.sort_by(|a, b| distance(b).total_cmp(&distance(a))),
        Pick::Aggro => slots.sort_by_key(|&slot| boss.is_none_or(|it| it.aggro != Some(slot))),
    }
    slots.retain(|&slot| {
        let (raider, wanted) =
            (fight.raider(slot), (target.with.as_ref(), target.without.as_ref()));
        raider.is_alive()
            && Who::any_covers(&target.roles, slot)
            && statuses::fit(raider, encounter, wanted)
    });
    slots.truncate(target.most().into());
    slots
}
