//! What a map's ways and tags become.

use tickhost_core::math::{Vec3, vec3};
use tickhost_level::{Block, Level, Look, Road, RoadClass, SpawnRole};

use crate::assert_says;
use crate::extract::{Extract, xml_tags};

fn road(tags: &str) -> Road {
    let mut map = Extract::new();
    map.way(&[[-50, 0], [50, 0]], tags);
    map.import().level.roads.remove(0)
}

fn covers(block: &Block, point: Vec3) -> bool {
    block.pose().to_local(point).abs().cmplt(block.size / 2.0).all()
}

/// The look of the box that stands on the ground at a place.
fn look_at(level: &Level, x: f32, z: f32) -> Option<Look> {
    level.boxes.iter().find(|it| covers(it, vec3(x, 0.05, z))).map(|it| it.look)
}

#[test]
fn tags_give_class_direction_and_pavements() {
    use RoadClass::{Main, Motorway, Service, Street};
    for (tags, expected) in [
        ("highway=residential", (Street, false, true, 7.0)),
        ("highway=residential sidewalk=no width=2", (Street, false, false, 6.5)),
        ("highway=primary lanes=4", (Main, false, true, 13.2)),
        ("highway=primary junction=roundabout", (Main, true, true, 6.6)),
        ("highway=motorway", (Motorway, true, false, 8.0)),
        ("highway=motorway oneway=no", (Motorway, false, false, 14.0)),
        ("highway=service", (Service, false, false, 5.0)),
        ("highway=service sidewalk:left=yes", (Service, false, true, 5.0)),
    ] {
        let road = road(tags);
        assert_eq!((road.class, road.one_way, road.pavements, road.width), expected, "{tags}");
    }
    assert_eq!(road("highway=road oneway=yes").points[0].x.round(), -50.0);
    assert_eq!(road("highway=road oneway=-1").points[0].x.round(), 50.0);
}

#[test]
fn north_is_minus_z_and_shared_nodes_are_equal() {
    let mut map = Extract::new();
    map.way(&[[-50, -30], [50, -30]], "highway=primary");
    map.way(&[[50, -30], [50, 30]], "highway=road");
    map.way(&[[50, 30], [-50, -30]], "highway=footway");
    let roads = map.import().level.roads;
    assert_eq!(roads.len(), 2);
    assert_eq!(roads[0].points[1], roads[1].points[0]);
    assert!(roads[1].points[1].distance(vec3(50.0, 0.0, -30.0)) < 0.05, "{roads:?}");
}

#[test]
fn pavements_follow_the_walk_line_and_keep_off_the_road() {
    let level = Extract::new().with_crossroads().import().level;
    let walk = 3.5 + Road::WALK_M;
    for along in (-99..100).map(|n| n as f32) {
        for across in [-3.45, 0.0, 3.45] {
            assert_eq!([look_at(&level, along, across), look_at(&level, across, along)], [None; 2]);
        }
        let paved = (along.abs() > 3.5).then_some(Look::Pavement);
        assert_eq!([look_at(&level, along, walk), look_at(&level, -walk, along)], [paved; 2]);
    }
    assert!(level.boxes.iter().all(|it| it.look != Look::Pavement || it.size.y <= 0.12));
}

#[test]
fn pavements_close_the_outside_of_a_bend() {
    let mut map = Extract::new();
    map.way(&[[-50, -50], [50, -50], [50, 50]], "highway=road");
    assert_eq!(look_at(&map.import().level, 55.0, 55.0), Some(Look::Pavement));
}

#[test]
fn people_and_cars_start_off_the_road() {
    let mut map = Extract::new().with_crossroads();
    map.node([-70, 20], "amenity=hospital");
    let level = map.import().level;
    let from_road = |pos: Vec3| pos.with_y(f32::MAX).abs().min_element() - 3.5;
    assert!(level.spawns.len() >= 8 && level.cars.len() >= 4 && level.furniture.len() >= 4);
    assert!(level.spawns.iter().all(|it| from_road(it.pos) > 1.0 && it.pos.length() < 40.0));
    assert!(level.cars.iter().all(|it| from_road(it.pos) > Road::WALK_M + 1.5));
    let [hospital, police] = level.role_spawns[..] else { panic!("{:?}", level.role_spawns) };
    assert_eq!([hospital.role, police.role], [SpawnRole::Hospital, SpawnRole::Police]);
    assert!(hospital.pos.distance(vec3(-70.0, 0.0, -5.0)) < 8.0);
    assert_says(level.credit.unwrap(), &["© OpenStreetMap contributors"]);
}

