//! What the tests of missions share.

mod actors;
mod bundled;
mod faults;
mod interpreter;
mod runs;
mod verbs;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::Value;
use tickhost_core::math::{self, Vec3, vec3};
use tickhost_core::{Content, EntityId, Field, Game, Seat};

use crate::scenario::*;

/// The main town and its missions, with nobody else in the streets.
static QUIET_TOWN: LazyLock<Arc<Content<City>>> = LazyLock::new(|| {
    let mut file: Value = City::bundled_game_file("main-riverside").unwrap().parse().unwrap();
    file["rules"] = json!({"traffic": 0, "crowd": 0, "police": false, "crates": false});
    level("main-riverside").with_game_file("quiet.json", file.to_string()).unwrap()
});

/// A yard whose game file has one mission, `m`, and an item of its own, `gem`.
fn staged(yard: Yard, mut mission: Value) -> Arc<Content<City>> {
    (mission["id"], mission["name"]) = ("m".into(), "M".into());
    let file =
        json!({"version": 1, "items": [{"id": "gem", "mission": true}], "missions": [mission]});
    yard.content().with_game_file("m.json", file.to_string()).unwrap()
}

/// One player at the origin, who has accepted it.
fn begun(yard: Yard, mission: Value) -> Scenario {
    let mut it = Scenario::new(staged(yard.person([0.0, 0.0]), mission), 1);
    it.phone(0, PhoneCommand::Accept(1));
    it
}

/// A stage that waits for one thing.
fn stage(id: &str, commands: Value, when: Value) -> Value {
    json!({"id": id, "do": commands, "objectives": [{"text": id, "when": when}]})
}

fn never() -> Value {
    json!({"any": []})
}

impl Scenario {
    fn phone(&mut self, seat: u16, command: PhoneCommand) -> &mut Self {
        self.command(seat, CityCommand::Phone(command)).run(6);
        self
    }

    fn task<T: tickhost_core::schema::Value>(&self, seat: u16, field: Field<T>) -> T {
        self.room
            .view()
            .of(task::KIND)
            .find(|it| it.get(task::SEAT) == Seat(seat))
            .unwrap()
            .get(field)
    }

    /// What seat 0's markers are on.
    fn marked(&self) -> Vec<EntityId> {
        let view = self.room.view();
        view.of(marker::KIND)
            .filter(|it| it.owner() == Some(Seat(0)))
            .filter_map(|it| it.get(marker::ON))
            .collect()
    }

    fn ending(&self, seat: u16) -> Option<(bool, u32, &str)> {
        self.told.iter().rev().filter(|it| it.0 == Seat(seat)).find_map(|it| match &it.1 {
            CityMessage::Ending { won, reward, reason, .. } => Some((*won, *reward, &**reason)),
            _ => None,
        })
    }

    /// Waits until seat 0 is in a stage, counted from one.
    #[track_caller]
    fn reaches(&mut self, stage: u16) -> &mut Self {
        self.until(30, |it| it.task(0, task::STAGE) == stage);
        self
    }

    #[track_caller]
    fn ends_within(&mut self, seconds: u32) -> (bool, u32, String) {
        self.until(seconds * 60, |it| it.ending(0).is_some());
        self.ending(0).map(|(won, reward, reason)| (won, reward, reason.to_owned())).unwrap()
    }

    fn walk(&mut self, seat: u16, points: &[[f32; 2]]) -> &mut Self {
        points.iter().for_each(|&it| _ = self.walk_to(seat, it));
        self
    }

