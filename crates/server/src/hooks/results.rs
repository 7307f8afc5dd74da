//! Gets each run's result to the backend. It is on disk before the first try, and until one is accepted.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use reqwest::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tickhost_net::RunResult;
use tokio::sync::{Semaphore, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::SqliteSaves;
use crate::fetch::{Hook, cause};
use crate::saves::Unsent;

const TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const AT_ONCE: usize = 4;
/// How many results `GET /runs/{id}` can still give.
const REMEMBERED: usize = 256;

/// Where results go, and where they wait until they are accepted.
#[derive(Clone)]
pub struct ResultWebhook {
    hook: Hook,
    database: Arc<SqliteSaves>,
}

/// What a run's result is posted with. It moves with its room.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct RunTicket {
    pub(crate) key: String,
    pub(crate) token: Option<String>,
    /// A debug run's result is not posted.
    pub(crate) is_debug: bool,
}

pub(crate) struct Results {
    webhook: Option<ResultWebhook>,
    recent: Mutex<VecDeque<(String, Value)>>,
    turns: Semaphore,
    tasks: TaskTracker,
    stop: CancellationToken,
}

impl ResultWebhook {
    /// The backend at `url`.
    pub fn new(url: &str, database: SqliteSaves) -> Result<Self, String> {
        Ok(Self { hook: Hook::new("run", url, TIMEOUT)?, database: Arc::new(database) })
    }
}

impl Results {
    /// Begins to post what an earlier process has left.
    pub(crate) async fn start(
        webhook: Option<ResultWebhook>,
        tasks: TaskTracker,
        stop: CancellationToken,
    ) -> Result<Arc<Self>, String> {
        let left = match &webhook {
            Some(webhook) => webhook.database.unsent().await?,
            None => Vec::new(),
        };
        let results = Arc::new(Self {
            webhook,
            recent: Mutex::default(),
            turns: Semaphore::new(AT_ONCE),
            tasks,
            stop,
        });
        for unsent in left {
            results.remember(&unsent.body);
            results.tasks.spawn(results.clone().deliver(unsent, true));
        }
        Ok(results)
    }

    /// Takes a room's result, if it comes to have one here.
    pub(crate) fn expect(
        self: &Arc<Self>,
        id: &str,
        game: &'static str,
        ticket: RunTicket,
    ) -> oneshot::Sender<RunResult> {
        let ((sender, result), results, id) = (oneshot::channel(), self.clone(), id.to_owned());
        self.tasks.spawn(async move {
            let Ok(result) = result.await else { return };
            let mut body = describe(&result);
            (body["id"], body["game"], body["key"]) = (json!(id), json!(game), json!(ticket.key));
            tracing::info!(
                room = id,
                winner = result.winner,
                aborted = result.aborted,
                "a run has ended"
            );
            let RunTicket { key, token, is_debug } = ticket;
            body["debug"] = is_debug.into();
            let unsent = Unsent { key, token, body };
            let is_kept = !is_debug && results.keep(&unsent).await;
            results.remember(&unsent.body);
            if !is_debug {
                results.deliver(unsent, is_kept).await;
            }
        });
        sender
    }

    pub(crate) fn recall(&self, id: &str) -> Option<Value> {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.iter().rfind(|it| it.0 == id).map(|it| it.1.clone())
    }

    fn remember(&self, body: &Value) {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.push_back((body["id"].as_str().unwrap_or_default().to_owned(), body.clone()));
        if recent.len() > REMEMBERED {
            recent.pop_front();
        }
    }

    async fn keep(&self, unsent: &Unsent) -> bool {
        let Some(webhook) = &self.webhook else { return false };
        let kept = webhook.database.keep_unsent(unsent.clone()).await;
        kept.inspect_err(|error| {
            tracing::error!(key = unsent.key, error, "a result is in memory only")
        })
        .is_ok()
    }

    async fn deliver(self: Arc<Self>, unsent: Unsent, mut is_kept: bool) {
        let (Some(webhook), mut wait) = (&self.webhook, FIRST_WAIT) else { return };
        while let Err(error) = self.post(webhook, &unsent).await {
            tracing::warn!(key = unsent.key, error, "a result has not been accepted yet");
            is_kept = is_kept || self.keep(&unsent).await;
            if self.stop.run_until_cancelled(tokio::time::sleep(wait)).await.is_none() {
                return;
            }
            wait = LONGEST_WAIT.min(wait * 2);
        }
        if let Err(error) = webhook.database.forget_unsent(unsent.key).await {
            tracing::warn!(error, "a result that was accepted will be posted again");
        }
    }

    async fn post(&self, webhook: &ResultWebhook, unsent: &Unsent) -> Result<(), String> {
        let _turn = self.turns.acquire().await;
        let request = webhook.hook.post(unsent.token.as_deref(), &unsent.body);
        match request.header("Idempotency-Key", &unsent.key).send().await.map_err(cause)?.status() {
            status if status.is_success() || status == StatusCode::CONFLICT => Ok(()),
            status => Err(format!("the webhook answered {}", status.as_u16())),
        }
    }
}

/// Each seat is one flat object. It goes by way of text, which keeps a time of 0.1 from growing digits.
fn describe(result: &RunResult) -> Value {
    let mut body: Value =
        serde_json::to_string(result).ok().and_then(|it| it.parse().ok()).unwrap_or_default();
    for seat in body["seats"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
    {
        for part in ["player", "conduct"] {
            if let Some(Value::Object(fields)) = seat.remove(part) {
                seat.extend(fields);
            }
        }
    }
    body
}
