use tickhost_core::{Happening, RunNews, Seat};
use tickhost_net::{
    Close, Harness, HostSettings, LinkSettings, Phase, Presence, RunPlan, RunSeat, Say,
};

use crate::social::{say, sign_in};
use crate::toy::{Order, Stick, Toy, ms, open, open_with};

fn seat(account: &str, team: &str, party: Option<&str>) -> RunSeat {
    RunSeat {
        account: account.into(),
        name: account.into(),
        team: team.into(),
        party: party.map(Into::into),
        tier: Some("gold".into()),
    }
}

fn settings() -> HostSettings {
    let mut settings = HostSettings::default();
    settings.grace = ms(60_000);
    settings
}

fn duel(roster: Vec<RunSeat>, change: impl FnOnce(&mut RunPlan)) -> Harness<Toy> {
    let (mut room, mut plan) = (open_with("0 0 1", settings()), RunPlan::new("duel", roster));
    change(&mut plan);
    room.host_mut().start_run(plan).unwrap();
    room
}

/// Runs for a time, and gives what the game is told of its run meanwhile.
fn news(room: &mut Harness<Toy>, seconds: u32) -> Vec<RunNews> {
    let mut news = Vec::new();
    for _ in 0..seconds * 60 {
        room.tick();
        let happenings = room.host().last_frame().happenings.iter();
        news.extend(happenings.filter_map(|it| {
            if let Happening::Run(news) = it { Some(news.clone()) } else { None }
        }));
    }
    news
}

fn phase(room: &Harness<Toy>) -> Phase {
    room.host().run_status().unwrap().phase
}

#[test]
fn run_takes_its_roster_through_its_phases_and_closes() {
    let mut room = duel(vec![seat("a", "red", None), seat("b", "", None)], |_| {});
    let seated = [
        RunNews::Opened("duel".into()),
        RunNews::Seated(Seat(0), "red".into()),
        RunNews::Seated(Seat(1), "blue".into()),
    ];
    assert_eq!(news(&mut room, 1), seated);
    let outsiders = [
        room.join(LinkSettings::default()),
        room.spectate(LinkSettings::default()),
        sign_in(&mut room, "x", None),
    ];
    assert_eq!(outsiders.map(|it| room.client(it).closed().unwrap().code), [Close::FORBIDDEN; 3]);
    let b = sign_in(&mut room, "b", None);
    assert_eq!((room.client(b).room().unwrap().seat, phase(&room)), (Seat(1), Phase::Gathering));
    let a = sign_in(&mut room, "a", None);
    assert_eq!((news(&mut room, 4), phase(&room)), (vec![], Phase::Countdown));
    assert_eq!(news(&mut room, 1), [RunNews::Live]);
    for second in 0..30 {
        room.client_mut(a).set_input(Stick(second as f32));
        room.run(ms(1000));
        if second == 10 {
            room.hand_over(settings());
        }
    }
    room.client_mut(a).command(Order::Win);
    room.run(ms(500));
    let result = room.host_mut().poll_result().unwrap();
    assert_eq!(
        (result.winner.as_deref(), result.aborted, room.host_mut().poll_result()),
        (Some("red"), false, None)
    );
    let [first, second] = &result.seats[..] else { panic!() };
    assert_eq!(
        (first.joined_s, first.left_s, first.idle_s, first.conduct.sabotage),
        (Some(0.0), None, 0.0, 3)
    );
    assert!(
        (30.0..31.5).contains(&second.connected_s)
            && (second.connected_s - second.idle_s - 10.0).abs() < 0.2,
        "{second:?}"
    );
    room.run(ms(14_000));
    assert!(room.host().failure().is_none());
    room.run(ms(1000));
    assert_eq!(room.host().failure().unwrap().code, Close::RUN_OVER);
}

