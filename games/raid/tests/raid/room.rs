//! A room with no network, whose players are told what to do.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickhost_core::math::{Vec2, Vec3Swizzles};
use tickhost_core::schema::Value;
use tickhost_core::{
    Content, EntityId, Field, Frame, Game, Happening, Input, Intent, Seat, Setup, Simulation,
    SyncTest,
};
use tickhost_raid::schema::{Phase, raider, room};
use tickhost_raid::{Raid, RaidCommand, RaidEvent, RaidInput, Slot};

pub(crate) type Level = Arc<Content<Raid>>;

pub(crate) const STILL: RaidInput = run(0.0, 0.0);
pub(crate) const AUTOPILOT: RaidInput = RaidInput { autopilot: true, ..STILL };

pub(crate) const fn run(move_x: f32, move_z: f32) -> RaidInput {
    RaidInput { move_x, move_z, face: None, autopilot: false }
}

pub(crate) fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub(crate) fn example(name: &str) -> String {
    read(&format!("mechanics/{name}.yaml"))
}

/// The names of all the examples.
pub(crate) fn examples() -> Vec<String> {
    let paths = std::fs::read_dir("mechanics").unwrap().map(|it| it.unwrap().path());
    let mut names: Vec<_> = paths.map(|it| it.file_stem().unwrap().display().to_string()).collect();
    names.sort();
    names
}

pub(crate) fn encounter(id: &str) -> Level {
    let paths = ["easy", "medium", "hard"].map(|it| format!("encounters/{it}/{id}.yaml"));
    level(&read(paths.iter().find(|it| std::fs::exists(it).unwrap()).unwrap()))
}

pub(crate) fn level(yaml: &str) -> Level {
    let text = Raid::import_level("a.yaml", yaml).unwrap_or_else(|error| panic!("{error}"));
    Content::load("a.yaml", text).unwrap()
}

/// A minute on a floor of radius 100, with more keys in `rest`.
pub(crate) fn yard(rest: &str) -> String {
    let arena = "arena: { floor: [{ shape: { circle: { radius: 100 } } }] }";
    format!("version: 1\nname: Yard\nduration: 60\n{arena}\n{rest}\n")
}

#[track_caller]
pub(crate) fn edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "there is no {from:?} to edit");
    text.replacen(from, to, 1)
}

/// A whole pull by bots.
pub(crate) fn solved(yaml: &str) -> Room {
    Room::bots(&level(yaml), 1).finished()
}

/// A whole pull by eight players who do nothing.
pub(crate) fn idle(yaml: &str) -> Room {
    Room::players(&level(yaml), 1).finished()
}

#[track_caller]
pub(crate) fn assert_near(found: Vec2, (x, z): (f32, f32)) {
    assert!(found.distance(Vec2::new(x, z)) < 0.03, "{found} is not [{x}, {z}]");
}

pub(crate) struct Room {
    pub(crate) simulation: Simulation<Raid>,
    /// Each with its time on the encounter's timeline, as have the bookmarks.
    pub(crate) events: Vec<(f32, EntityId, RaidEvent)>,
    pub(crate) bookmarks: Vec<(f32, String)>,
    pub(crate) messages: Vec<(Seat, String)>,
    pub(crate) happenings: Vec<Happening<RaidCommand>>,
    pub(crate) sync_test: Option<SyncTest<Raid>>,
    intents: BTreeMap<Seat, Intent<RaidInput>>,
}

impl Room {
    /// One that no server has opened. It starts a pull on its first tick.
    pub(crate) fn unattended(level: &Level, setup: Setup) -> Self {
        Self {
            simulation: Simulation::new(level.clone(), setup),
            events: Vec::new(),
            bookmarks: Vec::new(),
            messages: Vec::new(),
            happenings: Vec::new(),
            sync_test: None,
            intents: BTreeMap::new(),
        }
    }

    pub(crate) fn open(level: &Level, seed: u64) -> Self {
        Self { happenings: vec![Happening::Opened], ..Self::unattended(level, Setup::new(seed)) }
    }

    /// In the lobby, with a host in seat 0 who observes.
    pub(crate) fn observed(level: &Level, seed: u64) -> Self {
        let mut room = Self::open(level, seed).with_players(1);
        room.host(RaidCommand::Claim(None));
        room
    }

    /// In the countdown, with bots in every slot.
    pub(crate) fn bots(level: &Level, seed: u64) -> Self {
        let mut room = Self::observed(level, seed);
        room.host(RaidCommand::Start);
        room
    }

