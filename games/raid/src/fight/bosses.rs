use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec2};

use super::Turn;
use crate::Slot;
use crate::encounter;
use crate::geometry::Place;
use crate::schema::Phase;

const WALK_PER_S: f32 = 8.0;
const RADIUS: f32 = 2.0;
/// How far outside its radius a boss lets its raider stand.
const REACH: f32 = 1.5;

#[derive(Serialize, Deserialize)]
pub(crate) struct Boss {
    pub(crate) id: EntityId,
    pub(crate) place: Place,
    pub(crate) aggro: Option<Slot>,
    pub(crate) is_shown: bool,
    pub(crate) cast: Option<Cast>,
    pub(crate) warps: u8,
    pub(super) follows: bool,
    /// Where it is going, and how fast.
    pub(super) dash: Option<(Vec2, f32)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub(crate) step: u16,
    pub(crate) starts: i32,
    pub(crate) ends: i32,
}

impl Boss {
    pub(super) fn new(id: EntityId, def: &encounter::Boss) -> Self {
        Self {
            id,
            place: Place::at(def.at.into()).turned(def.facing.0),
            aggro: Slot::ALL.into_iter().find(|&slot| def.aggro.is_none_or(|who| who.covers(slot))),
            is_shown: !def.hidden,
            cast: None,
            warps: 0,
            follows: def.follow,
            dash: None,
        }
    }
}

/// A boss whose raider has died turns to the first who lives, which is a tank while there is one.
pub(crate) fn walk(turn: &mut Turn<'_>) {
    let fight = &mut *turn.fight;
    if fight.phase != Phase::Fight {
        return;
    }
    let (tick_s, next) = (fight.seconds(1), fight.living().next().map(|raider| raider.slot));
    for (boss, def) in fight.bosses.iter_mut().zip(turn.encounter.bosses.values()) {
        boss.aggro = boss.aggro.filter(|&slot| fight.raiders[slot as usize].is_alive()).or(next);
        // It stands for one more tick, on which what it cast resolves.
        boss.cast.take_if(|cast| cast.ends < fight.clock);
        if let Some((to, speed)) = boss.dash {
            boss.place.origin = boss.place.origin.move_towards(to, speed * tick_s);
            boss.dash.take_if(|_| boss.place.origin == to);
        } else if let Some(slot) =
            boss.aggro.filter(|_| boss.follows && boss.is_shown && boss.cast.is_none())
        {
            let raider = fight.raiders[slot as usize].pos();
            let gap =
                boss.place.origin.distance(raider) - def.radius.map_or(RADIUS, |it| it.0) - REACH;
            boss.place = boss.place.facing(raider);
            boss.place.origin +=
                boss.place.ahead * math::min(math::max(gap, 0.0), WALK_PER_S * tick_s);
        }
    }
}
