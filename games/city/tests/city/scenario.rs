use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use serde_json::json;
pub(crate) use tickhost_city::schema::*;
pub(crate) use tickhost_city::{City, CityEvent, CityInput};
use tickhost_core::math::{Vec3, vec3};
use tickhost_core::schema::Value;
use tickhost_core::{
    Content, EntityId, Field, Frame, Game, Happening, Input, Intent, Seat, Setup, Simulation,
};
use tickhost_level::Parking;

pub(crate) const IDLE: CityInput = CityInput {
    move_x: 0.0,
    move_z: 0.0,
    run: false,
    throttle: 0.0,
    steer: 0.0,
    handbrake: false,
    boost: false,
    siren: false,
};
pub(crate) const FORWARD: CityInput = CityInput { move_z: 1.0, throttle: 1.0, ..IDLE };
pub(crate) const BACK: CityInput = CityInput { move_z: -1.0, throttle: -1.0, ..IDLE };
pub(crate) const SPRINT: CityInput = CityInput { run: true, ..FORWARD };

/// A level in the making: a floor 8 km long, and what a test puts on it.
pub(crate) struct Yard {
    level: serde_json::Value,
    rules: serde_json::Value,
    drivers: Vec<u16>,
    players: u16,
}

impl Yard {
    pub(crate) fn new() -> Self {
        let floor = json!({"pos": [0, -1, 0], "size": [600, 2, 7900]});
        let level = json!({"version": 1, "name": "Yard", "boxes": [floor]});
        Self { level, rules: json!({}), drivers: Vec::new(), players: 0 }
    }

    /// Adds to one of the level's lists.
    pub(crate) fn with(mut self, list: &str, item: serde_json::Value) -> Self {
        let mut items = self.level[list].as_array().cloned().unwrap_or_default();
        items.push(item);
        self.level[list] = items.into();
        self
    }

    pub(crate) fn rules(self, rules: serde_json::Value) -> Self {
        Self { rules, ..self }
    }

    /// The next seat starts at this X and Z.
    pub(crate) fn person(mut self, [x, z]: [f32; 2]) -> Self {
        self.players += 1;
        self.with("spawns", json!({"pos": [x, 0, z]}))
    }

    pub(crate) fn parked(self, class: &str, [x, z]: [f32; 2], yaw_deg: f32) -> Self {
        self.with("cars", json!({"pos": [x, 0, z], "yaw_deg": yaw_deg, "classes": [class]}))
    }

    /// The next seat starts at the wheel of this.
    pub(crate) fn driven(mut self, class: &str, [x, z]: [f32; 2], yaw_deg: f32) -> Self {
        let bay = Parking { pos: vec3(x, 0.0, z), yaw_deg, ..Parking::default() };
        let shape = &tickhost_city::vehicle_shapes()[class];
        let [width_m, seat_z] =
            [&shape["width_m"], &shape["seats"][0][1]].map(|it| it.as_f64().unwrap() as f32);
        let beside = bay.pose().to_world(vec3(width_m / 2.0 + 0.7, 0.0, seat_z));
        self.drivers.push(self.players);
        self.person([beside.x, beside.z]).parked(class, [x, z], yaw_deg)
    }

    /// Gives the last vehicle a pursuit tune.
    pub(crate) fn tuned(mut self) -> Self {
        self.level["cars"].as_array_mut().unwrap().last_mut().unwrap()["pursuit"] = true.into();
        self
    }

    /// A wall across the floor, whose near face is at `z`.
    pub(crate) fn wall(self, z: f32, thickness_m: f32) -> Self {
        let pos = [0.0, 2.5, z + thickness_m / 2.0];
        self.with("boxes", json!({"pos": pos, "size": [100, 5, thickness_m]}))
    }

    pub(crate) fn content(&self) -> Arc<Content<City>> {
        let content = Content::load("yard.json", self.level.to_string()).unwrap();
        let file = json!({"version": 1, "rules": self.rules});
        content.with_game_file("yard.game.json", file.to_string()).unwrap()
    }

