//! Each mission of the main town, won and lost by a player's own controls. `runs` has the one for two teams.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Game};

use super::*;

/// Takes a mission, plays it, and checks how it ends and that the town is then as it was.
#[track_caller]
fn play(id: &str, ending: Result<u32, &str>, script: impl FnOnce(&mut Scenario)) {
    let mut it = Scenario::new(QUIET_TOWN.clone(), 1);
    let (before, number) =
        (it.census(), City::CATALOGUE[1].1.iter().position(|it| *it == id).unwrap());
    script(it.phone(0, PhoneCommand::Accept(number as u16 + 1)));
    let (won, reward, reason) = it.ends_within(301);
    assert_eq!(if won { Ok(reward) } else { Err(&*reason) }, ending);
    it.get_out().run(12);
    let mut after = it.census();
    // The level's own guards, whom an alarm calls out, go once nobody is near.
    if reason.contains("alarm") {
        after.insert("pedestrian".into(), before["pedestrian"]);
    }
    assert_eq!(after, before);
    assert_eq!((it.task(0, task::MISSION), it.task(0, task::OFFERS)), (0, vec![0b11111, 0]));
}

#[test]
fn catalogue_lists_the_missions_and_they_fit_the_town_of_any_seed() {
    let text = City::bundled_game_file("main-riverside").unwrap();
    let file: Value = text.parse().unwrap();
    let ids: Vec<_> =
        file["missions"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect();
    assert_eq!(City::CATALOGUE[1], ("missions", &*ids));
    for seed in 2..14 {
        Content::<City>::bundled("main-riverside", seed)
            .unwrap()
            .with_game_file("a.json", text)
            .unwrap();
    }
}

#[test]
fn each_is_lost_by_dying_and_by_giving_up() {
    for id in ["delivery", "respray", "race", "heist"] {
        play(id, Err("Everybody is out."), |it| _ = it.die(0));
        play(id, Err("You gave up."), |it| _ = it.phone(0, PhoneCommand::Abandon));
    }
    play("chase", Err("You gave up."), |it| _ = it.phone(0, PhoneCommand::Abandon));
    play("chase", Err("Everybody is out."), |it| {
        it.die(0).run(12);
        assert_eq!((it.task(0, task::LIVES), it.notices(0)), (1, vec!["Lives left: 1."]));
        // Nobody is harmed on the hospital's forecourt.
        it.until(400, |it| it.status(0) == Status::Awake);
        let pos = it.place(0);
        it.walk_to(0, [pos.x, pos.z + 24.0]).die(0);
    });
}

#[test]
fn one_that_is_never_begun_is_taken_back() {
    for id in ["delivery", "respray", "chase", "heist"] {
        play(id, Err("The job has gone to somebody else."), |_| {});
    }
}

fn hear_the_offer(it: &mut Scenario) -> &mut Scenario {
    it.walk(0, &[[0.0, -22.0], [19.0, -22.0]]).act(0, Prompt::Talk);
    assert!(it.reaches(2).task(0, task::ASKS));
    it
}

/// Gives the van.
fn take_the_parcel(it: &mut Scenario) -> EntityId {
    hear_the_offer(it).phone(0, PhoneCommand::Reply(0)).reaches(3);
    assert_eq!(
        (it.carried(0, "parcel"), it.task(0, task::LINES), it.task(0, task::TIMER_S)),
        (1, vec![0, 1], 120)
    );
    it.walk(0, &[[19.2, -16.0], [19.2, -6.0]]).marked()[0]
}

fn drive_to_the_customer(it: &mut Scenario) -> &mut Scenario {
    take_the_parcel(it);
    it.walk_to(0, [28.8, -5.8]).get_in(0);
    it.drive(&[[48.0, -4.0], [48.0, -48.0], [-160.0, -48.0], [-160.0, -64.0]]).get_out()
}

#[test]
fn delivery() {
    play("delivery", Ok(250), |it| {
        drive_to_the_customer(it).walk(0, &[[-158.0, -58.0], [-166.8, -58.0], [-166.8, -62.0]]);
        assert_eq!(it.task(0, task::MET), 0b011);
        it.act(0, Prompt::Hand);
        it.run(6);
        assert_eq!(it.own(0, belongings::CASH), 450);
    });
    play("delivery", Err("You turned it down."), |it| {
        _ = hear_the_offer(it).phone(0, PhoneCommand::Reply(1))
    });
    play("delivery", Err("The parcel is too late."), |it| _ = take_the_parcel(it));
    play("delivery", Err("The van is wrecked."), |it| {
        let van = take_the_parcel(it);
        it.destroy(0, van);
    });
    play("delivery", Err("The dead sign for nothing."), |it| _ = it.destroy(0, it.marked()[0]));
    play("delivery", Err("The dead sign for nothing."), |it| {
        drive_to_the_customer(it).walk(0, &[[-158.0, -58.0], [-166.0, -58.0]]);
        it.destroy(0, it.marked()[0]);
    });
}

/// Takes the car in front of the first spawn point, and drives off the plaza to the east.
fn borrow_a_car(it: &mut Scenario) -> &mut Scenario {
    it.board(0);
    it.drive_until(&[[0.0, -3.0], [30.0, -3.0]], 9.0, |_| false)
}

fn go_to_the_sports_car(it: &mut Scenario) -> &mut Scenario {
    borrow_a_car(it)
        .drive(&[[48.0, -3.0], [48.0, -48.0], [140.0, -48.0]])
        .get_out()
        .walk_to(0, [146.0, -50.0])
        .walk_to(0, [149.8, -54.0])
}

fn steal_it_and_stop_in_the_garage(it: &mut Scenario) -> &mut Scenario {
    go_to_the_sports_car(it).walk_to(0, [149.6, -60.0]).act(0, Prompt::PickLock);
    it.run(190);
    it.get_in(0);
    assert_eq!((it.reaches(2).record(0, record::STARS), it.own(0, belongings::CASH)), (1, 320));
    it.drive(&[[148.0, -45.0], [-150.0, -45.0], [-150.0, -58.0], [-156.0, -68.0], [-156.0, -85.0]])
}

fn respray_it(it: &mut Scenario) -> &mut Scenario {
    steal_it_and_stop_in_the_garage(it).press(0, CityInput::SERVICE).reaches(3)
}

/// Waits to be sent back to the checkpoint, and gives the car that waits there.
#[track_caller]
fn retry(it: &mut Scenario, because: &str, seconds: u32) -> EntityId {
    let notice = format!("{because} Back to the checkpoint. Retries left: 0.");
    it.until(seconds * 60, |it| it.notices(0).contains(&&*notice));
    it.hold(0, IDLE).run(30);
    *it.marked().last().unwrap()
}

fn store_it_with_the_buyer(it: &mut Scenario) {
    it.hold(0, BACK).until(900, |it| it.place(0).z > -76.0);
    it.hold(0, CityInput { steer: -1.0, throttle: -0.3, ..IDLE })
        .until(900, |it| it.place(0).x < -160.0 || it.place(0).x > -152.0);
    it.drive(&[
        [-146.0, -66.0],
        [-146.0, -48.0],
        [216.0, -48.0],
        [216.0, 256.0],
        [298.0, 256.0],
        [298.0, 223.0],
    ]);
    it.press(0, CityInput::STORE).run(1);
}

#[test]
fn respray() {
    play("respray", Err("The buyer wanted it resprayed."), |it| {
        store_it_with_the_buyer(steal_it_and_stop_in_the_garage(it))
    });
    play("respray", Ok(600), |it| {
        store_it_with_the_buyer(respray_it(it));
        assert_eq!(it.own(0, belongings::STORED), 0);
    });
    play("respray", Err("The car is wrecked."), |it| {
        let car = it.marked()[0];
        go_to_the_sports_car(it).destroy(0, car);
    });
    play("respray", Err("That was not the buyer's garage."), |it| {
        _ = steal_it_and_stop_in_the_garage(it).press(0, CityInput::STORE)
    });
    play("respray", Err("The car is wrecked."), |it| {
        let car =
            retry(respray_it(it).press(0, CityInput::STORE), "That was not the buyer's garage.", 1);
        it.destroy(0, car);
    });
    play("respray", Err("The buyer has gone home."), |it| {
        _ = retry(respray_it(it), "The buyer has gone home.", 181)
    });
}

const LAP: [[f32; 2]; 5] =
    [[48.0, 256.0], [216.0, 256.0], [216.0, -196.0], [48.0, -196.0], [48.0, 10.0]];

fn line_up(it: &mut Scenario) -> &mut Scenario {
    borrow_a_car(it)
        .drive_until(&[[46.0, -3.0], [48.0, 9.0]], 6.0, |it| it.task(0, task::STAGE) == 2);
    assert_eq!(
        (it.task(0, task::RACERS), it.task(0, task::GATES), it.those(Role::Driver).len()),
        (4, 9, 3)
    );
    let pos = it.place(0);
    it.hold(0, FORWARD).until(200, |it| !it.player(0, player::HELD));
    assert!(it.place(0).distance(pos) < 0.5);
    it
}

#[test]
fn race() {
    play("race", Ok(400), |it| {
        _ = line_up(it).drive_until(&LAP, 45.0, |it| it.ending(0).is_some())
    });
    play("race", Err("A rival was faster."), |it| {
        _ = line_up(it).drive_until(&LAP, 12.0, |it| it.ending(0).is_some())
    });
    play("race", Err("They started without you."), |_| {});
    play("race", Err("The marshals have gone home."), |it| _ = line_up(it).hold(0, IDLE));
}

/// Gives the courier.
fn photograph_the_courier(it: &mut Scenario) -> EntityId {
    let courier = it.marked()[0];
    it.phone(0, PhoneCommand::Photo(it.place_of(courier) - it.place(0))).reaches(2);
    courier
}

fn shoot_the_car_up(it: &mut Scenario) -> EntityId {
    it.walk(0, &[[-2.75, -16.0], [-2.75, -4.0], [-22.0, -4.0]]);
    let courier = photograph_the_courier(it);
    let car = it.get(courier, pedestrian::RIDE).unwrap();
    while it.task(0, task::STAGE) == 2 {
        it.shoot(0, RIFLE, it.place_of(car));
    }
    it.hold(0, IDLE).until(600, |it| it.get(courier, pedestrian::RIDE).is_none());
    courier
}

#[test]
fn chase() {
    play("chase", Ok(700), |it| {
        it.board(0);
        it.drive_until(&[[0.0, -3.0], [-14.0, -1.0]], 9.0, |_| false);
        let courier = photograph_the_courier(it);
        let car = it.get(courier, pedestrian::RIDE).unwrap();
        it.drive_until(&[[-48.0, 0.0], [-48.0, -48.0], [-344.0, -48.0]], 18.0, |it| {
            it.place(0).x < -100.0 && it.place(0).distance(it.place_of(car)) < 14.0
        });
        while it.task(0, task::STAGE) == 2 {
            let to = it.place_of(car) - it.place(0);
            let steer = math::wrap_angle(
                math::yaw_of(to)
                    - it.room.view().get(it.ride(0)).unwrap().world_pose().unwrap().yaw(),
            ) * 2.0;
            let throttle = (to.length() - 14.0) / 4.0;
            it.hold(
                0,
                CityInput {
                    throttle,
                    steer,
                    aims: true,
                    trigger: true,
                    aim: it.place_of(car),
                    ..IDLE
                },
            )
            .run(3);
        }
        it.get_out().until(600, |it| it.get(courier, pedestrian::RIDE).is_none());
        assert_eq!(it.those(Role::Chaser).len(), 2);
        for _ in 0..400 {
            let way = (it.place_of(courier) - it.place(0)).normalize();
            let way = if it.km_h(0) < 9.0 { way.cross(Vec3::Y) } else { way };
            if it.player(0, player::PROMPT) != Prompt::Arrest {
                it.hold(0, CityInput { move_x: way.x, move_z: way.z, run: true, ..IDLE }).run(8);
            }
        }
        it.hold(0, IDLE).act(0, Prompt::Arrest);
    });
    play("chase", Err("The courier got away."), |it| {
        photograph_the_courier(it.walk(0, &[[-2.75, -16.0], [-2.75, -4.0]]));
    });
    play("chase", Err("The courier was wanted alive."), |it| {
        let courier = shoot_the_car_up(it);
        it.shoot(0, LAUNCHER, it.place_of(courier) + Vec3::Y * 0.3);
    });
    play("chase", Err("The courier's lawyer got there first."), |it| {
        shoot_the_car_up(it);
    });
}

fn meet_the_fence(it: &mut Scenario) -> &mut Scenario {
    borrow_a_car(it)
        .drive(&[[48.0, -3.0], [48.0, -48.0], [344.0, -48.0], [344.0, -270.0]])
        .get_out();
    it.walk(0, &[[347.0, -272.0], [366.0, -268.6]]).act(0, Prompt::Talk);
    assert_eq!(
        it.reaches(2).room.view().of(clock::KIND).next().unwrap().get(clock::MINUTE),
        22 * 60
    );
    it
}

const ALLEY: [[f32; 2]; 3] = [[376.0, -269.0], [381.0, -269.0], [381.0, -243.0]];

fn rob_the_vault(it: &mut Scenario) -> &mut Scenario {
    it.walk(0, &ALLEY).walk_to(0, [380.4, -243.0]).act(0, Prompt::Hack);
    it.run(190);
    let code =
        it.notices(0).last().unwrap().strip_prefix("The code is ").unwrap()[..4].parse().unwrap();
    it.walk(0, &[[381.0, -235.0], [418.6, -235.0], [418.6, -237.2]]).act(0, Prompt::EnterCode);
    it.command(0, CityCommand::Code(code)).run(40);
    let from = it.walk(0, &[[418.6, -240.4], [421.0, -240.2]]).act(0, Prompt::Open);
    it.command(0, CityCommand::Take { from, slot: 0, count: 1 })
        .command(0, CityCommand::Close)
        .reaches(3)
}

fn walk_into_the_yard(it: &mut Scenario) -> &mut Scenario {
    it.walk(0, &[ALLEY[0], ALLEY[1], [381.0, -278.0]])
        .hold(0, CityInput { move_x: 1.0, ..IDLE })
        .until(1800, |it| it.record(0, record::SEEN));
    it.hold(0, IDLE)
}

#[test]
fn heist() {
    play("heist", Ok(1500), |it| {
        rob_the_vault(meet_the_fence(it)).walk(
            0,
            &[
                [418.6, -240.4],
                [418.6, -235.0],
                [381.0, -235.0],
                ALLEY[1],
                ALLEY[0],
                [366.0, -268.6],
            ],
        );
        it.act(0, Prompt::Hand);
    });
    play("heist", Err("The alarm was raised."), |it| {
        retry(walk_into_the_yard(meet_the_fence(it)), "The alarm was raised.", 40);
        walk_into_the_yard(it);
    });
    play("heist", Err("The theft has been noticed."), |it| {
        let fence = it.marked()[0];
        retry(meet_the_fence(it).destroy(0, fence), "The fence is dead.", 1);
        rob_the_vault(it);
    });
}

#[test]
fn heist_is_lost_by_killing() {
    play("heist", Err("Nobody was to be killed."), |it| {
        let fence = it.marked()[0];
        retry(meet_the_fence(it).destroy(0, fence), "The fence is dead.", 1);
        // From the alley's end the watchman is in sight, and too far off to see.
        let watchman = *it.those(Role::Guard).last().unwrap();
        it.walk(0, &ALLEY)
            .walk(0, &[[381.0, -235.0], [405.0, -235.0]])
            .until(3000, |it| it.place_of(watchman).z > -235.6);
        it.destroy(0, watchman);
        // The level's guards stay as they are.
        assert_eq!(it.record(0, record::KILLS), 1);
    });
}
