//! What the police and the guards have on each player.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Seat, View};
use tickhost_level::ZoneSort;

use super::Moment;
use crate::City;
use crate::schema::record;

/// The heat at which each star lights.
pub(super) const STARS_AT: [u16; 5] = [10, 40, 90, 160, 260];
/// A sighting lasts this long, so that a sentry need not look on every tick.
pub(super) const SEEN_FOR_S: f32 = 0.5;
const NEAR_SENTRIES_M: f32 = 60.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    id: EntityId,
    seat: Seat,
    pub(super) heat: u16,
    pub(super) last_seen: Vec3,
    pub(super) is_spotted: bool,
    pub(super) unseen_s: f32,
    /// From zero to one.
    pub(super) arrest: f32,
    /// Until the next officer, and the next strip.
    pub(super) waits_s: [f32; 2],
    pub(super) zone: Option<ZoneSort>,
    is_near_sentries: bool,
    pub(super) seen_s: f32,
    pub(super) kills: u16,
    pub(super) alarms: u16,
    pub(super) sightings: u16,
}

impl Record {
    pub(super) fn stars(&self) -> u8 {
        STARS_AT.iter().filter(|&&heat| self.heat >= heat).count() as u8
    }

    /// A sentry or a camera sees them where they must not be.
    pub(super) fn note_sighting(&mut self) {
        self.sightings = self.sightings.saturating_add((self.seen_s <= 0.0).into());
        self.seen_s = SEEN_FOR_S;
    }

    pub(super) fn write(&self, of: EntityId, view: &mut View) {
        view.add(self.id, record::KIND)
            .owner(self.seat)
            .set(record::OF, Some(of))
            .set(record::STARS, self.stars())
            .set(record::HEAT, self.heat)
            .set(record::SPOTTED, self.is_spotted)
            .set(record::ARREST, (self.arrest * 8.0) as u8)
            .set(record::NEAR_SENTRIES, self.is_near_sentries)
            .set(record::SEEN, self.seen_s > 0.0)
            .set(record::TRESPASSING, self.zone.is_some())
            .set(record::KILLS, self.kills)
            .set(record::ALARMS, self.alarms)
            .set(record::SIGHTINGS, self.sightings);
    }
}

/// A player's, which is begun if they have none.
pub(super) fn of(city: &mut City, player: EntityId) -> Option<&mut Record> {
    let seat = city.people.get(&player)?.seat?;
    Some(city.life.records.entry(player).or_insert_with(|| {
        let (
            heat,
            last_seen,
            is_spotted,
            unseen_s,
            arrest,
            waits_s,
            zone,
            is_near_sentries,
            seen_s,
        ) = Default::default();
        let (id, [kills, alarms, sightings]) = (city.next_id.take(), [0; 3]);
        Record {
            id,
            seat,
            heat,
            last_seen,
            is_spotted,
            unseen_s,
            arrest,
            waits_s,
            zone,
            is_near_sentries,
            seen_s,
            kills,
            alarms,
            sightings,
        }
    }))
}

/// Gives each player one, and notes where they are.
pub(super) fn keep(city: &mut City, now: &Moment<'_>) {
    city.life.records.retain(|id, _| city.people.contains_key(id));
    for &(id, pos) in &now.around.players {
        let sentries =
            city.life.sentries.keys().filter_map(|it| city.people.get(it)).map(|it| it.mover.pos);
        let is_near = sentries
            .chain(city.life.cameras().map(|it| it.1))
            .any(|it| it.distance(pos) < NEAR_SENTRIES_M);
        let guarded = super::sentries::is_guarded(city, pos).then_some(ZoneSort::Guarded);
        let Some(record) = of(city, id) else { continue };
        record.zone = [ZoneSort::Restricted, ZoneSort::Guarded]
            .into_iter()
            .find(|&sort| now.map.is_in(sort, pos))
            .or(guarded);
        (record.is_near_sentries, record.seen_s) =
            (is_near, tickhost_core::math::max(record.seen_s - now.seconds, 0.0));
    }
}
