//! What a client says to a host, with a step after each message.

use tickhost_core::Game;

use crate::session::{CITY, REFEREE, RELAY, Room, time};

/// Real clients' talk.
pub fn seeds() -> Vec<Vec<u8>> {
    [CITY.seeds(0, 0), RELAY.seeds(1, 0), REFEREE.seeds(2, 0)].concat()
}

/// The first byte chooses the room. Returns how many messages the host sent back.
pub fn run(bytes: &[u8]) -> usize {
    match bytes {
        [0, rest @ ..] => serve(&CITY, rest),
        [1, rest @ ..] => serve(&RELAY, rest),
        [2, rest @ ..] => serve(&REFEREE, rest),
        _ => 0,
    }
}

fn serve<G: Game>(room: &Room<G>, bytes: &[u8]) -> usize {
    let (mut host, mut answers) = (room.host(), 0);
    let peer = host.connect(time(0));
    for (tick, message) in crate::split(bytes).take(48).enumerate() {
        host.handle_message(time(tick), peer, message);
        host.step(time(tick + 1));
        host.replicate();
        answers += std::iter::from_fn(|| host.poll_transmit()).count();
        if host.peers().next().is_none() {
            break;
        }
    }
    answers
}
