//! Prefabs, props and triggers: in JSON, and from Blender's custom properties.

use serde_json::{Value, json};
use tickhost_core::math::vec3;
use tickhost_level::{Art, JointSort, Level, read_file_with};

use crate::model::Model;

fn fault(prefab: Value) -> String {
    let level = json!({
        "version": 1, "name": "Yard", "spawns": [{"pos": [0, 0, 0]}],
        "boxes": [{"pos": [0, -1, 0], "size": [9, 2, 9]}],
        "prefabs": {"sofa": prefab}, "props": [{"prefab": "soffa", "pos": [0, 0, 0]}],
    });
    Level::from_json("a.json", &level.to_string()).unwrap_err().to_string()
}

#[test]
fn bad_prefab_names_the_place_and_the_fix() {
    let body = json!({"mass_kg": 1, "boxes": [{"pos": [0, 0, 0], "size": [1, 1, 1]}]});
    let jointed = |joint: Value| json!({"bodies": [body], "joints": [joint]});
    for (prefab, expected) in [
        (
            json!({"bodies": [body]}),
            "props[0].prefab: there is no prefab `soffa`. Fix: did you mean `sofa`?",
        ),
        (json!({"bodies": []}), "prefabs.sofa.bodies: the prefab has no body"),
        (
            json!({"bodies": [{"mass_kg": 0, "boxes": body["boxes"]}]}),
            "bodies[0].mass_kg: the mass is 0",
        ),
        (
            json!({"bodies": [{"hulls": [[[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]]}]}),
            "hulls[0]: the hull is flat",
        ),
        (json!({"bodies": [{"hulls": [[]]}]}), "hulls[0]: the hull is flat"),
        (
            jointed(json!({"joint": "hinge", "body": 1, "pos": [0, 0, 0]})),
            "joints[0].body: there is no body 1",
        ),
        (
            jointed(json!({"joint": "rope", "body": 0, "pos": [0, 0, 0]})),
            "length_m: the length is 0",
        ),
        (jointed(json!({"joint": "hinj", "body": 0, "pos": [0, 0, 0]})), "did you mean `hinge`?"),
    ] {
        let error = fault(prefab);
        assert!(error.contains(expected), "{error}");
    }
}

/// A floor, a cupboard with a door on a hinge, a second one as an empty, and a trigger.
fn furnished() -> Model {
    let mut model = Model::with_floor(20.0);
    let cupboard = model.cube([3.0, 0.0, 0.0], [1.0, 2.0, 1.0]);
    let mesh = model.json["nodes"][cupboard]["mesh"].clone();
    let hinge = json!({"joint": "hinge", "mass_kg": 4, "limits_deg": [0, 120]});
    let door = json!({"name": "Door", "mesh": mesh, "translation": [0.5, 0, 0.6], "scale": [1, 1, 0.1], "extras": hinge});
    let door = model.push("nodes", door);
    model.json["nodes"][cupboard]["children"] = json!([door]);
    model.json["nodes"][cupboard]["extras"] =
        json!({"prefab": "cupboard", "mass_kg": 40, "value": 250});
    model.top(json!({"translation": [-3, 0, 0], "extras": {"prefab": "cupboard", "value": 99}}));
    model.top(json!({"translation": [0, 1, 5], "scale": [2, 1, 3], "extras": {"trigger": "exit", "bonus": true}}));
    model
}

#[test]
fn custom_properties_make_props_joints_and_triggers() {
    let level = furnished().import().unwrap().level;
    assert_eq!(level.meshes[0].triangles.len(), 2, "props are no part of the scenery");
    let props: Vec<_> = level.props.iter().map(|it| (it.pos.x, json!(it.properties))).collect();
    assert_eq!(props, [(3.0, json!({"value": 250})), (-3.0, json!({"value": 99}))]);
    let cupboard = &level.prefabs["cupboard"];
    let bodies: Vec<_> = cupboard.bodies.iter().map(|it| (it.mass_kg, it.hulls[0].len())).collect();
    assert_eq!(bodies, [(Some(40.0), 8), (Some(4.0), 8)]);
    assert!(cupboard.bodies[0].hulls[0].contains(&vec3(0.5, 2.0, 0.5)));
    let hinge = &cupboard.joints[0];
    assert_eq!(
        (hinge.joint, hinge.body, hinge.to, hinge.pos),
        (JointSort::Hinge, 1, Some(0), vec3(0.5, 0.0, 0.6))
    );
    let exit = &level.triggers[0];
    assert_eq!(
        (&*exit.name, exit.size, json!(exit.properties)),
        ("exit", vec3(4.0, 2.0, 6.0), json!({"bonus": true}))
    );
    assert_eq!(Level::from_json("a.json", &level.to_json_pretty()).unwrap(), level);
}

#[test]
fn props_that_are_parented_to_a_prop_or_a_trigger_stay_their_own() {
    let mut model = furnished();
    let mesh = model.json["nodes"][1]["mesh"].clone();
    for parent in [1, 4] {
        let extras = json!({"prefab": "lift", "driven": 1.0});
        let child =
            model.push("nodes", json!({"mesh": mesh, "translation": [0, 1, 0], "extras": extras}));
        model.json["nodes"][parent]["children"] = json!([child]);
    }
    let imported = model.import().unwrap();
    let lifts = imported.level.props.iter().filter(|it| it.prefab == "lift");
    assert_eq!(
        lifts.map(|it| it.pos).collect::<Vec<_>>(),
        [vec3(3.0, 2.0, 0.0), vec3(0.0, 2.0, 5.0)]
    );
    assert_eq!(imported.level.prefabs["lift"].bodies[0].mass_kg, None);
    assert_eq!(imported.level.prefabs["cupboard"].properties["value"], 250);
    assert!(imported.warnings.iter().any(|it| it.contains("differs from the first `lift`")));

    model.json["nodes"][4]["scale"] = json!([1, 0, 1]);
    assert!(model.import().unwrap_err().to_string().contains("its scale is zero"));
}

#[test]
fn bad_custom_property_is_named() {
    let mut model = furnished();
    model.json["nodes"][1]["extras"]["mass_kg"] = json!("heavy");
    let error = model.import().unwrap_err().to_string();
    assert!(
        error.contains("nodes[1]") && error.contains("the custom property `mass_kg`"),
        "{error}"
    );
}

#[test]
fn new_texture_leaves_the_level_alone_when_its_art_is_apart() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("house.glb");
    let text = |art: Art, surface: Value| {
        let mut model = furnished();
        model.json["images"] = json!([{"uri": "oak.png"}]);
        model.json["textures"] = json!([{"source": 0}]);
        model.primitive()["material"] =
            model.push("materials", json!({"pbrMetallicRoughness": surface})).into();
        std::fs::write(&path, model.glb()).unwrap();
        read_file_with(&path, art).unwrap().level.to_json()
    };
    let [red, oak] =
        [json!({"baseColorFactor": [1, 0, 0, 1]}), json!({"baseColorTexture": {"index": 0}})];
    assert_ne!(text(Art::Baked, red.clone()), text(Art::Baked, oak.clone()));
    assert_eq!(text(Art::Apart, red), text(Art::Apart, oak.clone()));
    assert!(text(Art::Apart, oak).contains(r#""art":"house.glb""#));
}
