//! The sidecar's REST routes.

use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::ROOMS;
use super::game_server::GameServer;
use crate::fetch::cause;
use crate::fleet::calls::{Calls, Fault, ask, send};

const MAX_LINE_BYTES: usize = 4 << 20;

pub(in crate::fleet) struct Sidecar {
    url: String,
    calls: Calls,
}

#[derive(Deserialize)]
struct Update {
    result: GameServer,
}

impl Sidecar {
    pub(in crate::fleet) fn new(port: u16) -> Result<Self, String> {
        let calls = Calls::with(Calls::builder().tls_certs_only([]))?;
        Ok(Self { url: format!("http://localhost:{port}"), calls })
    }

    /// `ready`, `health`, `allocate` or `shutdown`. Each needs a body.
    pub(super) async fn say(&self, word: &str) -> Result<(), Fault> {
        self.call(Method::POST, word, json!({})).await
    }

    pub(super) async fn label(&self, key: &str, value: bool) -> Result<(), Fault> {
        let label = json!({"key": key, "value": value.to_string()});
        self.call(Method::PUT, "metadata/label", label).await
    }

    /// A difference, since writing the count would race with allocations.
    pub(super) async fn count_rooms(&self, difference: i64) -> Result<(), Fault> {
        let change = json!({"countDiff": difference.to_string()});
        self.call(Method::PATCH, &format!("v1beta1/counters/{ROOMS}"), change).await
    }

    /// `addValue` or `removeValue`.
    pub(super) async fn list_room(&self, verb: &str, name: &str) -> Result<(), Fault> {
        let path = format!("v1beta1/lists/{ROOMS}:{verb}");
        self.call(Method::POST, &path, json!({"value": name})).await
    }

    pub(super) async fn game_server(&self) -> Result<GameServer, Fault> {
        ask(self.calls.request(Method::GET, &format!("{}/gameserver", self.url))).await
    }

    /// Gives `take` the GameServer, and then each change to it, until the stream ends.
    pub(super) async fn watch(&self, mut take: impl FnMut(GameServer)) -> Result<(), Fault> {
        let broken = |error| Fault::Unanswered(cause(error));
        let request = self.calls.endless(Method::GET, &format!("{}/watch/gameserver", self.url));
        let response = request.send().await.and_then(reqwest::Response::error_for_status);
        let (mut response, mut bytes) = (response.map_err(broken)?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(broken)? {
            bytes.extend_from_slice(&chunk);
            while let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
                let update = serde_json::from_slice::<Update>(&bytes[..end]);
                take(update.map_err(|error| Fault::Unanswered(error.to_string()))?.result);
                bytes.drain(..=end);
            }
            if bytes.len() > MAX_LINE_BYTES {
                return Err(Fault::Unanswered("a line has no end".to_owned()));
            }
        }
        Ok(())
    }

    async fn call(&self, method: Method, path: &str, body: Value) -> Result<(), Fault> {
        send(self.calls.json(method, &format!("{}/{path}", self.url), &body)).await.map(drop)
    }
}
