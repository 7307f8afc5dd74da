//! Sending clients on to a room that is on another server.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickhost_net::{Close, moved_notice};
use utoipa::ToSchema;

use crate::gate::Pass;
use crate::http::{Shared, room_path};
use crate::rooms::{KnownLevel, Plan};
use crate::tick::Follower;

/// How long a client has to take the notice and go. A close could overtake it.
const NOTICE_TIME: Duration = Duration::from_secs(2);

/// A room, as its server describes it to one that will send clients there.
#[derive(Deserialize, Serialize, ToSchema)]
pub(crate) struct Reception {
    pub(super) id: String,
    /// Where players reach the server, if it has been told.
    public_url: Option<String>,
    /// For `/rooms/{id}?pass=`. It lets a page of any origin in, and lets a seat be taken back with
    /// no join token.
    seat_pass: String,
    /// The same for a spectator, for as long as a join token lasts.
    watch_pass: String,
}

impl Reception {
    pub(crate) fn at(shared: &Shared, id: &str) -> Self {
        let passes = [Pass::Seat, Pass::Watch].map(|pass| shared.access.issue_pass(id, pass));
        let [seat_pass, watch_pass] = passes;
        Self { id: id.to_owned(), public_url: shared.fleet.public_url(), seat_pass, watch_pass }
    }

    /// `server` is the URL that gave this answer.
    pub(super) fn forward(&self, server: &str, plan: &Plan) -> Arc<Forward> {
        let root = self.public_url.as_deref().unwrap_or(server).replacen("http", "ws", 1);
        let url = |pass| format!("{root}{}?pass={pass}", room_path(&self.id));
        Arc::new(Forward {
            level: plan.level.clone(),
            tokens_only: plan.tokens_only,
            seat_url: url(&self.seat_pass),
            watch_url: url(&self.watch_pass),
        })
    }
}

/// The way to a room on another server.
pub(crate) struct Forward {
    pub(crate) level: Arc<KnownLevel>,
    pub(crate) tokens_only: bool,
    pub(super) seat_url: String,
    watch_url: String,
}

impl Forward {
    /// Returns whether the client went, as one does that has heard.
    pub(crate) async fn send(&self, Follower { mut line, is_spectator }: Follower) -> bool {
        let url = if is_spectator { &self.watch_url } else { &self.seat_url };
        let is_sent = line.has_quit().is_none() && line.send(moved_notice(url)).is_ok();
        let gone = async { while line.next().await.is_some() {} };
        let has_gone = tokio::time::timeout(NOTICE_TIME, gone).await.is_ok() && is_sent;
        line.close(Close::new(Close::MOVED, "the room is on another server"));
        has_gone
    }
}