#[test]
fn lights_on_the_approaches_are_one_junction() {
    let mut map = Extract::new();
    for place in [[-12, 0], [12, 0], [40, 40]] {
        map.node(place, "highway=traffic_signals");
    }
    map.way(&[[-100, 0], [-12, 0], [0, 0], [12, 0], [100, 0]], "highway=primary");
    map.way(&[[0, -100], [0, 0], [0, 100]], "highway=road");
    assert_eq!(map.import().level.signals, [Vec3::ZERO]);
}

#[test]
fn bridges_and_passages_give_way() {
    let mut map = Extract::new();
    map.way(&[[-100, 0], [100, 0]], "highway=road");
    map.way(&[[0, -100], [0, 100]], "highway=primary bridge=yes");
    map.way(&[[20, 50], [80, 50]], "highway=service");
    map.block([40, 40], [60, 60], "building=yes");
    let imported = map.import();
    let classes: Vec<_> = imported.level.roads.iter().map(|it| it.class).collect();
    assert_eq!((classes, imported.buildings), (vec![RoadClass::Main], 1));
    assert_says(&imported.warnings[0], &["through buildings", ": 3"]);
    assert_says(&imported.warnings[1], &["without a junction", ": 1"]);
}

#[test]
fn a_service_road_must_lead_to_a_street() {
    let mut map = Extract::new().with_crossroads();
    map.way(&[[100, 40], [60, 40]], "highway=service");
    map.way(&[[100, 0], [100, 40]], "highway=service");
    map.way(&[[-60, 40], [-20, 40]], "highway=service");
    let imported = map.import();
    assert_eq!(imported.level.roads.len(), 4);
    assert_says(&imported.warnings[0], &["lead to no street", ": 5"]);
}

#[test]
fn buildings_have_their_height_and_keep_off_the_street() {
    let mut map = Extract::new().with_crossroads();
    map.block([20, 2], [40, 20], "building=yes height=30");
    map.block([-40, 20], [-20, 40], "building=yes building:levels=5");
    map.block([-40, -40], [-20, -20], "building=yes height=100ft");
    map.block([60, -10], [80, 10], "building=yes");
    let imported = map.import();
    assert_eq!(imported.buildings, 3);
    assert_says(&imported.warnings[0], &["stand on a road", ": 6"]);
    let roofs = imported.level.boxes.iter().filter(|it| it.look == Look::Building);
    assert_eq!(roofs.map(|it| it.size.y).collect::<Vec<_>>(), [30.0, 16.0, 30.48]);
    assert_eq!(look_at(&imported.level, 30.0, -5.5), Some(Look::Pavement));
    assert_eq!(look_at(&imported.level, 30.0, -6.5), Some(Look::Building));
}

#[test]
fn a_relation_has_a_courtyard_and_faces_outwards() {
    let mut map = Extract::new().with_crossroads();
    let members = [
        (map.way(&[[20, 20], [60, 20], [60, 60]], ""), "outer"),
        (map.way(&[[20, 20], [20, 60], [60, 60]], ""), "outer"),
        (map.block([30, 30], [50, 50], ""), "inner"),
    ];
    let members =
        members.map(|(id, role)| format!("<member type='way' ref='{id}' role='{role}'/>"));
    let tags = xml_tags("type=multipolygon building=yes height=10");
    map.body += &format!("<relation id='1'>{}{tags}</relation>", members.concat());
    let imported = map.import();
    let mesh = &imported.level.meshes[0];
    assert!(mesh.windows);
    let faces = mesh.triangles.iter().map(|it| it.map(|n| mesh.vertices[n as usize]));
    let volume: f32 = faces.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert_eq!(imported.buildings, 1);
    assert!((volume - 12_000.0).abs() < 10.0, "{volume}");
}
