use super::*;

fn with_person(role: &str, commands: Value, when: Value) -> Value {
    let commands = [&[json!({"spawn": ["x"]})][..], commands.as_array().unwrap()].concat();
    json!({
        "places": {"p": {"pos": [0, 0, 20]}, "far": {"pos": [0, 0, 150], "radius": 20}},
        "actors": {"x": {"person": {"role": role, "at": "p"}}},
        "stages": [stage("a", commands.into(), when)],
    })
}

#[test]
fn photograph_needs_its_subject_near_in_the_frame_and_in_sight() {
    let mission =
        with_person("contact", json!([]), json!({"did": {"deed": "photograph", "actor": "x"}}));
    let screen = json!({"pos": [10, 1.5, 20], "size": [1, 3, 6]});
    let mut it = begun(Yard::new().parked("bus", [0.0, 10.0], 90.0).with("boxes", screen), mission);
    let mut subjects = |path: &[[f32; 2]], way: Vec3| match it
        .walk(0, path)
        .phone(0, PhoneCommand::Photo(way))
        .told
        .iter()
        .rfind(|it| matches!(it.1, CityMessage::Photo { .. }))
    {
        Some((_, CityMessage::Photo { subjects })) => *subjects,
        _ => panic!("no photograph"),
    };
    assert_eq!(subjects(&[], Vec3::Z), 0);
    assert_eq!(subjects(&[[20.0, 0.0], [20.0, 20.0]], Vec3::NEG_X), 0);
    assert_eq!(subjects(&[[0.0, 70.0]], Vec3::NEG_Z), 0);
    assert_eq!([Vec3::X, Vec3::NAN, Vec3::ZERO].map(|way| subjects(&[[0.0, 50.0]], way)), [0; 3]);
    assert_eq!(subjects(&[], Vec3::NEG_Z), 1);
    assert!(it.ends_within(1).0);
}

#[test]
fn vip_follows_and_rides_along() {
    let arrived = json!({"all": [{"at": {"place": "far", "actor": "x"}}, {"not": {"driving": null}}, {"seconds": {"at_least": 40}}]});
    let mut it = begun(
        Yard::new().parked("sedan", [-1.6, 0.0], 0.0),
        with_person("vip", json!([{"follow": "x"}]), arrived),
    );
    let (vip, car) = (it.those(Role::Vip)[0], it.get_in(0));
    it.until(900, |it| it.get(vip, pedestrian::STANCE) == Stance::Seated);
    it.drive(&[[-1.6, 150.0]]);
    assert_eq!(it.get(vip, pedestrian::RIDE), Some(car));
    it.get_out().until(300, |it| it.get(vip, pedestrian::RIDE).is_none());
    assert!(it.ends_within(40).0);
}

#[test]
fn target_who_runs_is_arrested_by_the_crew_alone() {
    let flight = json!([{"send": {"actor": "x", "through": ["far"], "speed_m_s": 4}}]);
    let mission = with_person(
        "target",
        flight,
        json!({"all": [{"did": {"deed": "arrest", "actor": "x"}}, {"seconds": {"at_least": 10}}]}),
    );
    let mut it =
        Scenario::new(staged(Yard::new().person([0.0, 0.0]).person([0.8, 28.0]), mission), 2);
    let target = it.phone(0, PhoneCommand::Accept(1)).those(Role::Target)[0];
    it.hold(0, SPRINT).until(300, |it| it.player(1, player::PROMPT) == Prompt::Arrest);
    it.act(1, Prompt::Arrest);
    assert_eq!(it.notices(1), ["They have no business with you."]);
    it.until(300, |it| it.player(0, player::PROMPT) == Prompt::Arrest);
    it.hold(0, IDLE).act(0, Prompt::Arrest);
    it.run(30);
    assert_eq!(
        (it.get(target, pedestrian::MOOD), it.get(target, pedestrian::VEL)),
        (Mood::Surrendered, Vec3::ZERO)
    );
    assert!(it.ends_within(10).0);
}

#[test]
fn person_asks_for_whichever_item_the_player_has() {
    let handed = |item| json!({"did": {"deed": "hand", "actor": "x", "item": item}});
    for (item, wins) in [("gem", true), ("ticket", false)] {
        let mut mission = with_person("contact", json!([{"give": {"item": item}}]), handed("gem"));
        mission["stages"][0]["branches"] = json!([{"when": handed("ticket"), "go": "fail"}]);
        let mut it = begun(Yard::new(), mission);
        it.walk_to(0, [0.0, 19.0]).act(0, Prompt::Hand);
        assert_eq!(it.ends_within(1).0, wins);
    }
}
