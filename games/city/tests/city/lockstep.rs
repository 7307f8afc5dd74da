use std::time::Duration;

use tickhost_core::{Mode, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::level;

#[test]
fn runs_in_lockstep_with_a_late_joiner_and_is_still_predicted() {
    let mut settings = HostSettings::default();
    settings.mode = Some(Mode::Lockstep);
    let mut room = Harness::new(level("test-crates"), Setup::new(3), settings);
    let link = LinkSettings::new(150.0).with_jitter(20.0).with_loss(0.05);
    let first = room.join_bot(link);
    room.run(Duration::from_secs(14));
    assert_eq!(room.host().lockstep_stats().unwrap().checkpoint_tick, 600);
    let late = room.join_bot(link);
    room.run(Duration::from_secs(17));

    let relay = room.host().lockstep_stats().unwrap();
    assert_eq!((relay.agreed_hashes, relay.desyncs, room.host().simulation().tick()), (4, 0, 0));
    let [first, late] = [first, late].map(|player| room.client(player).stats());
    assert_eq!(first.last_hash, late.last_hash);
    assert!(late.predicted > 0 && late.prediction_error_m.quantile(0.9) < 0.05);
}
