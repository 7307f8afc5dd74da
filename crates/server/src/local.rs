//! The seat of a player who hosts.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tickhost_core::{Game, Identity};
use tickhost_net::{ClientSession, ClientSettings, Close};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::http::{Asset, Shared};
use crate::{Inbox, Line, Outbox, Server, Transport, Visit};

/// A player in the server's own process, whose messages pass through no socket. It is an ordinary
/// client in every other way, and dropping it quits.
pub struct LocalPlayer<G: Game> {
    session: ClientSession<G>,
    inbox: Inbox,
    outbox: Outbox,
    closing: BoxFuture<'static, Close>,
    /// What found the room's queue full.
    unsent: Option<Vec<u8>>,
    /// Where a level that is too large for a welcome comes from, and the one that is on its way.
    server: (Weak<Shared>, Handle),
    level: Option<JoinHandle<Option<Asset>>>,
    start: Instant,
    _stay: oneshot::Sender<()>,
}

/// Gives its line away, and lasts as long as whoever took it.
struct Handover {
    line: oneshot::Sender<Line>,
    stay: oneshot::Receiver<()>,
}

impl Transport for Handover {
    async fn run(self, line: Line) -> Close {
        line.handle.set_lane("local");
        let _ = self.line.send(line);
        let _ = self.stay.await;
        Close::new(Close::QUIT, "the player left")
    }
}

impl Server {
    /// Makes this a listen server: starts to join one of its rooms, as whoever `identity` says. The
    /// default room's id is `default`.
    pub async fn join<G: Game>(
        &self,
        room: &str,
        identity: Identity,
        settings: ClientSettings<G>,
    ) -> Result<LocalPlayer<G>, Close> {
        let mut visit = Visit::new(([127, 0, 0, 1], 0).into(), room);
        visit.identity = Some(identity);
        let ((line, given), (_stay, stay)) = (oneshot::channel(), oneshot::channel());
        tokio::spawn(self.attach(Handover { line, stay }, visit));
        let stopped = |_| Close::new(Close::RESTARTING, "the server has stopped");
        let Line { inbox, outbox, closing, .. } = given.await.map_err(stopped)?;
        let (session, closing) = (ClientSession::new(settings), closing.wait().boxed());
        let (server, start) = ((Arc::downgrade(&self.shared), Handle::current()), Instant::now());
        Ok(LocalPlayer {
            session,
            inbox,
            outbox,
            closing,
            unsent: None,
            server,
            level: None,
            start,
            _stay,
        })
    }
}

impl<G: Game> LocalPlayer<G> {
    /// Reads what has come, updates the session and sends what is due. It never waits, so call it in
    /// each frame, on any thread. An error is the end of the session.
    pub fn update(&mut self) -> Result<(), Close> {
        let now = self.now();
        while let Ok(message) = self.outbox.messages.try_recv() {
            self.outbox.sent(message.len());
            self.session.handle_message(now, &message);
        }
        if self.session.closed().is_none()
            && let Some(close) = (&mut self.closing).now_or_never()
        {
            self.session.handle_close(close);
        }
        self.fetch_level();
        self.session.update(now);
        while let Some(message) = self.unsent.take().or_else(|| self.session.poll_transmit()) {
            if !self.inbox.try_send(message.clone()) {
                self.unsent = Some(message);
                break;
            }
        }
        self.session.closed().cloned().map_or(Ok(()), Err)
    }

    /// The session's clock.
    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// The session.
    pub fn session(&self) -> &ClientSession<G> {
        &self.session
    }

    /// The session, to give it input and take its events.
    pub fn session_mut(&mut self) -> &mut ClientSession<G> {
        &mut self.session
    }

    fn fetch_level(&mut self) {
        let Some(hash) = self.session.needed_level() else { return };
        let (server, runtime) = self.server.clone();
        let fetch = async move { server.upgrade()?.rooms.level_file(&hash.to_string()).await };
        let task = self.level.get_or_insert_with(|| runtime.spawn(fetch));
        let Some(fetched) = task.now_or_never() else { return };
        self.level = None;
        match fetched.ok().flatten() {
            Some(file) => {
                self.session.provide_level(self.now(), &String::from_utf8_lossy(file.bytes()));
            }
            None => self.session.handle_close(Close::new(Close::LOST, "the level has gone")),
        }
    }
}
