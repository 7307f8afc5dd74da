use super::*;

/// A mission whose one actor, `x`, is at `p`, and that waits for one thing.
fn with_actor(actor: Value, pos: [f32; 3], when: Value) -> Value {
    json!({
        "places": {"p": {"pos": pos}},
        "actors": {"x": actor},
        "stages": [stage("a", json!([{"spawn": ["x"]}]), when)],
    })
}

#[test]
fn dead_actor_drops_the_missions_items_and_keeps_the_rest() {
    let items = json!([{"item": "gem"}, {"item": "ticket"}]);
    let vip = json!({"person": {"role": "vip", "at": "p", "items": items}});
    let has_gem = json!({"items": {"item": "gem", "at_least": 1}});
    let mut it = begun(Yard::new(), with_actor(vip, [0.0, 0.0, 6.0], has_gem));
    it.destroy(0, it.those(Role::Vip)[0]).run(1);
    assert_eq!(it.census()["pickup"], 1);
    it.walk_to(0, [0.0, 5.0]).act(0, Prompt::PickUp);
    assert!(it.ends_within(1).0);
}

#[test]
fn camera_counts_its_own_spots() {
    let yard = Yard::new()
        .with("zones", json!({"sort": "guarded", "pos": [0, 0, 31], "size": [60, 5, 60]}))
        .with("cameras", json!({"pos": [0, 2, 16], "yaw_deg": 180, "sweep_deg": 0}));
    let twice = json!({"sightings": {"actor": "x", "at_least": 2}});
    let mut it = begun(yard, with_actor(json!({"camera": {"at": "p"}}), [0.0, 0.0, 16.0], twice));
    it.walk(0, &[[0.0, 3.0], [0.0, -2.0]]).run(30);
    assert_eq!((it.record(0, record::SIGHTINGS), it.ending(0)), (1, None));
    assert!(it.walk_to(0, [0.0, 3.0]).ends_within(1).0);
}
