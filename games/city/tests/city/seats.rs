use std::time::Duration;

use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Input, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::prediction::board;
use crate::scenario::*;

#[test]
fn newcomer_gets_the_first_free_spawn() {
    let mut it = Scenario::new(level("test-flat"), 3);
    assert_eq!([0, 1, 2].map(|seat| it.place(seat).x), [0.0, 3.0, 6.0]);
    it.leave(1);
    it.run(1);
    assert_eq!(it.room.view().of(player::KIND).count(), 2);
    it.join(7);
    it.run(1);
    assert_eq!(it.place(7), vec3(3.0, 0.0, 0.0));
}

#[test]
fn more_players_than_spawns_spread_out() {
    let it = Scenario::new(Yard::new().person([0.0, 0.0]).content(), 4);
    for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(it.place(a).distance(it.place(b)) > 0.65, "{a} and {b} overlap");
    }
}

#[test]
fn dropped_driver_keeps_the_car_for_the_grace() {
    let mut room = Harness::new(level("test-flat"), Setup::new(1), HostSettings::default());
    let first = room.join(LinkSettings::new(100.0));
    board(&mut room, first);
    room.client_mut(first).set_input(FORWARD);
    room.run(Duration::from_secs(1));
    room.cut(first);
    room.run(Duration::from_secs(20));

    let second = room.resume(first, LinkSettings::new(100.0));
    room.client_mut(second).set_input(FORWARD);
    room.run(Duration::from_secs(2));
    let view = room.host().simulation().view();
    let speeds: Vec<_> = view.of(player::KIND).map(|it| it.world_velocity().z > 8.0).collect();
    assert_eq!(speeds, [true], "one body, which drives on");

    room.cut(second);
    room.run(Duration::from_secs(31));
    let view = room.host().simulation().view();
    assert!(room.host().is_idle() && view.of(player::KIND).count() == 0);
    assert!(view.of(vehicle::KIND).all(|car| car.get(vehicle::DRIVER).is_none()));
}

#[test]
fn wild_input_is_clamped() {
    let wild = CityInput { move_x: 1e30, move_z: -9.0, run: true, throttle: f32::NAN, ..FORWARD };
    let tame = wild.sanitized();
    assert_eq!((tame.move_x, tame.move_z, tame.throttle), (1.0, -1.0, 0.0));
    assert_eq!(CityInput { steer: f32::INFINITY, ..wild }.sanitized().steer, 0.0);

    let mut it = Scenario::new(level("test-flat"), 1);
    it.hold(0, wild).run(60);
    assert!((it.player(0, player::VEL).length() - 9.72).abs() < 0.01, "a diagonal is no faster");
}

#[test]
fn fall_is_counted_and_ends_at_a_spawn() {
    let far_post = json!({"pos": [350, 0, 0], "size": [1, 1, 1]});
    let mut it = Yard::new().person([298.0, 0.0]).with("boxes", far_post).open();
    it.hold(0, CityInput { move_x: 1.0, ..IDLE }).run(70);
    it.hold(0, CityInput::default()).run(120);
    assert_eq!(it.counter("out_of_world"), 1);
    assert_eq!((it.place(0), it.player(0, player::WARPS)), (Vec3::X * 298.0, 1));
}
