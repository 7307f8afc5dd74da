use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Happening, Seat};

use crate::scenario::*;

/// With seats 0 and 1 in one party if `are_mates`, and any others in none.
fn open(yard: &Yard, players: u16, are_mates: bool) -> Scenario {
    let mut it = Scenario::new(yard.content(), 0);
    (0..players).for_each(|seat| it.join(seat));
    for (seat, happening) in (0..2).zip(&mut it.happenings) {
        let party = Some(if are_mates { "crew".to_owned() } else { format!("crew {seat}") });
        *happening =
            Happening::Join { seat: Seat(seat), name: String::new(), account: None, party };
    }
    it.run(10);
    it
}

/// Whether each of a shot, a dart, a punch, a blast and a car gets through from seat 0 to seat 1.
fn harms(dress: impl Fn(Yard) -> Yard, are_mates: bool) -> [bool; 5] {
    let is_harmed = |it: &Scenario| {
        it.health(1) < 100 || it.status(1) != Status::Awake || it.player(1, player::DART_TICKS) > 0
    };
    let [shot, dart, punch, blast] =
        [(PISTOL, 9.0), (TRANQUILIZER, 9.0), (FISTS, 1.2), (LAUNCHER, 12.0)].map(|(slot, m)| {
            let mut it =
                open(&dress(Yard::new().person([0.0, 40.0 - m]).person([0.0, 40.0])), 2, are_mates);
            is_harmed(it.shoot(0, slot, vec3(0.0, 1.0, 40.0)))
        });
    let mut it = open(
        &dress(Yard::new().driven("sedan", [0.0, 0.0], 0.0).person([0.0, 40.0])),
        2,
        are_mates,
    );
    it.get_in(0);
    it.cruise(0, 40.0, |it| it.place(0).z > 39.0);
    [shot, dart, punch, blast, is_harmed(&it)]
}

#[test]
fn rule_says_who_may_hurt_whom() {
    for (rule, rival, mate) in [
        ("nobody", false, false),
        ("npcs", false, false),
        ("rivals", true, false),
        ("everybody", true, true),
    ] {
        let dress = |yard: Yard| yard.rules(json!({"damage": rule}));
        assert_eq!(
            [false, true].map(|mates| harms(dress, mates)),
            [[rival; 5], [mate; 5]],
            "{rule}"
        );
        let dummy = json!({"role": "dummy", "pos": [0, 0, 9]});
        let mut it = dress(Yard::new().person([0.0, 0.0]).with("people", dummy)).open();
        assert_eq!(it.shoot(0, PISTOL, vec3(0.0, 1.0, 9.0)).told.is_empty(), rule == "nobody");
    }
}

#[test]
fn safe_zone_shelters_those_in_it_and_disarms_them() {
    let zone = |z: f32, depth_m: f32| {
        move |yard: Yard| {
            yard.with("zones", json!({"sort": "safe", "pos": [0, 0, z], "size": [20, 5, depth_m]}))
        }
    };
    assert_eq!(harms(zone(69.5, 60.0), false), [false; 5]);
    assert_eq!(harms(zone(9.5, 60.0), false), [false; 5]);
    assert_eq!(harms(zone(-50.0, 60.0), false), [true; 5]);
}

#[test]
fn rule_and_zone_say_who_may_be_carjacked() {
    let prompt = |rule: &str, are_mates, zone_z: f32| {
        let yard = Yard::new()
            .driven("sedan", [0.0, 0.0], 0.0)
            .person([2.6, 1.0])
            .rules(json!({"carjacking": rule}));
        let mut it = open(
            &yard.with("zones", json!({"sort": "safe", "pos": [0, 0, zone_z], "size": [9, 3, 9]})),
            2,
            are_mates,
        );
        it.get_in(0);
        it.player(1, player::PROMPT) == Prompt::Carjack
    };
    let allowed = ["nobody", "rivals", "everybody"]
        .map(|rule| [false, true].map(|mates| prompt(rule, mates, 50.0)));
    assert_eq!(allowed, [[false, false], [true, false], [true, true]]);
    assert!(!prompt("everybody", false, 0.0));
}