#[test]
fn dropped_seat_waits_a_minute_and_a_late_joiner_takes_its_place() {
    let roster = vec![seat("a", "red", None), seat("b", "blue", None), seat("never", "blue", None)];
    let mut room = duel(roster, |it| {
        (it.gather_s, it.countdown_s, it.team_sizes) = (2, 0, [("blue".into(), 1)].into())
    });
    let [a, b] = ["a", "b"].map(|it| sign_in(&mut room, it, None));
    assert_eq!(news(&mut room, 2), [RunNews::Gone(Seat(2)), RunNews::Live]);
    assert!(room.host_mut().add_to_run(seat("c", "", None)).is_err());
    room.cut(b);
    assert_eq!(news(&mut room, 59), []);
    let b = room.resume(b, LinkSettings::default());
    room.run(ms(1000));
    room.cut(b);
    assert_eq!(news(&mut room, 61), [RunNews::Gone(Seat(1))]);
    let status = room.host().run_status().unwrap();
    assert_eq!((status.seats[1].1, status.open["blue"]), (Presence::Gone, 1));
    let back = sign_in(&mut room, "b", None);
    assert_eq!(room.client(back).closed().unwrap().code, Close::FORBIDDEN);
    room.host_mut().add_to_run(seat("c", "", None)).unwrap();
    assert_eq!(news(&mut room, 1), [RunNews::Seated(Seat(3), "blue".into())]);
    sign_in(&mut room, "c", None);
    room.client_mut(a).command(Order::Win);
    room.run(ms(500));
    let seats = room.host_mut().poll_result().unwrap().seats;
    let whole = |seconds: Option<f32>| seconds.map(|it| it as u32);
    let spans: Vec<_> = seats.iter().map(|it| (whole(it.joined_s), whole(it.left_s))).collect();
    assert_eq!(spans, [(Some(0), None), (Some(0), Some(60)), (None, None), (Some(122), None)]);
    assert!(seats[1].connected_s < 2.0);
}

#[test]
fn result_has_the_yes_votes_from_outside_a_party() {
    let roster = [("a", Some("p")), ("b", Some("p")), ("c", Some("q")), ("d", None)];
    let mut room = duel(roster.map(|(account, party)| seat(account, "red", party)).into(), |it| {
        it.limit_s = 1
    });
    let [_, b, c, d] = roster.map(|it| sign_in(&mut room, it.0, None));
    say(&mut room, b, Say::Kick(Seat(0)));
    [c, d].into_iter().for_each(|it| say(&mut room, it, Say::Vote(true)));
    assert_eq!(news(&mut room, 7), [RunNews::Live, RunNews::TimeUp]);
    let result = room.host_mut().poll_result().unwrap();
    assert_eq!(
        (result.aborted, result.seats[0].voted_out, result.seats[0].outside_yes_votes),
        (true, true, 2)
    );
}

#[test]
fn bad_plans_are_refused_and_a_run_that_nobody_comes_to_ends() {
    for (mission, roster, cause) in [
        ("x", vec![seat("a", "red", None)], "no such mission"),
        (
            "duel",
            vec![seat("a", "green", None)],
            "the mission has no team \"green\": it has red, blue",
        ),
        ("duel", vec![seat("a", "red", None); 2], "an account is on the roster twice"),
        ("duel", vec![], "a roster has from 1 to 64 players"),
    ] {
        assert_eq!(
            open("0 0 1").host_mut().start_run(RunPlan::new(mission, roster)),
            Err(cause.into())
        );
    }
    let mut room = duel(vec![seat("a", "red", None)], |_| {});
    room.run(ms(60_100));
    assert_eq!(room.host_mut().poll_result().unwrap().reason, "Nobody came.");
}

#[test]
fn larger_team_cannot_vote_the_other_out() {
    let roster = [("a", "red"), ("b", "red"), ("c", "blue")];
    let mut room = duel(roster.map(|(account, team)| seat(account, team, None)).into(), |_| {});
    let [a, b, c] = roster.map(|it| sign_in(&mut room, it.0, None));
    say(&mut room, a, Say::Kick(Seat(2)));
    say(&mut room, b, Say::Vote(true));
    assert!(room.client(c).closed().is_none());
}

#[test]
fn run_waits_for_an_empty_team_and_seats_that_all_drop_go_together() {
    let mut room = duel(vec![seat("a", "red", None)], |it| {
        (it.countdown_s, it.team_sizes) = (0, [("blue".into(), 1)].into())
    });
    let a = sign_in(&mut room, "a", None);
    assert_eq!((news(&mut room, 10), phase(&room)), (vec![], Phase::Gathering));
    room.host_mut().add_to_run(seat("b", "", None)).unwrap();
    let b = sign_in(&mut room, "b", None);
    room.cut(a);
    room.run(ms(5000));
    room.cut(b);
    assert_eq!(news(&mut room, 59), []);
    assert_eq!(news(&mut room, 2), [0, 1].map(|it| RunNews::Gone(Seat(it))));
}
