//! The `test-*` levels for vehicles, people, water and weather. Everybody starts facing +Z.

use tickhost_core::math::{Vec2, Vec3, vec2, vec3};
use tickhost_level::FurnitureSort::{Bin, Bollard, Hydrant, Lamp, Mailbox, Sign};
use tickhost_level::{Bench, Escalator, Ladder, Lift, Look, NailStrip, Road};

use super::proving::ground;
use super::site::{Rect, Site};
use super::{palette, stacks};
use crate::vehicles::classes::{self, NAMES};

/// A bay at this X and Z, and a spawn just outside its left side.
fn start(site: &mut Site, [x, z]: [f32; 2], classes: &[&str]) {
    let width_m = classes::named(classes[0]).map_or(2.0, |class| classes::spec(class).width_m);
    site.car(vec3(x, 0.0, z), 0.0, classes);
    site.spawn(vec3(x + width_m / 2.0 + 1.2, 0.0, z), 0.0);
}

fn road(site: &mut Site, points: &[[f32; 2]]) {
    let points = points.iter().map(|&[x, z]| vec3(x, 0.0, z)).collect();
    site.level.roads.push(Road { points, width: 10.0, ..Road::default() });
}

/// Every class in a row, 8 m apart, and a police car with a pursuit tune. The ground is 1,200 m long.
pub(super) fn fleet(site: &mut Site) {
    site.slab(
        Rect::new([-60.0, 250.0], [-100.0, 1100.0]),
        [-2.0, 0.0],
        Look::Pavement,
        palette::PAVEMENT,
    );
    for (index, name) in NAMES.into_iter().chain(["police"]).enumerate() {
        start(site, [8.0 * index as f32, 0.0], &[name]);
    }
    site.level.cars[NAMES.len()].pursuit = true;
}

/// Lanes 20 m apart, each with a vehicle and something to drive it into.
pub(super) fn crashes(site: &mut Site) {
    ground(site, 400.0);
    let lanes: [&[&str]; 6] =
        [&["sports", "muscle"], &["sedan"], &["police"], &["supercar"], &["motorbike"], &["rig"]];
    for (lane, classes) in lanes.into_iter().enumerate() {
        start(site, [20.0 * lane as f32, -100.0], classes);
    }
    site.solid(Rect::new([-8.0, 8.0], [60.0, 62.0]), [0.0, 4.0], Look::Hazard, palette::WHITE);
    for (row, sort) in [Lamp, Sign, Hydrant, Bin, Bollard, Mailbox, Lamp].into_iter().enumerate() {
        for x in [20.0, 100.0] {
            site.furnish(sort, vec3(x, 0.0, 12.0 * row as f32), 90.0);
        }
    }
    road(site, &[[40.0, -90.0], [40.0, 150.0]]);
    site.level.nail_strips.push(NailStrip {
        pos: vec3(35.0, 0.0, 0.0),
        yaw_deg: 90.0,
        length: 10.0,
    });
    for (place, class) in ["van", "taxi", "scooter", "bus"].into_iter().enumerate() {
        site.car(vec3(60.0 + 4.2 * place as f32, 0.0, 80.0), 0.0, &[class]);
    }
    site.solid(Rect::new([76.0, 84.0], [-40.0, -39.5]), [0.0, 1.0], Look::Hazard, palette::WHITE);
    stacks::pyramid(site, vec3(56.0, 0.0, 82.0), 90.0, 3);
}

