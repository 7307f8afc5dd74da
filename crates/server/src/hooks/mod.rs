//! What the server asks and tells a studio's backend while rooms play.

mod moderation;
mod results;

use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder, Url, header};
use serde_json::Value;

pub use self::moderation::Moderation;
pub(crate) use self::moderation::Moderator;
pub use self::results::ResultWebhook;
pub(crate) use self::results::{Results, RunTicket};
use crate::fetch::cause;

/// A URL that JSON is posted to.
#[derive(Clone)]
struct Hook {
    client: Client,
    url: Url,
}

impl Hook {
    fn new(what: &str, url: &str, timeout: Duration) -> Result<Self, String> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| format!("the {what} webhook is not an http or https URL"))?;
        let client = Client::builder().redirect(Policy::none()).timeout(timeout).no_proxy().build();
        Ok(Self { client: client.map_err(cause)?, url })
    }

    fn post(&self, bearer: Option<&str>, body: &Value) -> RequestBuilder {
        let request =
            self.client.post(self.url.clone()).header(header::CONTENT_TYPE, "application/json");
        bearer.into_iter().fold(request, RequestBuilder::bearer_auth).body(body.to_string())
    }
}
