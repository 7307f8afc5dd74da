use std::collections::{BTreeMap, BTreeSet};

use tickhost_core::math::{Vec3, vec3};

use crate::scenario::*;

#[test]
fn each_goes_about_their_business_and_nobody_comes_or_goes_nearby() {
    let mut it = Scenario::new(ruled("test-streets", json!({"crowd": 60, "traffic": 12})), 1);
    it.run(300);
    let (mut seen, mut before) = (BTreeSet::new(), BTreeMap::new());
    for sample in 0..1200 {
        it.hold(
            0,
            CityInput { move_x: if sample % 80 < 40 { 1.0 } else { -1.0 }, move_z: 0.0, ..IDLE },
        )
        .run(15);
        let (view, mut now) = (it.room.view(), BTreeMap::new());
        for one in view.of(pedestrian::KIND).filter(|it| it.parent().is_none()) {
            let (role, mood, pos) =
                (one.get(pedestrian::ROLE), one.get(pedestrian::MOOD), one.get(pedestrian::POS));
            let walker = one.get(pedestrian::LINK).and_then(|it| view.get(it));
            assert!(
                walker.is_none_or(|it| it.get(pedestrian::POS).distance(pos) < 3.5),
                "a lead is too long at {pos}"
            );
            assert!(
                sample == 0 || before.contains_key(&one.id()) || pos.distance(it.place(0)) > 55.0
            );
            assert_eq!(one.get(pedestrian::HEALTH), 100, "{role:?} at {pos}");
            // How far it is from the middle of the nearest street, along each axis.
            let off_m = pos.map(|m| ((m + 45.0).rem_euclid(90.0) - 45.0).abs()).map(|m| 45.0 - m);
            assert!(
                role == Role::Dog
                    || off_m.x > 5.5 && off_m.z > 5.5
                    || off_m.x < 10.0 && off_m.z < 10.0,
                "{role:?} is in the road at {pos}"
            );
            let lead = if walker.is_some() { "Led" } else { "" };
            seen.insert(format!(
                "{lead}{role:?}{mood:?}{}",
                one.get(pedestrian::VEL).length().round()
            ));
            now.insert(one.id(), pos);
        }
        assert!(
            before
                .iter()
                .all(|(id, pos): (_, &Vec3)| now.contains_key(id)
                    || pos.distance(it.place(0)) > 55.0)
        );
        before = now;
    }
    let expected = "StrollerCalm1 CommuterCalm2 CommuterWaiting0 JoggerCalm3 ShopkeeperCalm0 DogCalm2 DogSniffing0 DogSitting0 LedDogCalm2 LedDogSniffing0";
    let missing: Vec<_> = expected.split(' ').filter(|it| !seen.contains(*it)).collect();
    assert!(missing.is_empty(), "{missing:?} are not among {seen:?}");
}

#[test]
fn gunfire_scatters_them_at_thirty_and_a_shopkeeper_ducks_inside() {
    let mut it = Scenario::new(ruled("test-streets", json!({"crowd": 80, "police": false})), 0);
    it.run(200);
    it.join(0);
    it.run(1);
    it.shoot(0, RIFLE, Vec3::Y * 90.0).run(120);
    let view = it.room.view();
    let near = view.of(pedestrian::KIND).filter(|it| it.get(pedestrian::POS).length() < 70.0);
    let (keepers, rest): (Vec<_>, Vec<_>) =
        near.partition(|it| it.get(pedestrian::ROLE) == Role::Shopkeeper);
    assert!(
        rest.len() > 10
            && rest.iter().all(|it| it.get(pedestrian::MOOD) == Mood::Fleeing
                && it.get(pedestrian::LINK).is_none())
    );
    let flat_out =
        rest.iter().filter(|it| (it.get(pedestrian::VEL).length() * 3.6 - 30.0).abs() < 0.5);
    assert!(flat_out.count() * 2 > rest.len());
    assert!(
        !keepers.is_empty() && keepers.iter().all(|it| it.get(pedestrian::MOOD) == Mood::Indoors)
    );
    it.run(1500);
    let view = it.room.view();
    assert!(
        view.of(pedestrian::KIND)
            .all(|it| ![Mood::Fleeing, Mood::Indoors].contains(&it.get(pedestrian::MOOD)))
    );
}

