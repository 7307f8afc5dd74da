use tickhost_core::Happening;
use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles, vec2};
use tickhost_physics::Land;
use tickhost_wilds::WildsEvent;
use tickhost_wilds::land::{Growth, Terrain, WATER_Y};
use tickhost_wilds::schema::{Sort, player, prop};

use crate::scenario::{Scenario, level, starting_at};

fn by_the_causeway() -> Scenario {
    Scenario::new(level(1, r#""name": "Valley""#), 1)
}

#[test]
fn walks_runs_and_jumps() {
    let mut it = by_the_causeway();
    for (run, speed_m_s) in [(false, 3.0), (true, 7.0)] {
        it.head(0, Vec2::X, run).run(30);
        assert!((it.player(0, player::VEL).x - speed_m_s).abs() < 0.01);
    }
    it.head(0, Vec2::ZERO, false).run(30);
    let floor = it.place(0).y;
    it.jump(0).run(20);
    assert!((it.place(0).y - floor - 1.1).abs() < 0.1 && !it.player(0, player::GROUNDED));
}

#[test]
fn swims_across_and_climbs_out() {
    for seed in 0..10 {
        let bank = Terrain::new(seed).bank_near(vec2(-500.0, 60.0));
        let (mut it, mut afloat) = (Scenario::new(starting_at(seed, bank), 1), 0);
        let far_bank = it.terrain.bank_near(vec2(500.0, 60.0));
        it.travel(far_bank - Vec2::X * 2.0, |it| {
            let (pos, vel) = (it.place(0), it.player(0, player::VEL));
            if it.terrain.height(pos.xz()) < -2.5 {
                assert!(it.player(0, player::SWIMMING) && (pos.y + 1.25).abs() < 0.1, "{pos}");
                assert!((vel.xz().length() - 2.4).abs() < 0.1, "{vel}");
                afloat += 1;
            }
        });
        it.run(10);
        assert!(afloat > 10 && it.player(0, player::GROUNDED) && !it.player(0, player::SWIMMING));
        assert_eq!(
            it.events.iter().filter(|it| matches!(it, WildsEvent::Splash { .. })).count(),
            1
        );
    }
}

#[test]
fn crosses_the_causeway_dry_and_can_jump_off_it() {
    let mut it = by_the_causeway();
    let causeway = it.terrain.causeway_near(0.0);
    it.travel(causeway.end(1.0) + Vec2::X * 4.0, |it| assert!(it.place(0).y > 0.5));
    it.travel(causeway.middle, |_| {});
    it.head(0, Vec2::Y, true).run(90);
    assert!(it.place(0).y > 1.9, "the parapet holds");
    it.jump(0).run(240);
    assert!(it.player(0, player::SWIMMING) && (it.place(0).y + 1.25).abs() < 0.05);
}

#[test]
fn nobody_spawns_in_the_river_or_in_a_rock() {
    for seed in 0..20 {
        let terrain = Terrain::new(seed);
        let features = || terrain.features(Vec2::splat(-200.0), Vec2::splat(200.0));
        let rocks = features().filter(|it| it.growth == Growth::Rock).map(|it| it.solid);
        let boulder = rocks.max_by(|a, b| a.half.x.total_cmp(&b.half.x)).unwrap().pose.pos.xz();
        let levels =
            [boulder, vec2(terrain.river(80.0).0, 80.0), terrain.causeway_near(0.0).middle];
        let levels = levels.map(|at| starting_at(seed, at));
        for content in levels.into_iter().chain([level(seed, r#""name": """#)]) {
            let it = Scenario::new(content, 16);
            for feet in (0..16).map(|seat| it.place(seat)) {
                assert!(
                    feet.y > WATER_Y && (feet.y - terrain.height(feet.xz())).abs() < 0.35,
                    "{feet}"
                );
                for solid in terrain.features(feet.xz() - 5.0, feet.xz() + 5.0).map(|it| it.solid) {
                    let waist = solid.pose.to_local(feet + Vec3::Y * 0.8).abs();
                    assert!(
                        (waist - solid.half).max(Vec3::ZERO).length() > 0.3,
                        "{feet} is in {solid:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn bale_is_pushed_into_the_river_and_floats_until_a_reset() {
    let mut it = by_the_causeway();
    it.run(240);
    let view = it.room.view();
    assert!(
        view.of(prop::KIND).count() == 14 && view.of(prop::KIND).all(|it| it.get(prop::RESTING))
    );
    let id = view.of(prop::KIND).find(|it| it.get(prop::SORT) == Sort::Bale).unwrap().id();
    let place = |it: &Scenario| it.room.view().get(id).unwrap().get(prop::POS);
    let (home, river) = (place(&it), vec2(it.terrain.river(22.0).0, 22.0));
    for _ in 0..600 {
        let (bale, me) = (place(&it).xz(), it.place(0).xz());
        let behind = bale - (river - bale).normalize();
        let aim = if me.distance(behind) < 0.6 { bale } else { behind };
        if it.terrain.height(bale) > -1.0 {
            it.head(0, (aim - me).normalize(), false).run(5);
        }
    }
    it.head(0, Vec2::ZERO, false).run(600);
    let afloat = place(&it);
    assert!(it.terrain.height(afloat.xz()) < -0.9 && (0.0..0.3).contains(&afloat.y), "{afloat}");
    it.happenings.push(Happening::ResetLevel);
    it.run(60);
    assert!(place(&it).distance(home) < 0.1);
}

#[test]
fn camp_is_there_only_while_somebody_is_near() {
    let mut it = by_the_causeway();
    let (start, props) = (it.place(0).xz(), |it: &Scenario| it.room.view().of(prop::KIND).count());
    it.travel(start - Vec2::X * 290.0, |_| {});
    it.run(30);
    assert_eq!(props(&it), 0);
    it.travel(start - Vec2::X * 100.0, |_| {});
    assert_eq!(props(&it), 14);
}
