//! Requests to other servers and services.

use std::fmt;
use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder, header};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::fetch::{cause, read_bytes};

const TIMEOUT: Duration = Duration::from_secs(5);
/// Shorter than any call's own limit, so that a silent machine counts as unreachable.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_ANSWER_BYTES: usize = 16 << 20;

pub(super) struct Calls {
    client: Client,
    secret: Option<String>,
}

/// Why a call failed.
#[derive(Debug)]
pub(super) enum Fault {
    /// No connection was made, so nothing was sent.
    Unreachable(String),
    /// It may have been acted on.
    Unanswered(String),
    /// With a status, and the answer's own words.
    Refused(u16, String),
}

impl Calls {
    /// Each call has a connection of its own, so that a dead peer is told from a lost answer.
    pub(super) fn builder() -> ClientBuilder {
        let builder = Client::builder().redirect(Policy::none()).no_proxy();
        builder.connect_timeout(CONNECT_TIMEOUT).pool_max_idle_per_host(0)
    }

    /// Calls that carry `secret` as a bearer token. Plain HTTP works on a machine with no certificates.
    pub(super) fn new(secret: Option<String>) -> Result<Self, String> {
        let client =
            Self::builder().build().or_else(|_| Self::builder().tls_certs_only([]).build());
        Ok(Self { client: client.map_err(cause)?, secret })
    }

    pub(super) fn with(builder: ClientBuilder) -> Result<Self, String> {
        Ok(Self { client: builder.build().map_err(cause)?, secret: None })
    }

    /// A request that may take for ever.
    pub(super) fn endless(&self, method: Method, url: &str) -> RequestBuilder {
        self.secret.iter().fold(self.client.request(method, url), RequestBuilder::bearer_auth)
    }

    pub(super) fn request(&self, method: Method, url: &str) -> RequestBuilder {
        self.endless(method, url).timeout(TIMEOUT)
    }

    pub(super) fn json(&self, method: Method, url: &str, body: &impl Serialize) -> RequestBuilder {
        let body = serde_json::to_vec(body).expect("it is plain data");
        self.request(method, url).header(header::CONTENT_TYPE, "application/json").body(body)
    }
}

/// Sends a request, and gives the body of a successful answer.
pub(super) async fn send(request: RequestBuilder) -> Result<Vec<u8>, Fault> {
    let response = request.send().await.map_err(|error| {
        let kind = if error.is_connect() { Fault::Unreachable } else { Fault::Unanswered };
        kind(cause(error))
    })?;
    let status = response.status();
    let body = read_bytes(response, MAX_ANSWER_BYTES).await.map_err(Fault::Unanswered)?;
    if status.is_success() {
        return Ok(body);
    }
    let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
    let words = answer["message"].as_str().unwrap_or_default().chars().take(300);
    Err(Fault::Refused(status.as_u16(), words.collect()))
}

/// The same, for an answer in JSON.
pub(super) async fn ask<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Fault> {
    let parsed = serde_json::from_slice(&send(request).await?);
    parsed.map_err(|error| Fault::Unanswered(format!("the answer is not as expected: {error}")))
}

impl Fault {
    /// Whether it is a refusal that says these words.
    pub(super) fn says(&self, words: &str) -> bool {
        matches!(self, Self::Refused(_, message) if message.to_lowercase().contains(words))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable(cause) => write!(f, "cannot connect: {cause}"),
            Self::Unanswered(cause) => f.write_str(cause),
            Self::Refused(status, words) if words.is_empty() => write!(f, "it answered {status}"),
            Self::Refused(status, words) => write!(f, "it answered {status}: {words}"),
        }
    }
}

/// Logs a call that is made again and again when it starts to fail, and when it stops.
pub(super) struct Vigil {
    what: &'static str,
    is_failing: bool,
}

impl Vigil {
    pub(super) fn new(what: &'static str) -> Self {
        Self { what, is_failing: false }
    }

    pub(super) fn note<T>(&mut self, outcome: Result<T, Fault>) -> Option<T> {
        match (&outcome, std::mem::replace(&mut self.is_failing, outcome.is_err())) {
            (Ok(_), true) => tracing::info!("{} works now", self.what),
            (Err(fault), false) => {
                tracing::warn!(error = fault.to_string(), "{} failed, and is retried", self.what);
            }
            _ => {}
        }
        outcome.ok()
    }
}
