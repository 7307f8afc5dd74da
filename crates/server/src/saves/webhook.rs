use std::time::Duration;

use futures_util::FutureExt;
use reqwest::{Method, Response, StatusCode};
use serde_json::json;
use tickhost_auth::BoxFuture;
use tickhost_core::Save;

use super::{SaveBody, SaveStore};
use crate::fetch::{Hook, cause, read_body};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BYTES: usize = 16 << 20;

/// Saves in a studio's own backend: a POST stores one, and a GET gives it back.
pub struct WebhookSaves {
    hook: Hook,
    secret: Option<String>,
}

impl WebhookSaves {
    /// The store at `url`. Each request carries `secret` as a bearer token.
    pub fn new(url: &str, secret: Option<String>) -> Result<Self, String> {
        Ok(Self { hook: Hook::new("save", url, TIMEOUT)?, secret })
    }

    async fn call(&self, method: Method, key: [&str; 2], body: String) -> Result<Response, String> {
        let query = [("game", key[0]), ("slot", key[1])];
        let request = self.hook.request(method, &query, self.secret.as_deref());
        request.body(body).send().await.map_err(|error| format!("the webhook: {}", cause(error)))
    }
}

impl SaveStore for WebhookSaves {
    fn load<'a>(
        &'a self,
        game: &'a str,
        slot: &'a str,
    ) -> BoxFuture<'a, Result<Option<Save>, String>> {
        async move {
            let response = self.call(Method::GET, [game, slot], String::new()).await?;
            if matches!(response.status(), StatusCode::NOT_FOUND | StatusCode::NO_CONTENT) {
                return Ok(None);
            }
            let bytes =
                read_body(response, MAX_BYTES).await.map_err(|it| format!("the webhook: {it}"))?;
            let body = serde_json::from_slice::<SaveBody>(&bytes);
            Ok(Some(
                body.map_err(|error| format!("the webhook's answer is not a save: {error}"))?
                    .into(),
            ))
        }
        .boxed()
    }

    fn store<'a>(
        &'a self,
        game: &'a str,
        slot: &'a str,
        save: &'a Save,
    ) -> BoxFuture<'a, Result<(), String>> {
        let ([name, key], Save { version, json }) = ([json!(game), json!(slot)], save);
        let body = format!(r#"{{"game":{name},"slot":{key},"version":{version},"data":{json}}}"#);
        async move {
            match self.call(Method::POST, [game, slot], body).await?.status() {
                status if status.is_success() => Ok(()),
                status => Err(format!("the webhook answered {}", status.as_u16())),
            }
        }
        .boxed()
    }
}
