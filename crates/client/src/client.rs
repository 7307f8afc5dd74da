use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tickhost_core::Game;
use tickhost_lanes::{DebugCommand, Reply, Request};
use tickhost_net::{ClientSession, Close, ResumeToken, ShapedClient};
use tokio::time::{sleep, timeout};

use crate::lane::UdpLane;
use crate::levels::Download;
use crate::socket::{Frame, Socket, timed_out};
use crate::{Address, Connection, JoinSettings, Lane};

/// The longest wait between two updates: a quarter of a tick at 60 a second.
const TURN: Duration = Duration::from_millis(4);
/// Long enough for a large welcome to come over a slow link.
const JOINING_SILENCE: Duration = Duration::from_secs(30);
/// Short enough to resume while the seat is still kept.
const PLAYING_SILENCE: Duration = Duration::from_secs(10);
const RESUME_INTERVAL: Duration = Duration::from_millis(500);
/// The most messages read in a turn, so that a turn ends however fast they come.
const MESSAGES_PER_TURN: usize = 256;

/// A client session on its sockets and a clock.
pub struct Client<G: Game> {
    address: Address,
    settings: JoinSettings<G>,
    socket: Socket,
    udp: UdpLane,
    shaped: ShapedClient<G>,
    download: Option<Download>,
    notice: Option<String>,
    start: Instant,
    heard: Duration,
}

impl<G: Game> Client<G> {
    /// Starts to join.
    pub fn new(connection: Connection, settings: JoinSettings<G>) -> Self {
        Self::begin(connection, settings, None, Instant::now())
    }

    /// Waits for a message, or for 4 ms, then updates the session and sends what is due. Call it in
    /// a loop, and take the session's events in between. An error is the end of the session. When the
    /// room moves to another server, one turn connects to that.
    pub async fn turn(&mut self) -> Result<(), Close> {
        self.advance(true).await
    }

    /// A [`turn`](Self::turn) that takes what has come and does not wait for more, for a game's own
    /// loop: `runtime.block_on(client.update())` in each frame. That runtime needs a worker thread.
    pub async fn update(&mut self) -> Result<(), Close> {
        self.advance(false).await
    }

    /// Turns until the client has a seat, and gives its name.
    pub async fn seated(&mut self) -> Result<String, Close> {
        loop {
            self.turn().await?;
            if let Some(room) = self.session().room() {
                return Ok(room.name.clone());
            }
        }
    }

    /// After a lost connection, tries for up to `patience` to take the seat back. It then has a new
    /// session, whose counts start again. A client that the host sent away gets that reason again.
    pub async fn resume(&mut self, patience: Duration) -> Result<(), Close> {
        let Some(ending) = self.session().closed().cloned() else { return Ok(()) };
        let is_accident =
            |close: &Close| matches!(close.code, Close::LOST | Close::TIMED_OUT | Close::MOVED);
        let token = self.session().room().map(|room| room.resume);
        let Some(token) = token.filter(|_| is_accident(&ending)) else { return Err(ending) };
        let (address, settings, start) = (self.address.clone(), self.settings.clone(), self.start);
        let attempt = async || {
            let connection = Connection::open_as(&address, true).await?;
            let mut client = Self::begin(connection, settings.clone(), Some(token), start);
            client.seated().await.map(|_| client)
        };
        let attempts = async {
            loop {
                match attempt().await {
                    Err(close) if is_accident(&close) => sleep(RESUME_INTERVAL).await,
                    outcome => return outcome,
                }
            }
        };
        let fallbacks = self.udp.fallbacks;
        *self = timeout(patience, attempts).await.map_err(|_| ending)??;
        self.udp.fallbacks = fallbacks;
        Ok(())
    }

    /// Sends a debug command. Returns false, and does not, while there is no seat.
    pub async fn debug(&mut self, command: DebugCommand) -> bool {
        let seated = self.session().is_welcome() && self.session().closed().is_none();
        seated && self.socket.send(Request::Debug { command }.to_string()).await.is_ok()
    }

    /// The server's last word for the player, such as that debug commands are off.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// What carries the unreliable messages now.
    pub fn lane(&self) -> Lane {
        self.udp.in_use()
    }

