//! What must hold whatever players do.

use std::collections::{BTreeMap, BTreeSet};

use tickhost_city::Flow;
use tickhost_core::{Happening, Setup, Simulation, SyncTest};

use crate::monkey::Troop;
use crate::scenario::*;

fn armed_market() -> std::sync::Arc<tickhost_core::Content<City>> {
    let rules = json!({"loadout": [{"item": "first_aid", "count": 3, "slot": 0}, {"item": "ledger"}], "start_cash": 900});
    let file = json!({"version": 1, "rules": rules, "items": [{"id": "ledger", "mission": true}]});
    level("test-items").with_game_file("a.json", file.to_string()).unwrap()
}

#[test]
fn nothing_is_made_or_lost_but_by_a_named_source_or_sink() {
    let (content, mut used, mut panels) = (armed_market(), BTreeSet::new(), BTreeSet::new());
    for seed in 0..6 {
        let (mut room, mut troop) =
            (Simulation::new(content.clone(), Setup::new(seed)), Troop::new(seed, 12));
        let mut before = BTreeMap::new();
        for _ in 0..20_000 {
            let frame = troop.frame(&room);
            let shots = room.step(&frame).events().iter();
            let shots = shots.filter(|(_, it)| matches!(it, CityEvent::Shot { weapon, .. } if *weapon != Weapon::Fists)).count();
            let (mut expected, mut flows) =
                (BTreeMap::<&str, i64>::new(), BTreeMap::<Flow, i64>::new());
            for (flow, item, sum) in room.game().flows(content.map()) {
                assert_eq!(
                    sum > 0,
                    [Flow::Level, Flow::Loadout].contains(&flow),
                    "{flow:?} of {item}"
                );
                *expected.entry(item).or_default() += sum;
                *flows.entry(flow).or_default() += sum;
            }
            let mut found = room.game().stocktake(content.map());
            [&mut expected, &mut found]
                .into_iter()
                .for_each(|it| it.retain(|_, count| *count != 0));
            assert_eq!(found, expected, "seed {seed}, tick {}", frame.tick);

            // A flow moves only with its cause.
            let change = |flow| flows.get(&flow).unwrap_or(&0) - before.get(&flow).unwrap_or(&0);
            let happened =
                |is_it: fn(&Happening<CityCommand>) -> bool| frame.happenings.iter().any(is_it);
            assert_eq!(change(Flow::Fired), -(shots as i64));
            assert!(change(Flow::Left) == 0 || happened(|it| matches!(it, Happening::Leave(_))));
            assert!(
                change(Flow::Fee) == 0
                    || happened(|it| matches!(it, Happening::Command(_, CityCommand::PayIn)))
            );
            assert!(
                change(Flow::Level) == 0
                    || frame.tick == 0
                    || happened(|it| *it == Happening::ResetLevel)
            );
            let bought =
                happened(|it| matches!(it, Happening::Command(_, CityCommand::Take { .. })));
            let pressed = frame.intents.iter().any(|(_, it)| {
                it.pressed.has(CityInput::SERVICE) || it.pressed.has(CityInput::STORE)
            });
            let (is_reset, has_joined) = (
                happened(|it| *it == Happening::ResetLevel),
                happened(|it| matches!(it, Happening::Join { .. })),
            );
            let has_dead =
                room.view().of(player::KIND).any(|it| it.get(player::STATUS) == Status::Dead);
            assert!(change(Flow::Spent) == 0 || bought || pressed);
            assert!(
                change(Flow::Used) == 0
                    || happened(|it| matches!(it, Happening::Command(_, CityCommand::Use(_))))
            );
            assert!(change(Flow::Reset) == 0 || is_reset);
            assert!(change(Flow::Loadout) == 0 || is_reset || has_joined || has_dead);
            used.extend(flows.keys().copied());
            panels
                .extend(room.view().of(belongings::KIND).map(|it| it.get(belongings::PANEL) as u8));
            before = flows;
        }
    }
    assert!(used.len() >= 8 && panels.len() == 7, "{used:?} {panels:?}");
}

#[test]
fn every_level_passes_the_sync_test() {
    let levels = [
        "test-compound",
        "test-range",
        "test-crashes",
        "test-people",
        "test-water",
        "test-weather",
    ]
    .map(level);
    for content in levels.into_iter().chain([
        armed_market(),
        ruled("test-streets", json!({"traffic": 12, "chasers": {"on_foot": 1, "in_cars": 1}})),
    ]) {
        let (mut room, mut troop) = (Simulation::new(content, Setup::new(1)), Troop::new(1, 10));
        let mut test = SyncTest::new(&room).unwrap();
        for _ in 0..2400 {
            let frame = troop.frame(&room);
            room.step(&frame);
            test.check(&frame, &room).unwrap();
        }
    }
}
