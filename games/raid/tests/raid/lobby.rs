use tickhost_core::{Happening, Seat, Setup};
use tickhost_raid::RaidCommand::*;
use tickhost_raid::RaidInput;
use tickhost_raid::Slot::{self, *};
use tickhost_raid::schema::{Control, Phase, area, boss, pin, raider, room};

use crate::room::{AUTOPILOT, Level, Room, assert_near, level, run, yard};

fn drill() -> Level {
    level(&yard(
        "bosses: { dummy: { at: [0, -10] } }
choices: { side: [left, right] }
mechanics: { blow: { warn: 2, on_hit: { damage: 10 } } }
sections: [{ name: One, at: 0 }, { name: Two, at: 20, party_at: [30, 0] }]
timeline:
  - { at: 1, start: [blow] }
  - { at: 5, dash: { to: [9, 9], speed: 0.1 }, cast: { name: Long, time: 50 } }
  - { at: 20, start: [blow] }
strategies:
  south: { waypoints: [{ at: 1, do: { go: [0, 9] } }] }
  east: { waypoints: [{ at: 1, do: { go: [9, 0] } }] }",
    ))
}

fn lobby(players: u16) -> Room {
    let mut room = Room::open(&drill(), 1).with_players(players);
    room.step(1);
    room
}

fn slot_of(room: &Room, seat: u16) -> Option<Slot> {
    room.simulation.view().focus_of(Seat(seat)).map(|it| it.get(raider::SLOT))
}

#[test]
fn eight_get_slots_and_the_ninth_observes() {
    let room = lobby(9);
    let slots: Vec<_> = (0..8).filter_map(|seat| slot_of(&room, seat)).collect();
    assert_eq!(slots, [Damage1, Damage2, Damage3, Damage4, Healer2, Healer1, Tank2, Tank1]);
    assert_eq!((slot_of(&room, 8), room.phase()), (None, Phase::Lobby));
}

#[test]
fn player_claims_a_free_slot_only() {
    let mut room = lobby(2);
    room.ask(1, Claim(Some(Tank1))).ask(1, Claim(Some(Tank1))).host(Claim(Some(Tank1)));
    assert_eq!([slot_of(&room, 0), slot_of(&room, 1)], [Some(Damage1), Some(Tank1)]);
    assert_eq!(room.messages, [(Seat(0), "Somebody else has that slot.".to_owned())]);
    assert!(!room.raider(Damage2, raider::HUMAN));
    room.ask(1, Claim(None)).host(Claim(Some(Tank1)));
    assert_eq!([slot_of(&room, 0), slot_of(&room, 1)], [Some(Tank1), None]);
}

#[test]
fn latecomer_observes_until_they_claim() {
    let mut room = lobby(1);
    room.host(Start).until(1.0).join(1).step(1);
    assert_eq!(slot_of(&room, 1), None);
    assert_eq!(room.ask(1, Claim(Some(Tank2))).raider(Tank2, raider::CONTROL), Control::Free);
}

#[test]
fn host_passes_to_whoever_came_first() {
    let mut room = lobby(3);
    assert_eq!(room.leave(0).join(0).step(1).get(room::HOST), Seat(1));
    assert_eq!(room.ask(1, Start).leave(1).get(room::HOST), Seat(2));
    assert_eq!(room.leave(2).phase(), Phase::Countdown);
    assert_eq!((room.leave(0).get(room::HOST), room.phase()), (Seat::NOBODY, Phase::Lobby));
}

#[test]
fn only_the_host_commands() {
    let pin = Pin { choice: 0, options: vec![1] };
    for command in
        [Encounter(1), Strategy(1), Section(1), pin, KeepSeed(true), Start, Pause(true), Stop]
    {
        let [mut asked, mut untouched, mut obeyed] = [(); 3].map(|()| lobby(2));
        asked.host(Start).ask(1, command.clone());
        untouched.host(Start).step(1);
        obeyed.host(Start).host(command.clone());
        assert_eq!(asked.messages, [(Seat(1), "Only the host can do that.".to_owned())]);
        assert_eq!(asked.simulation.hash(), untouched.simulation.hash(), "{command:?}");
        assert_ne!(obeyed.simulation.hash(), untouched.simulation.hash(), "{command:?}");
    }
}