    /// How often a UDP lane failed to open, or died.
    pub fn fallbacks(&self) -> u32 {
        self.udp.fallbacks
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

    /// Quits, which frees the seat at once. The seat of a client that is only dropped is kept a while.
    pub async fn leave(mut self) {
        self.socket.close(Close::new(Close::QUIT, "the player left")).await;
    }

    fn begin(
        Connection { address, socket, greeting, .. }: Connection,
        settings: JoinSettings<G>,
        resume: Option<ResumeToken>,
        start: Instant,
    ) -> Self {
        let (mut shaped, udp) = (settings.session(resume), UdpLane::new(settings.lane));
        let heard = start.elapsed();
        shaped.handle_message(heard, greeting);
        Self { address, settings, socket, udp, shaped, download: None, notice: None, start, heard }
    }

    async fn advance(&mut self, waits: bool) -> Result<(), Close> {
        if self.session().closed().is_none()
            && let Err(close) = self.exchange(waits).await
        {
            self.session_mut().handle_close(close);
        }
        self.session().closed().cloned().map_or(Ok(()), Err)
    }

    async fn exchange(&mut self, waits: bool) -> Result<(), Close> {
        let received =
            self.receive(waits).await.inspect_err(|_| self.shaped.flush(self.start.elapsed()));
        match self.session().moved_to() {
            Some(url) => self.follow(self.address.moved(url)?).await?,
            None => received?,
        }
        self.fetch_level()?;
        let (now, seated) = (self.now(), self.session().is_welcome());
        let silence = if seated { PLAYING_SILENCE } else { JOINING_SILENCE };
        if now > self.heard + silence {
            return Err(timed_out("sent nothing", silence));
        }
        self.shaped.update(now);
        if !seated {
            // Loading the level can take long, and is no silence of the host's.
            self.heard += self.now() - now;
        } else if self.session().is_welcome()
            && let Some(request) = self.udp.update()
        {
            self.socket.send(request.to_string()).await?;
        }
        while let Some(message) = self.shaped.poll_transmit(now) {
            if !self.udp.send(&message) {
                self.socket.send(message).await?;
            }
        }
        Ok(())
    }

    /// If it fails, [`Client::resume`] tries the new address.
    async fn follow(&mut self, address: Address) -> Result<(), Close> {
        self.address = address;
        let Connection { socket, greeting, .. } = Connection::open(&self.address).await?;
        let fallbacks = self.udp.fallbacks;
        let mut old = std::mem::replace(&mut self.socket, socket);
        tokio::spawn(async move { old.close(Close::new(Close::MOVED, "it has followed")).await });
        (self.udp, self.download) = (UdpLane::new(self.settings.lane), None);
        (self.udp.fallbacks, self.heard) = (fallbacks, self.now());
        self.shaped.reconnect();
        self.shaped.handle_message(self.heard, greeting);
        Ok(())
    }

    async fn receive(&mut self, waits: bool) -> Result<(), Close> {
        let mut next = tokio::select! {
            biased;
            frame = self.socket.receive() => Some(frame),
            () = async {}, if !waits => None,
            () = self.udp.readable() => None,
            () = sleep(TURN) => None,
        };
        let mut read = 0;
        while let Some(frame) = next {
            self.heard = self.now();
            match frame? {
                Frame::Message(message) => self.shaped.handle_message(self.heard, message),
                Frame::Signal(text) => match Reply::read(&text) {
                    Ok(Reply::Udp(grant)) => self.udp.handle_grant(grant, self.socket.peer),
                    Ok(Reply::Ws { .. }) => self.udp.fall_back(),
                    Ok(Reply::Notice { text }) => self.notice = Some(text),
                    // A later server may know more signals, and none is needed to play.
                    Ok(_) | Err(_) => {}
                },
            }
            read += 1;
            next =
                (read < MESSAGES_PER_TURN).then(|| self.socket.receive().now_or_never()).flatten();
        }
        self.udp.receive(|message| {
            self.heard = self.start.elapsed();
            self.shaped.handle_message(self.heard, message);
        });
        Ok(())
    }

    fn fetch_level(&mut self) -> Result<(), Close> {
        let Some(hash) = self.session().needed_level() else { return Ok(()) };
        let start = || self.settings.levels.download(&self.address, hash);
        if let Some(text) = self.download.get_or_insert_with(start).now_or_never() {
            self.download = None;
            self.shaped.session.provide_level(self.start.elapsed(), &text?);
        }
        // The download has a timeout of its own.
        self.heard = self.now();
        Ok(())
    }
}
