//! A game whose rules only do as they are told, and a room of it.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{Content, Entity, Field, Setup, schema};
use tickhost_kit::kinds::{body, player};
use tickhost_kit::{
    Effects, EntityId, Frame, Happening, JointDef, JointKind, Kit, KitEvent, KitInput, Rules,
    Schema, Seat, Stage, View,
};
use tickhost_net::{ClientEvent, Harness, HostSettings, LinkSettings, Player};

schema! {
    pub(crate) static SCHEMA extends tickhost_kit::kinds;
    pub(crate) mod purse {
        COINS: u32;
        GEMS: u32;
    }
}

/// Version 1 called the coins `gold`. The gems came later, with no new version.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Purse {
    coins: u32,
    gems: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Order {
    /// The truck speeds up to this.
    Drive(f32),
    /// Each ragdoll is tossed into the air, again and again.
    Stir,
    Earn(u32),
    GoTo(String),
    Spawn(String, Vec3),
    Remove(EntityId),
    /// Knocks everybody down.
    Shove(Vec3),
    /// The first crate gets a rope of this length to the origin, or loses it.
    Tether(Option<f32>),
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Yard {
    purse: Purse,
    truck_m_s: f32,
    stirs: bool,
    pub(crate) log: Vec<String>,
    /// The hardest contact that the first crate has had, and whether it was with a body.
    pub(crate) hardest: (f32, bool),
    pub(crate) props: Vec<EntityId>,
    /// Who holds the first crate.
    pub(crate) holders: Vec<Seat>,
    pub(crate) on_mat: Vec<EntityId>,
}

pub(crate) type Game = Kit<Yard>;

impl Rules for Yard {
    const NAME: &str = "yard";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["lawn"];
    const SAVE_VERSION: u32 = 2;
    type Tuning = ();
    type Save = Purse;
    type Command = Order;
    type Message = ();
    type Event = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn level(_: &str) -> Option<&'static str> {
        Some(
            r#"{"version": 1, "name": "Lawn", "spawns": [{"pos": [20, 0, 20]}, {"pos": [22, 0, 20]}],
                "boxes": [{"pos": [0, -1, 0], "size": [80, 2, 80]}]}"#,
        )
    }

    fn upgrade(version: u32, save: &mut Value) {
        if version == 1 {
            save["coins"] = save["gold"].take();
        }
    }

    fn new(_: &mut Stage<'_, Self>, purse: Purse) -> Self {
        Self { purse, ..Self::default() }
    }

    fn step(&mut self, stage: &mut Stage<'_, Self>, frame: &Frame<Game>, out: &mut Effects<Game>) {
        for happening in &frame.happenings {
            match happening {
                Happening::Command(_, Order::Drive(speed_m_s)) => self.truck_m_s = *speed_m_s,
                Happening::Command(_, Order::Stir) => self.stirs = true,
                Happening::Command(_, Order::GoTo(level)) => out.change_level(level),
                Happening::Command(_, Order::Earn(coins)) => {
                    self.purse.coins += coins;
                    out.save(&self.purse);
                }
                Happening::Command(_, Order::Spawn(prefab, pos)) => {
                    stage.spawn(prefab, Pose::upright(*pos, 0.0));
                }
                Happening::Command(_, Order::Remove(prop)) => stage.remove(*prop),
                Happening::Command(_, Order::Shove(push)) => {
                    let players: Vec<_> = stage.players().collect();
                    players.into_iter().for_each(|(_, id, _)| stage.knock_down(id, *push));
                }
                Happening::Command(_, Order::Tether(length_m)) => tether(stage, *length_m),
                _ => {}
            }
        }
        self.props = stage.props().map(|(id, _)| id).collect();
        self.holders = stage.find("crate").into_iter().flat_map(|it| stage.holders(it)).collect();
        self.on_mat = stage.inside("mat").collect();
        if let Some(truck) = stage.find("truck") {
            let vel = stage.state(truck).unwrap().vel;
            stage.drive(
                truck,
                vel.move_towards(Vec3::Z * self.truck_m_s, stage.tick_s()),
                Vec3::ZERO,
            );
        }
        let ragdolls: Vec<_> =
            stage.props().filter(|(_, it)| self.stirs && *it == "ragdoll").collect();
        for ((torso, _), turn) in ragdolls.into_iter().zip(0..) {
            if frame.tick % 120 == turn * 15 {
                stage.drive(torso, Vec3::Y * 14.0, Vec3::X * 10.0);
            }
        }
        for it in stage.crossings() {
            let label =
                stage.property(it.entity, "label").map_or("player".to_owned(), Value::to_string);
            self.log.push(format!(
                "{label} {} {}",
                if it.entered { "enters" } else { "leaves" },
                it.trigger
            ));
        }
        self.log.extend(stage.broken_joints().iter().map(|_| "snap".to_owned()));
        for contact in stage.find("crate").into_iter().flat_map(|it| stage.contacts(it)) {
            if contact.impulse_n_s > self.hardest.0 {
                self.hardest = (contact.impulse_n_s, contact.other.is_some());
            }
        }
    }

    fn view(&self, view: &mut View) {
        view.add(EntityId::FIRST, purse::KIND)
            .set(purse::COINS, self.purse.coins)
            .set(purse::GEMS, self.purse.gems);
    }
}

fn tether(stage: &mut Stage<'_, Yard>, length_m: Option<f32>) {
    let (a, b) = ((None, Pose::default()), (stage.find("crate").unwrap(), Pose::default()));
    let rope = length_m.map(|length_m| JointDef::new(JointKind::Rope { length_m }, a, b));
    let joint = stage.joints().next().map(|(id, _)| id);
    match joint {
        Some(joint) => stage.set_joint(joint, rope),
        None => _ = rope.and_then(|rope| stage.join(rope)),
    }
}

