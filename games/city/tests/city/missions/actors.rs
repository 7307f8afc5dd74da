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
