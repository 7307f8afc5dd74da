use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use tickhost_core::math::Vec3;
use tickhost_core::{Entity, Seat, Setup, Tick, View};
use tickhost_net::{ClientEvent, Distribution, Harness, HostSettings, LinkSettings, Player};

use crate::scenario::*;

fn bad_link() -> LinkSettings {
    LinkSettings::new(150.0).with_jitter(20.0).with_loss(0.1).with_disorder(0.05, 0.05)
}

fn open(name: &str, seed: u64) -> Harness<City> {
    Harness::new(level(name), Setup::new(seed), HostSettings::default())
}

fn seconds(seconds: f32) -> Duration {
    Duration::from_secs_f32(seconds)
}

/// Walks up to the car ahead and gets in.
pub(crate) fn board(room: &mut Harness<City>, who: Player) {
    room.run(seconds(1.5));
    room.client_mut(who).set_input(FORWARD);
    room.run(seconds(1.2));
    room.client_mut(who).set_input(CityInput::default());
    room.client_mut(who).press(CityInput::INTERACT);
    room.run(seconds(2.5));
}

/// Whether a player, or their car, is within half a metre of another player or of a car that somebody else is in.
fn is_in_contact(view: &View, seat: Seat, excuses_traffic: bool) -> bool {
    static SHAPES: LazyLock<serde_json::Value> = LazyLock::new(tickhost_city::vehicle_shapes);
    // A car is a row of circles that just cover it.
    let circles = |it: Entity<'_>| match it.parent().and_then(|car| view.get(car)) {
        Some(car) => {
            let shape = &SHAPES[classes()[car.get(vehicle::CLASS) as usize]];
            let [width, length] =
                ["width_m", "length_m"].map(|it| shape[it].as_f64().unwrap() as f32);
            let (pose, stride_m) = (car.world_pose().unwrap(), length / 5.0);
            let radius_m = Vec3::new(width, stride_m, 0.0).length() / 2.0;
            [-2.0, -1.0, 0.0, 1.0, 2.0].map(|z| (pose.to_world(Vec3::Z * z * stride_m), radius_m))
        }
        None => [(it.get(player::POS) + Vec3::Y * 0.6, 0.35); 5],
    };
    let Some(own) = view.focus_of(seat).map(circles) else { return false };
    let mut others = view
        .of(player::KIND)
        .filter(|it| it.get(player::SEAT) != seat)
        .chain(view.of(pedestrian::KIND).filter(|it| excuses_traffic && it.parent().is_some()))
        .flat_map(circles);
    others.any(|(other, reach)| {
        own.iter().any(|(pos, radius)| other.distance(*pos) < radius + reach + 0.5)
    })
}

/// Adds the errors of bots that play for a while, and gives how many it left out for being within 500 ms of a
/// meeting with somebody whose controls they cannot know. A bot that is alone has none left out.
fn gather(errors: &mut Distribution, (name, seed): (&str, u64), bots: usize, ticks: Tick) -> u32 {
    let mut room = open(name, seed);
    let players: Vec<_> = (0..bots).map(|_| room.join_bot(bad_link())).collect();
    let (mut contacts, mut seen) = (vec![Vec::new(); bots], vec![0; bots]);
    let mut excused = 0;
    for _ in 0..ticks {
        room.tick();
        let (now, view) = (room.host().simulation().tick(), room.host().simulation().view());
        for (index, client) in players.iter().map(|&it| room.client(it)).enumerate() {
            if client.room().is_some_and(|room| is_in_contact(&view, room.seat, bots > 1)) {
                contacts[index].push(now);
            }
            let Some((tick, error)) = client.stats().last_prediction_error_m else { continue };
            if std::mem::replace(&mut seen[index], tick) == tick {
                continue;
            }
            match contacts[index].iter().any(|&at| (at..=at + 30).contains(&tick)) {
                true => excused += 1,
                false => errors.record(error.into()),
            }
        }
    }
    excused
}

#[test]
fn alone_it_holds_with_nothing_excused() {
    let levels = ["test-crates", "test-hills", "test-slopes", "main-riverside"];
    for (name, first) in levels.into_iter().zip(1..) {
        let mut errors = Distribution::default();
        let excused: u32 =
            (first..=16).step_by(4).map(|seed| gather(&mut errors, (name, seed), 1, 60 * 60)).sum();
        assert!(errors.count() > 3600 && excused == 0);
        assert!(
            errors.max() < 0.5 && errors.quantile(0.99) < 0.05,
            "{name}: {} {}",
            errors.max(),
            errors.quantile(0.99)
        );
    }
}

