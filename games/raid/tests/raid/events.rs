//! What a review is built from.

use tickhost_core::Seat;
use tickhost_core::math::vec3;
use tickhost_raid::RaidCommand::{Claim, Start};
use tickhost_raid::RaidEvent::*;
use tickhost_raid::Slot::*;
use tickhost_raid::schema::{Phase, room};

use crate::room::{Room, idle, level, yard};

#[test]
fn pull_tells_who_was_hit_by_what() {
    let text = yard(
        "mechanics:
  unused: {}
  slam:
    name: Big Slam
    shape: { rectangle: { width: 1, length: 4 } }
    at: [0, 0.25]
    warn: 1
    on_hit: { damage: 150, avoidable: true }
sections: [{ name: Opening, at: 0 }, { name: Ending, at: 30 }]
timeline: [{ at: 1, say: Look out, start: [slam] }]",
    );
    let mut room = Room::open(&level(&text), 1).with_players(1);
    room.host(Claim(Some(Damage1))).host(Start).finish();
    let (by, seat) = (|| "Big Slam".to_owned(), Some(Seat(0)));
    let expected = [
        PullStarted { number: 1, encounter: "Yard".to_owned() },
        Say { text: "Look out".to_owned() },
        Burst { mechanic: 1, pos: vec3(0.0, 0.0, 0.25), yaw: std::f32::consts::PI },
        Damage { amount: 150.0 },
        AvoidableHit { slot: Tank1, seat: None, by: by(), damage: 150.0, time_s: 2.0 },
        Damage { amount: 150.0 },
        AvoidableHit { slot: Damage1, seat, by: by(), damage: 150.0, time_s: 2.0 },
        Death { slot: Damage1, seat, by: by(), time_s: 2.0 },
        PullEnded { cleared: true, time_s: 60.0 },
    ];
    assert_eq!(room.events.iter().map(|it| it.2.clone()).collect::<Vec<_>>(), expected);
    assert_eq!(room.bookmarks, [(0.0, "Opening".to_owned()), (30.0, "Ending".to_owned())]);
    let counts = ["pulls", "clears", "deaths", "avoidable_hits"].map(|it| room.count(it));
    assert_eq!((counts, room.phase()), ([1, 1, 1, 2], Phase::Cleared));
}

#[test]
fn wipe_ends_the_pull_and_its_timeline() {
    let mut room = idle(&yard(
        "mechanics: { doom: { on_hit: { damage: 900 } } }
timeline: [{ at: 2, start: [doom] }, { at: 3, say: Too late }]",
    ));
    assert_eq!(room.step(300).events.last().unwrap().2, PullEnded { cleared: false, time_s: 2.0 });
    assert_eq!((room.phase(), room.get(room::ENDED), room.count("clears")), (Phase::Wiped, 2.0, 0));
}

#[test]
fn each_later_pull_cuts_the_recording() {
    let mut room = Room::observed(&level(&yard("")), 1);
    let cuts = [(); 3].map(|()| room.host(Start).simulation.effects().cuts_recording());
    assert_eq!(cuts, [false, true, true]);
}
