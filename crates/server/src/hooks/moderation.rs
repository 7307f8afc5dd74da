//! Has public rooms' lines checked. A room only ever polls, so a slow webhook cannot stall its tick.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::json;
use tickhost_net::HeldLine;
use tokio::sync::mpsc;

use crate::fetch::{Hook, cause, read_body};
use crate::tick::Session;

const TIMEOUT: Duration = Duration::from_secs(2);
/// For each room: the requests that are under way, and the lines that wait behind those.
const AT_ONCE: usize = 16;
const WAITING: usize = 64;

/// A studio's check on what players write.
#[derive(Clone)]
pub struct Moderation {
    hook: Hook,
    secret: Option<String>,
    /// Whether a line that could not be checked is shown to the room. By default only its sender sees it.
    pub shows_unchecked: bool,
}

#[derive(Deserialize)]
struct Verdict {
    hidden: bool,
}

/// One room's end of it.
pub(crate) struct Moderator {
    asked: mpsc::Sender<HeldLine>,
    judged: mpsc::Receiver<(HeldLine, bool)>,
    hides_unchecked: bool,
}

impl Moderation {
    /// The check at `url`. Each request carries `secret` as a bearer token.
    pub fn new(url: &str, secret: Option<String>) -> Result<Self, String> {
        Ok(Self { hook: Hook::new("moderation", url, TIMEOUT)?, secret, shows_unchecked: false })
    }

    /// Starts a task, which keeps a room's lines in order and ends with the room.
    pub(crate) fn serve(&self, room: &str, game: &'static str) -> Moderator {
        let ((asked, mut lines), (verdicts, judged)) =
            (mpsc::channel(WAITING), mpsc::channel(WAITING));
        let (own, room) = (Arc::new(self.clone()), room.to_owned());
        tokio::spawn(async move {
            let checks = stream::poll_fn(|context| lines.poll_recv(context));
            let mut checks =
                checks.map(|line| own.clone().judge(line, room.clone(), game)).buffered(AT_ONCE);
            while let Some(verdict) = checks.next().await
                && verdicts.send(verdict).await.is_ok()
            {}
        });
        Moderator { asked, judged, hides_unchecked: !self.shows_unchecked }
    }

    async fn judge(
        self: Arc<Self>,
        line: HeldLine,
        room: String,
        game: &'static str,
    ) -> (HeldLine, bool) {
        let HeldLine { by, text, .. } = &line;
        let body = json!({"room": room, "game": game, "account": by.account, "name": by.name, "text": text});
        let verdict = async {
            let answer =
                self.hook.post(self.secret.as_deref(), &body).send().await.map_err(cause)?;
            serde_json::from_slice::<Verdict>(&read_body(answer, 4096).await?)
                .map_err(|it| it.to_string())
        };
        let verdict = verdict
            .await
            .inspect_err(|error| tracing::warn!(room, error, "a line was not moderated"));
        (line, verdict.map_or(!self.shows_unchecked, |it| it.hidden))
    }
}

impl Moderator {
    pub(crate) fn turn(&mut self, session: &mut dyn Session) {
        while let Some(line) = session.poll_line() {
            if let Err(full) = self.asked.try_send(line) {
                session.release_line(full.into_inner(), self.hides_unchecked);
            }
        }
        while let Ok((line, is_hidden)) = self.judged.try_recv() {
            session.release_line(line, is_hidden);
        }
    }
}
