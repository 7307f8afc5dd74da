use std::collections::BTreeMap;
use std::sync::Arc;

use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles};
use tickhost_core::schema::Value;
use tickhost_core::{
    Content, Field, Frame, Game, Happening, Input, Intent, Seat, Setup, Simulation,
};
use tickhost_wilds::land::Terrain;
use tickhost_wilds::schema::{Chassis, pet, player};
use tickhost_wilds::{Refusal, Wilds, WildsCommand, WildsEvent, WildsInput};

pub(crate) fn valley(seed: u64) -> Arc<Content<Wilds>> {
    Content::bundled("main-valley", seed).unwrap()
}

/// A level with more keys in `rest`. No thread bakes it, since tests open many and walk on little.
pub(crate) fn level(seed: u64, rest: &str) -> Arc<Content<Wilds>> {
    let text = format!(r#"{{"version": 1, "seed": {seed}, {rest}}}"#);
    let content = Content::<Wilds>::load("test.wilds", text).unwrap();
    content.map().landscape().bake_ahead(false);
    content
}

pub(crate) fn starting_at(seed: u64, at: Vec2) -> Arc<Content<Wilds>> {
    level(seed, &format!(r#""spawn": {at}"#))
}

pub(crate) fn with_rules(content: Arc<Content<Wilds>>, rules: &str) -> Arc<Content<Wilds>> {
    content
        .with_game_file("test.game.json", format!(r#"{{"version": 1, "rules": {{{rules}}}}}"#))
        .unwrap()
}

/// A room with no network, whose players are told what to do.
pub(crate) struct Scenario {
    pub(crate) room: Simulation<Wilds>,
    pub(crate) terrain: Terrain,
    pub(crate) events: Vec<WildsEvent>,
    pub(crate) refusals: Vec<(Seat, Refusal)>,
    pub(crate) happenings: Vec<Happening<WildsCommand>>,
    intents: BTreeMap<Seat, Intent<WildsInput>>,
}

impl Scenario {
    pub(crate) fn new(content: Arc<Content<Wilds>>, players: u16) -> Self {
        let (terrain, seats) = (*content.map().terrain(), (0..players).map(Seat));
        let mut it = Self {
            room: Simulation::new(content, Setup::new(1)),
            terrain,
            events: Vec::new(),
            refusals: Vec::new(),
            happenings: seats.clone().map(|seat| Happening::guest(seat, "")).collect(),
            intents: seats.map(|seat| (seat, Intent::default())).collect(),
        };
        it.run(1);
        it
    }

    pub(crate) fn leave(&mut self, seat: u16) {
        self.happenings.push(Happening::Leave(Seat(seat)));
        self.intents.remove(&Seat(seat));
        self.run(1);
    }

    pub(crate) fn head(&mut self, seat: u16, way: Vec2, run: bool) -> &mut Self {
        let held = WildsInput { move_x: way.x, move_z: way.y, run }.sanitized();
        self.intents.insert(Seat(seat), Intent::holding(held));
        self
    }

    pub(crate) fn jump(&mut self, seat: u16) -> &mut Self {
        self.intents.get_mut(&Seat(seat)).unwrap().pressed.add(WildsInput::JUMP);
        self
    }

    pub(crate) fn command(&mut self, seat: u16, command: WildsCommand) {
        self.happenings.push(Happening::Command(Seat(seat), command));
        self.run(1);
    }

    pub(crate) fn deploy(&mut self, seat: u16, count: usize) {
        for chassis in Chassis::ALL.into_iter().cycle().take(count) {
            self.command(seat, WildsCommand::Deploy { chassis });
        }
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let mut frame = Frame::new(self.room.tick());
            frame.happenings = std::mem::take(&mut self.happenings);
            frame.intents = self.intents.iter().map(|(seat, intent)| (*seat, *intent)).collect();
            let effects = self.room.step(&frame);
            self.events.extend(effects.events().iter().map(|(_, event)| event.clone()));
            self.refusals.extend_from_slice(effects.messages());
            self.intents.values_mut().for_each(|intent| *intent = Intent::holding(intent.held));
        }
    }

    /// Runs the first player to a place, round whatever is in the way. `watch` sees every tenth tick.
    pub(crate) fn travel(&mut self, to: Vec2, watch: impl FnMut(&Self)) {
        self.travel_near(to, 1.5, watch);
    }

    pub(crate) fn travel_near(&mut self, to: Vec2, near_m: f32, mut watch: impl FnMut(&Self)) {
        let (mut veering, mut veers) = (0, 0u32);
        for _ in 0..100 + (self.place(0).xz().distance(to) * 4.0) as u32 {
            let from = self.place(0).xz();
            if from.distance(to) < near_m {
                self.head(0, Vec2::ZERO, false);
                return;
            }
            let way = (to - from).normalize();
            let side = if veers & 2 == 0 { way.perp() } else { -way.perp() };
            self.head(0, if veering > 0 { side } else { way }, true).run(10);
            watch(self);
            veering = (veering - 1).max(0);
            if veering == 0 && (self.place(0).xz() - from).length() < 0.15 {
                (veering, veers) = (2 + veers as i32 % 5, veers + 1);
            }
        }
        panic!("it got to {} on its way to {to}", self.place(0));
    }

    pub(crate) fn player<T: Value>(&self, seat: u16, field: Field<T>) -> T {
        self.room.view().focus_of(Seat(seat)).unwrap().get(field)
    }

    pub(crate) fn place(&self, seat: u16) -> Vec3 {
        self.player(seat, player::POS)
    }

    pub(crate) fn pets<T: Value>(&self, field: Field<T>) -> Vec<T> {
        self.room.view().of(pet::KIND).map(|it| it.get(field)).collect()
    }

    pub(crate) fn counter(&self, name: &str) -> u64 {
        counter(&self.room, name)
    }
}

pub(crate) fn counter(room: &Simulation<Wilds>, name: &str) -> u64 {
    room.game().counters().into_iter().find(|(it, _)| *it == name).unwrap().1
}
