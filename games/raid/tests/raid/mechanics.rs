//! Each example, solved and failed.

use tickhost_raid::Slot::*;
use tickhost_raid::schema::{area, raider};
use tickhost_raid::{RaidCommand, RaidInput, Slot};

use crate::log::name;
use crate::room::{
    Room, STILL, assert_near, edit, example, examples, idle, level, run, solved, yard,
};

/// What the example's strategy comes to, and what standing still does.
#[track_caller]
pub(crate) fn pin(name: &str, success: &str, failure: &str) {
    assert_eq!(solved(&example(name)).log(), success);
    assert_eq!(idle(&example(name)).log(), failure);
}

#[test]
fn every_example_is_solved_on_any_seed() {
    for name in examples() {
        let level = level(&example(&name));
        for seed in 0..20 {
            let room = Room::bots(&level, seed).finished();
            let counts = ["clears", "deaths", "avoidable_hits"].map(|it| room.count(it));
            assert_eq!(counts, [1, 0, 0], "{name} {seed}: {}", room.log());
        }
    }
}

#[test]
fn area_hit() {
    pin("area-hit", "", "4 all -40!");
}

#[test]
fn telegraph_shows_from_its_start_or_for_its_last_moments() {
    for (more, shown) in [("", 1.0), ("\n    visible: 0.5", 3.5)] {
        let text = edit(&example("area-hit"), "warn: 3", &format!("warn: 3{more}"));
        let mut room = Room::players(&level(&text), 1);
        assert_eq!(room.until(shown - 0.02).all(area::KIND, area::STARTS), [0.0f32; 0]);
        assert_eq!(room.step(1).all(area::KIND, area::STARTS), [shown]);
        assert_eq!(room.until(3.98).all(area::KIND, area::RESOLVES), [4.0]);
        assert_eq!(room.step(1).all(area::KIND, area::RESOLVES), [0.0f32; 0]);
    }
}

#[test]
fn shapes() {
    let failure = "2 T2 H1 H2 -10!; 3 T1 T2 H2 D1 -10!; 4 H2 D1 D2 -10!; 5 H1 D3 -10!; 6 D3 -10!; \
        7 T1 T2 D2 D3 D4 -10!";
    pin("shapes", "", failure);
    let short = edit(&example("shapes"), "radius: 6", "radius: 1.4");
    let short = edit(&edit(&short, "length: 8 }", "length: 2.8 }"), "length: 8,", "length: 1.4,");
    assert!(idle(&short).log().contains("D1 -10!; 7 T1"));
}

#[test]
fn placing() {
    let failure = "2 D1 -10!; 3 T1 -10!; 4 D3 -10!; 5 D3 -10!; 6 T2 H2 D2 D4 -10!; 7 T1 -10!; \
        8 H1 -10!";
    pin("placing", "", failure);
    // The healer faces south, so that their left is east.
    let mut room = Room::players(&level(&example("placing")), 1);
    room.hold(2, RaidInput { face: Some(0.0), ..STILL }).finish();
    assert!(room.log().contains("4 D3 -10!; 6 "));
}

#[test]
fn turned_step_turns_what_is_placed_from_here() {
    for from in ["arena", "here"] {
        let text = yard(&format!(
            "mechanics: {{ a: {{ from: {from}, at: [0, -1.5], shape: {{ circle: {{ radius: 0.5 }} }}, \
             on_hit: {{ damage: 5 }} }} }}\ntimeline: [{{ at: 1, turn: 90, start: [a] }}]"
        ));
        assert_eq!(idle(&text).log(), "1 H1 -5");
    }
}

#[test]
fn baited_cleave() {
    pin("baited-cleave", "", "5 all -40!");
    let text = example("baited-cleave");
    assert_eq!(solved(&edit(&text, "    lock: 3\n", "")).log(), "5 T2 -40!");
    assert_eq!(solved(&edit(&text, "baited: true", "baited: false")).count("avoidable_hits"), 7);
}

#[test]
fn stack() {
    pin("stack", "4 all -45", "4 T2 H1 H2 -120; 4 H1 H2 dies of weight");
}

#[test]
fn spread() {
    pin("spread", "4 all -10", "4 all -10; 4 all -80!");
}

#[test]
fn tower() {
    pin("tower", "5 H1 H2 -20", "5 all -60!");
    let sending = |who| edit(&example("tower"), "[healer1, healer2]", who);
    assert_eq!(solved(&sending("[healer1]")).log(), "5 all -60!; 5 H1 -20");
    let mut room = Room::bots(&level(&sending("[healer1, tank]")), 1);
    assert_eq!(room.until(4.0).all(area::KIND, area::SOAKERS), [1]);
    assert_eq!(room.finish().log(), "5 T1 T2 H1 -20; 5 all -60!");
}

#[test]
fn gaze() {
    pin("gaze", "", "4 all -40!");
    // A yaw of 180 degrees faces the boss.
    for (degrees, is_hit) in [(136.0f32, true), (134.0, false), (224.0, true), (226.0, false)] {
        let mut room = Room::players(&level(&example("gaze")), 1);
        room.hold(0, RaidInput { face: Some(degrees.to_radians()), ..STILL }).finish();
        assert_eq!(room.log() == "4 all -40!", is_hit, "{degrees}");
    }
}

