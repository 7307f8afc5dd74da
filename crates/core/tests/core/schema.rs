use tickhost_core::math::{PI, Quat, Vec3, vec3};
use tickhost_core::schema::{FieldInfo, KindInfo};
use tickhost_core::{Angle, EntityId, EntityMut, View, schema};

schema! {
    static SCHEMA;
    mod thing {
        POS: Vec3, step(0.01), fine(2), rate("vel");
        VEL: Vec3, step(0.1);
        YAW: Angle, step(0.01);
        TILT: Quat, step(0.01);
        RIDE: Option<EntityId>, parent();
        BAG: Vec<u8>, capacity(3);
    }
}

fn id(number: u32) -> EntityId {
    EntityId::new(number).unwrap()
}

fn one(write: impl FnOnce(&mut EntityMut<'_>)) -> View {
    let mut view = View::new(&SCHEMA);
    view.fill(|view| write(&mut view.add(id(1), thing::KIND)));
    view
}

#[test]
fn values_keep_their_precision() {
    let (pos, tilt) = (vec3(-3999.123, 0.5, 17.0), Quat::from_rotation_x(2.0));
    let view = one(|it| {
        it.set(thing::POS, pos).set(thing::TILT, tilt).set(thing::BAG, vec![7, 9]);
        it.set(thing::YAW, Angle(2.5 * PI));
    });
    let it = view.at(0);
    assert!(it.get(thing::POS).abs_diff_eq(pos, 0.0015));
    assert!(it.get(thing::TILT).angle_between(tilt) < 0.01);
    assert!((it.get(thing::YAW).0 - PI / 2.0).abs() < 0.006);
    assert_eq!(it.get(thing::BAG), [7, 9]);
}

#[test]
fn any_lanes_can_be_read() {
    let view = one(|it| _ = it.set_lanes(&[i32::MAX; 16]));
    assert_eq!(view.at(0).get(thing::BAG).len(), 3);
    assert!(view.at(0).get(thing::TILT).is_normalized());
    assert_eq!(one(|it| _ = it.set(thing::VEL, Vec3::NAN)).at(0).get(thing::VEL), Vec3::ZERO);
}

#[test]
fn rider_is_placed_by_its_parent() {
    let mut view = View::new(&SCHEMA);
    view.fill(|view| {
        view.add(id(9), thing::KIND).set(thing::POS, Vec3::Z).set(thing::RIDE, Some(id(2)));
        view.add(id(2), thing::KIND)
            .set(thing::POS, vec3(10.0, 0.0, 0.0))
            .set(thing::VEL, Vec3::X)
            .set(thing::YAW, Angle(PI / 2.0));
        view.add(id(5), thing::KIND).set(thing::RIDE, Some(id(5)));
    });
    let rider = view.get(id(9)).unwrap();
    assert!(rider.world_pose().unwrap().pos.abs_diff_eq(vec3(11.0, 0.0, 0.0), 0.01));
    assert_eq!(rider.world_velocity(), Vec3::X);
    assert_eq!(view.get(id(5)).unwrap().world_pose(), None, "a cycle has no place");
}

#[test]
#[should_panic(expected = "ball.pos: give it a step above zero")]
fn missing_step_is_named() {
    KindInfo::new("ball", vec![FieldInfo::of::<Vec3>("POS")]);
}
