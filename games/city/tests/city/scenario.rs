use std::collections::BTreeMap;
use std::sync::Arc;

use tickhost_city::schema::{Stance, player};
use tickhost_city::{City, CityEvent, CityInput};
use tickhost_core::math::Vec3;
use tickhost_core::schema::Value;
use tickhost_core::{
    Content, EntityId, Field, Frame, Happening, Input, Intent, Seat, Setup, Simulation,
};

pub(crate) const FORWARD: CityInput =
    CityInput { move_x: 0.0, move_z: 1.0, run: false, throttle: 1.0, steer: 0.0, handbrake: false };

pub(crate) fn level(name: &str) -> Arc<Content<City>> {
    Content::bundled(name, 1).unwrap()
}

/// A room with no network, whose players are told what to do.
pub(crate) struct Scenario {
    pub(crate) room: Simulation<City>,
    pub(crate) events: Vec<(EntityId, CityEvent)>,
    pub(crate) happenings: Vec<Happening<()>>,
    intents: BTreeMap<Seat, Intent<CityInput>>,
}

impl Scenario {
    pub(crate) fn new(content: Arc<Content<City>>, players: u16) -> Self {
        let room = Simulation::new(content, Setup::new(1));
        let mut it =
            Self { room, events: Vec::new(), happenings: Vec::new(), intents: BTreeMap::new() };
        (0..players).for_each(|seat| it.join(seat));
        it.run(60);
        it
    }

    /// A level of one floor, with more keys in `rest`.
    pub(crate) fn on_floor(rest: &str, boxes: &str, players: u16) -> Self {
        let floor = r#"{"pos": [0, -1, 0], "size": [60, 2, 60]}"#;
        let text =
            format!(r#"{{"version": 1, "name": "Yard", {rest}, "boxes": [{floor}{boxes}]}}"#);
        Self::new(Content::load("yard.json", text).unwrap(), players)
    }

    pub(crate) fn join(&mut self, seat: u16) {
        self.happenings.push(Happening::guest(Seat(seat), ""));
        self.hold(seat, CityInput::default());
    }

    pub(crate) fn leave(&mut self, seat: u16) {
        self.happenings.push(Happening::Leave(Seat(seat)));
        self.intents.remove(&Seat(seat));
    }

    pub(crate) fn hold(&mut self, seat: u16, held: CityInput) -> &mut Self {
        self.intents.insert(Seat(seat), Intent::holding(held.sanitized()));
        self
    }

    pub(crate) fn press(&mut self, seat: u16, button: u8) -> &mut Self {
        self.intents.get_mut(&Seat(seat)).unwrap().pressed.add(button);
        self
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let mut frame = Frame::new(self.room.tick());
            frame.happenings = std::mem::take(&mut self.happenings);
            frame.intents = self.intents.iter().map(|(seat, intent)| (*seat, *intent)).collect();
            self.events.extend_from_slice(self.room.step(&frame).events());
            self.intents.values_mut().for_each(|intent| *intent = Intent::holding(intent.held));
        }
    }

    /// Walks up to the car ahead and gets in.
    pub(crate) fn board(&mut self, seat: u16) -> EntityId {
        self.hold(seat, FORWARD).run(70);
        self.hold(seat, CityInput::default()).press(seat, CityInput::INTERACT).run(60);
        assert_eq!(self.player(seat, player::STANCE), Stance::Seated);
        self.player(seat, player::RIDE).unwrap()
    }

    pub(crate) fn player<T: Value>(&self, seat: u16, field: Field<T>) -> T {
        self.room.view().focus_of(Seat(seat)).unwrap().get(field)
    }

    pub(crate) fn get<T: Value>(&self, id: EntityId, field: Field<T>) -> T {
        self.room.view().get(id).unwrap().get(field)
    }

    /// Where a player is in the world.
    pub(crate) fn place(&self, seat: u16) -> Vec3 {
        self.room.view().focus_of(Seat(seat)).unwrap().world_pose().unwrap().pos
    }
}
