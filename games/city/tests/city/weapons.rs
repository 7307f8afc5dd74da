use tickhost_core::math::{Vec3, vec3};

use crate::scenario::*;

/// Both face +Z, so the second has their back to the first.
fn apart(m: f32) -> Yard {
    Yard::new().person([0.0, 0.0]).person([0.0, m])
}

fn chest(it: &Scenario, seat: u16) -> Vec3 {
    it.place(seat) + Vec3::Y * 1.1
}

fn hits(it: &Scenario) -> Vec<(u16, bool, bool, bool)> {
    let hit = |(_, message): &(_, CityMessage)| match *message {
        CityMessage::Hit { damage, head, fatal, spared, .. } => Some((damage, head, fatal, spared)),
        _ => None,
    };
    it.told.iter().filter_map(hit).collect()
}

#[test]
fn pistol_spends_rounds_and_does_double_to_the_head() {
    let mut it = apart(30.0).open();
    for aim in [[0.0, 1.1], [0.6, 1.1], [0.0, 1.68], [0.0, 1.68]] {
        it.shoot(0, PISTOL, vec3(aim[0], aim[1], 30.0));
    }
    assert_eq!(
        hits(&it),
        [(20, false, false, false), (40, true, false, false), (40, true, true, false)]
    );
    assert_eq!((it.carried(0, "pistol_ammo"), it.player(1, player::BLAME)), (116, Some(it.id(0))));
}

#[test]
fn held_trigger_fires_at_each_weapons_rate_until_it_is_empty() {
    for (slot, ammo, shots) in [
        (PISTOL, "pistol_ammo", 12),
        (SHOTGUN, "shells", 4),
        (RIFLE, "rifle_ammo", 30),
        (TRANQUILIZER, "dart", 3),
    ] {
        let mut it = Yard::new().person([0.0, 0.0]).open();
        let (full, fired) = (it.carried(0, ammo), |it: &Scenario| {
            it.count(|it| matches!(it, CityEvent::Shot { .. }))
        });
        it.hold(0, CityInput { slot, trigger: true, ..IDLE }).run(180);
        assert_eq!(fired(&it), shots, "{ammo}");
        it.run(2400);
        assert_eq!((fired(&it), it.carried(0, ammo)), (full as usize, 0));
    }
}

#[test]
fn shotgun_spreads_and_each_weapon_has_its_range() {
    let lost = |slot, m| {
        let mut it = apart(m).open();
        it.shoot(0, slot, vec3(0.0, 1.0, m));
        100 - it.health(1)
    };
    assert_eq!([4.0, 25.0, 40.0].map(|m| lost(SHOTGUN, m)), [80, 10, 0]);
    assert_eq!([PISTOL, RIFLE].map(|slot| lost(slot, 150.0)), [0, 14]);
}

#[test]
fn level_aim_pitches_to_a_target_on_its_line() {
    let mut it = Scenario::new(level("test-range"), 4);
    let dummy = it.room.view().of(pedestrian::KIND).nth(3).unwrap().id();
    assert_eq!(it.get(dummy, pedestrian::POS), vec3(18.0, 6.0, 28.5));
    it.shoot(3, PISTOL, vec3(19.0, 1.45, 28.5));
    assert_eq!(it.get(dummy, pedestrian::HEALTH), 100);
    it.hold(
        3,
        CityInput { slot: PISTOL, aims: true, aim: vec3(18.0, 1.45, 9.0), trigger: true, ..IDLE },
    );
    it.until(90, |it| it.get(dummy, pedestrian::STATUS) == Status::Dead);
    it.hold(3, IDLE).until(310, |it| it.get(dummy, pedestrian::HEALTH) == 100);
}

#[test]
fn low_cover_hides_one_who_does_not_aim() {
    let wall = json!({"pos": [0, 0.55, 20], "size": [6, 1.1, 0.4]});
    let mut it = apart(21.0).with("boxes", wall).open();
    it.press(1, CityInput::COVER).run(30);
    it.shoot(0, RIFLE, vec3(0.0, 1.3, 20.6));
    assert_eq!(it.health(1), 100);
    it.shoot(1, RIFLE, chest(&it, 0)).shoot(0, RIFLE, vec3(0.0, 1.3, 20.6));
    assert_eq!([0, 1].map(|seat| it.health(seat)), [86, 86]);
}

#[test]
fn seated_player_fires_the_pistol_and_shots_at_them_hit_the_car() {
    let mut it = Yard::new().driven("compact", [0.0, 0.0], 0.0).person([12.0, 0.0]).open();
    it.shoot(0, LAUNCHER, chest(&it, 1));
    it.shoot(1, PISTOL, it.place(0) + Vec3::Y * 0.8);
    assert_eq!((it.health(1), it.carried(0, "pistol_ammo"), it.carried(0, "rocket")), (80, 119, 5));
    assert_eq!((it.health(0), it.get(it.ride(0), vehicle::HEALTH)), (100, 960));
}

