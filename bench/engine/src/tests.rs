use tickhost_core::math::{Vec3, Vec3Swizzles};
use tickhost_core::{Content, Frame, Setup, Simulation};
use tickhost_level::Look;
use tickhost_physics::MoverDef;

use crate::game::Traffic;
use crate::town::GROUNDS;

#[test]
fn movers_keep_moving_and_walkers_meet_walls() {
    for ground in GROUNDS {
        // Loading validates the level.
        let content = Content::<Traffic>::bundled(ground, 1).unwrap();
        let (scene, scenery) = (&content.map().scene, &content.map().scenery);
        let buildings: Vec<_> =
            scene.level.boxes.iter().filter(|it| it.look == Look::Building).collect();
        assert_eq!((buildings.len(), scene.cars.len(), scene.walkers.len()), (1600, 40, 48));
        let touches_wall = |feet: Vec3| {
            let mut gaps = buildings.iter().map(|it| ((feet - it.pos).abs() - it.size / 2.0).xz());
            gaps.any(|gap| gap.max_element() < MoverDef::PERSON.radius_m + 0.01)
        };

        let mut room = Simulation::new(content.clone(), Setup::new(0));
        let mut met_wall = vec![false; scene.walkers.len()];
        for _ in 0..12 {
            let before: Vec<_> = room.game().samples().collect();
            for _ in 0..60 {
                room.step(&Frame::new(room.tick()));
            }
            for (mover, (now, before)) in room.game().samples().zip(before).enumerate() {
                let walker = mover.checked_sub(scene.cars.len());
                let least_m = if walker.is_some() { 0.5 } else { 2.0 };
                assert!(now.pos.distance(before.pos) > least_m, "{ground}: {mover} has stopped");
                let under = scenery.cast_ray(now.pos + Vec3::Y * 0.1, Vec3::NEG_Y, 1.0);
                assert!(under.is_some(), "{ground}: {mover} has left the ground");
                if let Some(walker) = walker {
                    met_wall[walker] |= touches_wall(now.pos);
                }
            }
        }
        assert!(met_wall.iter().all(|&met| met), "{ground}: {met_wall:?}");
    }
}
