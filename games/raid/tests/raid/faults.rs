//! What an author is told about a mistake.

use tickhost_core::Game;
use tickhost_raid::Raid;

use crate::room::{edit, example, yard};

#[track_caller]
pub(crate) fn refusal(text: &str) -> String {
    Raid::import_level("a.yaml", text).map(|_| ()).expect_err("it was accepted").to_string()
}

/// The place must be where `at` first is, and the message must have `words`.
#[track_caller]
fn assert_fault(text: &str, at: &str, words: &str) {
    let before = &text[..text.find(at).unwrap()];
    let (line, column) =
        (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let error = refusal(&text);
        let place = format!("a.yaml:{line}:{column}: ");
        assert!(error.starts_with(&place) && error.contains(words), "not {place}{words}\n{error}");
    }
}

#[test]
fn fault_shows_its_line_and_points_at_it() {
    let expected = "a.yaml:14:5: mechanics.slam.wran: unknown key `wran`. Did you mean `warn`?\n      wran: 3\n      ^";
    assert_eq!(refusal(&edit(&example("area-hit"), "warn", "wran")), expected);
}

#[test]
fn misspelt_key_or_word_gets_a_suggestion() {
    for (right, wrong) in [
        ("duration", "duraton"),
        ("circle", "cirlce"),
        ("avoidable", "Avoidable"),
        ("baited", "bated"),
        ("closest", "closets"),
        ("tank2", "tnak2"),
        ("within", "witin"),
    ] {
        let text = example("baited-cleave").replace(right, wrong);
        assert_fault(&text, wrong, &format!("Did you mean `{right}`?"));
    }
}

#[test]
fn column_counts_characters_and_a_merged_fault_is_shown_where_it_was_written() {
    assert_fault(&yard("mechanics: { été: { name: Déjà 爆, wran: 1 } }"), "wran", "`warn`");
    let merged = yard("anchors:\n  a: &a { warn: 4, lokc: 1 }\nmechanics:\n  b: { <<: *a }");
    assert_fault(&merged, "lokc", "Did you mean `lock`?");
}

#[test]
fn unknown_reference_gets_a_suggestion() {
    let known = "bosses: { warden: {} }\nstatuses: { burning: { duration: 1 } }\nchoices: { corner: [left, right] }";
    let rule = |it: &str| format!("strategies: {{ s: {{ rules: [{it}] }} }}");
    for (rest, at, words) in [
        (
            "mechanics: { slam: { then: [salm] } }",
            "salm",
            "no mechanic `salm`. Did you mean `slam`?",
        ),
        ("mechanics: { a: { by: wardne } }", "wardne", "Did you mean `warden`?"),
        (
            "mechanics: { a: { on_hit: { apply: [burnign] } } }",
            "burnign",
            "Did you mean `burning`?",
        ),
        (
            "mechanics: { a: { target: { pick: all, with: frozen } } }",
            "frozen",
            "Fix: use one of burning",
        ),
        ("timeline: [{ at: 1, start: [slam] }]", "slam", "Fix: define it first"),
        ("timeline: [{ at: 1, start: [$corner] }]", "$corner", "no mechanic `left`"),
        ("timeline: [{ at: 1, turn: $cornre }]", "$cornre", "Did you mean `corner`?"),
        ("timeline: [{ at: 1, turn: $corner.3 }]", "$corner", "Fix: use corner.1 to corner.2"),
        ("timeline: [{ at: 1, when: { corner: rihgt } }]", "rihgt", "Did you mean `right`?"),
        (&rule("{ when: { without: burnin_ }, do: {} }"), "burnin_", "Did you mean `burning`?"),
        (&rule("{ when: {}, do: { waymark: Q } }"), "Q", "no waymark `Q`"),
    ] {
        assert_fault(&yard(&format!("{known}\n{rest}")), at, words);
    }
}

#[test]
fn impossible_time_gets_a_fix() {
    let late = |it: &str| format!("mechanics: {{ m: {it} }}\ntimeline: [{{ at: 50, start: [m] }}]");
    for (rest, at, words) in [
        ("timeline: [{ at: -2 }]", "-2", "Fix: use 0 to 3600"),
        ("timeline: [{ at: 61 }]", "61", "after the fight ends. Fix: use 60 at most"),
        ("timeline: [{ at: 9 }, { at: 8 }]", "8", "Fix: use 9 at least, or move it up"),
        ("sections: [{ name: A, at: 99 }]", "99", "after the fight ends"),
        ("mechanics: { m: { warn: 2, lock: 3 } }", "3", "after it resolves. Fix: use 2 at most"),
        ("statuses: { s: { duration: 0.0 } }", "0.0", "Fix: raise it"),
        ("mechanics: { m: { repeat: { times: 2, every: 0.0 } } }", "0.0", "Fix: raise it"),
        (
            "bosses: { b: {} }\ntimeline: [{ at: 1, dash: { to: [1, 1], speed: 0.0 } }]",
            "0.0",
            "never arrive",
        ),
        (&late("{ warn: 11 }"), "m]", "would resolve at 61 s"),
        (
            &late("{ warn: 5, stagger: 2, target: { pick: all, roles: [damage] } }"),
            "m]",
            "would resolve at 61 s",
        ),
        (&late("{ warn: 5, stagger: 6, copies: [0, 9] }"), "m]", "would resolve at 61 s"),
    ] {
        assert_fault(&yard(rest), at, words);
    }
}

