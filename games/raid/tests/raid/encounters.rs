//! The bundled encounters can be cleared, by bots and by people, and not by doing nothing.

use std::collections::VecDeque;

use tickhost_core::math::{Vec2, Vec3Swizzles};
use tickhost_core::{Content, Game, Setup, View};
use tickhost_raid::schema::{Control, raider};
use tickhost_raid::{Raid, RaidCommand, RaidEvent, RaidInput, Slot};

use crate::room::{Level, Room, encounter, run};

fn definition(level: &Level) -> serde_json::Value {
    level.text().parse::<serde_json::Value>().unwrap()["encounters"][0].take()
}

fn strategies(level: &Level) -> std::ops::Range<u8> {
    0..definition(level)["strategies"].as_object().unwrap().len() as u8
}

fn pull(level: &Level, seed: u64, strategy: u8, section: u8, player: Option<Slot>) -> Room {
    let mut room = Room::observed(level, seed);
    room.host(RaidCommand::Claim(player)).host(RaidCommand::Strategy(strategy));
    room.host(RaidCommand::Section(section)).host(RaidCommand::Start);
    assert_eq!(room.messages, []);
    room
}

#[track_caller]
fn assert_flawless(room: &Room, case: impl std::fmt::Debug) {
    let is_mistake =
        |it: &&_| matches!(it, RaidEvent::AvoidableHit { .. } | RaidEvent::Death { .. });
    let first = room.events.iter().map(|it| &it.2).find(is_mistake);
    let counts = ["clears", "deaths", "avoidable_hits"].map(|name| room.count(name));
    assert_eq!(counts, [1, 0, 0], "{case:?}: {first:?}");
}

fn bots_clear(id: &str) {
    let level = encounter(id);
    assert!(!strategies(&level).is_empty());
    for strategy in strategies(&level) {
        for seed in 0..100 {
            let room = pull(&level, seed, strategy, 0, None).finished();
            assert_flawless(&room, (strategy, seed));
            assert!((120.0..=240.0).contains(&room.time()));
        }
    }
}

#[test]
fn bots_clear_the_kiln_warden() {
    bots_clear("kiln-warden");
}

#[test]
fn bots_clear_the_tide_sisters() {
    bots_clear("tide-sisters");
}

#[test]
fn bots_clear_the_orrery() {
    bots_clear("orrery");
}

#[test]
fn bots_clear_from_every_section() {
    for id in Raid::LEVELS {
        let level = encounter(id);
        let sections = definition(&level)["sections"].as_array().unwrap().len() as u8;
        assert!(sections >= 4);
        for strategy in strategies(&level) {
            for (section, seed) in (1..=sections).cycle().zip(0..u64::from(sections) * 4) {
                let room = pull(&level, seed, strategy, section, None).finished();
                assert_flawless(&room, (id, strategy, section, seed));
            }
        }
    }
}

#[test]
fn bots_clear_at_other_tick_rates() {
    for (id, tick_hz) in Raid::LEVELS.iter().flat_map(|id| [10, 30, 144].map(|hz| (id, hz))) {
        let room = Room::unattended(&encounter(id), Setup::new(1).with_tick_hz(tick_hz));
        assert_flawless(&room.finished(), (id, tick_hz));
    }
}

#[test]
fn player_who_stands_still_dies() {
    for id in Raid::LEVELS {
        let level = encounter(id);
        for strategy in strategies(&level) {
            for (seed, slot) in (0..).zip(Slot::ALL) {
                let room = pull(&level, seed, strategy, 0, Some(slot)).finished();
                let control = room.raider(slot, raider::CONTROL);
                assert_eq!(control, Control::Dead, "{id} {strategy} {slot:?}");
            }
        }
    }
}

/// The player does what a bot did in a twin room, three quarters of a second late and 0.4 off the spot.
#[test]
fn slow_and_sloppy_player_clears_in_any_slot() {
    for id in Raid::LEVELS {
        let level = encounter(id);
        for strategy in strategies(&level) {
            for (seed, slot) in (0..).zip(Slot::ALL) {
                let mut twin = pull(&level, seed, strategy, 0, None);
                let mut room = pull(&level, seed, strategy, 0, Some(slot));
                let error = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][seed as usize % 4] * 0.4;
                let mut seen = VecDeque::new();
                while !room.has_just_ended() {
                    seen.push_back(Sight::of(&twin.step(1).simulation.view(), slot));
                    if seen.len() > 45 {
                        imitate(&mut room, slot, &seen, error);
                        seen.pop_front();
                    }
                    room.step(1);
                }
                assert_flawless(&room, (id, strategy, slot));
            }
        }
    }
}

struct Sight {
    pos: Vec2,
    yaw: f32,
    is_carried: bool,
    /// When each is ready again.
    abilities: [(u8, f32); 2],
}

impl Sight {
    fn of(view: &View, slot: Slot) -> Self {
        let it = view.get(slot.entity()).unwrap();
        Self {
            pos: it.get(raider::POS).xz(),
            yaw: it.get(raider::YAW).0,
            is_carried: it.get(raider::CONTROL) != Control::Bot,
            abilities: [
                (RaidInput::BRACE, it.get(raider::BRACE_READY)),
                (RaidInput::PROVOKE, it.get(raider::PROVOKE_READY)),
            ],
        }
    }
}

fn imitate(room: &mut Room, slot: Slot, seen: &VecDeque<Sight>, error: Vec2) {
    let gap = seen[0].pos + error - room.pos(slot);
    let way = match gap.length() < 0.03 || seen.iter().any(|it| it.is_carried) {
        true => Vec2::ZERO,
        false => (gap * 10.0).clamp_length_max(1.0),
    };
    room.hold(0, RaidInput { face: Some(seen[0].yaw), ..run(way.x, way.y) });
    for (before, after) in seen[0].abilities.iter().zip(&seen[1].abilities) {
        if before != after {
            room.press(0, before.0);
        }
    }
}

#[test]
fn strategies_of_the_sisters_differ() {
    let level = encounter("tide-sisters");
    let [mut crews, mut raft] = [0, 1].map(|strategy| pull(&level, 1, strategy, 0, None));
    let width = |it: &mut Room| it.until(54.0).pos(Slot::Tank1).distance(it.pos(Slot::Tank2));
    assert!(width(&mut crews) > 7.0 && width(&mut raft) < 1.0);
    let control = |it: &mut Room| it.until(64.2).raider(Slot::Tank1, raider::CONTROL);
    assert_eq!([control(&mut crews), control(&mut raft)], [Control::Pushed, Control::Bot]);
}

#[test]
fn bundled_level_starts_on_its_own_and_offers_the_others() {
    for id in Raid::LEVELS {
        let bundled = Content::<Raid>::bundled(id, 0).unwrap();
        assert!(bundled.text() == encounter(id).text(), "{id} is not its file");
        assert_eq!(bundled.text().matches(r#""version":1"#).count(), Raid::LEVELS.len());
    }
}
