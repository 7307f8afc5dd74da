//! No file costs much to refuse, and none that is accepted makes a tick unbounded.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tickhost_raid::schema::{Phase, area, raider};
use tickhost_raid::{Raid, RaidCommand, RaidEvent, Slot};

use crate::faults::refusal;
use crate::room::{Room, edit, idle, level, yard};

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Watched;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: both calls go to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watched = Watched;

#[track_caller]
fn assert_cheaply_refused(text: &str, words: &str, most_mib: isize) {
    let before = HELD.get();
    PEAK.set(before);
    let error = refusal(text);
    let mib = (PEAK.get() - before) >> 20;
    assert!(
        error.contains(words) && error.len() < 2000 && mib < most_mib,
        "{mib} MiB: {error:.900}"
    );
}

fn times(item: &str, count: usize) -> String {
    vec![item; count].join(", ")
}

#[test]
fn oversized_file_is_refused_unread() {
    assert_cheaply_refused(&yard(&"# padding\n".repeat(30_000)), "256 KiB at most", 1);
}

#[test]
fn alias_bombs_are_refused() {
    let tower = |base: &str, layer: fn(String) -> String| {
        let layers = (1..25)
            .map(|it| format!("  a{it}: &a{it} {}\n", layer(times(&format!("*a{}", it - 1), 9))));
        yard(&format!("anchors:\n  a0: &a0 {base}\n{}", layers.collect::<String>()))
    };
    for text in [
        tower("[x]", |it| format!("[{it}]")),
        tower("[]", |it| format!("[{it}]")),
        tower("{ x: 1 }", |it| format!("{{ <<: [{it}] }}")),
        yard(&format!("anchors: [&a {}, {}]", "x".repeat(100_000), times("*a", 30_000))),
        yard(&format!("anchors: [&a \"\\t{}\", {}]", "x".repeat(100_000), times("*a", 30_000))),
        yard(&format!(
            "anchors: [&a {{ ? {} : 1 }}, {}]",
            "x".repeat(100_000),
            times("*a", 30_000)
        )),
    ] {
        assert_cheaply_refused(&text, "too large or too deep", 32);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let aliased = (1..200).map(|it| format!("  - &a{it} [*a{}]\n", it - 1)).collect::<String>();
    for rest in [
        format!("anchors: {}", "[".repeat(100_000)),
        format!("anchors: {}1{}", "{a: ".repeat(100), "}".repeat(100)),
        format!("anchors:\n  {}1", "- ".repeat(100_000)),
        format!("anchors:\n  - &a0 []\n{aliased}"),
        "anchors: &a [*a]".to_owned(),
    ] {
        assert_cheaply_refused(&yard(&rest), "a.yaml:", 32);
    }
}

#[test]
fn every_list_and_text_that_a_tick_reads_has_a_limit() {
    let (long, roles, zeros) = ("x".repeat(5000), times("tank", 17), "0".repeat(5000));
    let long_key = &long[..1000];
    let rule = |when: String, order: String| {
        format!(
            "mechanics: {{ m: {{}} }}\nstrategies: {{ s: {{ rules: [{{ when: {{ mechanic: m, {when} }}, do: {{ {order} }} }}] }} }}"
        )
    };
    for rest in [
        format!("mechanics: {{ {long_key}: {{}} }}"),
        format!("mechanics: {{ m: {{ name: {long} }} }}"),
        format!("mechanics: {{ m: {{ target: {{ pick: all, roles: [{roles}] }} }} }}"),
        format!("mechanics: {{ m: {{ need: {{ count: 1, roles: [{roles}], on_fail: {{}} }} }} }}"),
        format!("mechanics: {{ m: {{ then: [{}] }} }}", times("m", 17)),
        format!("mechanics: {{ m: {{ on_hit: {{ start: [{}] }} }} }}", times("m", 17)),
        format!("mechanics: {{ m: {{ copies: [{}] }} }}", times("0", 17)),
        format!("statuses: {{ s: {{ duration: 1, name: {long} }} }}"),
        format!("statuses: {{ s: {{ duration: 1, on_move: {{ apply: [{}] }} }} }}", times("s", 17)),
        format!("choices: {{ c: [a, {long}] }}"),
        format!("choices: {{ c: [1, 2] }}\ntimeline: [{{ at: 1, turn: $c.{zeros}1 }}]"),
        format!("sections: [{{ at: 1, name: {long} }}]"),
        format!("timeline: [{{ at: 1, say: {long} }}]"),
        format!("timeline: [{}]", times("{ at: 1 }", 2049)),
        format!("strategies: {{ s: {{ waypoints: [{{ at: 0, roles: [{roles}], do: {{}} }}] }} }}"),
        rule(format!("roles: [{roles}]"), String::new()),
        rule(format!("target_roles: [{roles}]"), String::new()),
        rule(format!("numbers: [{}]", times("1", 17)), String::new()),
        rule("after: 1".to_owned(), format!("press: [{}]", times("jump", 17))),
    ] {
        assert_cheaply_refused(&yard(&rest), "and may have", 32);
    }
}

#[test]
fn mechanics_that_start_each_other_are_capped() {
    let (all, copies) = (times("m", 16), times("0", 16));
    for warn in [0.0, 0.05] {
        let text = yard(&format!(
            "statuses: {{ s: {{ duration: 0.001, on_expiry: {{ apply: [s], start: [{all}] }} }} }}
mechanics:
  m:
    target: {{ pick: all }}
    shape: {{ circle: {{ radius: 50 }} }}
    copies: [{copies}]
    warn: {warn}
    then: [{all}]
    on_hit: {{ apply: [s], start: [{all}], avoidable: true }}
timeline: [{{ at: 0, start: [{all}] }}]"
        ));
        let (mut room, mut most) = (Room::bots(&level(&text), 1), 0);
        room.until(0.0);
        for _ in 0..30 {
            assert!(room.step(1).all(area::KIND, area::MECHANIC).len() <= 256);
            most = most.max(room.simulation.effects().events().len());
        }
        assert!((1000..=256 * 9).contains(&most), "{most}");
    }
}

#[test]
fn huge_stacks_stay_numbers() {
    let text = yard(&format!(
        "statuses:
  up: {{ duration: 9, max_stacks: 255, damage_taken: 100, speed: 100 }}
  down: {{ duration: 9, max_stacks: 255, damage_taken: 0 }}
mechanics:
  pile: {{ last: 1, every: 0.01, on_hit: {{ apply: [{}] }} }}
  ward: {{ target: {{ pick: all, count: 1 }}, on_hit: {{ apply: [down] }} }}
  blow: {{ on_hit: {{ damage: 1000000 }} }}
timeline: [{{ at: 0, start: [pile, ward] }}, {{ at: 2, start: [blow] }}]",
        times("up", 16)
    ));
    let mut room = Room::bots(&level(&text), 1);
    assert_eq!(room.until(1.5).raider(Slot::Tank2, raider::STACKS), [255]);
    assert_eq!(room.raider(Slot::Tank2, raider::SPEED), 100.0);
    assert!(room.until(2.0).log().starts_with("2 T2 H1 H2 D1 D2 D3 D4 -1000000000; "));
    assert_eq!(room.raider(Slot::Tank1, raider::HEALTH), 200.0);
}

#[test]
fn fight_of_no_ticks_ends() {
    let room = idle(&edit(&yard(""), "duration: 60", "duration: 0.001"));
    assert_eq!(room.events[1].2, RaidEvent::PullEnded { cleared: true, time_s: 0.0 });
}

#[test]
fn mechanic_with_nobody_to_pick_does_nothing() {
    let mut room = idle(&yard(
        "bosses: { a: { follow: true } }
statuses: { daze: { duration: 9, confusion: true } }
mechanics:
  cull: { target: { pick: all, count: 7 }, on_hit: { damage: 900 } }
  daze: { on_hit: { apply: [daze] } }
  chain: { target: { pick: random, count: 2 }, chain: 9, on_hit: { damage: 1 } }
  tanks: { target: { pick: closest, roles: [tank] }, tether: true, on_hit: { damage: 1 } }
  doom: { on_hit: { damage: 900, split: true }, then: [doom] }
timeline: [{ at: 1, start: [cull] }, { at: 2, start: [daze, chain, tanks] }, { at: 3, start: [doom] }]",
    ));
    assert!(room.step(60).log().ends_with("dies of cull; 3 D4 -900; 3 D4 dies of doom"));
    assert_eq!(room.phase(), Phase::Wiped);
}

#[test]
fn entity_ids_never_run_out() {
    let text = yard(
        "bosses: { a: {} }\nchoices: { c: [1, 2] }\nmechanics: { m: { then: [m] } }\ntimeline: [{ at: 0, start: [m] }]",
    );
    let mut room = Room::observed(&level(&text), 1);
    room.host(RaidCommand::Pin { choice: 0, options: vec![0] });
    let mut state = serde_json::to_value(room.simulation.game()).unwrap();
    state["fight"]["next_id"] = (u32::MAX - 100).into();
    *room.simulation.game_mut() = serde_json::from_value::<Raid>(state).unwrap();
    assert_eq!(room.host(RaidCommand::Start).finish().phase(), Phase::Cleared);
}
