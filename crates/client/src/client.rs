use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tickhost_core::Game;
use tickhost_net::{ClientSession, Close, LevelCache, LinkSettings, ShapedClient};
use tokio::time::timeout;

use crate::Connection;
use crate::connection::{Socket, timed_out};

/// The longest wait between two updates: a quarter of a tick at 60 a second.
const TURN: Duration = Duration::from_millis(4);
/// Long enough for a large level to come over a slow link.
const SILENCE: Duration = Duration::from_secs(30);
/// The most messages read in a turn, so that a turn ends however fast they come.
const MESSAGES_PER_TURN: usize = 256;

/// A client session on a socket and a clock.
pub struct Client<G: Game> {
    socket: Socket,
    shaped: ShapedClient<G>,
    start: Instant,
    heard: Duration,
}

impl<G: Game> Client<G> {
    /// Starts to join. `link` adds simulated trouble, whose accidents follow from `seed`.
    pub fn new(
        connection: Connection,
        levels: LevelCache<G>,
        link: LinkSettings,
        seed: u64,
    ) -> Self {
        let mut shaped = ShapedClient::new(ClientSession::with_cache(levels), link, seed);
        shaped.handle_message(Duration::ZERO, connection.greeting);
        Self { socket: connection.socket, shaped, start: Instant::now(), heard: Duration::ZERO }
    }

    /// Waits for a message, or for 4 ms, then updates the session and sends what is due. Call it in
    /// a loop, and take the session's events in between. An error is the end of the session.
    pub async fn turn(&mut self) -> Result<(), Close> {
        if self.session().closed().is_none()
            && let Err(close) = self.exchange().await
        {
            self.session_mut().handle_close(close);
        }
        self.session().closed().cloned().map_or(Ok(()), Err)
    }

    /// The session's clock.
    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// The session.
    pub fn session(&self) -> &ClientSession<G> {
        &self.shaped.session
    }

    /// The session, to give it input and take its events.
    pub fn session_mut(&mut self) -> &mut ClientSession<G> {
        &mut self.shaped.session
    }

    /// Says goodbye to the host.
    pub async fn leave(mut self) {
        self.socket.close(Close::new(Close::QUIT, "the player left")).await;
    }

    async fn exchange(&mut self) -> Result<(), Close> {
        let mut next = timeout(TURN, self.socket.receive()).await.ok();
        let mut read = 0;
        while let Some(message) = next {
            self.heard = self.now();
            self.shaped.handle_message(self.heard, message?);
            read += 1;
            next =
                (read < MESSAGES_PER_TURN).then(|| self.socket.receive().now_or_never()).flatten();
        }
        let now = self.now();
        if now > self.heard + SILENCE {
            return Err(timed_out("sent nothing", SILENCE));
        }
        self.shaped.update(now);
        while let Some(message) = self.shaped.poll_transmit(now) {
            self.socket.send(message).await?;
        }
        Ok(())
    }
}
