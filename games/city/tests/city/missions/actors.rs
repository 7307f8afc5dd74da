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

#[test]
fn terminal_of_any_sort_is_used_or_hacked() {
    let sorts = [
        ("keypad", Sort::Keypad),
        ("cash_machine", Sort::CashMachine),
        ("vending_machine", Sort::VendingMachine),
    ];
    for (name, sort) in sorts {
        for (deed, prompt) in [("use", Prompt::Use), ("hack", Prompt::Hack)] {
            let terminal = json!({"terminal": {"at": "p", "sort": name, "hack": deed == "hack"}});
            let did = json!({"did": {"deed": deed, "actor": "x"}});
            let mut it = begun(Yard::new(), with_actor(terminal, [0.0, 0.0, 1.3], did));
            it.run(6);
            assert_eq!(it.get(it.player(0, player::TARGET).unwrap(), station::SORT), sort);
            it.act(0, prompt);
            assert!(it.ends_within(4).0, "{deed} {name}");
        }
    }
}

#[test]
fn levels_machines_are_hacked_where_it_says_so() {
    let door = json!({"name": "the shed", "pos": [9, 0, 9], "size": [1, 2], "keypad": true});
    for sort in ["keypad", "cash_machine", "vending_machine"] {
        let works = (sort == "keypad").then_some("the shed");
        let machine = json!({"sort": sort, "pos": [0, 0, 1.3], "hack": true, "door": works});
        let mission = json!({"stages": [stage("a", json!([]), json!({"did": {"deed": "hack"}}))]});
        let mut it =
            begun(Yard::new().with("doors", door.clone()).with("stations", machine), mission);
        it.run(6);
        it.act(0, Prompt::Hack);
        assert!(it.ends_within(4).0, "{sort}");
        let tells_code = it.notices(0).iter().any(|it| it.starts_with("The code for the shed"));
        assert_eq!(tells_code, works.is_some());
    }
}

#[test]
fn vehicle_can_be_the_players_own() {
    for (owner, locked, prompt) in [
        ("player", false, Prompt::GetIn),
        ("player", true, Prompt::Unlock),
        ("mission", true, Prompt::PickLock),
    ] {
        let car =
            json!({"vehicle": {"class": "sedan", "at": "p", "owner": owner, "locked": locked}});
        let mut it = begun(Yard::new(), with_actor(car, [-2.0, 0.0, 0.0], never()));
        it.run(60);
        let car = it.act(0, prompt);
        assert_eq!(it.get(car, vehicle::OWNER_ID), (owner == "player").then(|| it.id(0)));
    }
}
