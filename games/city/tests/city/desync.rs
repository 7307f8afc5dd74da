use std::time::Duration;

use tickhost_city::City;
use tickhost_city::schema::vehicle;
use tickhost_core::{Setup, Simulation};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::level;

fn with_bots(name: &str, start: fn(&mut Harness<City>)) -> Harness<City> {
    let mut room = Harness::new(level(name), Setup::new(3), HostSettings::default());
    start(&mut room);
    (0..3).for_each(|_| _ = room.join_bot(LinkSettings::new(80.0).with_loss(0.05)));
    room
}

#[test]
fn flipped_bit_is_reported_with_its_tick_body_and_field() {
    let mut room = with_bots("test-crates", Harness::run_twin);
    (0..500).for_each(|_| room.tick());
    assert_eq!(room.desync(), None);

    let view = room.host().simulation().view();
    let speed = |car: &tickhost_core::Entity<'_>| car.get(vehicle::VEL).length();
    let car = view.of(vehicle::KIND).max_by(|a, b| speed(a).total_cmp(&speed(b))).unwrap();
    assert!(speed(&car) > 1.0);
    room.tamper_with_twin(|twin| {
        // The checkpoint holds the exact velocity, of which the view has the nearest step.
        let mut bytes = twin.checkpoint();
        let is_velocity = |it: &[u8]| {
            let parts = it.chunks(4).map(|part| f32::from_le_bytes(part.try_into().unwrap()));
            parts
                .zip(car.get(vehicle::VEL).to_array())
                .all(|(exact, seen)| (exact - seen).abs() < 0.002)
        };
        let at = bytes.windows(12).position(is_velocity).unwrap();
        bytes[at + 8] ^= 1;
        *twin = Simulation::restore(twin.content().clone(), &bytes).unwrap();
    });
    room.run(Duration::from_secs(1));

    let found = room.desync().unwrap();
    assert_eq!((found.tick, found.difference.entity), (500, Some(car.id())));
    assert_eq!(found.difference.field, "vel.z");
}

#[test]
fn passes_the_sync_test() {
    for name in ["test-crates", "test-crashes", "test-people", "test-water", "test-weather"] {
        let mut room = with_bots(name, Harness::sync_test);
        room.run(Duration::from_secs(10));
        room.host_mut().reset_level();
        room.run(Duration::from_secs(2));
        assert_eq!(room.desync(), None, "{name}");
    }
}
