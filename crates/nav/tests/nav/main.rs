//! Flow fields, through their public API.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use tickhost_core::Rng;
use tickhost_core::math::{Pose, Vec2, Vec3, vec2};
use tickhost_nav::{Costs, FlowField, Footprint, Window};

fn level() -> Costs {
    Costs::level(Window::around(Vec2::ZERO))
}

fn rocky(rng: &mut Rng) -> Costs {
    let mut costs = level();
    for _ in 0..300 {
        let pos = Vec3::new(rng.range(-70.0, 70.0), 0.0, rng.range(-70.0, 70.0));
        let half = Vec3::new(rng.range(0.2, 4.0), 1.0, rng.range(0.2, 1.5));
        costs.cover(Footprint::of_box(Pose::upright(pos, rng.range(0.0, 7.0)), half));
    }
    costs.add_clearance(2);
    costs
}

fn centre((x, z): (i32, i32)) -> Vec2 {
    vec2(x as f32, z as f32) * 2.0 + 1.0
}

/// The textbook search, with a heap.
fn distances(costs: &Costs, goal: (i32, i32)) -> BTreeMap<(i32, i32), u32> {
    let (mut done, mut open) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, goal))]));
    while let Some(Reverse((distance, (x, z)))) = open.pop() {
        if done.contains_key(&(x, z)) {
            continue;
        }
        done.insert((x, z), distance);
        for (dx, dz) in (0..9).map(|at| (at % 3 - 1, at / 3 - 1)) {
            if [(x + dx, z), (x, z + dz), (x + dx, z + dz)]
                .iter()
                .all(|it| costs.at(centre(*it)).is_some())
            {
                let cost =
                    u32::from(costs.at(centre((x, z))).unwrap()) * if dx * dz == 0 { 5 } else { 7 };
                open.push(Reverse((distance + cost, (x + dx, z + dz))));
            }
        }
    }
    done
}

#[test]
fn distances_are_the_shortest_also_after_integrating_again() {
    for mut rng in (0..10).map(Rng::new) {
        let costs = rocky(&mut rng);
        let open = (0..64 * 64).map(|at| (at % 64 - 32, at / 64 - 32));
        let open: Vec<_> = open.filter(|&cell| costs.at(centre(cell)).is_some()).collect();
        let goal = *rng.pick(&open).unwrap();
        let mut field = FlowField::new(costs.clone(), vec2(40.0, 40.0));
        field.integrate(centre(goal));
        let expected = distances(&costs, goal);
        for cell in open {
            let found = field.distance_m(centre(cell)).map(|it| (it * 2.5).round() as u32);
            assert_eq!(found, expected.get(&cell).copied());
        }
    }
}

#[test]
fn waypoints_lead_to_the_goal_through_open_cells() {
    for mut rng in (0..20).map(Rng::new) {
        let mut costs = rocky(&mut rng);
        costs.open(Footprint::square(Vec2::ZERO, Vec2::splat(6.0)));
        let field = FlowField::new(costs, vec2(0.5, 0.5));
        let starts = (0..30).map(|_| vec2(rng.range(-63.0, 63.0), rng.range(-63.0, 63.0)));
        for mut at in starts.filter(|&at| field.costs().at(at).and(field.distance_m(at)).is_some())
        {
            for _ in 0..1000 {
                at = at.move_towards(field.waypoint(at).unwrap(), 0.4);
                assert!(field.costs().at(at).is_some(), "it walked into {at}");
            }
            assert_eq!(at, field.goal());
        }
    }
}

#[test]
fn cover_makes_a_cell_dearer_and_then_closes_it() {
    let cost = |half_m: f32| {
        let mut costs = level();
        costs.cover(Footprint::square(Vec2::ONE, Vec2::splat(half_m)));
        [Vec2::ONE, vec2(3.0, 1.0)].map(|at| costs.at(at))
    };
    assert_eq!(
        [cost(0.3), cost(0.8), cost(1.3)],
        [[Some(9), Some(1)], [None, Some(1)], [None, Some(9)]]
    );
}

#[test]
fn walker_in_a_closed_cell_leaves_it_on_its_own_side() {
    let mut costs = level();
    costs.close(Footprint::square(vec2(0.0, 1.0), vec2(30.0, 0.9)));
    let field = FlowField::new(costs, vec2(1.0, 9.0));
    assert_eq!(field.waypoint(vec2(1.0, 0.3)), Some(vec2(1.0, -1.0)));
    assert_eq!(field.waypoint(vec2(1.0, 1.7)), Some(vec2(1.0, 3.0)));
}

#[test]
fn there_is_no_way_from_outside_or_from_behind_a_wall() {
    let mut costs = level();
    costs.close(Footprint::square(vec2(0.0, 1.0), vec2(300.0, 1.0)));
    let mut field = FlowField::new(costs, vec2(0.0, 20.0));
    for from in [vec2(0.0, -20.0), vec2(64.0, 20.0), Vec2::NAN] {
        assert_eq!(field.waypoint(from), None);
    }
    field.integrate(vec2(0.0, 500.0));
    assert_eq!(field.waypoint(vec2(0.0, 20.0)), None);
}
