use std::time::Duration;

use tickhost_core::{Mode, Rng, Seat, Setup};
use tickhost_net::{Distribution, Harness, HostSettings, LinkSettings, Player};
use tickhost_raid::schema::{Phase, raider, room};
use tickhost_raid::{Raid, RaidCommand, RaidInput};

use crate::room::{Level, encounter, level, run, yard};

fn in_mode(level: Level, mode: Mode) -> Harness<Raid> {
    let mut settings = HostSettings::default();
    settings.mode = Some(mode);
    Harness::new(level, Setup::new(1), settings)
}

/// The client is in lockstep, and a referee has the truth to compare it with.
fn join(level: Level, link: LinkSettings) -> (Harness<Raid>, Player) {
    let mut room = in_mode(level, Mode::Referee);
    let me = room.join(link);
    room.run(Duration::from_secs(2));
    (room, me)
}

/// How far east the player is drawn, and how far east the host has them.
fn eastings(room: &mut Harness<Raid>, me: Player) -> (f32, f32) {
    let now = room.now();
    let drawn = room.client_mut(me).draw(now).focus_of(Seat(0)).unwrap().get(raider::POS).x;
    (drawn, room.host().simulation().view().focus_of(Seat(0)).unwrap().get(raider::POS).x)
}

#[test]
fn raider_moves_before_the_host_knows() {
    let (mut room, me) = join(level(&yard("")), LinkSettings::new(150.0));
    room.client_mut(me).set_input(run(1.0, 0.0));
    room.run(Duration::from_millis(60));
    let (drawn, hosted) = eastings(&mut room, me);
    assert!(drawn > 0.1 && hosted == 0.0, "{drawn} {hosted}");
}

#[test]
fn running_jumping_and_sprinting_are_predicted_at_150_ms() {
    let (mut room, me) = join(level(&yard("")), LinkSettings::new(150.0).with_jitter(10.0));
    let (mut rng, mut errors, mut last) = (Rng::new(1), Distribution::default(), 0);
    for _ in 0..40 * 60 {
        let client = room.client_mut(me);
        if rng.chance(0.1) {
            client.set_input(run(rng.range(-1.0, 1.0), rng.range(-1.0, 1.0)));
        }
        if rng.chance(0.02) {
            client.press([RaidInput::JUMP, RaidInput::SPRINT][rng.below(2) as usize]);
        }
        room.tick();
        let measured = room.client(me).stats().last_prediction_error_m;
        if let Some((tick, error)) = measured.filter(|it| it.0 != last) {
            last = tick;
            errors.record(error.into());
        }
    }
    let (count, usual, worst) = (errors.count(), errors.quantile(0.99), errors.max());
    assert!(count > 500 && usual < 0.02 && worst < 0.3, "{count} {usual} {worst}");
}

#[test]
fn raider_who_is_paused_or_asleep_is_not_run_ahead() {
    let text = yard(
        "statuses: { asleep: { duration: 50, sleep: true } }
mechanics: { lullaby: { on_hit: { apply: [asleep] } } }
timeline: [{ at: 0, start: [lullaby] }]",
    );
    for is_paused in [true, false] {
        let (mut room, me) = join(level(&text), LinkSettings::new(150.0));
        room.client_mut(me).command(RaidCommand::Start);
        room.client_mut(me).command(RaidCommand::Pause(is_paused));
        room.run(Duration::from_secs(4));
        room.client_mut(me).set_input(run(1.0, 0.0));
        room.run(Duration::from_secs(1));
        let (drawn, hosted) = eastings(&mut room, me);
        assert!(drawn.abs() < 0.01 && hosted == 0.0, "{drawn} {hosted}");
    }
}

#[test]
fn stand_in_starts_a_pull_and_clears_it_in_every_mode() {
    for mode in [Mode::Lockstep, Mode::Referee, Mode::Snapshots] {
        let mut it = in_mode(encounter("kiln-warden"), mode);
        it.host_mut().warm_up();
        let me = it.join_bot(LinkSettings::new(150.0));
        it.run(Duration::from_secs(145));
        let (_, view) = it.client(me).snapshot().unwrap();
        assert_eq!(view.of(room::KIND).next().unwrap().get(room::PHASE), Phase::Cleared, "{mode}");
        assert!(view.focus_of(Seat(0)).unwrap().get(raider::HEALTH) > 0.0);
    }
}
