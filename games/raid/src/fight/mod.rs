//! The arena's state, from one pull to the next.

pub(crate) mod areas;
pub(crate) mod bosses;
mod choices;
mod harm;
pub(crate) mod movement;
mod raider;
pub(crate) mod resolving;
pub(crate) mod statuses;
pub(crate) mod strategy;
mod targets;
pub(crate) mod timeline;

use serde::{Deserialize, Serialize};
use tickhost_core::{Effects, EntityId};

use self::areas::Area;
use self::bosses::Boss;
use self::choices::Choices;
pub(crate) use self::raider::{Raider, start_point};
use crate::encounter::{Encounter, MAX_CHOICES, Point, Seconds};
use crate::schema::Phase;
use crate::{Raid, RaidEvent, Slot};

/// The entity that is the room.
pub(crate) const ROOM: EntityId = EntityId::FIRST;
const COUNTDOWN: Seconds = Seconds(3.0);
/// Past this, ids start again between two pulls. The busiest pull uses far fewer than are left.
const LAST_FRESH_ID: u32 = u32::MAX / 2;

/// The entity that is a choice's pin. These follow the raiders.
pub(crate) fn pin_entity(choice: u8) -> EntityId {
    EntityId::new(Slot::Damage4.entity().get() + 1 + u32::from(choice)).expect("it is above zero")
}

fn first_free_id() -> EntityId {
    pin_entity(MAX_CHOICES)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Fight {
    pub(crate) tick_hz: u16,
    pub(crate) phase: Phase,
    pub(crate) paused: bool,
    /// Ticks on the encounter's timeline, as are all times here.
    pub(crate) clock: i32,
    pub(crate) starts: i32,
    pub(crate) ended: i32,
    /// How often the arena has been reset.
    pub(crate) resets: u8,
    pub(crate) raiders: [Raider; 8],
    pub(crate) bosses: Vec<Boss>,
    /// In order of starting, which is the order of resolving.
    pub(crate) areas: Vec<Area>,
    next_id: EntityId,
    pub(crate) tally: Tally,
    /// Where the party was last gathered.
    home: Point,
    seed: u64,
    choices: Choices,
    next_step: u16,
}

/// Over all of a room's pulls.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) pulls: u64,
    pub(crate) clears: u64,
    pub(crate) deaths: u64,
    pub(crate) avoidable_hits: u64,
}

/// What a pull starts with.
pub(crate) struct Plan<'a> {
    pub(crate) seed: u64,
    /// Counted from 1. Zero is the beginning.
    pub(crate) section: u8,
    /// The options that come first in each choice.
    pub(crate) pins: &'a dyn Fn(u8) -> Vec<u8>,
}

/// What the systems of one tick work on.
pub(crate) struct Turn<'a> {
    pub(crate) fight: &'a mut Fight,
    pub(crate) encounter: &'a Encounter,
    pub(crate) out: &'a mut Effects<Raid>,
}

impl Fight {
    pub(crate) fn new(encounter: &Encounter, tick_hz: u16) -> Self {
        let mut fight = Self {
            tick_hz,
            phase: Phase::Lobby,
            paused: false,
            clock: 0,
            starts: 0,
            ended: 0,
            resets: 0,
            raiders: Slot::ALL.map(Raider::new),
            bosses: Vec::new(),
            areas: Vec::new(),
            next_id: first_free_id(),
            tally: Tally::default(),
            home: Point::default(),
            seed: 0,
            choices: Choices::default(),
            next_step: 0,
        };
        fight.reset(encounter);
        fight
    }

    /// Back to the lobby. Everybody keeps their slot.
    pub(crate) fn reset(&mut self, encounter: &Encounter) {
        (self.phase, self.paused, self.resets) = (Phase::Lobby, false, self.resets.wrapping_add(1));
        (self.clock, self.starts, self.ended, self.next_step) = (0, 0, 0, 0);
        self.areas.clear();
        if self.next_id.get() > LAST_FRESH_ID {
            self.next_id = first_free_id();
        }
        self.bosses =
            encounter.bosses.values().map(|it| Boss::new(self.next_id.take(), it)).collect();
        self.gather(encounter, encounter.party.at);
    }

    pub(crate) fn start(&mut self, encounter: &Encounter, plan: Plan<'_>, out: &mut Effects<Raid>) {
        self.reset(encounter);
        let section =
            plan.section.checked_sub(1).map(|index| &encounter.sections[usize::from(index)]);
        self.starts = section.map_or(0, |section| self.ticks(section.at));
        (self.phase, self.clock) = (Phase::Countdown, self.starts - self.ticks(COUNTDOWN));
        (self.seed, self.choices) = (plan.seed, Choices::draw(encounter, &plan));
        self.gather(encounter, section.and_then(|it| it.party_at).unwrap_or(encounter.party.at));
        timeline::skip_to_start(self, encounter);

        if self.tally.pulls > 0 {
            out.cut_recording();
        }
        self.tally.pulls += 1;
        let (number, encounter) = (self.tally.pulls as u32, encounter.name.clone());
        out.show(ROOM, RaidEvent::PullStarted { number, encounter });
    }

    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Countdown | Phase::Fight)
    }

    pub(crate) fn raider(&self, slot: Slot) -> &Raider {
        &self.raiders[slot as usize]
    }

    pub(crate) fn raider_mut(&mut self, slot: Slot) -> &mut Raider {
        &mut self.raiders[slot as usize]
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = &Raider> {
        self.raiders.iter().filter(|raider| raider.is_alive())
    }

    pub(crate) fn ticks(&self, time: Seconds) -> i32 {
        time.ticks(self.tick_hz)
    }

    pub(crate) fn seconds(&self, ticks: i32) -> f32 {
        ticks as f32 / f32::from(self.tick_hz)
    }

    fn gather(&mut self, encounter: &Encounter, at: Point) {
        self.home = at;
        self.raiders.iter_mut().for_each(|raider| raider.revive(&encounter.party, at, self.clock));
    }
}
