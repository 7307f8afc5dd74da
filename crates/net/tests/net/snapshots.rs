use std::collections::BTreeMap;

use tickhost_core::{EntityId, Seat};
use tickhost_net::{Harness, HostSettings, LinkSettings, Player};

use crate::toy::*;

/// Runs, and holds every snapshot that the client applies to the host's view of the same tick.
fn run_checked(room: &mut Harness<Toy>, me: Player, ticks: u32) {
    let mut truth = BTreeMap::new();
    let mut checked = 0;
    for _ in 0..ticks {
        room.tick();
        truth.insert(room.host().simulation().tick(), room.host().simulation().view());
        let Some((tick, seen)) = room.client(me).snapshot() else { continue };
        let Some(truth) = truth.remove(&tick) else { continue };
        let centre = truth.focus_of(Seat(0)).unwrap().get(dot::POS);
        for real in truth.iter() {
            let distance = real.get(dot::POS).distance(centre);
            let Some(copy) = seen.get(real.id()) else {
                assert!(distance > 250.0, "{} is missing on tick {tick}", real.id());
                continue;
            };
            assert!(distance < 263.0 && (distance > 50.0 || !copy.is_rough()));
            let precision = if copy.is_rough() { 0.0051 } else { 0.0 };
            assert!(copy.get(dot::POS).abs_diff_eq(real.get(dot::POS), precision), "tick {tick}");
            assert_eq!(copy.get(dot::TILT), real.get(dot::TILT));
            assert!(
                tickhost_core::math::wrap_angle(copy.get(dot::YAW).0 - real.get(dot::YAW).0).abs()
                    < 0.0051
            );
        }
        assert!(seen.iter().all(|copy| truth.get(copy.id()).is_some()), "a ghost on tick {tick}");
        checked += 1;
    }
    assert!(checked > ticks / 20, "only {checked} snapshots came");
}

fn bytes_per_snapshot(room: &mut Harness<Toy>, me: Player, duration_ms: u64) -> f64 {
    let before = room.client(me).stats().clone();
    room.run(ms(duration_ms));
    let after = room.client(me).stats();
    (after.snapshot_bytes - before.snapshot_bytes) as f64
        / (after.snapshots - before.snapshots) as f64
}

#[test]
fn exact_through_loss_churn_and_travel() {
    for loss in [0.0, 0.1, 0.6] {
        let mut room = open("30 10 20");
        let me = room.join(bad_link().with_loss(loss));
        room.run(ms(3000));
        room.client_mut(me).command(Order::Churn);
        for speed in [40.0, -40.0, 150.0, -150.0, 0.0] {
            room.client_mut(me).set_input(Stick(speed));
            run_checked(&mut room, me, 360);
        }
    }
}

#[test]
fn exact_after_either_direction_was_dead() {
    let mut room = open("30 10 5");
    let me = room.join(bad_link());
    room.run(ms(2000));
    room.client_mut(me).command(Order::Churn);
    for outage_ms in [500, 2000, 20_000] {
        room.set_link(me, bad_link().with_loss(1.0));
        room.run(ms(outage_ms));
        room.set_link(me, bad_link());
        room.run(ms(1500));
        run_checked(&mut room, me, 120);
        room.freeze(me, ms(outage_ms));
        room.run(ms(outage_ms + 700));
        run_checked(&mut room, me, 120);
    }
}

#[test]
fn resting_costs_nothing() {
    let cost = |level, speed| {
        let mut room = open(level);
        let me = room.join(bad_link());
        room.run(ms(3000));
        room.client_mut(me).command(Order::Halt);
        room.client_mut(me).set_input(Stick(speed));
        room.run(ms(5000));
        bytes_per_snapshot(&mut room, me, 5000)
    };
    let alone = cost("0 0 1", 0.0);
    assert!(alone < 8.0 && cost("100 100 1", 0.0) < alone + 0.5, "{alone}");
    // Going past them is free too.
    assert!(cost("0 200 1", 20.0) < cost("0 0 1", 20.0) + 1.5, "but for a longer id");
}

#[test]
fn loss_never_costs_a_keyframe() {
    let cost = |link| {
        let mut room = open("60 0 3");
        let me = room.join(link);
        room.run(ms(3000));
        bytes_per_snapshot(&mut room, me, 20_000)
    };
    assert!(cost(bad_link()) < cost(LinkSettings::new(150.0)) * 1.15);
}