    /// In the countdown, with each slot played from the seat of its number.
    pub(crate) fn players(level: &Level, seed: u64) -> Self {
        let mut room = Self::open(level, seed);
        for (seat, slot) in (0..).zip(Slot::ALL) {
            room.join(seat).ask(seat, RaidCommand::Claim(Some(slot)));
        }
        room.host(RaidCommand::Start);
        room
    }

    pub(crate) fn with_players(mut self, count: u16) -> Self {
        (0..count).for_each(|seat| _ = self.join(seat));
        self
    }

    pub(crate) fn join(&mut self, seat: u16) -> &mut Self {
        self.happenings.push(Happening::guest(Seat(seat), ""));
        self.hold(seat, STILL)
    }

    pub(crate) fn leave(&mut self, seat: u16) -> &mut Self {
        self.happenings.push(Happening::Leave(Seat(seat)));
        self.intents.remove(&Seat(seat));
        self.step(1)
    }

    /// It takes a tick.
    pub(crate) fn ask(&mut self, seat: u16, command: RaidCommand) -> &mut Self {
        self.happenings.push(Happening::Command(Seat(seat), command));
        self.step(1)
    }

    pub(crate) fn host(&mut self, command: RaidCommand) -> &mut Self {
        self.ask(0, command)
    }

    pub(crate) fn hold(&mut self, seat: u16, held: RaidInput) -> &mut Self {
        self.intents.insert(Seat(seat), Intent::holding(held.sanitized()));
        self
    }

    pub(crate) fn press(&mut self, seat: u16, button: u8) -> &mut Self {
        self.intents.get_mut(&Seat(seat)).unwrap().pressed.add(button);
        self
    }

    pub(crate) fn step(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let mut frame = Frame::new(self.simulation.tick());
            frame.happenings = std::mem::take(&mut self.happenings);
            frame.intents = self.intents.iter().map(|(seat, intent)| (*seat, *intent)).collect();
            self.simulation.step(&frame);
            self.intents.values_mut().for_each(|intent| *intent = Intent::holding(intent.held));
            self.sync_test.iter_mut().for_each(|it| it.check(&frame, &self.simulation).unwrap());

            let effects = self.simulation.effects();
            self.messages.extend_from_slice(effects.messages());
            if !effects.events().is_empty() || !effects.bookmarks().is_empty() {
                let time = self.time();
                self.events.extend(effects.events().iter().map(|(id, it)| (time, *id, it.clone())));
                self.bookmarks.extend(effects.bookmarks().iter().map(|it| (time, it.clone())));
            }
        }
        self
    }

    /// Runs until the timeline is at this time.
    pub(crate) fn until(&mut self, time: f32) -> &mut Self {
        let ticks = (time - self.time()) * f32::from(self.simulation.setup().tick_hz);
        self.step(ticks.round() as u32)
    }

    pub(crate) fn has_just_ended(&self) -> bool {
        matches!(self.simulation.effects().events().last(), Some((_, RaidEvent::PullEnded { .. })))
    }

    pub(crate) fn finish(&mut self) -> &mut Self {
        assert!((0..100_000).any(|_| self.step(1).has_just_ended()), "the pull did not end");
        self
    }

    pub(crate) fn finished(mut self) -> Self {
        self.finish();
        self
    }

    /// One of the room's own fields.
    pub(crate) fn get<T: Value>(&self, field: Field<T>) -> T {
        self.simulation.view().of(room::KIND).next().unwrap().get(field)
    }

    /// To a hundredth of a second.
    pub(crate) fn time(&self) -> f32 {
        let tick_hz = f32::from(self.simulation.setup().tick_hz);
        ((self.get(room::TIME) * tick_hz).round() / tick_hz * 100.0).round() / 100.0
    }

    pub(crate) fn phase(&self) -> Phase {
        self.get(room::PHASE)
    }

    pub(crate) fn raider<T: Value>(&self, slot: Slot, field: Field<T>) -> T {
        self.simulation.view().get(slot.entity()).unwrap().get(field)
    }

    pub(crate) fn pos(&self, slot: Slot) -> Vec2 {
        self.raider(slot, raider::POS).xz()
    }

    /// One field of each entity of a kind.
    pub(crate) fn all<T: Value>(&self, kind: tickhost_core::Kind, field: Field<T>) -> Vec<T> {
        self.simulation.view().of(kind).map(|it| it.get(field)).collect()
    }

    pub(crate) fn count(&self, name: &str) -> u64 {
        self.simulation.game().counters().iter().find(|it| it.0 == name).unwrap().1
    }
}
