//! What a player causes is predicted: their client has it first, and is not put right afterwards.

use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Entity, Seat, Setup, View};
use tickhost_net::{Harness, HostSettings, LinkSettings, Player};

use crate::on_foot::{BENCH, ESCALATOR, LADDER, LIFT, LOW_WALL, lane};
use crate::scenario::*;
use crate::water::{POOL, before};

struct Session {
    room: Harness<City>,
    me: Player,
}

impl Session {
    fn new(content: Arc<Content<City>>) -> Self {
        let mut room = Harness::new(content, Setup::new(1), HostSettings::default());
        let me = room.join(LinkSettings::new(200.0));
        room.run(Duration::from_secs(2));
        Self { room, me }
    }

    fn at_the_wheel(content: Arc<Content<City>>) -> Self {
        let mut it = Self::new(content);
        it.press(CityInput::INTERACT)
            .foresees(|view| own(view).get(player::STANCE) == Stance::Seated);
        it
    }

    fn hold(&mut self, held: CityInput, seconds: f32) -> &mut Self {
        self.room.client_mut(self.me).set_input(held);
        self.room.run(Duration::from_secs_f32(seconds));
        self
    }

    fn press(&mut self, button: u8) -> &mut Self {
        self.room.client_mut(self.me).press(button);
        self
    }

    /// Runs until the host shows something, which the client must draw no later.
    #[track_caller]
    fn foresees(&mut self, shows: impl Fn(&View) -> bool) -> &mut Self {
        assert!(!shows(&self.room.host().simulation().view()), "it is so already");
        for _ in 0..3600 {
            let now = self.room.now();
            let is_drawn = shows(self.room.client_mut(self.me).draw(now));
            self.room.tick();
            if shows(&self.room.host().simulation().view()) {
                assert!(is_drawn, "the host had it first");
                return self;
            }
        }
        panic!("it never happened");
    }

    #[track_caller]
    fn was_never_out_by(&mut self, most_m: f64) {
        self.room.run(Duration::from_secs(1));
        let errors = &self.room.client(self.me).stats().prediction_error_m;
        assert!(errors.count() > 20 && errors.max() < most_m, "{}", errors.max());
    }
}

fn own(view: &View) -> Entity<'_> {
    view.focus_of(Seat(0)).unwrap()
}

fn car(view: &View) -> Entity<'_> {
    view.of(vehicle::KIND).next().unwrap()
}

#[test]
fn cover_bench_and_ladder() {
    let uses = [
        (LOW_WALL, CityInput::COVER, Stance::Cover),
        (BENCH, CityInput::INTERACT, Stance::Bench),
        (LADDER, CityInput::INTERACT, Stance::Ladder),
    ];
    for (number, button, stance) in uses {
        let mut it = Session::new(lane(number));
        it.hold(FORWARD, 1.1)
            .press(button)
            .foresees(|view| own(view).get(player::STANCE) == stance);
        it.hold(FORWARD, 4.0).was_never_out_by(0.02);
    }
}

#[test]
fn escalator_sprint_and_swim() {
    Session::new(lane(ESCALATOR)).hold(FORWARD, 1.6).hold(IDLE, 12.0).was_never_out_by(0.02);
    let mut it = Session::new(Yard::new().person([0.0, 0.0]).content());
    it.hold(SPRINT, 20.0).was_never_out_by(0.02);
    let mut it = Session::new(before(POOL, json!({})));
    it.hold(FORWARD, 0.0).foresees(|view| own(view).get(player::DEPTH) == Depth::Swimming);
    it.hold(FORWARD, 5.0).was_never_out_by(0.02);
}

#[test]
fn idle_person_rides_a_lift_twenty_times_on_host_and_client() {
    let lift = json!({"pos": [0, 0, 0], "size": [3, 3], "stops": [4, 9], "wait_s": 1});
    let mut it = Session::new(Yard::new().person([0.6, -0.4]).with("lifts", lift).content());
    let (mut cycles, mut is_up) = (0, false);
    let offset = |view: &View| {
        own(view).get(player::POS) - view.of(lift::KIND).next().unwrap().get(lift::POS)
    };
    while cycles < 20 {
        it.room.tick();
        let (now, hosted) = (it.room.now(), it.room.host().simulation().view());
        for offset in [offset(&hosted), offset(it.room.client_mut(it.me).draw(now))] {
            assert!(offset.distance([0.6, 0.0, -0.4].into()) < 0.02, "cycle {cycles}: {offset}");
        }
        let height_m = own(&hosted).get(player::POS).y;
        cycles += u32::from(is_up && height_m < 0.02);
        is_up = height_m > 8.98 || is_up && height_m >= 0.02;
        assert!(it.room.host().simulation().tick() < 30_000);
    }
    it.was_never_out_by(0.02);
    // Stepping on to one is as sure.
    Session::new(lane(LIFT))
        .hold(IDLE, 26.0)
        .hold(FORWARD, 1.8)
        .hold(IDLE, 9.0)
        .was_never_out_by(0.02);
}