    /// Drives through points, and stops at the last or once something holds.
    #[track_caller]
    fn drive_until(
        &mut self,
        points: &[[f32; 2]],
        top_m_s: f32,
        done: impl Fn(&Self) -> bool,
    ) -> &mut Self {
        let points: Vec<_> = points.iter().map(|&[x, z]| vec3(x, 0.0, z)).collect();
        let (car, mut from, mut leg) = (self.ride(0), self.place(0).with_y(0.0), 0);
        for _ in 0..4000 {
            let view = self.room.view();
            let Some((pose, vel)) =
                view.get(car).map(|it| (it.world_pose().unwrap(), it.world_velocity()))
            else {
                break;
            };
            let (pos, m_s, way) = (
                pose.pos.with_y(0.0),
                vel.dot(pose.rot * Vec3::Z),
                (points[leg] - from).normalize(),
            );
            let (left_m, next) = ((points[leg] - pos).dot(way), points.get(leg + 1));
            if done(self) || next.is_none() && left_m < 0.5 {
                self.hold(0, CityInput { handbrake: true, ..IDLE })
                    .until(600, |it| it.km_h(0) < 1.0);
                return self.hold(0, IDLE);
            } else if next.is_some() && left_m < 5.0 {
                (from, leg) = (points[leg], leg + 1);
                continue;
            }
            let exit_m_s = next.map_or(1.0, |it| {
                if (*it - points[leg]).normalize().dot(way) > 0.9 { top_m_s } else { 7.0 }
            });
            let turn = math::wrap_angle(
                math::yaw_of(points[leg] - way * (left_m - 5.0 - m_s * 0.4) - pos) - pose.yaw(),
            );
            let braking_m = math::max(left_m - if next.is_some() { 8.0 } else { 0.5 }, 0.0);
            let wanted_m_s = math::min(
                top_m_s / (1.0 + turn.abs() * 4.0),
                (exit_m_s * exit_m_s + 8.0 * braking_m).sqrt(),
            );
            self.hold(0, CityInput { throttle: wanted_m_s - m_s, steer: turn * 2.0, ..IDLE })
                .run(3);
        }
        panic!("it drove as far as {}", self.place(0));
    }

    #[track_caller]
    fn drive(&mut self, points: &[[f32; 2]]) -> &mut Self {
        self.drive_until(points, 24.0, |_| false)
    }

    fn get_out(&mut self) -> &mut Self {
        if self.player(0, player::RIDE).is_some() {
            self.hold(0, CityInput { handbrake: true, ..IDLE }).until(900, |it| it.km_h(0) < 1.0);
            self.press(0, CityInput::INTERACT).until(200, |it| it.stance(0) == Stance::Foot);
        }
        self.hold(0, IDLE)
    }

    /// Fires the rifle at something until it is dead, wrecked or gone.
    #[track_caller]
    fn destroy(&mut self, seat: u16, id: EntityId) -> &mut Self {
        for _ in 0..90 {
            let view = self.room.view();
            let Some(it) = view.get(id) else { return self };
            let (is_whole, height_m) = match it.kind() {
                vehicle::KIND => (it.get(vehicle::HEALTH) > 0, 0.0),
                player::KIND => (it.get(player::HEALTH) > 0, 1.0),
                _ => (it.get(pedestrian::HEALTH) > 0, 1.0),
            };
            if !is_whole {
                return self.hold(seat, IDLE);
            }
            self.shoot(seat, RIFLE, it.world_pose().unwrap().pos + Vec3::Y * height_m);
        }
        panic!("{id} is still whole");
    }

    /// With rockets at their own feet.
    fn die(&mut self, seat: u16) -> &mut Self {
        self.until(900, |it| {
            it.status(seat) == Status::Awake && it.player(seat, player::GHOST_TICKS) == 0
        });
        let rockets = CityInput { slot: LAUNCHER, aims: true, trigger: true, ..IDLE };
        for _ in 0..300 {
            if self.status(seat) == Status::Dead {
                return self.hold(seat, IDLE);
            }
            self.hold(seat, CityInput { aim: self.place(seat), ..rockets }).run(3);
        }
        panic!("seat {seat} lives");
    }

    /// How many there are of each thing that a mission could leave behind.
    fn census(&self) -> BTreeMap<String, usize> {
        let (view, map) = (self.room.view(), self.room.content().map());
        let kinds = [
            vehicle::KIND,
            pedestrian::KIND,
            station::KIND,
            pickup::KIND,
            marker::KIND,
            junction::KIND,
        ];
        let mut census: BTreeMap<_, _> = kinds
            .iter()
            .map(|&it| (view.schema().kind(it).name.to_owned(), view.of(it).count()))
            .collect();
        let (mut stock, flows) = (self.room.game().stocktake(map), self.room.game().flows(map));
        census.extend(
            ["gem", "parcel", "accounts", "briefcase"]
                .map(|it| (it.into(), *stock.get(it).unwrap_or(&0) as usize)),
        );
        flows.into_iter().for_each(|(_, item, count)| *stock.entry(item).or_default() -= count);
        assert!(stock.values().all(|&it| it == 0), "the ledger does not add up: {stock:?}");
        census
    }
}
