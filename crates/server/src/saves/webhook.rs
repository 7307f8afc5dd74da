use std::time::Duration;

use futures_util::FutureExt;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, Response, StatusCode, Url, header};
use serde_json::json;
use tickhost_auth::BoxFuture;
use tickhost_core::Save;

use super::{SaveBody, SaveStore};
use crate::fetch::{cause, read_body};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BYTES: usize = 16 << 20;

/// Saves in a studio's own backend: a POST stores one, and a GET gives it back.
pub struct WebhookSaves {
    client: Client,
    url: Url,
    secret: Option<String>,
}

impl WebhookSaves {
    /// The store at `url`. Each request carries `secret` as a bearer token.
    pub fn new(url: &str, secret: Option<String>) -> Result<Self, String> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("the save webhook is not an http or https URL")?;
        let client = Client::builder().redirect(Policy::none()).timeout(TIMEOUT).no_proxy().build();
        Ok(Self { client: client.map_err(cause)?, url, secret })
    }

    async fn call(&self, method: Method, key: [&str; 2], body: String) -> Result<Response, String> {
        let mut url = self.url.clone();
        url.query_pairs_mut().append_pair("game", key[0]).append_pair("slot", key[1]);
        let request =
            self.client.request(method, url).header(header::CONTENT_TYPE, "application/json");
        let request = self.secret.iter().fold(request, |request, it| request.bearer_auth(it));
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
