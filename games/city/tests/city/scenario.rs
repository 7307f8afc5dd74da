use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use serde_json::json;
pub(crate) use tickhost_city::schema::*;
pub(crate) use tickhost_city::{
    Act, City, CityCommand, CityEvent, CityInput, CityMessage, DebugCommand, PhoneCommand,
};
use tickhost_core::math::Vec3;
use tickhost_core::schema::Value;
use tickhost_core::{
    Content, EntityId, Field, Frame, Game, Happening, Input, Intent, Seat, Setup, Simulation,
    ViewTime,
};

pub(crate) use crate::yard::Yard;

pub(crate) const IDLE: CityInput = CityInput {
    move_x: 0.0,
    move_z: 0.0,
    run: false,
    throttle: 0.0,
    steer: 0.0,
    handbrake: false,
    boost: false,
    siren: false,
    slot: 0,
    trigger: false,
    aims: false,
    aim: Vec3::ZERO,
    seen: ViewTime::PRESENT,
};
pub(crate) const FORWARD: CityInput = CityInput { move_z: 1.0, throttle: 1.0, ..IDLE };
pub(crate) const BACK: CityInput = CityInput { move_z: -1.0, throttle: -1.0, ..IDLE };
pub(crate) const SPRINT: CityInput = CityInput { run: true, ..FORWARD };

pub(crate) fn level(name: &str) -> Arc<Content<City>> {
    Content::bundled(name, 1).unwrap()
}

/// A room with no network, whose players are told what to do.
pub(crate) struct Scenario {
    pub(crate) room: Simulation<City>,
    pub(crate) events: Vec<(EntityId, CityEvent)>,
    pub(crate) happenings: Vec<Happening<CityCommand>>,
    pub(crate) told: Vec<(Seat, CityMessage)>,
    pub(crate) outcome: Option<tickhost_core::Outcome>,
    intents: BTreeMap<Seat, Intent<CityInput>>,
}

