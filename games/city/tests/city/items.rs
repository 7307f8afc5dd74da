//! Items, containers, shops and the bank. `test-items` has a lane for each.

use tickhost_core::{EntityId, Happening, Seat, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::*;

/// At what is in this lane.
fn at(lane: u16, rules: serde_json::Value) -> Scenario {
    let mut it = Scenario::new(market(&[lane], rules), 1);
    it.walk_to(0, [8.0 * f32::from(lane), 2.8]);
    it
}

fn pickups(it: &Scenario) -> Vec<u16> {
    it.room.view().of(pickup::KIND).map(|it| it.get(pickup::COUNT)).collect()
}

fn stack(item: &str, count: u32) -> (String, u32) {
    (item.to_owned(), count)
}

#[test]
fn arsenal_has_its_slots_and_the_phone_keeps_the_last() {
    let mut it = Yard::new().person([0.0, 0.0]).open();
    let before = it.slots(0, belongings::STACKS);
    assert_eq!(before.len(), 16);
    let expected = [stack("", 0), stack("pistol", 1), stack("pistol_ammo", 120), stack("phone", 1)];
    assert_eq!([0, 1, 10, 15].map(|slot| before[slot].clone()), expected);
    it.command(0, CityCommand::Move { from: 15, to: 0 })
        .command(0, CityCommand::Move { from: 1, to: 15 });
    it.command(0, CityCommand::Drop { slot: 15, count: 1 });
    assert_eq!(it.slots(0, belongings::STACKS), before);
    it.command(0, CityCommand::Move { from: 1, to: 0 });
    assert_eq!(it.slots(0, belongings::STACKS)[..2], [stack("pistol", 1), stack("", 0)]);
}

#[test]
fn cash_goes_to_the_purse_and_items_stack() {
    let mut it = at(0, json!({}));
    it.act(0, Prompt::PickUp);
    assert_eq!((it.own(0, belongings::CASH), it.carried(0, "cash")), (350, 0));
    it.walk_to(0, [0.0, 16.0]).act(0, Prompt::PickUp);
    it.command(0, CityCommand::Drop { slot: 0, count: 12 }).command(0, CityCommand::DropCash(50));
    assert_eq!((it.carried(0, "pistol_ammo"), pickups(&it)), (18, vec![1, 1, 1, 2, 12, 50]));
    it.run(1);
    it.act(0, Prompt::PickUp);
    assert_eq!(it.slots(0, belongings::STACKS)[..2], [stack("pistol_ammo", 30), stack("", 0)]);
    it.run(18_000);
    assert_eq!(pickups(&it), [1, 1, 1, 2], "what was dropped has gone, and the level's stays");
}

#[test]
fn what_does_not_fit_stays_where_it_is() {
    let crates = json!({"item": "crate", "count": 20, "pos": [0, 0, 0.5]});
    let mut it = Yard::new()
        .person([0.0, 0.0])
        .with("pickups", crates)
        .rules(json!({"arsenal": false}))
        .open();
    it.act(0, Prompt::PickUp);
    it.act(0, Prompt::PickUp);
    assert_eq!((it.carried(0, "crate"), pickups(&it)), (15, vec![5]));
    assert_eq!(it.notices(0), ["You have no room for that."]);
}

#[test]
fn of_two_who_grab_on_one_tick_one_gets_it() {
    let yard = Yard::new().person([-0.6, 0.0]).person([0.6, 0.0]);
    let mut it = yard.with("pickups", json!({"item": "package", "pos": [0, 0, 0]})).open();
    assert_eq!([0, 1].map(|seat| it.player(seat, player::PROMPT)), [Prompt::PickUp; 2]);
    it.press(0, CityInput::INTERACT).press(1, CityInput::INTERACT).run(1);
    assert_eq!((it.carried(0, "package") + it.carried(1, "package"), pickups(&it).len()), (1, 0));
}

#[test]
fn closest_wins_and_a_tie_goes_by_a_fixed_order() {
    // Each is 1 m from the player, but for the one that is moved nearer.
    let prompt = |from: usize, nearer: Option<usize>| {
        let m = |which: usize| if nearer == Some(which) { 0.7 } else { 1.0 };
        let things = [
            ("cars", json!({"pos": [m(0) + 0.88, 0, 0]})),
            ("pickups", json!({"item": "key", "pos": [0, 0, m(1)]})),
            ("people", json!({"role": "contact", "pos": [-0.6 * m(2), 0, 0.8 * m(2)]})),
            ("doors", json!({"pos": [-0.5, 0, -m(3)], "size": [1, 2]})),
            ("stations", json!({"sort": "kiosk", "pos": [-0.35 - m(4), 0, 0]})),
        ];
        let yard =
            things.into_iter().skip(from).fold(Yard::new(), |yard, (list, it)| yard.with(list, it));
        yard.person([0.0, 0.0]).open().player(0, player::PROMPT)
    };
    let order = [Prompt::GetIn, Prompt::PickUp, Prompt::Talk, Prompt::OpenDoor, Prompt::Use];
    assert_eq!([0, 1, 2, 3, 4].map(|from| prompt(from, None)), order);
    assert_eq!([0, 1, 2, 3, 4].map(|nearer| prompt(0, Some(nearer))), order);
}

#[test]
fn crate_holds_eight_and_closes_behind_one_who_walks_off() {
    let mut it = at(1, json!({"loadout": [{"item": "pistol"}]}));
    let chest = it.act(0, Prompt::Open);
    assert!(it.get(chest, station::OPEN) && it.own(0, belongings::PANEL) == Panel::Container);
    it.command(0, CityCommand::Take { from: chest, slot: 0, count: 2 });
    it.command(0, CityCommand::Take { from: chest, slot: 1, count: 40 });
    it.command(0, CityCommand::Put { into: chest, slot: 0, count: 1 });
    let inside = it.slots(0, belongings::OPEN_STACKS);
    assert_eq!((inside.len(), &inside[..2]), (8, &[stack("first_aid", 1), stack("pistol", 1)][..]));
    assert_eq!((it.own(0, belongings::CASH), it.carried(0, "first_aid")), (240, 2));
    it.act(0, Prompt::Close);
    assert!(!it.get(chest, station::OPEN));
    it.run(1);
    it.act(0, Prompt::Open);
    it.walk_to(0, [8.0, 0.0]);
    assert!(it.own(0, belongings::OPEN).is_none() && it.own(0, belongings::OPEN_STACKS).is_empty());
}

#[test]
fn bad_command_changes_nothing() {
    let [mut it, mut twin] =
        [(); 2].map(|()| at(1, json!({"loadout": [{"item": "dart", "count": 5}]})));
    let (near, _) = (it.act(0, Prompt::Open), twin.act(0, Prompt::Open));
    let far = it.room.view().of(station::KIND).last().unwrap().id();
    let mut commands = vec![CityCommand::PayIn, CityCommand::TakeOut, CityCommand::Code(0)];
    for (slot, count) in [
        (-1, 1),
        (16, 1),
        (7, 1),
        (i32::MAX, 1),
        (0, 0),
        (0, -1),
        (0, 6),
        (0, 65_537),
        (0, i32::MIN),
    ] {
        commands.extend([
            CityCommand::Take { from: near, slot, count },
            CityCommand::Put { into: near, slot, count },
            CityCommand::Drop { slot, count },
            CityCommand::Move { from: slot, to: -1 },
            CityCommand::Use(slot),
        ]);
    }
    for other in [far, it.id(0), EntityId::new(99_999).unwrap()] {
        commands.push(CityCommand::Take { from: other, slot: 0, count: 1 });
        commands.push(CityCommand::Put { into: other, slot: 0, count: 1 });
    }
    commands.extend([-5, 0, 201, 65_537, i32::MIN].map(CityCommand::DropCash));
    for command in commands {
        it.command(0, command);
        twin.run(1);
        assert!(it.room.checkpoint() == twin.room.checkpoint(), "{command:?}");
    }
    // Nor does a good one for what they have left behind.
    it.walk_to(0, [8.0, -1.0]).command(0, CityCommand::Take { from: near, slot: 0, count: 1 });
    assert_eq!(it.carried(0, "first_aid"), 0);
}

#[test]
fn locker_opens_to_its_keycard() {
    let mut it = at(2, json!({"loadout": [{"item": "keycard:other"}]}));
    it.act(0, Prompt::Locked);
    assert!(it.own(0, belongings::OPEN).is_none() && it.deeds(Act::Rattle) == 1);
    let mut it = at(2, json!({"loadout": [{"item": "keycard:store"}]}));
    it.act(0, Prompt::Unlock);
    it.act(0, Prompt::Open);
    assert_eq!(it.slots(0, belongings::OPEN_STACKS)[0], stack("shotgun", 1));
}

#[test]
fn shop_sells_its_stock_for_cash() {
    let mut it = at(3, json!({"start_cash": 400, "prices": {"dart": 7}}));
    let from = it.act(0, Prompt::Open);
    for (slot, count) in [(0, 1), (0, 1), (0, 1), (3, 10), (2, 1)] {
        it.command(0, CityCommand::Take { from, slot, count });
    }
    it.command(0, CityCommand::Put { into: from, slot: 0, count: 1 });
    assert_eq!(
        (it.carried(0, "pistol"), it.carried(0, "dart"), it.own(0, belongings::CASH)),
        (2, 10, 30)
    );
    let stock = it.slots(0, belongings::OPEN_STACKS);
    assert_eq!([0, 3].map(|slot| stock[slot].clone()), [stack("pistol", 0), stack("dart", 30)]);
    assert_eq!(it.notices(0), ["That costs $300, and you have $30."]);
}

#[test]
fn cash_machine_takes_two_dollars_and_gives_a_hundred() {
    let mut it = at(5, json!({"start_cash": 152}));
    it.act(0, Prompt::Open);
    let mut after = |command| {
        [belongings::CASH, belongings::BANK].map({
            it.command(0, command);
            |field| it.own(0, field)
        })
    };
    assert_eq!(after(CityCommand::PayIn), [0, 150]);
    assert_eq!(after(CityCommand::PayIn), [0, 150]);
    assert_eq!(after(CityCommand::TakeOut), [100, 50]);
    assert_eq!(after(CityCommand::TakeOut), [150, 0]);
}

#[test]
fn talking_using_and_hacking_raise_events() {
    let mut it = at(8, json!({}));
    let contact = it.act(0, Prompt::Talk);
    assert_eq!(it.events, [(contact, CityEvent::Deed { act: Act::Talk, by: it.id(0) })]);
    assert!(it.notices(0)[0].starts_with("The fixer: "));
    it.walk_to(0, [48.0, 2.8]).act(0, Prompt::Use);
    it.walk_to(0, [56.0, 2.8]).act(0, Prompt::Hack);
    it.run(100);
    it.hold(0, BACK).run(5);
    it.walk_to(0, [56.0, 2.8]).run(200);
    assert_eq!([Act::Use, Act::Hack].map(|act| it.deeds(act)), [1, 0], "stepping back ends a hack");
    it.act(0, Prompt::Hack);
    assert_within(it.until(200, |it| it.deeds(Act::Hack) == 1) as f32, 178.0..182.0);
}

#[test]
fn first_aid_heals_one_who_is_hurt() {
    let rules = json!({"loadout": [{"item": "first_aid", "count": 2, "slot": 0}]});
    let mut it = Yard::new().person([0.0, 0.0]).person([0.0, 9.0]).rules(rules).open();
    it.command(1, CityCommand::Use(0));
    (0..3).for_each(|_| _ = it.shoot(0, PISTOL, [0.0, 1.0, 9.0].into()));
    it.command(1, CityCommand::Use(0));
    assert_eq!((it.health(1), it.carried(1, "first_aid")), (90, 1));
}

#[test]
fn dead_drop_a_missions_items_if_the_rules_say_so_and_get_the_loadout_again() {
    for drops in [true, false] {
        let loadout = json!([{"item": "ledger"}, {"item": "pistol", "slot": 1}, {"item": "pistol_ammo", "count": 9}]);
        let mut it =
            Scenario::new(market(&[3, 4], json!({"loadout": loadout, "drop_on_death": drops})), 2);
        it.shoot(1, PISTOL, [0.0, 50.0, 0.0].into());
        (0..5).for_each(|_| _ = it.shoot(0, PISTOL, [32.0, 1.0, 0.0].into()));
        assert_eq!(
            (it.status(1), it.carried(1, "ledger"), it.carried(1, "pistol")),
            (Status::Dead, (!drops).into(), 1)
        );
        assert_eq!(pickups(&it).len(), 6 + usize::from(drops));
        it.until(400, |it| it.status(1) == Status::Awake);
        assert_eq!(it.carried(1, "pistol_ammo"), 9);
    }
}

#[test]
fn body_is_searched_or_woken() {
    let mut it = Scenario::new(market(&[8], json!({})), 1);
    it.walk_to(0, [66.0, 4.0]).walk_to(0, [64.0, 5.0]).shoot(0, FISTS, [64.0, 1.0, 4.0].into());
    let from = it.act(0, Prompt::Search);
    it.command(0, CityCommand::Take { from, slot: 0, count: 60 })
        .command(0, CityCommand::Take { from, slot: 1, count: 1 });
    assert_eq!((it.own(0, belongings::CASH), it.carried(0, "keycard:store")), (260, 1));
    it.press(0, CityInput::RIDE).run(1);
    assert_eq!(
        (it.get(from, pedestrian::STATUS), it.own(0, belongings::OPEN)),
        (Status::Awake, None)
    );
}

#[test]
fn reset_restores_doors_locks_containers_pickups_and_stock() {
    let mut it = at(0, json!({"loadout": [{"item": "keycard:store"}]}));
    let state = |it: &Scenario| {
        let view = it.room.view();
        let doors = view.of(door::KIND).map(|it| (it.get(door::LOCKED), it.get(door::GOAL)));
        (
            doors.collect::<Vec<_>>(),
            view.of(station::KIND).map(|it| it.get(station::LOCK)).collect::<Vec<_>>(),
            pickups(it),
        )
    };
    let before = state(&it);
    it.act(0, Prompt::PickUp);
    it.walk_to(0, [16.0, 2.8]).act(0, Prompt::Unlock);
    let from = it.act(0, Prompt::Open);
    it.command(0, CityCommand::Take { from, slot: 0, count: 1 });
    let from = it.walk_to(0, [24.0, 2.8]).act(0, Prompt::Open);
    it.command(0, CityCommand::Take { from, slot: 0, count: 2 });
    it.walk_to(0, [80.0, 2.0]).walk_to(0, [80.0, 11.0]).act(0, Prompt::OpenDoor);
    let after = state(&it);
    assert!(after.0 != before.0 && after.1 != before.1 && after.2 != before.2);

    it.happenings.push(Happening::ResetLevel);
    it.run(1);
    assert_eq!(state(&it), before);
    it.walk_to(0, [16.0, 2.8]).act(0, Prompt::Unlock);
    it.act(0, Prompt::Open);
    assert_eq!(it.slots(0, belongings::OPEN_STACKS)[0], stack("shotgun", 1));
    it.walk_to(0, [24.0, 2.8]).act(0, Prompt::Open);
    assert_eq!(it.slots(0, belongings::OPEN_STACKS)[0], stack("pistol", 2));
}

#[test]
fn only_its_owner_is_told_of_an_inventory_and_nobody_of_a_code() {
    let mut room = Harness::new(level("test-items"), Setup::new(1), HostSettings::default());
    let players = [(); 2].map(|()| room.join(LinkSettings::new(40.0)));
    room.run(std::time::Duration::from_secs(2));
    assert!(room.host().simulation().view().of(door::KIND).any(|it| it.get(door::CODE) != 0));
    for (seat, player) in (0..).zip(players) {
        let (_, view) = room.client(player).snapshot().unwrap();
        let me = view.focus_of(Seat(seat)).unwrap().id();
        assert_eq!(view.of(belongings::KIND).count(), 2);
        for it in view.of(belongings::KIND) {
            let is_told = it.lanes()[1..].iter().any(|&lane| lane != 0);
            assert_eq!(is_told, it.get(belongings::OF) == Some(me));
        }
        assert_eq!(view.of(door::KIND).map(|it| it.get(door::CODE)).collect::<Vec<_>>(), [0; 5]);
    }
}

#[test]
fn what_is_dropped_is_bounded_and_one_player_cannot_push_out_anothers() {
    let mut it = Scenario::new(
        market(&[3, 4], json!({"loadout": [{"item": "ledger"}], "start_cash": 900})),
        2,
    );
    it.command(1, CityCommand::DropCash(77));
    (0..300).for_each(|_| _ = it.command(0, CityCommand::DropCash(1)));
    assert!(pickups(&it).len() == 6 + 1 + 32 && pickups(&it).contains(&77));
    for _ in 0..300 {
        it.leave(1);
        it.join(1);
        it.run(1);
    }
    assert_eq!(pickups(&it).len(), 6 + 1 + 32 + 256);
}

#[test]
fn missions_item_outlasts_the_trunk_that_it_is_in() {
    let mut it = Scenario::new(market(&[10, 0], json!({"loadout": [{"item": "ledger"}]})), 2);
    let into = it.walk_to(0, [-9.8, -3.0]).walk_to(0, [-12.0, -3.0]).act(0, Prompt::OpenTrunk);
    it.command(0, CityCommand::Put { into, slot: 0, count: 1 })
        .walk_to(0, [-9.0, -3.0])
        .walk_to(0, [-9.8, 0.0])
        .run(1);
    it.command(0, CityCommand::Close).get_in(0);
    it.leave(0);
    it.run(5);
    assert_eq!((it.vehicles().contains(&into), pickups(&it).len()), (false, 7));
}
