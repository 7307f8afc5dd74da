use tickhost_core::math::{self, TAU, Vec2, Vec3, Vec3Swizzles, vec2};
use tickhost_core::{Happening, Rng};
use tickhost_nav::Window;
use tickhost_wilds::land::{Causeway, Growth, Terrain, WATER_Y};
use tickhost_wilds::schema::{Pace, pet};

use crate::scenario::{Scenario, starting_at, valley, with_rules};

#[track_caller]
fn assert_gathered(it: &Scenario, seed: u64) {
    let places = it.pets(pet::POS);
    for (index, pos) in places.iter().enumerate() {
        assert!(pos.distance(it.place(0)) < 6.3, "seed {seed}: {pos} is far from {}", it.place(0));
        assert!(
            places[..index].iter().all(|other| other.distance(*pos) > 0.9),
            "seed {seed}: a heap"
        );
    }
    assert_eq!((places.len(), it.counter("pets_rescued")), (10, 0), "seed {seed}");
}

#[test]
fn ten_pets_reach_the_far_bank_by_the_causeway() {
    for seed in 0..20 {
        for (side, along_m) in [(-1.0, 25.0), (1.0, -38.0), (-1.0, -12.0)] {
            let terrain = Terrain::new(seed);
            let causeway = terrain.causeway_near(seed as f32 * 384.0 - 3840.0);
            let bank = |side: f32| terrain.bank_near(causeway.middle + vec2(side * 500.0, along_m));
            let mut it = Scenario::new(starting_at(seed, bank(side)), 1);
            it.deploy(0, 10);
            let mut on_deck = [false; 10];
            let mut watch = |it: &Scenario| {
                for (pos, on_deck) in it.pets(pet::POS).into_iter().zip(&mut on_deck) {
                    assert!(pos.y > WATER_Y - 0.3, "seed {seed}: {pos} is in the river");
                    *on_deck |= pos.xz().distance(causeway.middle) < Causeway::HALF_WIDTH_M;
                }
            };
            // The owner swims straight across.
            it.travel(bank(-side) - Vec2::X * side * 4.0, &mut watch);
            for _ in 0..150 {
                it.run(10);
                watch(&it);
            }
            assert_eq!(on_deck, [true; 10], "seed {seed}");
            assert_gathered(&it, seed);
        }
    }
}

#[test]
fn with_no_causeway_near_they_walk_the_river_bed() {
    let bank = |side: f32| Terrain::new(4).bank_near(vec2(side * 500.0, 190.0));
    let (mut it, mut deepest_y) = (Scenario::new(starting_at(4, bank(-1.0)), 1), 0.0);
    it.deploy(0, 10);
    it.travel(bank(1.0) + Vec2::X * 6.0, |it| {
        deepest_y = it.pets(pet::POS).iter().fold(deepest_y, |low, pos| math::min(low, pos.y));
    });
    it.run(900);
    assert!(deepest_y < -2.5);
    assert_gathered(&it, 4);
}

#[test]
fn squad_stays_on_its_bank_while_its_owner_swims_about_in_midstream() {
    let mut it = Scenario::new(starting_at(20, Terrain::new(20).bank_near(vec2(-500.0, 24.0))), 1);
    let middle = it.terrain.river(24.0).0;
    it.deploy(0, 10);
    for side in [1.0, -1.0].repeat(5) {
        it.travel(vec2(middle + side * 3.5, 24.0), |it| {
            assert!(it.pets(pet::POS).iter().all(|pos| pos.x < middle - 5.0 && pos.z > 14.0));
        });
    }
}

#[test]
fn they_keep_up_through_woods_and_scree() {
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let mut at = vec2(500.0, rng.range(-3000.0, 3000.0));
        let mut it = Scenario::new(starting_at(seed, at), 1);
        it.deploy(0, 10);
        for _ in 0..5 {
            let leg = math::heading(rng.range(0.0, TAU)).xz() * 90.0;
            let is_free = |to: &Vec2| it.terrain.features(*to - 4.0, *to + 4.0).count() == 0;
            at = (0..50u8).map(|it| at + leg + Vec2::X * f32::from(it)).find(is_free).unwrap();
            it.travel(at, |it| {
                let lag_m = it
                    .pets(pet::POS)
                    .iter()
                    .map(|pos| pos.distance(it.place(0)))
                    .fold(0.0, math::max);
                assert!(lag_m < 25.0, "seed {seed}: a pet is {lag_m} m behind {}", it.place(0));
            });
        }
        it.run(400);
        assert_gathered(&it, seed);
    }
}