#[test]
fn siren_boost_strip_lamp_and_fire() {
    let strip = json!({"pos": [-4, 0, 60], "yaw_deg": 90, "length": 8});
    let yard = Yard::new().driven("police", [0.0, 0.0], 0.0).with("nail_strips", strip);
    let yard = yard.with("furniture", json!({"sort": "lamp", "pos": [0.5, 0, 40]}));
    let rules = json!({"crash_damage": 6, "fuse_s": 2});
    let mut it = Session::at_the_wheel(yard.wall(90.0, 1.0).rules(rules).content());
    it.hold(CityInput { siren: true, boost: true, ..FORWARD }, 0.0);
    it.foresees(|view| car(view).get(vehicle::SIREN) && car(view).get(vehicle::BOOSTING));
    it.foresees(|view| view.of(piece::KIND).count() == 1);
    it.foresees(|view| car(view).get(vehicle::FLATS) != 0);
    it.foresees(|view| car(view).get(vehicle::BURNING));
    it.foresees(|view| own(view).get(player::STATUS) == Status::Dead);
    it.hold(IDLE, 7.0).was_never_out_by(0.25);
}

#[test]
fn bailing_out_and_sinking() {
    let mut it = Session::at_the_wheel(Yard::new().driven("sedan", [0.0, 0.0], 0.0).content());
    it.hold(FORWARD, 1.3).hold(IDLE, 0.0).press(CityInput::INTERACT);
    it.foresees(|view| own(view).get(player::STATUS) == Status::Down);
    it.hold(IDLE, 3.0).was_never_out_by(0.05);

    let mut it = Session::at_the_wheel(before(POOL, json!({})));
    it.hold(FORWARD, 0.0).foresees(car_is_flooded);
    it.hold(IDLE, 3.0).was_never_out_by(0.1);
}

fn car_is_flooded(view: &View) -> bool {
    view.of(vehicle::KIND).any(|it| it.get(vehicle::CONDITION) == Condition::Flooded)
}

#[test]
fn every_class_in_a_slalom_on_snow() {
    for class in classes() {
        let rules = json!({"weather": {"script": [{"hour": 0, "sky": "snow"}]}});
        let yard = Yard::new().driven(class, [0.0, 0.0], 0.0).rules(rules);
        let mut it = Session::at_the_wheel(yard.content());
        for steer in [0.0, 0.0, 1.0, -1.0, 0.5] {
            it.hold(CityInput { steer, ..FORWARD }, 1.5);
        }
        it.was_never_out_by(0.05);
    }
}

#[test]
fn picking_up_firing_doors_gates_and_locks() {
    let carries = |view: &View, stack: u32| {
        view.of(belongings::KIND).any(|it| it.get(belongings::STACKS).contains(&stack))
    };
    let mut it = Session::new(market(&[0], json!({})));
    it.hold(FORWARD, 0.0).foresees(|view| own(view).get(player::PROMPT) == Prompt::PickUp);
    it.press(CityInput::INTERACT)
        .foresees(|view| view.of(belongings::KIND).any(|it| it.get(belongings::CASH) == 350));

    let mut it = Session::new(Yard::new().person([0.0, 0.0]).content());
    it.hold(CityInput { slot: PISTOL, trigger: true, ..IDLE }, 0.0)
        .foresees(|view| carries(view, 15 << 16 | 119));

    let is_open = |view: &View| view.of(door::KIND).any(|it| it.get(door::OPENNESS).abs() > 0.5);
    let mut it = Session::new(market(&[9], json!({})));
    it.hold(FORWARD, 3.7)
        .press(CityInput::INTERACT)
        .foresees(is_open)
        .hold(FORWARD, 2.0)
        .was_never_out_by(0.02);
    let mut it = Session::at_the_wheel(market(&[14], json!({"loadout": [{"item": "ticket"}]})));
    it.hold(CityInput { throttle: 0.1, ..IDLE }, 0.0)
        .foresees(is_open)
        .hold(FORWARD, 2.0)
        .was_never_out_by(0.02);

    let mut it = Session::new(market(&[12], json!({})));
    it.press(CityInput::INTERACT)
        .foresees(|view| view.of(vehicle::KIND).all(|it| !it.get(vehicle::LOCKED)));
}
