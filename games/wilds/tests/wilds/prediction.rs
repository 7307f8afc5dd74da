use std::time::Duration;

use tickhost_core::Setup;
use tickhost_core::math::vec2;
use tickhost_net::{ClientEvent, Harness, HostSettings, LinkSettings};
use tickhost_wilds::land::Terrain;
use tickhost_wilds::schema::{player, prop};
use tickhost_wilds::{WildsEvent, WildsInput};

use crate::scenario::{starting_at, valley};

fn bad_link() -> LinkSettings {
    LinkSettings::new(150.0).with_jitter(20.0).with_loss(0.1)
}

#[test]
fn roaming_is_predicted_at_the_origin_over_a_corner_and_at_the_edge() {
    let levels = [
        valley(1),
        valley(2),
        starting_at(3, vec2(256.0, 256.0)),
        starting_at(4, vec2(3950.0, -3950.0)),
    ];
    for content in levels {
        let mut room = Harness::new(content, Setup::new(1), HostSettings::default());
        let bot = room.join_bot(bad_link());
        room.run(Duration::from_secs(90));
        let errors = &room.client(bot).stats().prediction_error_m;
        assert!(errors.count() > 1400);
        assert!(
            errors.quantile(0.99) < 0.02 && errors.max() < 0.5,
            "{} {}",
            errors.quantile(0.99),
            errors.max()
        );
    }
}

#[test]
fn swimming_is_predicted_and_splashes_once() {
    let bank = Terrain::new(1).bank_near(vec2(-500.0, 60.0));
    let mut room = Harness::new(starting_at(1, bank), Setup::new(1), HostSettings::default());
    let me = room.join(bad_link());
    room.run(Duration::from_secs(2));
    room.client_mut(me).set_input(WildsInput { move_x: 1.0, move_z: 0.0, run: true });
    let (mut host_swam, mut swam_first, mut splashes) = (false, false, 0);
    for _ in 0..480 {
        room.tick();
        host_swam |=
            room.host().simulation().view().of(player::KIND).any(|it| it.get(player::SWIMMING));
        let client = room.client_mut(me);
        swam_first |=
            !host_swam && client.present().of(player::KIND).any(|it| it.get(player::SWIMMING));
        while let Some(event) = client.poll_event() {
            splashes +=
                u32::from(matches!(event, ClientEvent::Event(_, _, WildsEvent::Splash { .. })));
        }
    }
    assert!(swam_first && host_swam && splashes == 1, "{splashes}");
    assert!(room.client(me).stats().prediction_error_m.max() < 0.02);
}

#[test]
fn pushed_prop_moves_before_the_host_knows() {
    let stack = Terrain::new(1).causeway_near(0.0).end(-1.0) + vec2(-4.0, -7.0);
    let content = starting_at(1, stack + vec2(0.0, 3.0));
    let mut room = Harness::new(content, Setup::new(1), HostSettings::default());
    let me = room.join(LinkSettings::new(300.0));
    room.run(Duration::from_secs(5));
    room.client_mut(me).set_input(WildsInput { move_x: 0.0, move_z: -1.0, run: true });
    let is_moving = |it: tickhost_core::Entity<'_>| it.get(prop::VEL).length() > 1.0;
    let predicted = (0..120).any(|_| {
        room.tick();
        room.client_mut(me).present().of(prop::KIND).any(is_moving)
    });
    assert!(predicted && !room.host().simulation().view().of(prop::KIND).any(is_moving));
}
