use tickhost_raid::RaidInput;
use tickhost_raid::Slot::*;
use tickhost_raid::schema::{Control, raider};

use crate::mechanics::pin;
use crate::room::{Room, STILL, assert_near, edit, example, idle, level, run, solved, yard};

#[test]
fn vulnerability() {
    pin("vulnerability", "", "3 all -8!; 4 all -16!; 5 all -32!; 6 all -32!");
    let brief = edit(&example("vulnerability"), "duration: 5", "duration: 0.5");
    assert_eq!(idle(&brief).log(), "3 all -8!; 4 all -8!; 5 all -8!; 6 all -8!");
}

#[test]
fn another_stack_starts_the_time_again() {
    let mut room = Room::players(&level(&example("vulnerability")), 1);
    for (time, stacks, ends) in [(3.0, 1, 800), (4.0, 2, 900), (5.0, 2, 1000)] {
        assert_eq!(room.until(time).raider(Tank1, raider::STACKS), [stacks]);
        assert_eq!(room.raider(Tank1, raider::STATUS_ENDS), [ends]);
    }
}

#[test]
fn mitigation() {
    pin("mitigation", "5 all -30", "5 all -120; 5 H1 H2 D1 D2 D3 D4 dies of blast");
}

#[test]
fn damage_over_time() {
    pin("damage-over-time", "", "8 H1 H2 D1 D2 D3 D4 dies of poison");
    let text = example("damage-over-time");
    assert_eq!(
        [solved(&text), idle(&text)].map(|it| it.raider(Tank1, raider::HEALTH)),
        [168.0, 72.0]
    );
}

#[test]
fn speed() {
    pin("speed", "", "4 all -40!");
    let slow = edit(&example("speed"), "speed: 2", "speed: 0.5");
    assert_eq!(solved(&slow).log(), "4 all -40!");
    // Four seconds at 3, and one at 6.
    let mut room = Room::players(&level(&slow), 1);
    room.until(1.0).hold(0, run(0.0, 1.0)).until(6.0);
    assert_near(room.pos(Tank1), (0.0, 16.5));
}

#[test]
fn sleep() {
    pin("sleep", "", "6 all -40!");
    let mut room = Room::players(&level(&example("sleep")), 1);
    room.until(3.0).hold(0, run(0.0, -1.0)).press(0, RaidInput::JUMP).step(5);
    assert_eq!(room.raider(Tank1, raider::POS).y, 0.0);
    assert_eq!(room.raider(Tank1, raider::CONTROL), Control::Compelled);
    assert_near(room.until(7.0).pos(Tank1), (0.0, -1.5));
    assert_near(room.until(8.0).pos(Tank1), (0.0, -7.5));
}

#[test]
fn confusion() {
    pin("confusion", "", "7.02 T1 T2 H1 H2 D2 D3 D4 -40!");
    let mut room = Room::bots(&level(&example("confusion")), 1);
    let start = room.until(5.0).pos(Damage1);
    let end = room.until(7.0).pos(Damage1);
    assert!((start.distance(end) - 12.0).abs() < 0.03 && end.y < 7.1, "{start} {end}");
}

#[test]
fn forced_march() {
    let text = example("forced-march");
    let room = solved(&text);
    assert_eq!(room.log(), "");
    assert_near(room.pos(Tank1), (0.0, -7.0));
    let room = idle(&text);
    assert!(room.log().ends_with("D1 dies of a fall") && room.count("deaths") == 8);

    let text = edit(&text, "radius: 12", "radius: 30");
    for (way, end) in [("right", (15.0, 8.0)), ("back", (0.0, 23.0)), ("left", (-15.0, 8.0))] {
        assert_near(solved(&edit(&text, "forward", way)).pos(Tank1), end);
    }
}

#[test]
fn stop_moving() {
    let text = example("stop-moving");
    assert_eq!(solved(&text).log(), "");
    let heedless = edit(&text, "with: brittle }", "with: brittle, roles: [damage, healer] }");
    assert_eq!(solved(&heedless).log(), "3.02 T1 T2 -30!; 4.02 T1 T2 -30!; 5.02 T1 T2 -30!");
    // Turning is allowed, and jumping is not.
    let mut room = Room::players(&level(&text), 1);
    room.until(4.0).hold(0, RaidInput { face: Some(1.0), ..STILL }).press(1, RaidInput::JUMP);
    assert_eq!(room.finish().log(), "4.02 T2 -30!");
}

#[test]
fn expiry_burst() {
    pin("expiry-burst", "5.02 H2 -20", "5.02 T1 T2 H1 D1 D2 D3 D4 -40!; 5.02 H2 -20");
    let removed = edit(
        &example("expiry-burst"),
        "  bang:",
        "    then: [snuff]\n  snuff: { on_hit: { remove: [fuse] } }\n  bang:",
    );
    assert_eq!(idle(&removed).log(), "");
}

#[test]
fn steadfast() {
    let text = yard(
        "statuses: { rooted: { duration: 5, steadfast: true } }
mechanics:
  root: { target: { pick: all, count: 1 }, on_hit: { apply: [rooted] } }
  gust: { on_hit: { knockback: 10 } }
timeline: [{ at: 1, start: [root, gust] }]",
    );
    let room = idle(&text);
    assert_near(room.pos(Tank1), (0.0, -1.5));
    assert_near(room.pos(Damage1), (0.0, 11.5));
}

#[test]
fn ninth_status_pushes_out_the_oldest() {
    let ids: Vec<_> = ('a'..='i').map(String::from).collect();
    let statuses: Vec<_> = ids.iter().map(|id| format!("{id}: {{ duration: 9 }}")).collect();
    let text = yard(&format!(
        "statuses: {{ {} }}\nmechanics: {{ m: {{ on_hit: {{ apply: [{}] }} }} }}\ntimeline: [{{ at: 1, start: [m] }}]",
        statuses.join(", "),
        ids.join(", ")
    ));
    let mut room = Room::bots(&level(&text), 1);
    assert_eq!(room.until(2.0).raider(Tank1, raider::STATUSES), [1, 2, 3, 4, 5, 6, 7, 8]);
}
