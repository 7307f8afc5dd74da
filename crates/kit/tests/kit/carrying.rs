//! Two carry a sofa onto a moving truck, on a bad link, beside eight ragdolls.

use serde_json::json;
use tickhost_core::Seat;
use tickhost_core::math::{self, Vec3};
use tickhost_kit::kinds::{body, joint, player};
use tickhost_kit::{KitEvent, KitInput};
use tickhost_net::Distribution;

use crate::yard::{Order, Room, bad_link, level, nth_body, worst_gap_m};

const SOFA: usize = 0;
const TRUCK: usize = 1;

#[test]
fn sofa_goes_onto_a_moving_truck_beside_eight_ragdolls() {
    let mut props = vec![
        json!({"prefab": "sofa", "pos": [0, 0, 1.2]}),
        json!({"prefab": "truck", "pos": [0, 0, 9]}),
    ];
    props
        .extend((0..8).map(|at| json!({"prefab": "ragdoll", "pos": [at % 2 * 10 - 5, 0, 2 + at]})));
    let mut room = Room::new(level(json!({"props": props})), 2, bad_link());
    room.order(Order::Drive(1.0));
    room.order(Order::Stir);
    (0..2).for_each(|seat| room.press(seat, KitInput::GRAB));
    let sofa = nth_body(&room.truth(), SOFA).id();
    let on_truck = |room: &Room| room.body(SOFA, body::POS) - room.body(TRUCK, body::POS);
    let (mut gap_m, mut predicted, mut dropped_at) = (0.0, 0, None);
    let (mut heard, mut happened) = (0, 0);
    let is_sofa_impact =
        |(id, event): &&(_, KitEvent<()>)| *id == sofa && matches!(event, KitEvent::Impact { .. });
    for tick in 0..900 {
        let has_arrived = on_truck(&room).z > -1.0;
        if has_arrived && dropped_at.is_none() {
            dropped_at = Some(tick);
            (0..2).for_each(|seat| room.press(seat, KitInput::THROW));
        }
        (0..2).for_each(|seat| {
            room.walk(seat, if tick < 30 || dropped_at.is_some() { Vec3::ZERO } else { Vec3::Z })
        });
        room.net.tick();
        assert!(
            room.truth().of(body::KIND).all(|it| it.get(body::VEL).length() < 20.0),
            "something exploded"
        );
        gap_m = math::max(gap_m, worst_gap_m(&room.truth()));
        predicted = predicted.max(room.net.client(room.players[0]).stats().predicted);
        heard += room.events(0).iter().filter(is_sofa_impact).count();
        happened +=
            room.net.host().simulation().effects().events().iter().filter(is_sofa_impact).count();
    }
    assert!(dropped_at.is_some() && room.rules().log.contains(&"player enters bay".to_owned()));
    let (place, vel) = (on_truck(&room), room.body(SOFA, body::VEL));
    assert!(place.z.abs() < 2.5 && place.y > -0.3 && vel.distance(Vec3::Z) < 0.05, "{place} {vel}");
    assert_eq!((room.truth().of(joint::KIND).count(), heard), (72, happened));
    assert!(happened > 0 && predicted > 100, "{happened} impacts, {predicted} predicted");

    let mut errors = Distribution::default();
    room.players
        .iter()
        .for_each(|&it| errors.merge(&room.net.client(it).stats().prediction_error_m));
    let stats = room.net.client(room.players[0]).stats();
    println!(
        "corrections: p50 {:.4} p99 {:.4} max {:.4} m; {} bytes a snapshot; {} rollbacks in {}; worst joint {gap_m:.3} m",
        errors.quantile(0.5),
        errors.quantile(0.99),
        errors.max(),
        stats.snapshot_bytes / stats.snapshots,
        stats.rollbacks,
        stats.snapshots,
    );
    assert!(gap_m < 0.15 && errors.quantile(0.99) < 0.1 && errors.max() < 0.5);
    assert!(stats.snapshot_bytes / stats.snapshots < 1000);
}

#[test]
fn riders_and_cargo_are_drawn_steady_against_the_truck_from_near_and_far() {
    let props =
        json!([{"prefab": "sofa", "pos": [0, 0.7, 1.2]}, {"prefab": "truck", "pos": [0, 0, 0]}]);
    let spawns = json!([{"pos": [-0.9, 0.7, 0]}, {"pos": [0.9, 0.7, 0]}, {"pos": [-120, 0, 0]}]);
    let mut room = Room::new(level(json!({"props": props, "spawns": spawns})), 3, bad_link());
    let places = |room: &mut Room, seat: usize| {
        let view = room.drawn(seat);
        let truck = nth_body(&view, TRUCK).world_pose().unwrap();
        let riders = view.of(player::KIND).filter(|it| it.get(player::SEAT) != Seat(2));
        riders
            .chain([nth_body(&view, SOFA)])
            .map(|it| truck.to_local(it.world_pose().unwrap().pos))
            .collect::<Vec<_>>()
    };
    let mut before = [0, 2].map(|seat| places(&mut room, seat));
    let start = before.clone();
    for (tick, speed_m_s) in (0..720).map(|tick| (tick, if tick < 420 { 6.0 } else { 0.0 })) {
        if tick % 420 == 0 {
            room.order(Order::Drive(speed_m_s));
        }
        room.net.tick();
        for (viewer, seat) in [0, 2].into_iter().enumerate() {
            let now = places(&mut room, seat);
            for ((now, before), start) in now.iter().zip(&before[viewer]).zip(&start[viewer]) {
                assert!(
                    now.distance(*before) < 0.01 && now.distance(*start) < 0.1,
                    "seat {seat}, tick {tick}: {before} to {now}"
                );
            }
            before[viewer] = now;
        }
    }
    assert!(room.body(TRUCK, body::POS).z > 30.0);
}
