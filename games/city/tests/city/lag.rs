//! A shot is judged against what its shooter saw.

use std::time::Duration;

use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Rng, Seat, Setup, ViewTime};
use tickhost_net::{ClientEvent, Harness, HostSettings, LinkSettings};

use crate::scenario::*;

/// The share of 150 shots that hit, each aimed at where a dodging sprinter is drawn.
fn hit_rate(distance_m: f32, link: LinkSettings, rewind_ms: u32) -> f32 {
    // The target heals itself, so that it lasts a round.
    let loadout = json!([{"item": "first_aid", "count": 5, "slot": 0}]);
    let (mut rng, mut hits, mut shots) = (Rng::new(1), 0, 0);
    for round in 0..15 {
        let yard = Yard::new().person([0.0, 0.0]).person([0.0, distance_m]);
        let content = yard.rules(json!({"rewind_ms": rewind_ms, "loadout": loadout})).content();
        let mut room = Harness::new(content, Setup::new(round), HostSettings::default());
        let shooter = room.join(link);
        room.run(Duration::from_secs(1));
        let target = room.join(link);
        room.run(Duration::from_secs(3));
        let mut way = 1.0;
        for tick in 0..450 {
            let view = room.host().simulation().view();
            let x = view.focus_of(Seat(1)).unwrap().get(player::POS).x;
            way = if x.abs() > 6.0 {
                -x.signum()
            } else if rng.chance(0.02) {
                -way
            } else {
                way
            };
            room.client_mut(target).set_input(CityInput { move_x: way, run: true, ..IDLE });

            let (now, client) = (room.now(), room.client_mut(shooter));
            let drawn =
                client.draw(now).of(player::KIND).find(|it| it.get(player::SEAT) == Seat(1));
            let aim = drawn.unwrap().get(player::POS) + Vec3::Y * 1.1;
            client.set_input(CityInput { slot: RIFLE, aims: true, aim, move_x: -way, ..IDLE });
            if (40..420).contains(&tick) && tick % 40 == 0 {
                client.press(CityInput::FIRE);
                shots += 1;
            }
            let events = std::iter::from_fn(|| client.poll_event());
            hits += events
                .filter(|it| matches!(it, ClientEvent::Message(CityMessage::Hit { .. })))
                .count();
            if tick % 160 == 159 {
                room.client_mut(target).command(CityCommand::Use(0));
            }
            room.tick();
        }
    }
    assert_eq!(shots, 150);
    hits as f32 / shots as f32
}

#[test]
fn shots_at_where_a_sprinter_is_drawn_hit_at_150_ms() {
    let clean = LinkSettings::new(150.0);
    for distance_m in [6.0, 25.0, 70.0] {
        for link in [clean, clean.with_jitter(20.0).with_loss(0.02)] {
            let rate = hit_rate(distance_m, link, 400);
            assert!(rate >= 0.99, "{rate} at {distance_m} m on {link:?}");
        }
    }
    assert!(hit_rate(25.0, clean, 0) < 0.3, "they would miss without it");
}

#[test]
fn view_time_beyond_the_cap_gains_nothing() {
    // Whether a shot at where the sprinter was, so many ticks ago, hits under a claim of so many.
    let hits = |aimed_ticks: usize, claimed_ticks: f64| {
        let mut it = Yard::new().person([0.0, 0.0]).person([-10.0, 20.0]).open();
        it.run(4500);
        it.hold(1, CityInput { move_x: 1.0, run: true, ..IDLE });
        let path: Vec<_> = (0..100)
            .map(|_| {
                it.run(1);
                it.place(1)
            })
            .collect();
        let (aim, seen) = (
            path[99 - aimed_ticks] + Vec3::Y,
            ViewTime::at(f64::from(it.room.tick()) - claimed_ticks),
        );
        it.hold(0, CityInput { slot: RIFLE, aims: true, aim, seen, ..IDLE })
            .press(0, CityInput::FIRE)
            .run(1);
        it.health(1) < 100
    };
    assert!(hits(12, 12.0) && hits(24, 24.0) && !hits(0, 12.0));
    for claimed_ticks in [30.0, 60.0, 2000.0] {
        assert!(!hits(30, claimed_ticks) && !hits(60, claimed_ticks) && hits(24, claimed_ticks));
    }
    assert!(hits(0, -20.0), "nor is there a future to claim");
}

#[test]
fn far_vehicle_is_solid_to_a_prediction_and_a_moving_one_is_hit_where_it_is_drawn() {
    for z in [12.0, 80.0] {
        let yard = Yard::new().person([0.0, 0.0]).driven("compact", [-25.0, z], 90.0).parked(
            "bus",
            [0.0, 120.0],
            90.0,
        );
        let mut room = Harness::new(yard.content(), Setup::new(1), HostSettings::default());
        let shooter = room.join(LinkSettings::new(150.0));
        room.run(Duration::from_secs(1));
        let driver = room.join(LinkSettings::new(150.0));
        room.run(Duration::from_secs(2));
        room.client_mut(driver).press(CityInput::INTERACT);
        room.client_mut(shooter).set_input(CityInput {
            slot: RIFLE,
            aims: true,
            aim: vec3(0.0, 1.0, 170.0),
            ..IDLE
        });
        room.client_mut(shooter).press(CityInput::FIRE);
        room.run(Duration::from_millis(50));
        let mut events = std::iter::from_fn(|| room.client_mut(shooter).poll_event());
        assert!(events.any(|it| matches!(it, ClientEvent::Event(_, _, CityEvent::Shot { to, .. }) if (to.z - 118.75).abs() < 0.1)));

        room.run(Duration::from_secs(2));
        room.client_mut(driver).set_input(FORWARD);
        for tick in 0..260 {
            let (now, client) = (room.now(), room.client_mut(shooter));
            let aim = client.draw(now).of(vehicle::KIND).next().unwrap().get(vehicle::POS);
            client.set_input(CityInput { slot: RIFLE, aims: true, aim, ..IDLE });
            if (140..=220).contains(&tick) && tick % 20 == 0 {
                client.press(CityInput::FIRE);
            }
            room.tick();
        }
        let view = room.host().simulation().view();
        assert_eq!(
            view.of(vehicle::KIND).next().unwrap().get(vehicle::HEALTH),
            1000 - 5 * 28,
            "at {z} m"
        );
    }
}
