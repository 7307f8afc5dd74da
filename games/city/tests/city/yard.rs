use std::sync::Arc;

use tickhost_core::Content;
use tickhost_core::math::vec3;
use tickhost_level::Parking;

use crate::scenario::*;

/// A level in the making: a floor 8 km long, and what a test puts on it.
pub(crate) struct Yard {
    level: serde_json::Value,
    rules: serde_json::Value,
    drivers: Vec<u16>,
    players: u16,
}

impl Yard {
    pub(crate) fn new() -> Self {
        let floor = json!({"pos": [0, -1, 0], "size": [600, 2, 7900]});
        let level = json!({"version": 1, "name": "Yard", "boxes": [floor]});
        Self { level, rules: json!({}), drivers: Vec::new(), players: 0 }
    }

    /// Adds to one of the level's lists.
    pub(crate) fn with(mut self, list: &str, item: serde_json::Value) -> Self {
        let mut items = self.level[list].as_array().cloned().unwrap_or_default();
        items.push(item);
        self.level[list] = items.into();
        self
    }

    pub(crate) fn rules(self, rules: serde_json::Value) -> Self {
        Self { rules, ..self }
    }

    /// The next seat starts at this X and Z.
    pub(crate) fn person(mut self, [x, z]: [f32; 2]) -> Self {
        self.players += 1;
        self.with("spawns", json!({"pos": [x, 0, z]}))
    }

    pub(crate) fn parked(self, class: &str, [x, z]: [f32; 2], yaw_deg: f32) -> Self {
        self.with("cars", json!({"pos": [x, 0, z], "yaw_deg": yaw_deg, "classes": [class]}))
    }

    /// The next seat starts at the wheel of this.
    pub(crate) fn driven(mut self, class: &str, [x, z]: [f32; 2], yaw_deg: f32) -> Self {
        let bay = Parking { pos: vec3(x, 0.0, z), yaw_deg, ..Parking::default() };
        let shape = &tickhost_city::vehicle_shapes()[class];
        let [width_m, seat_z] =
            [&shape["width_m"], &shape["seats"][0][1]].map(|it| it.as_f64().unwrap() as f32);
        let beside = bay.pose().to_world(vec3(width_m / 2.0 + 0.7, 0.0, seat_z));
        self.drivers.push(self.players);
        self.person([beside.x, beside.z]).parked(class, [x, z], yaw_deg)
    }

    /// Gives the last vehicle a pursuit tune.
    pub(crate) fn tuned(mut self) -> Self {
        self.level["cars"].as_array_mut().unwrap().last_mut().unwrap()["pursuit"] = true.into();
        self
    }

    /// A wall across the floor, whose near face is at `z`.
    pub(crate) fn wall(self, z: f32, thickness_m: f32) -> Self {
        let pos = [0.0, 2.5, z + thickness_m / 2.0];
        self.with("boxes", json!({"pos": pos, "size": [100, 5, thickness_m]}))
    }

    pub(crate) fn on_the_left(mut self) -> Self {
        self.level["drives_on_left"] = true.into();
        self
    }

    pub(crate) fn content(&self) -> Arc<Content<City>> {
        let content = Content::load("yard.json", self.level.to_string()).unwrap();
        let file = json!({"version": 1, "rules": self.rules});
        content.with_game_file("yard.game.json", file.to_string()).unwrap()
    }

    pub(crate) fn open(self) -> Scenario {
        let mut it = Scenario::new(self.content(), self.players);
        self.drivers.iter().for_each(|&seat| _ = it.get_in(seat));
        it
    }
}
