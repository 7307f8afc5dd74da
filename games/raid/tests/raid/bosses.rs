use tickhost_core::math::{Vec2, Vec3Swizzles};
use tickhost_raid::RaidInput;
use tickhost_raid::Slot::{self, *};
use tickhost_raid::schema::boss;

use crate::room::{Room, STILL, assert_near, level, run, yard};

fn fight(rest: &str) -> Room {
    Room::players(&level(&yard(rest)), 1)
}

fn pos(room: &Room) -> Vec2 {
    room.all(boss::KIND, boss::POS)[0].xz()
}

/// In degrees, clockwise from north.
fn bearing(room: &Room) -> i32 {
    (180 - room.all(boss::KIND, boss::YAW)[0].0.to_degrees().round() as i32).rem_euclid(360)
}

#[track_caller]
fn assert_aggro<const N: usize>(room: &Room, slots: [Slot; N]) {
    assert_eq!(room.all(boss::KIND, boss::AGGRO), slots.map(|it| Some(it.entity())));
}

#[test]
fn tank_provokes_the_nearest_boss_once_in_five_seconds() {
    let mut room = fight(
        "bosses: { far: { at: [0, -20] }, near: { at: [0, 9], aggro: healer }, away: { hidden: true } }",
    );
    assert_aggro(room.press(4, RaidInput::PROVOKE).until(0.0), [Tank1, Healer1]);
    assert_aggro(room.press(1, RaidInput::PROVOKE).until(1.0), [Tank1, Tank2]);
    assert_aggro(room.press(0, RaidInput::PROVOKE).until(4.9), [Tank1, Tank1]);
    assert_aggro(room.press(1, RaidInput::PROVOKE).until(5.0), [Tank1, Tank1]);
    assert_aggro(room.press(1, RaidInput::PROVOKE).step(1), [Tank1, Tank2]);
}

#[test]
fn aggro_passes_on_at_a_death() {
    let mut room = fight(
        "bosses: { a: {} }
mechanics: { doom: { target: { pick: aggro }, on_hit: { damage: 900 } } }
timeline: [{ at: 1, start: [doom] }, { at: 2, start: [doom] }]",
    );
    assert_aggro(room.until(1.5), [Tank2]);
    assert_aggro(room.until(2.5), [Healer1]);
}

#[test]
fn boss_follows_its_raider_until_told_to_stop() {
    let mut room = fight(
        "bosses: { a: { at: [0, -20], follow: true } }\ntimeline: [{ at: 5, follow: false }]",
    );
    assert_near(pos(room.until(-0.02)), (0.0, -20.0));
    assert_near(pos(room.step(60)), (0.0, -12.0));
    assert_near(pos(room.until(4.0)), (0.0, -5.0));
    room.until(5.0).hold(0, run(1.0, 0.0)).until(7.0);
    assert_near(pos(&room), (0.0, -5.0));
    assert_eq!(bearing(&room), 180);
}

#[test]
fn cast_shows_a_bar_and_holds_the_boss() {
    let mut room = fight(
        "bosses: { a: { at: [0, -4], follow: true } }
timeline: [{ at: 0, say: Hello }, { at: 1, cast: { name: Slam, time: 3 } }]",
    );
    room.until(1.0).hold(0, run(1.0, 0.0)).until(3.0).hold(0, STILL).until(4.0);
    let times = [boss::CAST_STARTS, boss::CAST_ENDS].map(|it| room.all(boss::KIND, it)[0]);
    assert_eq!((room.all(boss::KIND, boss::CAST)[0], times, bearing(&room)), (2, [1.0, 4.0], 180));
    assert_near(pos(&room), (0.0, -4.0));
    assert_eq!(room.step(1).all(boss::KIND, boss::CAST), [0]);
    assert!(pos(room.until(6.0)).x > 8.0);
}

#[test]
fn dash_takes_its_time_and_faces_its_way() {
    let mut room = fight(
        "bosses: { a: {} }\ntimeline: [{ at: 1, turn: 90, dash: { to: [0, -20], speed: 10 } }]",
    );
    assert_near(pos(room.until(1.98)), (10.0, 0.0));
    assert_near(pos(room.until(5.0)), (20.0, 0.0));
    assert_eq!((bearing(&room), room.all(boss::KIND, boss::WARPS)[0]), (90, 0));
}

#[test]
fn teleport_is_at_once_and_ends_a_dash() {
    let mut room = fight(
        "bosses: { a: {} }
timeline: [{ at: 1, dash: { to: [90, 0], speed: 1 } }, { at: 2, teleport: [3, 4], face: 270 }]",
    );
    assert_near(pos(room.until(2.0)), (3.0, 4.0));
    assert_near(pos(room.until(5.0)), (3.0, 4.0));
    assert_eq!((bearing(&room), room.all(boss::KIND, boss::WARPS)[0]), (270, 1));
}

#[test]
fn step_shows_and_hides_the_boss_that_it_names() {
    let mut room = fight(
        "bosses: { a: {}, b: { hidden: true } }
timeline: [{ at: 1, boss: b, show: true }, { at: 2, show: false }]",
    );
    let shown = [0.5, 1.0, 2.0].map(|time| room.until(time).all(boss::KIND, boss::INDEX));
    assert_eq!(shown, [vec![0], vec![0, 1], vec![1]]);
}
