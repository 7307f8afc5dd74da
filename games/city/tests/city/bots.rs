use std::collections::BTreeSet;

use tickhost_city::City;
use tickhost_city::schema::{player, vehicle};
use tickhost_core::{Game, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::level;

#[test]
fn bots_drive_every_level_and_stay_in_it() {
    for name in City::LEVELS {
        let mut room = Harness::new(level(name), Setup::new(2), HostSettings::default());
        (0..8).for_each(|_| _ = room.join_bot(LinkSettings::new(150.0)));
        let mut drove = BTreeSet::new();
        for _ in 0..40 {
            room.run(std::time::Duration::from_secs(1));
            let view = room.host().simulation().view();
            let fast = view
                .of(player::KIND)
                .filter(|it| it.parent().is_some() && it.world_velocity().length() > 8.0);
            drove.extend(fast.map(|it| it.id()));
        }
        let view = room.host().simulation().view();
        let cars = view.of(vehicle::KIND).filter(|it| !it.get(vehicle::LOCKED)).count();
        assert!(drove.len() >= cars.min(8), "{name}: {} drove", drove.len());
        assert_eq!(room.host().simulation().game().counters()[0], ("out_of_world", 0), "{name}");
    }
}