impl Scenario {
    pub(crate) fn new(content: Arc<Content<City>>, players: u16) -> Self {
        let room = Simulation::new(content, Setup::new(1));
        let mut it = Self {
            room,
            events: Vec::new(),
            happenings: Vec::new(),
            told: Vec::new(),
            outcome: None,
            intents: BTreeMap::new(),
        };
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
            let effects = self.room.step(&frame);
            self.events.extend_from_slice(effects.events());
            self.outcome = self.outcome.take().or(effects.outcome().cloned());
            self.told.extend_from_slice(effects.messages());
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

    pub(crate) fn command(&mut self, seat: u16, command: CityCommand) -> &mut Self {
        self.happenings.push(Happening::Command(Seat(seat), command));
        self.run(1);
        self
    }

    /// Presses the interact button, which must offer this.
    #[track_caller]
    pub(crate) fn act(&mut self, seat: u16, prompt: Prompt) -> EntityId {
        assert_eq!(self.player(seat, player::PROMPT), prompt);
        let target = self.player(seat, player::TARGET).unwrap();
        self.press(seat, CityInput::INTERACT).run(1);
        target
    }

    /// Walks straight to an X and a Z.
    #[track_caller]
    pub(crate) fn walk_to(&mut self, seat: u16, [x, z]: [f32; 2]) -> &mut Self {
        for _ in 0..3000 {
            let way = (Vec3::new(x, 0.0, z) - self.place(seat)).with_y(0.0);
            if way.length() < 0.08 {
                self.hold(seat, IDLE).run(5);
                return self;
            }
            let way = (way * 2.0).clamp_length_max(1.0);
            self.hold(seat, CityInput { move_x: way.x, move_z: way.z, ..IDLE }).run(1);
        }
        panic!(
            "seat {seat} got as far as {}, and was told {:?}",
            self.place(seat),
            self.notices(seat)
        );
    }

    pub(crate) fn own<T: Value>(&self, seat: u16, field: Field<T>) -> T {
        let view = self.room.view();
        view.of(belongings::KIND).find(|it| it.owner() == Some(Seat(seat))).unwrap().get(field)
    }

    /// Each slot's item and count, of a player's own or of what they have open.
    pub(crate) fn slots(&self, seat: u16, field: Field<Vec<u32>>) -> Vec<(String, u32)> {
        let described: serde_json::Value =
            City::describe(self.room.content().map()).unwrap().parse().unwrap();
        let name = |item: u32| {
            described["items"][(item as usize).wrapping_sub(1)]["id"].as_str().unwrap_or("")
        };
        self.own(seat, field)
            .into_iter()
            .map(|it| (name(it >> 16).to_owned(), it & 0xffff))
            .collect()
    }

    pub(crate) fn carried(&self, seat: u16, item: &str) -> u32 {
        self.slots(seat, belongings::STACKS).iter().filter(|it| it.0 == item).map(|it| it.1).sum()
    }

    /// The lines that a player has been told.
    pub(crate) fn notices(&self, seat: u16) -> Vec<&str> {
        let to_them = self.told.iter().filter(|(to, _)| *to == Seat(seat));
        to_them
            .filter_map(
                |(_, it)| if let CityMessage::Notice(line) = it { Some(&**line) } else { None },
            )
            .collect()
    }

    pub(crate) fn deeds(&self, wanted: Act) -> usize {
        self.count(|it| matches!(it, CityEvent::Deed { act, .. } if *act == wanted))
    }

    /// Fires once at a point, with the item in a slot, and waits until it could fire again.
    pub(crate) fn shoot(&mut self, seat: u16, slot: u8, aim: Vec3) -> &mut Self {
        self.hold(seat, CityInput { slot, aims: true, aim, ..IDLE })
            .press(seat, CityInput::FIRE)
            .run(1);
        self.until(100, |it| it.player(seat, player::COOLDOWN_TICKS) <= 1);
        self
    }

    pub(crate) fn record<T: Value>(&self, seat: u16, field: Field<T>) -> T {
        let view = self.room.view();
        view.of(record::KIND).find(|it| it.owner() == Some(Seat(seat))).unwrap().get(field)
    }

    /// The pedestrians of a role.
    pub(crate) fn those(&self, role: Role) -> Vec<EntityId> {
        self.room
            .view()
            .of(pedestrian::KIND)
            .filter(|it| it.get(pedestrian::ROLE) == role)
            .map(|it| it.id())
            .collect()
    }

    pub(crate) fn place_of(&self, id: EntityId) -> Vec3 {
        self.room.view().get(id).unwrap().world_pose().unwrap().pos
    }

    pub(crate) fn health(&self, seat: u16) -> u8 {
        self.player(seat, player::HEALTH)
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

/// The arsenal's slots.
pub(crate) const FISTS: u8 = 0;
pub(crate) const PISTOL: u8 = 1;
pub(crate) const SHOTGUN: u8 = 2;
pub(crate) const RIFLE: u8 = 3;
pub(crate) const LAUNCHER: u8 = 4;
pub(crate) const GRENADE: u8 = 5;
pub(crate) const TRANQUILIZER: u8 = 6;

/// `test-items`, with players at these of its spawns, and these rules besides.
pub(crate) fn market(spawns: &[u16], mut rules: serde_json::Value) -> Arc<Content<City>> {
    (rules["spawns"], rules["arsenal"]) = (json!(spawns), false.into());
    let items = json!([{"id": "ledger", "mission": true}]);
    let file = json!({"version": 1, "rules": rules, "items": items});
    level("test-items").with_game_file("market.json", file.to_string()).unwrap()
}

/// A bundled level under these rules.
pub(crate) fn ruled(name: &str, rules: serde_json::Value) -> Arc<Content<City>> {
    level(name).with_game_file("a.json", json!({"version": 1, "rules": rules}).to_string()).unwrap()
}

/// Whether the endurance tests run at their full length.
pub(crate) fn is_long_run() -> bool {
    std::env::var_os("TICKHOST_LONG").is_some()
}