#[test]
fn mates_car_is_spared_with_them_in_it_and_a_sleeping_mate_is_woken() {
    let yard = Yard::new().person([12.0, 0.0]).driven("sedan", [0.0, 0.0], 0.0).person([12.0, 9.0]);
    let mut it = open(&yard, 3, true);
    let car = it.get_in(1);
    it.shoot(0, LAUNCHER, Vec3::Y * 0.6).shoot(0, RIFLE, Vec3::Y * 0.6);
    assert_eq!(it.get(car, vehicle::HEALTH), 1000);
    it.press(1, CityInput::INTERACT).shoot(2, TRANQUILIZER, vec3(12.0, 1.7, 0.0));
    it.walk_to(1, [11.0, 0.0]).walk_to(2, [12.0, 1.0]);
    assert_eq!(it.player(2, player::PROMPT), Prompt::Search);
    it.act(1, Prompt::Wake);
    assert_eq!(it.status(0), Status::Awake);
}

fn kill(it: &mut Scenario) {
    (0..3).for_each(|_| _ = it.shoot(0, PISTOL, it.place(1) + Vec3::Y * 1.7));
    assert_eq!(it.status(1), Status::Dead);
    it.until(400, |it| it.status(1) == Status::Awake);
}

#[test]
fn ghost_is_beyond_harm_and_passes_through_things_until_it_fades_or_fires() {
    let mut it =
        Yard::new().person([0.0, 0.0]).person([0.0, 9.0]).parked("van", [3.0, 9.0], 0.0).open();
    kill(&mut it);
    it.shoot(0, PISTOL, vec3(0.0, 1.0, 9.0)).walk_to(1, [3.0, 9.0]).run(300);
    assert!(
        it.health(1) == 100 && it.player(1, player::GHOST_TICKS) > 0,
        "it lasts while they are inside the van"
    );
    it.walk_to(1, [0.0, 9.0]);
    assert_eq!(it.player(1, player::GHOST_TICKS), 0);
    kill(&mut it);
    assert_within(it.until(200, |it| it.player(1, player::GHOST_TICKS) == 0) as f32, 177.0..182.0);
    kill(&mut it);
    it.shoot(1, PISTOL, Vec3::Y).shoot(0, PISTOL, vec3(0.0, 1.0, 9.0));
    assert_eq!([0, 1].map(|seat| it.health(seat)), [80, 80]);
}

#[test]
fn rule_says_where_the_dead_come_back() {
    for (rule, z) in [("first", 5.0), ("nearest", 30.0), ("farthest", -200.0)] {
        let yard =
            Yard::new().person([0.0, 0.0]).person([0.0, 5.0]).rules(json!({"respawn_at": rule}));
        let mut it = [30, -200, 90]
            .into_iter()
            .fold(yard, |yard, z| yard.with("spawns", json!({"pos": [0, 0, z]})))
            .open();
        it.walk_to(1, [0.0, 25.0]);
        kill(&mut it);
        assert_eq!(it.place(1).z, z, "{rule}");
    }
}

#[test]
fn shunted_car_gets_round_no_rule() {
    for (rule, is_hurt) in [("nobody", false), ("rivals", true)] {
        let yard = Yard::new().driven("truck", [0.0, 0.0], 0.0).person([0.0, 106.0]).parked(
            "compact",
            [0.0, 100.0],
            0.0,
        );
        let mut it = yard.rules(json!({"damage": rule})).open();
        it.cruise(0, 60.0, |it| it.place(0).z > 95.0);
        it.run(30);
        it.brake(0);
        assert_eq!(
            (it.health(1) < 100, it.player(1, player::BLAME)),
            (is_hurt, is_hurt.then(|| it.id(0)))
        );
    }
}

#[test]
fn players_vehicle_is_not_stored_by_another_nor_taken_where_they_could_not_be_carjacked() {
    for rule in ["rivals", "nobody"] {
        let yard = Yard::new()
            .driven("sedan", [0.0, 0.0], 0.0)
            .person([2.4, 1.2])
            .rules(json!({"carjacking": rule}));
        let mut it = yard.with("stations", json!({"sort": "garage", "pos": [0, 0, 0]})).open();
        it.press(0, CityInput::INTERACT).run(60);
        assert_eq!(it.player(1, player::PROMPT) == Prompt::Locked, rule == "nobody");
        if rule == "rivals" {
            it.get_in(1);
            it.press(1, CityInput::STORE).run(1);
            assert_eq!(it.notices(1), ["It is another player's."]);
        }
    }
}

#[test]
fn explosives_are_not_fired_from_a_safe_zone() {
    let mut it = Yard::new()
        .person([0.0, 0.0])
        .with("zones", json!({"sort": "safe", "pos": [0, 0, 0], "size": [9, 3, 9]}))
        .open();
    it.shoot(0, GRENADE, Vec3::Z * 20.0);
    assert_eq!(it.carried(0, "grenade"), 5);
}
