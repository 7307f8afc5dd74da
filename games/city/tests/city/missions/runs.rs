//! What the city makes of a run. The host's part is tested with the host.

use tickhost_core::{Conduct, Happening, Outcome, RunNews, Setup, Simulation};

use super::*;

/// A run in its countdown, with a seat in each of these teams.
fn gathered(content: Arc<Content<City>>, mission: &str, teams: &[&str]) -> Scenario {
    let mut it = Scenario::new(content, 0);
    it.news(RunNews::Opened(mission.into()));
    (0..).zip(teams).for_each(|(seat, team)| it.seat(seat, team));
    it
}

fn snatch(teams: &[&str]) -> Scenario {
    let mut it = gathered(QUIET_TOWN.clone(), "snatch", teams);
    it.news(RunNews::Live);
    it
}

impl Scenario {
    fn news(&mut self, news: RunNews) -> &mut Self {
        self.happenings.push(Happening::Run(news));
        self.run(12);
        self
    }

    fn seat(&mut self, seat: u16, team: &str) {
        self.news(RunNews::Seated(Seat(seat), team.into())).join(seat);
        self.run(12);
    }

    fn quit(&mut self, seat: u16) -> &mut Self {
        self.leave(seat);
        self.news(RunNews::Gone(Seat(seat)))
    }

    fn carry_home(&mut self, seat: u16, x: f32) -> &mut Self {
        self.walk_to(seat, [x.signum(), 0.0]).act(seat, Prompt::PickUp);
        self.walk_to(seat, [x, 0.0])
    }

    fn verdict(&self) -> (Option<&str>, &str, Vec<i32>) {
        let Outcome { winner, reason, scores, .. } = self.outcome.as_ref().unwrap();
        (winner.as_deref(), reason, vec![scores["red"], scores["blue"]])
    }
}

#[test]
fn snatch_is_won_by_carrying_it_home_twice() {
    let mut it = gathered(QUIET_TOWN.clone(), "snatch", &["red", "blue"]);
    let before = it.census();
    it.hold(0, SPRINT).run(60);
    assert_eq!(
        [0, 1].map(|seat| it.place(seat).with_y(0.0)),
        [vec3(-26.0, 0.0, 0.0), vec3(26.0, 0.0, 0.0)]
    );
    it.hold(0, IDLE).news(RunNews::Live).carry_home(1, 23.0).carry_home(0, -23.0);
    assert_eq!(
        (it.task(0, task::SCORE), it.task(1, task::SCORE), it.outcome.is_some()),
        (1, 1, false)
    );
    it.carry_home(0, -23.0).run(12);
    assert_eq!(it.verdict(), (Some("red"), "The briefcase was carried home twice.", vec![2, 1]));
    assert_eq!([0, 1].map(|seat| it.own(seat, belongings::CASH)), [700, 200]);
    assert_eq!(it.census(), before);
}

#[test]
fn snatch_is_lost_on_points_drawn_or_forfeited() {
    let mut it = snatch(&["red", "blue"]);
    it.carry_home(1, 23.0).ends_within(190);
    assert_eq!(it.verdict(), (Some("blue"), "Time ran out.", vec![0, 1]));

    let mut it = snatch(&["red", "blue"]);
    assert_eq!(
        it.news(RunNews::TimeUp).verdict(),
        (None, "The run has reached its time limit.", vec![0, 0])
    );

    let mut it = snatch(&["red", "blue", "blue"]);
    it.walk_to(1, [1.0, 0.0]).act(1, Prompt::PickUp);
    assert!(it.quit(1).outcome.is_none() && it.census()["briefcase"] == 1);
    assert_eq!(it.quit(2).verdict(), (Some("red"), "A team had nobody left.", vec![0, 0]));
    assert_eq!(
        (&it.outcome.as_ref().unwrap().forfeit, it.census()["briefcase"]),
        (&vec!["blue".to_owned()], 0)
    );
}

#[test]
fn one_who_is_out_watches_a_teammate_and_harm_is_put_down_to_its_doer() {
    let mut it = snatch(&["red", "blue", "blue", "blue"]);
    it.walk_to(2, [20.0, 5.0]).walk_to(3, [20.0, -5.0]);
    for mate in [2, 3, 3] {
        it.shoot(1, PISTOL, it.place(mate) + Vec3::Y);
    }
    let harm = [2, 3].map(|seat| u32::from(100 - it.health(seat)));
    let out = |it: &mut Scenario, seat: u16| {
        for lives in [2, 1, 0] {
            it.until(600, |it| {
                it.status(seat) == Status::Awake && it.player(seat, player::GHOST_TICKS) == 0
            });
            assert!(it.place(seat).x > 19.0);
            it.destroy(0, it.id(seat)).run(6);
            assert_eq!((it.task(seat, task::LIVES), it.task(seat, task::OUT)), (lives, lives == 0));
        }
    };
    out(&mut it, 1);
    it.run(330);
    assert_eq!((it.room.view().of(player::KIND).count(), it.id(1)), (3, it.id(2)));
    assert_eq!(it.phone(1, PhoneCommand::WatchNext).id(1), it.id(3));
    it.quit(3);
    assert_eq!(it.id(1), it.id(2));
    out(&mut it, 2);
    assert_eq!(it.verdict(), (Some("red"), "Everybody is out.", vec![0, 0]));
    let seats = &it.outcome.as_ref().unwrap().seats;
    assert!(harm[0] > 0 && seats[&Seat(0)].enemy_hits >= 6 && seats[&Seat(0)].team_harm == 0);
    assert_eq!(
        seats[&Seat(1)],
        Conduct {
            out: true,
            team_harm: harm[0] + harm[1],
            worst_team_harm: harm[1],
            ..Conduct::default()
        }
    );
}

