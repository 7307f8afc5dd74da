use tickhost_core::Seat;
use tickhost_core::math::{Vec2, vec2};
use tickhost_wilds::land::WATER_Y;
use tickhost_wilds::schema::{Chassis, pet, player};
use tickhost_wilds::{PET_IDS, RefusalCause, WildsCommand, roster};

use crate::scenario::{Scenario, level, with_rules};

fn room(players: u16, rules: &str) -> Scenario {
    Scenario::new(with_rules(level(1, r#""name": """#), rules), players)
}

fn refusals(it: &mut Scenario) -> Vec<(u16, RefusalCause, String)> {
    it.refusals.drain(..).map(|(seat, it)| (seat.0, it.cause, it.text)).collect()
}

#[test]
fn roster_gives_body_owner_and_chassis() {
    let mut it = room(2, "");
    it.command(1, WildsCommand::Deploy { chassis: Chassis::Crawler });
    it.command(0, WildsCommand::Deploy { chassis: Chassis::Rover });
    let view = it.room.view();
    let lines: Vec<_> = roster(&view).map(|it| (it.body.get(), it.owner, it.chassis)).collect();
    let first = PET_IDS.start;
    assert_eq!(lines, [(first, Seat(1), Chassis::Crawler), (first + 1, Seat(0), Chassis::Rover)]);
    assert!(view.iter().all(|it| PET_IDS.contains(&it.id().get()) == (it.kind() == pet::KIND)));
    assert!(it.pets(pet::POS)[0].distance(it.place(1)) < 4.0);
}

#[test]
fn refusal_says_which_cap() {
    let mut it = room(11, "");
    it.deploy(0, 11);
    let text = "You are at the cap of 10 pets a player.".to_owned();
    assert_eq!(refusals(&mut it), [(0, RefusalCause::PlayerCap, text)]);
    (1..9).for_each(|seat| it.deploy(seat, 10));
    it.deploy(9, 7);
    let text = "The world is at its cap of 96 pets.".to_owned();
    assert_eq!(refusals(&mut it), [(9, RefusalCause::WorldCap, text)]);
    assert_eq!([it.counter("pets"), it.counter("pet_fields")], [96, 10]);
}

#[test]
fn caps_are_settings() {
    let mut it = room(3, r#""pets_per_player": 3, "pets_total": 7, "starting_pets": 2"#);
    it.deploy(0, 2);
    it.deploy(1, 1);
    let causes: Vec<_> = refusals(&mut it).into_iter().map(|(_, cause, _)| cause).collect();
    assert_eq!(
        (causes, it.counter("pets")),
        (vec![RefusalCause::PlayerCap, RefusalCause::WorldCap], 7)
    );
}

#[test]
fn only_the_owner_recalls_and_pets_leave_with_them() {
    let mut it = room(3, r#""starting_pets": 3"#);
    let owners = |it: &Scenario| it.pets(pet::OWNER).iter().map(|it| it.0).collect::<Vec<_>>();
    let pet = roster(&it.room.view()).next().unwrap().body;
    it.command(1, WildsCommand::Recall { pet });
    assert_eq!((refusals(&mut it)[0].1, owners(&it).len()), (RefusalCause::NotYours, 9));
    it.command(0, WildsCommand::Recall { pet });
    assert_eq!(owners(&it), [0, 0, 1, 1, 1, 2, 2, 2]);
    it.command(1, WildsCommand::RecallAll);
    assert_eq!((owners(&it), it.counter("pet_fields")), (vec![0, 0, 2, 2, 2], 2));
    it.leave(2);
    assert_eq!((owners(&it), it.counter("pet_fields")), (vec![0, 0], 1));
}

#[test]
fn swimmer_deploys_onto_the_bank_and_a_walker_onto_the_deck() {
    let mut it = room(1, "");
    it.travel(it.terrain.causeway_near(0.0).middle, |_| {});
    it.deploy(0, 10);
    assert!(it.pets(pet::POS).iter().all(|pos| (pos.y - 2.0).abs() < 0.1));
    it.command(0, WildsCommand::RecallAll);
    it.head(0, Vec2::Y, true).run(40);
    it.jump(0).run(60);
    it.travel(vec2(it.terrain.river(25.0).0, 25.0), |_| {});
    it.deploy(0, 10);
    assert!(it.player(0, player::SWIMMING) && it.refusals.is_empty());
    assert!(it.pets(pet::POS).iter().all(|pos| pos.y > WATER_Y));
}