#[test]
fn reverse_gaze() {
    pin("reverse-gaze", "", "4 all -40!");
}

#[test]
fn tether() {
    pin("tether", "5 T2 -120", "5 D1 -120; 5 D1 dies of leash");
}

#[test]
fn chain() {
    pin("chain", "", "5 all -40!");
    // It stays broken when they meet again.
    let mut room = Room::players(&level(&example("chain")), 1);
    room.until(1.0).hold(0, run(-1.0, 0.0)).until(3.0).hold(0, run(1.0, 0.0)).until(5.0);
    assert_eq!(room.log(), "5 H1 H2 D1 D2 D3 D4 -40!");
}

#[test]
fn travelling_hit() {
    let failure = "3.77 D1 -40!; 3.82 H2 D2 -40!; 3.92 H1 D3 -40!; 4.02 T2 D4 -40!; 4.07 T1 -40!";
    pin("travelling-hit", "", failure);
}

#[test]
fn repeat() {
    pin("repeat", "", "5 all -40!");
    // It walks a square, and so never comes to the middle.
    assert_eq!(idle(&edit(&example("repeat"), "turn: 0", "turn: 90")).log(), "");
}

#[test]
fn hazard() {
    pin("hazard", "", "3 all -10!; 4 all -10!; 5 all -10!; 6 all -10!");
    let mut room =
        Room::players(&level(&edit(&example("hazard"), "4 } }", "4 } }\n    at: [0, -8.05]")), 1);
    room.until(4.0).hold(0, run(0.0, -1.0)).until(5.0).hold(0, STILL).finish();
    assert_eq!(room.log(), "4.43 T1 -10!; 5.43 T1 -10!");
}

#[test]
fn knockback() {
    pin("knockback", "", "6.1 all dies of a fall");
    assert_near(solved(&example("knockback")).pos(Tank1), (0.0, 8.0));
    let mut room = Room::observed(&level(&example("knockback")), 1);
    room.host(RaidCommand::Strategy(1)).host(RaidCommand::Start).finish();
    assert_eq!(room.log(), "");
    assert_near(room.pos(Tank1), (0.0, -1.5));
}

#[test]
fn lie() {
    pin("lie", "", "4 all -40!; 8 all -40!");
    let lying = edit(&example("gaze"), "warn: 3", "warn: 3\n    lie: true");
    assert_eq!([solved(&lying).log(), idle(&lying).log()], ["4 all -40!", ""]);
}

#[test]
fn numbered() {
    let level = level(&example("numbered"));
    let mut room = Room::bots(&level, 1);
    assert_eq!(room.until(2.0).all(area::KIND, area::NUMBER), [1, 2, 3, 4]);
    let slot = |id| Slot::ALL.into_iter().find(|it| Some(it.entity()) == id).unwrap();
    let order = room.all(area::KIND, area::TARGET).into_iter().map(slot);
    let hits: Vec<_> =
        order.zip([4, 6, 8, 10]).map(|(it, at)| format!("{at} {} -10", name(it))).collect();
    assert_eq!(room.finish().log(), hits.join("; "));

    let room = Room::players(&level, 1).finished();
    assert_eq!([Healer1, Damage1].map(|it| room.raider(it, raider::HEALTH)), [20.0, 30.0]);
    assert_eq!(room.count("avoidable_hits"), 28);
}

#[test]
fn raid_wide() {
    let start = "2 all -30; 3 T1 T2 -169; 3 H1 H2 D1 D2 D3 D4 -69";
    let success = format!("{start}; 6 T1 T2 +150; 6 H1 H2 D1 D2 D3 D4 +99; 8 all -30");
    pin("raid-wide", &success, &format!("{start}; 8 all -30; 8 all dies of roar"));
}

#[test]
fn those_due_together_resolve_in_order_of_starting_and_deaths_come_last() {
    let with = |order: &str| {
        idle(&yard(&format!(
            "statuses: {{ weak: {{ duration: 5, damage_taken: 3 }} }}
mechanics:
  curse: {{ on_hit: {{ apply: [weak] }} }}
  blow: {{ on_hit: {{ damage: 10 }} }}
  doom: {{ target: {{ pick: all, count: 4 }}, on_hit: {{ damage: 500 }} }}
  share: {{ on_hit: {{ damage: 80, split: true }} }}
  cure: {{ on_hit: {{ heal: 500 }} }}
timeline: [{{ at: 1, start: [{order}] }}]"
        )))
        .log()
    };
    assert_eq!([with("curse, blow"), with("blow, curse")], ["1 all -30", "1 all -10"]);
    assert_eq!(with("doom, share"), with("share, doom"));
    assert_eq!(with("doom, cure"), "1 T1 T2 H1 H2 -500; 1 T1 T2 H1 H2 dies of doom");
}

#[test]
fn party_regenerates_while_a_healer_lives() {
    let text = yard(
        "party: { regeneration: 5 }
mechanics:
  blow: { on_hit: { damage: 50 } }
  doom: { target: { pick: all, roles: [healer], count: 1 }, on_hit: { set_health: 0 } }
timeline: [{ at: 0.5, start: [blow] }, { at: 1.5, start: [doom] }, { at: 3.5, start: [doom] }]",
    );
    assert_eq!(idle(&text).raider(Damage1, raider::HEALTH), 65.0);
}
