//! The raid's clients among themselves, with no referee.

use std::time::Duration;

use tickhost_core::{Content, Frame, Happening, Rng, Seat, Setup, Simulation};
use tickhost_net::{ClientEvent, Harness, HostSettings, LinkSettings, Player};
use tickhost_raid::{Raid, RaidCommand};

use crate::room::run;

/// Three players in a pull at 300 ms, whose inputs change on every tick.
fn restless_pull() -> (Harness<Raid>, [Player; 3]) {
    let level = Content::bundled("kiln-warden", 0).unwrap();
    let mut room = Harness::new(level, Setup::new(1), HostSettings::default());
    let players = [1, 2, 3].map(|seed| {
        let player = room.join(LinkSettings::new(300.0).with_jitter(20.0).with_loss(0.05));
        let mut rng = Rng::new(seed);
        room.each_frame(player, move |_, client| {
            client.set_input(run(rng.range(-1.0, 1.0), rng.range(-1.0, 1.0)));
        });
        room.run(Duration::from_secs(2));
        player
    });
    room.client_mut(players[0]).command(RaidCommand::Start);
    (room, players)
}

#[test]
fn inputs_that_change_on_every_tick_raise_no_false_alarm() {
    let (mut room, players) = restless_pull();
    room.run(Duration::from_secs(60));
    assert_eq!(room.host().lockstep_stats().unwrap().desyncs, 0);
    assert!(players.iter().all(|&it| room.client(it).stats().hashes >= 12));
}

#[test]
fn corrupted_client_is_found_and_healed() {
    let (mut room, [host, victim, _]) = restless_pull();
    room.run(Duration::from_secs(7));
    let own = room.client_mut(victim).simulation_mut().unwrap();
    let mut copy = Simulation::restore(own.content().clone(), &own.checkpoint()).unwrap();
    let mut forged = Frame::new(copy.tick());
    forged.happenings.push(Happening::Leave(Seat(2)));
    copy.step(&forged);
    std::mem::swap(own.game_mut(), copy.game_mut());

    room.run(Duration::from_secs(25));
    let mut events = std::iter::from_fn(|| room.client_mut(victim).poll_event());
    let named = events.find_map(|it| if let ClientEvent::Resynced(_, it) = it { it } else { None });
    let named = named.expect("no field was named").to_string();
    assert!(named.contains("lobby.") || named.contains("fight."), "{named}");
    let stats = room.host().lockstep_stats().unwrap();
    assert_eq!((stats.desyncs, stats.last_desync.unwrap().seat), (1, Some(Seat(1))));
    assert_eq!(room.client(victim).stats().last_hash, room.client(host).stats().last_hash);
}