#[test]
fn they_rest_within_six_metres_and_sprint_from_ten() {
    let mut it = Scenario::new(with_rules(valley(1), r#""starting_pets": 1"#), 1);
    let state = |it: &Scenario| {
        let distance_m = it.pets(pet::POS)[0].distance(it.place(0));
        (it.pets(pet::PACE)[0], distance_m, it.pets(pet::VEL)[0].xz().length())
    };
    it.run(60);
    assert!(matches!(state(&it), (Pace::Rest, ..6.0, 0.0)));
    it.head(0, Vec2::X, false).run(600);
    assert!(matches!(state(&it), (Pace::Follow, 6.0..8.0, 2.5..3.5)), "{:?}", state(&it));
    it.head(0, Vec2::ZERO, false).run(120);
    assert!(matches!(state(&it), (Pace::Rest, 5.5..6.0, 0.0)), "{:?}", state(&it));
    // The owner is put back at the start, 30 m away.
    it.happenings.push(Happening::ResetLevel);
    it.run(40);
    assert!(matches!(state(&it), (Pace::Sprint, 10.0.., 9.5..)), "{:?}", state(&it));
    while state(&it).0 == Pace::Sprint {
        it.run(1);
    }
    assert!(matches!(state(&it), (Pace::Follow, 8.8..10.0, _)), "{:?}", state(&it));
}

#[test]
fn pet_that_is_left_far_behind_is_brought_over() {
    let mut it =
        Scenario::new(with_rules(starting_at(1, vec2(200.0, 0.0)), r#""starting_pets": 3"#), 1);
    it.travel(vec2(450.0, 0.0), |_| {});
    it.happenings.push(Happening::ResetLevel);
    it.run(20);
    assert_eq!(it.counter("pets_rescued"), 3);
    assert!(it.pets(pet::POS).iter().all(|pos| pos.distance(it.place(0)) < 6.0));
}

#[test]
fn one_field_a_tick_is_updated_and_each_gets_its_turn() {
    let mut it = Scenario::new(with_rules(valley(1), r#""starting_pets": 2"#), 16);
    // Those that are served first are out of date again before the last has been served.
    (0..16).for_each(|seat| _ = it.head(seat, math::heading(f32::from(seat)).xz(), true));
    for tick in 1..=300 {
        let updates = it.counter("pet_field_updates");
        assert_eq!(it.counter("pet_fields"), tick.min(16));
        it.run(1);
        assert!(it.counter("pet_field_updates") - updates <= 1);
    }
    assert!(it.counter("pet_field_updates") > 200);
    (0..16).for_each(|seat| _ = it.head(seat, Vec2::ZERO, false));
    it.run(900);
    let updates = it.counter("pet_field_updates");
    it.run(60);
    assert_eq!(it.counter("pet_field_updates"), updates, "a still room updates none");
}

#[test]
fn costs_are_stamped_in_order() {
    let content = valley(7);
    let (terrain, causeway) = (content.map().terrain(), content.map().terrain().causeway_near(0.0));
    let costs = content.map().costs(Window::around(causeway.middle));
    let at = |x: f32, z: f32| costs.at(causeway.middle + vec2(x, z));
    assert_eq!(costs.at(vec2(terrain.river(30.0).0, 30.0)), Some(40), "water");
    assert_eq!(
        [at(0.0, 0.0), at(0.0, 2.0), at(0.0, 4.0), at(0.0, 6.0)],
        [Some(1), Some(1), None, Some(42)]
    );
    for past_end_m in [-1.0, 1.0].map(|side| side * (causeway.half_length_m() + 2.0)) {
        assert_eq!(
            [at(past_end_m, 0.0), at(past_end_m, -2.0)],
            [Some(1); 2],
            "cut through the clearance"
        );
    }
    let features: Vec<_> =
        terrain.features(causeway.middle - 60.0, causeway.middle + 60.0).collect();
    let boulders = features
        .iter()
        .filter(|it| it.growth == Growth::Rock && it.solid.half.cmpgt(Vec3::splat(0.9)).all());
    assert_eq!(boulders.map(|it| costs.at(it.solid.pose.pos.xz())).max(), Some(None));
    assert!(features.iter().all(|it| costs.at(it.solid.pose.pos.xz()) != Some(1)));
}
