//! What a bot does on a tick.

use tickhost_core::Intent;
use tickhost_core::math::Vec2;

use super::areas::Area;
use super::{Fight, Raider, statuses};
use crate::encounter::{Condition, Encounter, Frame, Look, Order, Rule, Waypoint, Who};
use crate::geometry::Place;
use crate::{RaidInput, Slot};

/// A bot this near to its spot stands still.
const ARRIVED: f32 = 0.01;

/// A strategy on one tick.
pub(crate) struct Playbook<'a> {
    fight: &'a Fight,
    encounter: &'a Encounter,
    /// The rules whose mechanic is under way, each with that mechanic's place, and those that name none.
    rules: Vec<(&'a Rule, Option<u16>)>,
    waypoints: &'a [Waypoint],
}

impl<'a> Playbook<'a> {
    pub(crate) fn new(fight: &'a Fight, encounter: &'a Encounter, strategy: u8) -> Self {
        let strategy = encounter.strategies.get_index(strategy.into());
        let Some((_, strategy)) = strategy.filter(|_| fight.is_under_way()) else {
            return Self { fight, encounter, rules: Vec::new(), waypoints: &[] };
        };
        let mut kinds: Vec<_> = fight.areas.iter().map(|area| area.mechanic).collect();
        kinds.dedup();
        let id_of = |index: u16| Some((encounter.mechanics.get_index(index.into())?.0, index));
        let under_way: Vec<_> = kinds.into_iter().filter_map(id_of).collect();
        let rules = strategy.rules.iter().filter_map(|rule| match &rule.when.mechanic {
            Some(id) => under_way.iter().find(|it| it.0 == id).map(|it| (rule, Some(it.1))),
            None => Some((rule, None)),
        });
        let clock = fight.clock.max(fight.starts);
        let due = strategy.waypoints.partition_point(|it| fight.ticks(it.at) <= clock);
        Self { fight, encounter, rules: rules.collect(), waypoints: &strategy.waypoints[..due] }
    }

    pub(crate) fn decide(&self, slot: Slot) -> Intent<RaidInput> {
        let (fight, encounter, raider) = (self.fight, self.encounter, self.fight.raider(slot));
        let ruled = self.rules.iter().find_map(|&(rule, mechanic)| {
            Some((&rule.order, matches(fight, encounter, raider, (&rule.when, mechanic))?))
        });
        let waypoint = || {
            let latest = self.waypoints.iter().rfind(|it| Who::any_covers(&it.roles, slot));
            latest.map(|it| (&it.order, None))
        };
        ruled.or_else(waypoint).map_or_else(Intent::default, |(order, area)| {
            obey(fight, encounter, raider, order, area)
        })
    }
}

/// If the condition holds, the copy of its mechanic that it holds for.
fn matches<'a>(
    fight: &'a Fight,
    encounter: &Encounter,
    raider: &Raider,
    (when, mechanic): (&Condition, Option<u16>),
) -> Option<Option<&'a Area>> {
    let (slot, clock) = (raider.slot, fight.clock);
    let ends = || {
        when.with
            .as_ref()
            .and_then(|id| statuses::find(raider, encounter, id))
            .map(|held| held.ends)
    };
    let holds = Who::any_covers(&when.roles, slot)
        && when.time.is_none_or(|[from, to]| {
            (fight.ticks(from)..fight.ticks(to)).contains(&clock.max(fight.starts))
        })
        && statuses::fit(raider, encounter, (when.with.as_ref(), when.without.as_ref()))
        && when.ending.is_none_or(|time| ends() <= Some(clock + fight.ticks(time)))
        && fight.choices.meet(encounter, &when.choices);
    let Some(index) = mechanic.filter(|_| holds) else { return holds.then_some(None) };

    let mut copies = fight.areas.iter().filter(|area| area.mechanic == index);
    let is_mine = |area: &Area| [area.origin.target, area.partner].contains(&Some(slot));
    if when.targeted == Some(false) && copies.clone().any(is_mine) {
        return None;
    }
    let fits = |area: &&Area| {
        (when.targeted != Some(true) || is_mine(area))
            && (when.target_roles.is_empty()
                || area.origin.target.is_some_and(|it| Who::any_covers(&when.target_roles, it)))
            && (when.numbers.is_empty() || when.numbers.contains(&(area.rank + 1)))
            && when.after.is_none_or(|time| clock >= area.started + fight.ticks(time))
            && when.within.is_none_or(|time| area.resolves <= clock + fight.ticks(time))
    };
    copies.find(fits).map(Some)
}

fn obey(
    fight: &Fight,
    encounter: &Encounter,
    raider: &Raider,
    order: &Order,
    area: Option<&Area>,
) -> Intent<RaidInput> {
    let frame = frame(fight, order.frame, area);
    let spot = order
        .spots
        .iter()
        .find(|(who, _)| who.covers(raider.slot))
        .map(|(_, spot)| *spot)
        .or(order.go);
    let waymark = order.waymark.as_ref().and_then(|label| encounter.arena.waymarks.get(label));
    let goal = waymark.map(|&it| it.into()).or(spot.map(|spot| frame.world(spot.into())));

    let gap = goal.map(|goal: Vec2| goal - raider.pos()).filter(|gap| gap.length() > ARRIVED);
    let stride = raider.body.pace(raider.speed, fight.clock) * fight.seconds(1);
    let way =
        gap.map_or(
            Vec2::ZERO,
            |gap| if gap.length() < stride { gap / stride } else { gap.normalize() },
        );
    let look = order.look.zip(area).map(|(look, area)| {
        raider.body.place.facing(area.place.origin).turned(if look == Look::Away {
            180.0
        } else {
            0.0
        })
    });
    let face = look.or(order.face.map(|face| frame.turned(face.0))).map(Place::yaw);
    let intent =
        Intent::holding(RaidInput { move_x: way.x, move_z: way.y, face, autopilot: false });
    order.press.iter().fold(intent, |intent, ability| intent.pressing(*ability as u8))
}

fn frame(fight: &Fight, frame: Frame, area: Option<&Area>) -> Place {
    let first_boss = fight.bosses.first().map_or(Place::ARENA, |boss| boss.place);
    let Some(area) = area else {
        return if frame == Frame::Boss { first_boss } else { Place::ARENA };
    };
    let target = area.origin.target.map_or(area.place.origin, |slot| fight.raider(slot).pos());
    match frame {
        Frame::Arena => Place::ARENA,
        Frame::Turned => Place::ARENA.turned(area.origin.degrees),
        Frame::Mechanic => area.place,
        Frame::Boss => area.boss_place(fight),
        Frame::Target => Place::at(target),
        Frame::Tether => area.boss_place(fight).facing(target),
    }
}
