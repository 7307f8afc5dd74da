use std::collections::BTreeMap;

use serde::Serialize;
use tickhost_core::math::Vec3;
use tickhost_core::{Difference, EntityId};

#[derive(Clone, Serialize)]
enum Job {
    Idle,
    Haul { to: Vec3 },
}

#[derive(Clone, Serialize)]
struct Robot {
    id: EntityId,
    job: Option<Job>,
}

#[derive(Clone, Serialize)]
struct Yard {
    wind: f32,
    robots: Vec<Robot>,
    stock: BTreeMap<EntityId, Vec<u8>>,
}

fn id(number: u32) -> EntityId {
    EntityId::new(number).unwrap()
}

fn named(change: impl FnOnce(&mut Yard)) -> Option<String> {
    let robots = vec![Robot { id: id(5), job: Some(Job::Haul { to: Vec3::ZERO }) }];
    let yard = Yard { wind: f32::NAN, robots, stock: [(id(2), vec![1]), (id(9), vec![])].into() };
    let mut other = yard.clone();
    change(&mut other);
    Difference::between(&yard, &other).map(|it| it.to_string())
}

#[test]
fn floats_compare_by_their_bits() {
    assert_eq!(named(|_| {}), None);
    assert_eq!(named(|it| it.wind = 1.0).unwrap(), "field wind: NaN (0x7fc00000) against 1.0");
    assert_eq!(
        named(|it| it.robots[0].job = Some(Job::Haul { to: Vec3::new(0.0, -0.0, 0.0) })).unwrap(),
        "entity 5, field job.Haul.to.y (robots[0].job.Haul.to.y): 0.0 against -0.0"
    );
}

#[test]
fn field_of_an_entity_comes_before_one_of_none() {
    let found = named(|it| (it.wind, it.robots[0].job) = (1.0, Some(Job::Idle))).unwrap();
    assert!(
        found.starts_with("entity 5, field job ") && found.ends_with("against \"Idle\""),
        "{found}"
    );
}

#[test]
fn what_one_side_lacks_is_named() {
    let gone = named(|it| _ = it.stock.remove(&id(2)));
    assert_eq!(gone.unwrap(), "entity 2, field entity (stock[2]): present against absent");
    let longer = named(|it| _ = it.stock.insert(id(9), vec![4]));
    assert_eq!(longer.unwrap(), "entity 9, field [0] (stock[9][0]): absent against 4");
}