#[test]
fn in_a_crowd_it_holds_apart_from_contact() {
    for (name, seed) in [("test-crates", 1), ("main-riverside", 2)] {
        let mut errors = Distribution::default();
        let excused = gather(&mut errors, (name, seed), 8, 60 * 60);
        assert!(
            excused > 50 && errors.count() > u64::from(excused) * 4,
            "{name}: {excused} excused"
        );
        assert!(
            errors.max() < 0.5 && errors.quantile(0.99) < 0.05,
            "{name}: {} {}",
            errors.max(),
            errors.quantile(0.99)
        );
    }
}

#[test]
fn player_moves_before_the_host_knows() {
    let mut room = open("test-flat", 1);
    let me = room.join(LinkSettings::new(300.0));
    room.run(seconds(2.0));
    room.client_mut(me).set_input(FORWARD);
    room.run(seconds(0.1));
    let now = room.now();
    let drawn = room.client_mut(me).draw(now).focus_of(Seat(0)).unwrap().get(player::POS);
    let hosted = room.host().simulation().view().focus_of(Seat(0)).unwrap().get(player::POS);
    assert!(drawn.z > 0.1 && hosted == Vec3::ZERO, "{drawn} {hosted}");
}

#[test]
fn far_car_is_drawn_without_a_jump_on_its_way_out_of_prediction() {
    let mut room = open("test-flat", 1);
    let driver = room.join(bad_link());
    board(&mut room, driver);
    let watcher = room.join(bad_link());
    room.run(seconds(2.0));
    let path = Rc::new(RefCell::new(Vec::new()));
    let drawn = path.clone();
    room.each_frame(watcher, move |now, client| {
        client.update(now);
        let driver =
            client.draw(now).of(player::KIND).find(|it| it.get(player::STANCE) == Stance::Seated);
        drawn.borrow_mut().push(driver.unwrap().world_pose().unwrap().pos.z);
    });
    let near = room.client(watcher).stats().predicted;
    room.client_mut(driver).set_input(FORWARD);
    room.run(seconds(5.5));
    assert_eq!(room.client(watcher).stats().predicted, near - 2, "the car and its driver left");
    let path = path.borrow();
    let strides: Vec<_> = path.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        path[path.len() - 1] > 60.0 && strides.iter().all(|it| (-0.01..0.6).contains(it)),
        "{strides:?}"
    );
}

#[test]
fn predicted_crash_plays_once() {
    let mut room = open("test-flat", 1);
    let me = room.join(bad_link());
    board(&mut room, me);
    room.client_mut(me).set_input(FORWARD);
    room.run(seconds(9.0));
    let events = std::iter::from_fn(|| room.client_mut(me).poll_event());
    let crashes = events.filter(|event| match event {
        ClientEvent::Event(_, _, CityEvent::Crash { strength, .. }) => *strength > 15.0,
        _ => false,
    });
    assert_eq!(crashes.count(), 1, "it hits the fence once");
}

#[test]
fn long_freeze_recovers_in_a_second() {
    let frozen_s = if crate::scenario::is_long_run() { 1200.0 } else { 120.0 };
    let mut room = open("test-crates", 1);
    let me = room.join(LinkSettings::new(150.0));
    room.join_bot(LinkSettings::new(20.0));
    board(&mut room, me);
    room.freeze(me, seconds(frozen_s));
    room.run(seconds(frozen_s + 1.0));

    let (late, from) = (room.client(me).stats().late_inputs, room.host().simulation().tick());
    room.client_mut(me).set_input(CityInput { throttle: -1.0, ..FORWARD });
    room.run(seconds(0.5));
    let stats = room.client(me).stats();
    let (tick, error) = stats.last_prediction_error_m.unwrap();
    assert!(tick > from && error < 0.05 && stats.late_inputs == late, "{tick} {error} {stats:?}");
    assert!(
        stats.lead_ticks < 16 && stats.interpolation_delay_ms < 130.0 && stats.rtt_ms < 200.0,
        "{stats:?}"
    );
    let view = room.host().simulation().view();
    assert!(view.focus_of(Seat(1)).unwrap().world_velocity().length() > 1.0);
}
