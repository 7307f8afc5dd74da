use tickhost_core::{Content, Save, Setup};
use tickhost_kit::kinds::{body, player};
use tickhost_kit::{EntityId, KitInput};
use tickhost_net::{ClientEvent, Harness, HostSettings};

use crate::yard::{Game, Order, Room, bad_link, level, purse};

fn save(version: u32, json: &str) -> Save {
    Save { version, json: json.to_owned() }
}

fn purse_after(save: Save) -> Result<[u32; 2], String> {
    let mut net = Harness::<Game>::new(
        Content::bundled("lawn", 0).unwrap(),
        Setup::new(1),
        HostSettings::default(),
    );
    net.host_mut().load(save)?;
    net.tick();
    let view = net.host().simulation().view();
    Ok([purse::COINS, purse::GEMS].map(|it| view.get(EntityId::FIRST).unwrap().get(it)))
}

#[test]
fn save_from_before_a_field_was_added_or_renamed_loads() {
    assert_eq!(purse_after(save(2, r#"{"coins": 7}"#)), Ok([7, 0]));
    assert_eq!(purse_after(save(1, r#"{"gold": 5}"#)), Ok([5, 0]));
}

#[test]
fn newer_or_unreadable_save_is_refused() {
    assert_eq!(
        purse_after(save(3, "{}")).unwrap_err(),
        "the save is version 3, and this build of yard reads up to 2"
    );
    assert!(
        purse_after(save(2, r#"{"coins": "x"}"#))
            .unwrap_err()
            .starts_with("yard cannot read the save")
    );
}

#[test]
fn level_changes_with_everybody_seated_and_the_save_carried() {
    for inline_level_bytes in [1 << 20, 0] {
        let first = level(serde_json::json!({"props": [{"prefab": "sofa", "pos": [0, 0, 1.2]}]}));
        let mut settings = HostSettings::default();
        settings.inline_level_bytes = inline_level_bytes;
        let mut room = Room::on(Harness::new(first, Setup::new(1), settings), 3, bad_link());
        room.net.sync_test();
        room.net.cut(room.players[2]);
        room.press(0, KitInput::GRAB);
        room.order(Order::Earn(9));
        room.run(0.5);
        assert_eq!(room.net.host_mut().poll_save(), Some(save(2, r#"{"coins":9,"gems":0}"#)));
        room.order(Order::GoTo("lawn".into()));
        room.run(1.0);

        let text = room.net.host().simulation().content().text().to_owned();
        for who in room.players.clone().into_iter().take(2) {
            let (now, client) = (room.net.now(), room.net.client_mut(who));
            assert_eq!(client.needed_level().is_some(), inline_level_bytes == 0);
            client.provide_level(now, &text);
            room.run(0.5);
            let client = room.net.client_mut(who);
            assert_eq!(
                std::iter::from_fn(|| client.poll_event())
                    .filter(|it| matches!(it, ClientEvent::Level))
                    .count(),
                1
            );
        }
        for seat in 0..2 {
            let (view, client) = (room.drawn(seat), room.net.client(room.players[seat]));
            assert_eq!(
                (client.room().unwrap().seat.0, client.room().unwrap().content.text()),
                (seat as u16, &*text)
            );
            assert_eq!([view.of(player::KIND).count(), view.of(body::KIND).count()], [3, 0]);
            assert_eq!(view.get(EntityId::FIRST).unwrap().get(purse::COINS), 9);
            assert!(client.stats().predicted >= 2);
        }
        assert!(room.net.desync().is_none());
    }
}