#[test]
fn dogs_jump_clear_of_a_car_that_people_do_not() {
    // The player drives along a pavement.
    let road = json!({"points": [[0, 0, 20], [0, 0, 130]], "width": 8, "pavements": true});
    let yard = Yard::new().driven("bus", [5.6, -10.0], 0.0).with("roads", road);
    let mut it = Scenario::new(yard.rules(json!({"crowd": 90, "police": false})).content(), 0);
    it.run(300);
    it.join(0);
    it.run(1);
    it.get_in(0);
    let mut leapt = BTreeSet::new();
    it.cruise(0, 35.0, |it| {
        leapt.extend(
            it.those(Role::Dog)
                .into_iter()
                .filter(|&dog| it.get(dog, pedestrian::VEL).x.abs() > 6.0),
        );
        it.place(0).distance(vec3(5.6, 0.0, 135.0)) < 4.0
    });
    let is_hurt = |id| it.get(id, pedestrian::HEALTH) < 100;
    assert!(leapt.len() >= 3 && !it.those(Role::Dog).into_iter().any(is_hurt), "{}", leapt.len());
    assert!(it.those(Role::Stroller).into_iter().any(is_hurt));
}

#[test]
fn with_no_pavements_they_wander_over_hills_and_keep_off_roofs() {
    let hill = json!({"pos": [0, 10, 70], "size": [300, 20, 120]});
    let hall = json!({"pos": [0, 3, -70], "size": [80, 6, 80]});
    let yard =
        || Yard::new().person([0.0, 0.0]).with("ramps", hill.clone()).with("boxes", hall.clone());
    assert_eq!(yard().open().counter("crowd"), 0);

    let mut it = yard().rules(json!({"crowd": 20})).open();
    it.run(120);
    assert_eq!(it.counter("crowd"), 20);
    let places = |it: &Scenario| -> BTreeMap<_, _> {
        let view = it.room.view();
        view.of(pedestrian::KIND).map(|it| (it.id(), it.get(pedestrian::POS))).collect()
    };
    let before = places(&it);
    it.run(240);
    let after = places(&it);
    let moved =
        after.iter().filter(|(id, pos)| before.get(id).is_some_and(|it| it.distance(**pos) > 2.0));
    assert!(moved.clone().count() >= 14, "{before:?} {after:?}");
    assert!(moved.filter(|(_, pos)| pos.y > 4.0).count() >= 2, "{after:?}");
    assert!(after.values().all(|it| it.x.abs() > 40.0 || (it.z + 70.0).abs() > 40.0), "{after:?}");
}

#[test]
fn dogs_sniff_at_scents_and_nowhere_else() {
    let road = json!({"points": [[0, 0, -60], [0, 0, 60]], "width": 8, "pavements": true});
    let mut yard = Yard::new().person([0.0, 0.0]).with("roads", road);
    for z in (-60..=60).step_by(10) {
        yard = yard
            .with("furniture", json!({"sort": "hydrant", "pos": [4.4, 0, z]}))
            .with("furniture", json!({"sort": "mailbox", "pos": [-4.4, 0, z]}));
    }
    let rules = json!({"crowd": 50, "traffic": 0, "police": false});
    let (mut it, mut on_a_lead) = (Scenario::new(yard.rules(rules).content(), 0), BTreeSet::new());
    for _ in 0..90 {
        it.run(15);
        let view = it.room.view();
        for dog in view.of(pedestrian::KIND).filter(|it| it.get(pedestrian::MOOD) == Mood::Sniffing)
        {
            let pos = dog.get(pedestrian::POS);
            assert!(pos.distance(vec3(4.4, 0.0, (pos.z / 10.0).round() * 10.0)) < 1.1, "{pos}");
            on_a_lead.insert(dog.get(pedestrian::LINK).is_some());
        }
    }
    assert_eq!(on_a_lead, [false, true].into());
}