/// A row of spawns 8 m apart, each facing one thing to use at z = 4, and a deck that four of them reach.
pub(super) fn people(site: &mut Site) {
    const DECK_M: f32 = 6.0;
    ground(site, 200.0);
    let lane = |number: u8| vec3(8.0 * f32::from(number), 0.0, 4.0);
    (0..7).for_each(|number| site.spawn(lane(number).with_z(0.0), 0.0));
    site.level.benches.push(Bench { pos: lane(0), yaw_deg: 180.0 });
    site.solid(Rect::new([5.0, 11.0], [4.0, 4.5]), [0.0, 1.1], Look::Plain, palette::STONE);
    site.solid(Rect::new([13.0, 19.0], [4.0, 4.5]), [0.0, 2.6], Look::Plain, palette::TERRACES[0]);

    site.solid(
        Rect::new([21.0, 27.0], [4.0, 24.0]),
        [0.0, DECK_M],
        Look::Building,
        palette::TERRACES[1],
    );
    site.solid(Rect::new([27.0, 52.0], [16.0, 24.0]), [0.0, DECK_M], Look::Plain, palette::STONE);
    site.solid(Rect::new([29.0, 35.0], [7.0, 16.0]), [0.0, DECK_M], Look::Plain, palette::STONE);
    site.level.ladders.push(Ladder { pos: lane(3), yaw_deg: 0.0, height: DECK_M });
    let (pos, size) = (lane(4) + vec3(0.0, 0.05, 1.45), Vec2::splat(3.0));
    site.level.lifts.push(Lift {
        pos,
        yaw_deg: 0.0,
        size,
        stops: vec![DECK_M - 0.05, 12.0],
        wait_s: 3.0,
    });
    for (number, down) in [(5, false), (6, true)] {
        let size = vec3(1.6, DECK_M, 12.0);
        site.level.escalators.push(Escalator { pos: lane(number), yaw_deg: 0.0, size, down });
    }
    site.level.benches.push(Bench { pos: vec3(36.0, DECK_M, 22.5), yaw_deg: 180.0 });
    for (x, class) in [(-10.0, "sedan"), (-20.0, "bus"), (-30.0, "ambulance")] {
        start(site, [x, 0.0], &[class]);
    }
}

/// Three pits with a slope at each end, from z = 20 to 80: a ford, a deep pool and a pit of lava.
pub(super) fn water(site: &mut Site) {
    const BASE_Y: f32 = -6.0;
    let mut bank =
        |xs, zs| site.slab(Rect::new(xs, zs), [BASE_Y, 0.0], Look::Pavement, palette::PAVEMENT);
    bank([-100.0, 140.0], [-100.0, 20.0]);
    bank([-100.0, 140.0], [80.0, 140.0]);
    for xs in [[-100.0, -8.0], [8.0, 12.0], [28.0, 32.0], [48.0, 140.0]] {
        bank(xs, [20.0, 80.0]);
    }
    let pits = [(0.0, 0.9, Look::Water), (20.0, 4.0, Look::Water), (40.0, 0.9, Look::Lava)];
    for (x, depth_m, look) in pits {
        let pit = Rect::around(vec2(x, 50.0), vec2(16.0, 60.0));
        site.slab(pit, [BASE_Y, -depth_m], Look::Plain, palette::SAND);
        let color = if look == Look::Lava { palette::LAVA } else { palette::WATER };
        site.slab(pit, [-depth_m, -0.2], look, color);
        for (z, yaw_deg) in [(35.0, 180.0), (65.0, 0.0)] {
            site.ramp(
                vec3(x, -depth_m, z),
                yaw_deg,
                vec3(16.0, depth_m, 15.0),
                Some(palette::SAND),
            );
        }
        start(site, [x, 0.0], &["suv"]);
    }
    site.level.ladders.push(Ladder { pos: vec3(28.0, -4.0, 50.0), yaw_deg: 90.0, height: 4.0 });
    stacks::wall(site, vec3(20.0, 0.0, 18.0), 0.0, 3, 1);
}

/// A lit road round a field with a patch of mud. Its game file runs through every weather in six minutes.
pub(super) fn weather(site: &mut Site) {
    site.slab(
        Rect::around(vec2(60.0, 100.0), vec2(240.0, 360.0)),
        [-2.0, 0.0],
        Look::Grass,
        palette::MEADOW,
    );
    road(site, &[[0.0, -20.0], [0.0, 220.0], [120.0, 220.0], [120.0, -20.0], [0.0, -20.0]]);
    site.slab(Rect::new([50.0, 70.0], [30.0, 160.0]), [0.0, 0.02], Look::Mud, palette::MUD);
    for (x, class) in [(0.0, "sedan"), (30.0, "pickup"), (60.0, "tractor"), (120.0, "police")] {
        start(site, [x, 0.0], &[class]);
    }
    for step in 0..9 {
        let along = Vec3::Z * (25.0 * step as f32 - 5.0);
        site.furnish(Lamp, along + Vec3::X * -6.0, 90.0);
        site.furnish(Lamp, along + Vec3::X * 126.0, -90.0);
    }
    for step in 0..4 {
        let plot = Rect::around(vec2(-22.0, 20.0 + 30.0 * step as f32), vec2(10.0, 14.0));
        site.solid(plot, [0.0, 5.5], Look::House, palette::HOUSES[step]);
    }
}