/// Adds one object's keys to another's.
pub(crate) fn merge(object: &mut Value, keys: &Value) {
    keys.as_object().unwrap().iter().for_each(|(key, value)| object[key] = value.clone());
}

pub(crate) fn cube(mass_kg: f32, y: f32, size: f32) -> Value {
    json!({"mass_kg": mass_kg, "boxes": [{"pos": [0, y, 0], "size": [size, size, size]}]})
}

/// A floor, with the usual prefabs and these keys.
pub(crate) fn level(keys: Value) -> Arc<Content<Game>> {
    let mut level = json!({
        "version": 1,
        "name": "Yard",
        "spawns": [{"pos": [-0.9, 0, 0]}, {"pos": [0.9, 0, 0]}, {"pos": [-120, 0, 0]}],
        "boxes": [{"pos": [0, -1, 0], "size": [300, 2, 300]}],
        "prefabs": {
            "crate": {"bodies": [cube(10.0, 0.25, 0.5)]},
            "sofa": {"bodies": [{"mass_kg": 60, "boxes": [
                {"pos": [0, 0.22, 0], "size": [2, 0.44, 0.85]}, {"pos": [0, 0.62, 0.32], "size": [2, 0.4, 0.2]},
            ]}]},
            "truck": {
                "bodies": [{"friction": 1, "boxes": [
                    {"pos": [0, 0.45, 0], "size": [3.2, 0.5, 4.5]},
                    {"pos": [0, 1.3, 3.1], "size": [3.2, 2.2, 1.8]},
                    {"pos": [0, 0.25, -3.73], "size": [3, 0.2, 3.1], "pitch_deg": 13},
                ]}],
                "triggers": [{"name": "bay", "pos": [0, 2, 0], "size": [3, 2.8, 4.5]}],
            },
        },
    });
    for (key, value) in keys.as_object().unwrap() {
        match key.as_str() {
            "prefabs" => merge(&mut level[key], value),
            _ => level[key] = value.clone(),
        }
    }
    let game_file = r#"{"version": 1, "rules": {"people": {"throwable": "crate"}}}"#;
    let level =
        Content::load("yard.json", level.to_string()).unwrap_or_else(|error| panic!("{error}"));
    level.with_game_file("yard.game.json", game_file).unwrap()
}

pub(crate) fn bad_link() -> LinkSettings {
    LinkSettings::new(150.0).with_jitter(10.0).with_loss(0.05)
}

pub(crate) struct Room {
    pub(crate) net: Harness<Game>,
    pub(crate) players: Vec<Player>,
}

impl Room {
    pub(crate) fn new(level: Arc<Content<Game>>, players: usize, link: LinkSettings) -> Self {
        Self::on(Harness::new(level, Setup::new(1), HostSettings::default()), players, link)
    }

    pub(crate) fn on(net: Harness<Game>, players: usize, link: LinkSettings) -> Self {
        let mut room = Self { net, players: Vec::new() };
        for _ in 0..players {
            room.players.push(room.net.join(link));
            room.run(1.0);
        }
        room
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        self.net.run(Duration::from_secs_f32(seconds));
    }

    pub(crate) fn walk(&mut self, seat: usize, way: Vec3) {
        self.net.client_mut(self.players[seat]).set_input(KitInput::towards(way));
    }

    pub(crate) fn press(&mut self, seat: usize, button: u8) {
        self.net.client_mut(self.players[seat]).press(button);
    }

    pub(crate) fn order(&mut self, order: Order) {
        assert!(self.net.client_mut(self.players[0]).command(order));
    }

    pub(crate) fn truth(&self) -> View {
        self.net.host().simulation().view()
    }

    pub(crate) fn rules(&self) -> &Yard {
        self.net.host().simulation().game().rules()
    }

    pub(crate) fn drawn(&mut self, seat: usize) -> View {
        let now = self.net.now();
        self.net.client_mut(self.players[seat]).draw(now).clone()
    }

    pub(crate) fn player<T: schema::Value>(&self, seat: u16, field: Field<T>) -> T {
        self.truth().focus_of(Seat(seat)).unwrap().get(field)
    }

    /// The level's bodies, in the order of its props.
    pub(crate) fn body<T: schema::Value>(&self, index: usize, field: Field<T>) -> T {
        nth_body(&self.truth(), index).get(field)
    }

    pub(crate) fn feet(&self, seat: u16) -> Vec3 {
        self.player(seat, player::POS)
    }

    pub(crate) fn events(&mut self, seat: usize) -> Vec<(EntityId, KitEvent<()>)> {
        let events = std::iter::from_fn(|| self.net.client_mut(self.players[seat]).poll_event());
        events
            .filter_map(|it| {
                if let ClientEvent::Event(_, id, event) = it { Some((id, event)) } else { None }
            })
            .collect()
    }
}

pub(crate) fn nth_body(view: &View, index: usize) -> Entity<'_> {
    view.of(body::KIND).nth(index).unwrap()
}

/// How far apart the two ends of the worst fixed, hinge or ball joint are.
pub(crate) fn worst_gap_m(view: &View) -> f32 {
    use tickhost_kit::kinds::joint;
    let gaps = view.of(joint::KIND).filter_map(|it| {
        let end = |body, at| Some(view.get(it.get(body)?)?.world_pose()?.to_world(it.get(at)));
        Some(end(joint::A, joint::POS_A)?.distance(end(joint::B, joint::POS_B)?))
    });
    gaps.fold(0.0, tickhost_core::math::max)
}