#[test]
fn what_cannot_work_is_refused() {
    let baited = "target: { pick: closest, count: 2, baited: true }";
    for (rest, at, words) in [
        ("mechanics: { m: { from: boss } }", "m:", "it needs a boss"),
        ("party: { at: [99, 0] }", "at:", "off the floor"),
        ("choices: { c: [1, 1e39] }", "1e39", "too large"),
        ("choices: { c: [1] }", "c:", "from 2 to 8 options"),
        ("mechanics: { 7up: {} }", "7up", "starts with a letter"),
        ("mechanics: { m: { warn: soon } }", "soon", "expected a number"),
        ("mechanics: { m: { lock: .nan } }", ".nan", "number"),
        ("mechanics: { m: { lock: .inf } }", ".inf", "number"),
        ("mechanics: { m: { shape: { circle: {} } } }", "circle: {}", "`radius` is missing"),
        ("mechanics: { m: { warn: 1, warn: 2 } }", "warn: 2", "warn"),
        ("mechanics: { m: { chain: 5 } }", "5", "a chain needs a pair"),
        (
            &format!("bosses: {{ b: {{}} }}\nmechanics: {{ m: {{ {baited}, tether: yes }} }}"),
            "yes",
            "expected `true` or `false`",
        ),
        (
            &format!("bosses: {{ b: {{}} }}\nmechanics: {{ m: {{ {baited}, tether: true }} }}"),
            "true",
            "cannot pick again",
        ),
        (
            &format!("bosses: {{ b: {{}} }}\nmechanics: {{ m: {{ {baited}, chain: 5 }} }}"),
            "true",
            "cannot pick again",
        ),
    ] {
        assert_fault(&yard(rest), at, words);
    }
}

#[test]
fn newer_version_is_named_before_its_unknown_keys() {
    let text = format!("lasers: true\n{}", edit(&yard(""), "version: 1", "version: 2"));
    assert_fault(&text, "2", "this release reads version 1, and not 2. Fix: update tickhost");
}

#[test]
fn what_is_not_an_encounter_is_refused_with_a_place() {
    for text in [
        "",
        "# nothing",
        "[1, 2]",
        "word",
        "a: [",
        "a: *b",
        "\ta: 1",
        "a: 1\n---\nb: 2",
        "\0",
        "? [a]\n: 1",
    ] {
        let error = refusal(text);
        assert!(error.starts_with("a.yaml:") && error.as_bytes()[7].is_ascii_digit(), "{error}");
    }
}

#[test]
fn value_of_another_form_is_refused_and_never_read_by_position() {
    for (rest, at, words) in [
        (
            "mechanics: { a: { on_hit: [500] } }",
            "on_hit",
            "found a list of 1, expected keys and values. Fix: use the keys set_health, damage",
        ),
        ("mechanics: { a: { target: [random] } }", "target", "expected keys and values"),
        (
            "mechanics: { a: { at: [12, 0, 3] } }",
            "at: [12",
            "found a list of 3, expected a list of 2",
        ),
        (
            "mechanics: { a: { shape: { polygon: [], cone: {} } } }",
            "shape: { poly",
            "expected just one of circle, donut",
        ),
        ("mechanics: { a: { shape: donut } }", "donut", "it needs its sizes"),
        ("mechanics: { a: { warn: 3s } }", "3s", "with no unit. Times are seconds"),
        ("mechanics: { a: { then: slam } }", "slam", "put it in square brackets"),
        ("mechanics: { a: { target: { pick: all, count: 1.5 } } }", "1.5", "a whole number"),
        (
            "mechanics: { a: { target: { pick: all, roles: [healers] } } }",
            "healers",
            "Did you mean `healer`?",
        ),
        (
            "anchors: { a: &ouch { damage: 1 } }\nmechanics: { a: { on_hit: *ouhc } }",
            "*ouhc",
            "no anchor `ouhc`. Did you mean `ouch`?",
        ),
    ] {
        assert_fault(&yard(rest), at, words);
    }
}

#[test]
fn what_could_never_happen_is_refused() {
    let start = "\ntimeline: [{ at: 1, start: [first] }]";
    for (rest, at, words) in [
        (
            format!("mechanics: {{ first: {{ then: [b] }}, b: {{ warn: 3000 }} }}{start}"),
            "first] }]",
            "`b` would resolve at 3001 s",
        ),
        (
            format!("mechanics: {{ first: {{ repeat: {{ times: 200, every: 5 }} }} }}{start}"),
            "first] }]",
            "at 1001 s",
        ),
        (
            format!("mechanics: {{ first: {{ on_target: {{}} }} }}{start}"),
            "first] }]",
            "nobody for its `on_target`",
        ),
        (
            "bosses: { b: {} }\ntimeline: [{ at: 1, cast: { name: A, time: 3000 } }]".into(),
            "3000",
            "the cast would end",
        ),
        (
            "mechanics: { a: { need: { count: 3, roles: [tank], on_fail: {} } } }".into(),
            "3, roles",
            "the party has 2",
        ),
        ("mechanics: { a: { last: 2, every: 0.0 } }".into(), "0.0", "no time apart"),
    ] {
        assert_fault(&yard(&rest), at, words);
    }
}

#[test]
fn what_an_author_plainly_means_is_taken() {
    let load = |rest: &str| Raid::import_level("a.yaml", &yard(rest)).unwrap();
    for (loose, strict) in [
        ("timeline: [{ at: 1, say: 3 }]", "timeline: [{ at: 1, say: '3' }]"),
        (
            "choices:\nstrategies: { s: { rules: [{ when: {}, do: }] } }",
            "strategies: { s: { rules: [{ when: {}, do: {} }] } }",
        ),
        (
            "bosses: { h\u{e9}ron: {} }\ntimeline: [{ at: 1, boss: he\u{301}ron }]",
            "bosses: { h\u{e9}ron: {} }\ntimeline: [{ at: 1, boss: h\u{e9}ron }]",
        ),
    ] {
        assert_eq!(load(loose), load(strict));
    }
}
