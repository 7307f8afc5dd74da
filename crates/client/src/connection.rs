use std::time::Duration;

use tickhost_net::{Close, Greeting};
use tokio::time::timeout;

use crate::Address;
use crate::socket::{Frame, Socket, timed_out};

/// How long the host may take to greet.
const PATIENCE: Duration = Duration::from_secs(10);

/// A socket on which a host has said which game it runs.
pub struct Connection {
    pub(crate) address: Address,
    pub(crate) socket: Socket,
    pub(crate) greeting: Vec<u8>,
    game: String,
}

impl Connection {
    /// Connects, and waits for the greeting.
    pub async fn open(address: &Address) -> Result<Self, Close> {
        Self::open_as(address, false).await
    }

    pub(crate) async fn open_as(address: &Address, resuming: bool) -> Result<Self, Close> {
        let opening = async {
            let mut socket = Socket::connect(address, resuming).await?;
            let Frame::Message(greeting) = socket.receive().await? else {
                let reason = "the host sent text: is it a tickhost server?";
                return Err(Close::new(Close::MALFORMED, reason));
            };
            let game = Greeting::read(&greeting)?.game().to_owned();
            Ok(Self { address: address.clone(), socket, greeting, game })
        };
        timeout(PATIENCE, opening).await.map_err(|_| timed_out("sent no greeting", PATIENCE))?
    }

    /// The name of the room's game.
    pub fn game(&self) -> &str {
        &self.game
    }
}