#[test]
fn rocket_flies_and_its_blast_pushes_and_hurts() {
    let yard =
        Yard::new().person([0.0, 0.0]).person([4.0, 46.0]).parked("compact", [0.0, 47.0], 0.0);
    let mut it = yard.with("crates", json!({"pos": [-2.5, 0, 44]})).open();
    let (car, cube) = (it.vehicles()[0], it.room.view().of(cube::KIND).next().unwrap().id());
    it.hold(0, CityInput { slot: LAUNCHER, aims: true, aim: vec3(0.0, 0.7, 45.0), ..IDLE })
        .press(0, CityInput::FIRE);
    assert_within(it.until(90, |it| it.health(1) < 100) as f32, 58.0..64.0);
    assert!(it.status(1) == Status::Down && it.player(1, player::VEL).x > 3.0);
    assert!(it.get(car, vehicle::BURNING) && it.get(car, vehicle::BLAME) == Some(it.id(0)));
    assert!(it.get(cube, cube::VEL).x < -3.0 && it.room.view().of(projectile::KIND).count() == 0);
}

#[test]
fn grenade_bounces_off_a_wall_and_is_its_own_ammunition() {
    let mut it = apart(6.0).wall(4.0, 0.2).open();
    it.hold(0, CityInput { slot: GRENADE, ..IDLE }).press(0, CityInput::FIRE);
    assert_within(it.until(200, |it| it.health(0) < 100) as f32, 149.0..153.0);
    assert_eq!((it.health(1), it.carried(0, "grenade")), (100, 4));
}

#[test]
fn dart_takes_a_moment_and_less_on_the_head() {
    for (height_m, ticks) in [(1.0, 180.0), (1.7, 48.0)] {
        let mut it = apart(15.0).open();
        let held =
            CityInput { slot: TRANQUILIZER, aims: true, aim: vec3(0.0, height_m, 15.0), ..IDLE };
        it.hold(0, held).press(0, CityInput::FIRE);
        assert_within(
            it.until(200, |it| it.status(1) == Status::Asleep) as f32,
            ticks - 2.0..ticks + 2.0,
        );
        assert_within(it.until(2000, |it| it.status(1) == Status::Awake) as f32, 1795.0..1805.0);
    }
}

#[test]
fn loud_noise_wakes_a_sleeper_within_its_reach() {
    let mut it = apart(3.0).person([70.0, 0.0]).open();
    let sky = vec3(0.0, 90.0, 0.0);
    it.shoot(0, TRANQUILIZER, vec3(0.0, 1.7, 3.0));
    for (seat, slot) in [(0, TRANQUILIZER), (0, FISTS), (2, PISTOL)] {
        it.shoot(seat, slot, sky);
        assert_eq!(it.status(1), Status::Asleep, "slot {slot}");
    }
    it.shoot(2, RIFLE, sky);
    assert_eq!(it.status(1), Status::Awake);
}

#[test]
fn fists_stun_from_the_front_and_knock_out_from_behind() {
    let mut it = apart(1.2).open();
    it.shoot(1, FISTS, chest(&it, 0));
    assert_eq!(it.status(0), Status::Stunned);
    let mut it = apart(1.2).open();
    it.shoot(0, FISTS, vec3(0.0, 1.0, -5.0));
    assert_eq!(it.status(1), Status::Awake);
    it.shoot(0, FISTS, chest(&it, 1));
    assert_eq!((it.status(1), it.health(1)), (Status::KnockedOut, 92));
}

#[test]
fn non_lethal_harm_leaves_a_point() {
    let mut it = apart(1.2).open();
    (0..14).for_each(|_| _ = it.shoot(1, FISTS, chest(&it, 0)));
    it.shoot(1, TRANQUILIZER, chest(&it, 0));
    assert_eq!(it.health(0), 1);
    assert_eq!(
        hits(&it)[11..],
        [
            (8, false, false, false),
            (3, false, false, true),
            (0, false, false, true),
            (0, false, false, true)
        ]
    );
}

#[test]
fn old_wound_is_not_blamed_for_a_later_death() {
    let lava = json!({"pos": [0, 0.1, 40], "size": [20, 0.2, 40], "look": "lava"});
    let mut it = apart(9.0).with("boxes", lava).open();
    it.shoot(0, PISTOL, chest(&it, 1));
    assert_eq!(it.player(1, player::BLAME), Some(it.id(0)));
    it.hold(1, FORWARD).until(600, |it| it.status(1) == Status::Dead);
    assert_eq!(it.player(1, player::BLAME), None);
}

#[test]
fn punches_do_not_hold_one_stunned_for_ever() {
    let mut it = apart(1.2).open();
    it.hold(1, CityInput { aims: true, aim: chest(&it, 0), trigger: true, ..IDLE }).run(5);
    it.hold(0, CityInput { run: true, ..BACK }).until(200, |it| it.place(0).z < -5.0);
}

#[test]
fn wreck_is_no_shelter() {
    let yard = Yard::new().driven("compact", [0.0, 0.0], 0.0).person([12.0, 0.0]);
    let mut it = yard.rules(json!({"vehicle_fire": false})).open();
    it.hold(1, CityInput { slot: RIFLE, aims: true, aim: Vec3::Y * 0.7, trigger: true, ..IDLE });
    it.until(400, |it| it.status(0) == Status::Dead);
}