#[test]
fn race_starts_in_held_cars_and_gives_places() {
    let mission = json!({
        "teams": [{"name": "crew", "spawn": "line", "vehicle": "sports"}],
        "places": {"line": {"pos": [0, 0, 0]}, "a": {"pos": [0, 0, 40]}, "b": {"pos": [0, 0, 120]}},
        "stages": [stage("race", json!([{"race": {"through": ["a", "b"]}}]), json!({"everybody": {"finished": {"at_least": 1}}}))],
    });
    let mut it = gathered(staged(Yard::new().person([50.0, 0.0]), mission), "m", &["crew", "crew"]);
    it.hold(0, CityInput { throttle: 0.5, ..IDLE }).hold(1, FORWARD).run(120);
    it.news(RunNews::Live).run(150);
    assert!(
        [0, 1]
            .iter()
            .all(|&seat| it.stance(seat) == Stance::Seated && it.place(seat).z.abs() < 0.5)
    );
    it.until(300, |it| it.task(1, task::PASSED) == 1);
    assert_eq!([0, 1].map(|seat| it.task(seat, task::POSITION)), [2, 1]);
    assert!(it.ends_within(20).0);
    assert_eq!(
        it.outcome.unwrap().seats.values().map(|it| it.place).collect::<Vec<_>>(),
        [Some(2), Some(1)]
    );
}

#[test]
fn late_joiners_and_retries_come_in_at_the_checkpoint_and_sabotage_counts() {
    let mut second = stage("second", json!([{"spawn": ["vip"]}]), json!({"gone": {"at_least": 1}}));
    second["checkpoint"] = json!({"at": "camp"});
    let mission = json!({
        "teams": [{"name": "crew", "spawn": "start"}], "retries": 1, "sabotage": ["vip"],
        "places": {"start": {"pos": [0, 0, 0]}, "camp": {"pos": [0, 0, 100]}, "tent": {"pos": [0, 0, 110]}},
        "actors": {"vip": {"person": {"role": "vip", "at": "tent"}}},
        "fails": [{"when": {"destroyed": "vip"}, "because": "Dead."}],
        "stages": [stage("first", json!([]), json!({"players": {"at_least": 2}})), second],
    });
    let mut it = gathered(staged(Yard::new().person([50.0, 0.0]), mission), "m", &["crew"]);
    it.news(RunNews::Live).seat(1, "crew");
    it.reaches(2).seat(2, "crew");
    assert_eq!([0, 1, 2].map(|seat| it.place(seat).z), [0.0, 0.0, 100.0]);
    it.shoot(0, PISTOL, it.place(1) + Vec3::Y);
    assert_eq!(it.health(1), 100);
    it.die(0).run(400);
    assert_eq!(it.room.view().of(player::KIND).count(), 1 + usize::from(!it.task(1, task::OUT)));
    it.destroy(2, it.those(Role::Vip)[0]).run(12);
    assert!((0..3).all(|seat| it.player(seat, player::SEAT) == Seat(seat)
        && it.place(seat).z > 95.0
        && !it.task(seat, task::OUT)));

    // A room that moves to another server carries on alike.
    let bytes = it.room.checkpoint();
    it.room = Simulation::restore(it.room.content().clone(), &bytes).unwrap();
    let outcome = it.quit(1).outcome.clone().unwrap();
    assert_eq!((outcome.winner.as_deref(), outcome.seats[&Seat(2)].sabotage), (Some("crew"), 1));
}

#[test]
fn run_has_a_quarter_of_the_life_and_no_offers() {
    let mut host =
        tickhost_net::HostSession::new(level("main-riverside"), Setup::new(1), Default::default());
    let player = tickhost_net::RunSeat { account: "a".into(), ..Default::default() };
    host.start_run(tickhost_net::RunPlan::new("snatch", vec![player])).unwrap();
    host.warm_up();
    let counters = BTreeMap::from_iter(host.simulation().game().counters());
    assert_eq!((counters["traffic"], counters["crowd"]), (8, 10));

    let mut it = snatch(&["red", "blue"]);
    it.phone(0, PhoneCommand::Abandon).phone(0, PhoneCommand::Accept(1));
    assert_eq!((it.task(0, task::MISSION), it.task(0, task::OFFERS)), (6, vec![]));
}

#[test]
fn one_who_is_rammed_is_not_to_blame() {
    let mission = json!({
        "teams": [{"name": "crew", "spawn": "start", "vehicle": "bus"}],
        "places": {"start": {"pos": [0, 0, 0]}, "far": {"pos": [0, 0, 60], "yaw_deg": 180}},
        "actors": {"enemy": {"group": {"at": "far", "count": 1, "class": "sedan"}}},
        "stages": [stage("a", json!([{"spawn": ["enemy"]}]), json!({"seconds": {"at_least": 10}}))],
    });
    let mut it = gathered(staged(Yard::new().person([50.0, 0.0]), mission), "m", &["crew"]);
    it.news(RunNews::Live).until(590, |it| it.get(it.vehicles()[1], vehicle::HEALTH) < 900);
    it.ends_within(10);
    assert_eq!(it.outcome.unwrap().seats[&Seat(0)], Conduct::default());
}
