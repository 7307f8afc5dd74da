use tickhost_net::{ClientEvent, HostSettings, LinkSettings};

use crate::toy::{CHEAT, Order, ms, open_with};

fn echoes(settings: HostSettings) -> Vec<u32> {
    let mut room = open_with("0 0 1", settings);
    let me = room.join(LinkSettings::new(0.0));
    room.run(ms(500));
    for number in [1, CHEAT, 2] {
        room.client_mut(me).command(Order::Echo(number));
    }
    room.run(ms(500));
    let events = std::iter::from_fn(|| room.client_mut(me).poll_event());
    events.filter_map(|it| if let ClientEvent::Message(n) = it { Some(n) } else { None }).collect()
}

#[test]
fn they_reach_the_game_only_where_they_are_allowed() {
    let mut settings = HostSettings::default();
    assert_eq!(echoes(settings.clone()), [1, 2]);
    settings.debug_commands = true;
    assert_eq!(echoes(settings), [1, CHEAT, 2]);
}
