//! What a host says to a client: its welcome, snapshots, events and lockstep frames. The client draws after each.

use tickhost_core::Game;

use crate::session::{CITY, RELAY, Room, time};

/// Real hosts' talk.
pub fn seeds() -> Vec<Vec<u8>> {
    [CITY.seeds(0, 1), RELAY.seeds(1, 1)].concat()
}

/// The first byte chooses the game. Returns how many messages the client took.
pub fn run(bytes: &[u8]) -> usize {
    match bytes {
        [0, rest @ ..] => follow(&CITY, rest),
        [1, rest @ ..] => follow(&RELAY, rest),
        _ => 0,
    }
}

fn follow<G: Game>(room: &Room<G>, bytes: &[u8]) -> usize {
    let mut client = room.client();
    let takes = |&(index, message): &(usize, &[u8])| {
        let now = time(3 * index);
        client.update(now);
        client.handle_message(now, message);
        client.draw(now);
        while client.poll_event().is_some() || client.poll_transmit().is_some() {}
        client.closed().is_none()
    };
    crate::split(bytes).take(48).enumerate().take_while(takes).count()
}