    pub(crate) fn open(self) -> Scenario {
        let mut it = Scenario::new(self.content(), self.players);
        self.drivers.iter().for_each(|&seat| _ = it.get_in(seat));
        it
    }
}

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

    pub(crate) fn join(&mut self, seat: u16) {
        self.happenings.push(Happening::guest(Seat(seat), ""));
        self.hold(seat, CityInput::default());
    }

    pub(crate) fn leave(&mut self, seat: u16) {
        self.happenings.push(Happening::Leave(Seat(seat)));
        self.intents.remove(&Seat(seat));
    }

    pub(crate) fn hold(&mut self, seat: u16, held: CityInput) -> &mut Self {
        self.intents.entry(Seat(seat)).or_default().held = held.sanitized();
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
        self.hold(seat, IDLE).get_in(seat)
    }

    pub(crate) fn get_in(&mut self, seat: u16) -> EntityId {
        self.press(seat, CityInput::INTERACT).until(300, |it| it.stance(seat) == Stance::Seated);
        self.ride(seat)
    }

    /// Runs until something holds, which it must within `most` ticks, and says how many it took.
    #[track_caller]
    pub(crate) fn until(&mut self, most: u32, mut holds: impl FnMut(&Self) -> bool) -> u32 {
        for ticks in 1..=most {
            self.run(1);
            if holds(self) {
                return ticks;
            }
        }
        panic!("not within {most} ticks; seat 0 is at {}", self.place(0));
    }

    /// Speeds up, and then keeps to a speed until something holds.
    #[track_caller]
    pub(crate) fn cruise(&mut self, seat: u16, km_h: f32, mut holds: impl FnMut(&Self) -> bool) {
        for _ in 0..7200 {
            let throttle = ((km_h - self.km_h(seat)) * 2.0).clamp(0.0, 1.0);
            self.hold(seat, CityInput { throttle, ..IDLE }).run(1);
            if holds(self) {
                return;
            }
        }
        panic!("it drove on to {}", self.place(seat));
    }

    #[track_caller]
    pub(crate) fn speed_up(&mut self, seat: u16, km_h: f32) {
        self.hold(seat, FORWARD).until(7200, |it| it.km_h(seat) >= km_h);
    }

    /// Brakes to a stop, and gives the distance.
    pub(crate) fn brake(&mut self, seat: u16) -> f32 {
        let from = self.place(seat);
        self.hold(seat, BACK).until(1800, |it| it.km_h(seat) < 4.0);
        self.hold(seat, IDLE).run(60);
        self.place(seat).distance(from)
    }

    pub(crate) fn km_h(&self, seat: u16) -> f32 {
        self.room.view().focus_of(Seat(seat)).unwrap().world_velocity().length() * 3.6
    }

    pub(crate) fn ride(&self, seat: u16) -> EntityId {
        self.player(seat, player::RIDE).unwrap()
    }

    pub(crate) fn stance(&self, seat: u16) -> Stance {
        self.player(seat, player::STANCE)
    }

    pub(crate) fn status(&self, seat: u16) -> Status {
        self.player(seat, player::STATUS)
    }

    pub(crate) fn id(&self, seat: u16) -> EntityId {
        self.room.view().focus_of(Seat(seat)).unwrap().id()
    }

    /// In the order in which they were made.
    pub(crate) fn vehicles(&self) -> Vec<EntityId> {
        self.room.view().of(vehicle::KIND).map(|it| it.id()).collect()
    }

    pub(crate) fn counter(&self, name: &str) -> u64 {
        self.room.game().counters().into_iter().find(|it| it.0 == name).unwrap().1
    }

    pub(crate) fn count(&self, counts: impl Fn(&CityEvent) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| counts(event)).count()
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

#[track_caller]
pub(crate) fn assert_within(value: f32, range: std::ops::Range<f32>) {
    assert!(range.contains(&value), "{value} is not in {range:?}");
}

/// The names of the classes.
pub(crate) fn classes() -> &'static [&'static str] {
    City::CATALOGUE[0].1
}