#[test]
fn budget_holds_and_nothing_starves() {
    let mut settings = HostSettings::default();
    settings.snapshot_budget_bytes = 400;
    let mut room = open_with("240 0 1", settings);
    let me = room.join(LinkSettings::new(100.0));
    room.run(ms(3000));
    let (mut last, mut waits) = (BTreeMap::<EntityId, _>::new(), BTreeMap::<EntityId, u32>::new());
    for snapshot in 0..400 {
        let bytes = bytes_per_snapshot(&mut room, me, 49);
        assert!((340.0..=400.0).contains(&bytes), "{bytes}");
        for it in room.client(me).snapshot().unwrap().1.iter().filter(|it| it.owner().is_none()) {
            let (tilt, since) = last.entry(it.id()).or_insert((it.get(dot::TILT), snapshot));
            if std::mem::replace(tilt, it.get(dot::TILT)) != *tilt {
                *since = snapshot;
            }
            let wait = waits.entry(it.id()).or_default();
            *wait = (snapshot - *since).max(*wait);
        }
    }
    let waits: Vec<_> = waits.into_values().collect();
    assert!(waits.len() == 240 && waits.iter().all(|&wait| wait < 20), "{waits:?}");
    assert!(waits[0] < waits[239], "near things come first: {waits:?}");
    assert!(room.client(me).stats().staleness_ms.quantile(0.99) > 200.0, "the waiting shows");
}

#[test]
fn far_players_are_seen_but_not_their_secrets() {
    let mut room = open("0 0 1");
    let (me, other) = (room.join(LinkSettings::default()), room.join(LinkSettings::default()));
    room.client_mut(other).set_input(Stick(200.0));
    room.run(ms(5000));
    let (seat, (_, view)) =
        (room.client(me).room().unwrap().seat, room.client(me).snapshot().unwrap());
    let (own, far) =
        (view.focus_of(seat).unwrap(), view.iter().find(|it| it.owner().is_none()).unwrap());
    assert!(far.get(dot::POS).x > 900.0);
    assert_eq!((own.get(dot::BAG), far.get(dot::BAG)), (vec![4, 2], vec![]));
    assert_eq!((own.get(dot::SECRET), far.get(dot::SECRET)), (0, 0));
}

#[test]
fn interpolation_is_even_on_a_bad_link() {
    let mut room = open("0 0 1");
    let (me, other) = (room.join(bad_link()), room.join(LinkSettings::default()));
    room.client_mut(other).set_input(Stick(6.0));
    room.run(ms(4000));
    let drawn = |_| {
        room.tick();
        let now = room.now();
        room.client_mut(me).draw(now).iter().map(|it| it.get(dot::POS).x).sum::<f32>()
    };
    let path: Vec<_> = (0..1200).map(drawn).collect();
    assert!(path.windows(2).all(|pair| (0.06..0.14).contains(&(pair[1] - pair[0]))));
}

#[test]
fn crowded_room_sends_what_is_far_less_often_and_what_is_near_every_time() {
    let mut settings = HostSettings::default();
    settings.encoders = 2.try_into().unwrap();
    let mut room = open_with("10 0 22", settings);
    let players: Vec<_> = (0..80).map(|_| room.join(LinkSettings::new(60.0))).collect();
    room.run(ms(1000));
    let mut tilts = BTreeMap::<EntityId, (_, f32, u32)>::new();
    for _ in 0..120 {
        room.tick();
        let seen = room.client(players[0]).snapshot().unwrap().1;
        for it in seen.iter().filter(|it| it.owner().is_none()) {
            let first = (it.get(dot::TILT), it.get(dot::POS).length(), 0);
            let (tilt, _, changes) = tilts.entry(it.id()).or_insert(first);
            *changes += u32::from(std::mem::replace(tilt, it.get(dot::TILT)) != *tilt);
        }
    }
    let changes: Vec<_> = tilts.values().map(|it| (it.1, it.2)).collect();
    assert!(changes[0].0 < 40.0 && changes[0].1 >= 39, "{changes:?}");
    assert!(changes[9].0 > 200.0 && (2..=3).contains(&changes[9].1), "{changes:?}");
    assert!(players.iter().all(|&it| room.client(it).closed().is_none()));
}

#[test]
fn no_event_is_lost_when_the_rate_changes() {
    let mut room = crate::farm::open();
    let me = room.join(LinkSettings::new(60.0));
    room.run(ms(2000));
    let mut ticks = Vec::new();
    for halvings in [2, 1, 0, 2, 0].repeat(12) {
        room.host_mut().slow_snapshots(halvings);
        for _ in 0..23 {
            room.tick();
            while let Some(event) = room.client_mut(me).poll_event() {
                if let tickhost_net::ClientEvent::Event(tick, ..) = event {
                    ticks.push(tick);
                }
            }
        }
    }
    assert!(ticks.len() > 1300 && ticks.windows(2).all(|it| it[1] == it[0] + 1), "{ticks:?}");
}