#[test]
fn what_does_not_exist_is_refused() {
    let pin = |choice, options: &[u8]| Pin { choice, options: options.to_vec() };
    let pins = [pin(1, &[0]), pin(0, &[2]), pin(0, &[1, 1]), pin(0, &[0; 9000])];
    for command in
        [Encounter(4), Strategy(2), Section(3), Section(255), Pause(true)].into_iter().chain(pins)
    {
        let mut room = lobby(1);
        assert_eq!(room.host(command.clone()).messages.len(), 1, "{command:?}");
        assert_eq!(room.simulation.hash(), lobby(1).step(1).simulation.hash());
    }
}

#[test]
fn start_button_is_the_hosts_and_never_restarts() {
    let mut room = lobby(2);
    assert_eq!(room.press(1, RaidInput::START).step(1).phase(), Phase::Lobby);
    assert_eq!(room.press(0, RaidInput::START).step(179).phase(), Phase::Countdown);
    assert_eq!((room.step(1).phase(), room.time()), (Phase::Fight, 0.0));
    assert_eq!(room.press(0, RaidInput::START).step(1).count("pulls"), 1);
    assert_eq!(room.finish().press(0, RaidInput::START).step(1).count("pulls"), 2);
}

#[test]
fn room_that_no_server_opened_starts_at_once() {
    let room = Room::unattended(&drill(), Setup::new(1)).finished();
    assert_eq!((room.simulation.tick(), room.count("pulls"), room.count("clears")), (3780, 1, 1));
}

#[test]
fn bot_takes_over_from_a_leaver_an_observer_or_autopilot() {
    let mut room = lobby(4);
    room.host(Strategy(1)).host(Start).until(2.0);
    room.leave(1).ask(2, Claim(None)).hold(3, AUTOPILOT).until(6.0);
    assert_near(room.pos(Damage1), (0.0, 1.5));
    [Damage2, Damage3, Damage4].iter().for_each(|&it| assert_near(room.pos(it), (9.0, 0.0)));
}

#[test]
fn pause_stops_everything() {
    let mut room = lobby(1);
    room.host(Start).until(2.0).hold(0, run(1.0, 0.0)).host(Pause(true));
    let before = room.simulation.view().trace_line(0);
    assert_eq!(room.step(600).simulation.view().trace_line(0), before);
    assert_eq!(room.host(Pause(false)).step(59).log(), "3 all -10");
}

#[test]
fn restart_and_stop_put_everything_back() {
    for (command, phase) in [(Start, Phase::Countdown), (Stop, Phase::Lobby)] {
        let mut room = lobby(1);
        room.host(Start).until(21.0).host(Pause(true)).host(command);
        assert_eq!((room.phase(), room.get(room::PAUSED)), (phase, false));
        assert_eq!(room.all(area::KIND, area::STARTS), [0.0f32; 0]);
        assert_eq!(room.all(boss::KIND, boss::POS)[0].z, -10.0);
        assert_eq!((room.raider(Tank1, raider::HEALTH), slot_of(&room, 0)), (200.0, Some(Damage1)));
        assert_near(room.pos(Tank1), (0.0, -1.5));
    }
    let mut room = lobby(1);
    room.host(Start).until(2.0).happenings.push(Happening::ResetLevel);
    assert_eq!((room.step(300).phase(), room.log()), (Phase::Lobby, String::new()));
}

#[test]
fn pull_from_a_section_skips_what_came_before() {
    let mut room = lobby(1);
    room.host(Section(2)).host(Start);
    assert_eq!((room.time(), room.get(room::STARTS)), (17.02, 20.0));
    assert_near(room.pos(Damage1), (30.0, 1.5));
    assert_eq!(
        (room.all(boss::KIND, boss::POS)[0].x, room.all(boss::KIND, boss::CAST)[0]),
        (9.0, 0)
    );
    assert_eq!(room.finish().log(), "22 all -10");
    assert_eq!(room.bookmarks, [(20.0, "Two".to_owned())]);
}

#[test]
fn another_encounter_ends_the_pull_and_forgets_the_choices() {
    let mut room = lobby(1);
    room.host(Strategy(1)).host(Section(2)).host(Pin { choice: 0, options: vec![1] }).host(Start);
    room.until(21.0).host(Encounter(1));
    let chosen = [room::ENCOUNTER, room::STRATEGY, room::SECTION].map(|it| room.get(it));
    assert_eq!((chosen, room.phase()), ([1, 0, 0], Phase::Lobby));
    assert!(room.all(pin::KIND, pin::CHOICE).is_empty());
}
