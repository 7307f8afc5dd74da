//! An issuer's public keys, fetched when they are first needed and whenever they may have changed.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, DecodingKey};
use reqwest::Url;
use serde_json::Value;

use crate::settings::parse_url;
use crate::{JwtSettings, SettingsError};

const FETCH_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_LIST_BYTES: usize = 256 << 10;
/// While the issuer cannot be reached, its last list is used until it is this many refreshes old. A
/// revoked key must not be trusted for ever.
const STALE_REFRESHES: u32 = 6;

#[derive(Clone)]
pub(crate) struct Key {
    id: Option<String>,
    /// It follows from the key's type, and never from a token.
    pub(crate) algorithm: Algorithm,
    pub(crate) key: DecodingKey,
}

#[derive(Default)]
struct Known {
    list: Option<(Instant, Vec<Key>)>,
    /// Who holds this is fetching, and the others wait for the result. It holds the last attempt.
    attempt: Arc<tokio::sync::Mutex<Option<Instant>>>,
}

pub(crate) struct KeySet {
    url: Url,
    client: reqwest::Client,
    refresh_after: Duration,
    retry_after: Duration,
    known: Arc<Mutex<Known>>,
}

impl KeySet {
    pub(crate) fn new(url: &str, settings: &JwtSettings) -> Result<Self, SettingsError> {
        let client = reqwest::Client::builder().timeout(FETCH_TIMEOUT).build();
        Ok(Self {
            url: parse_url(url)?,
            client: client.map_err(|error| SettingsError::Client(causes(&error)))?,
            refresh_after: settings.refresh_after,
            retry_after: settings.retry_after,
            known: Arc::default(),
        })
    }

    /// The keys with this id, or all of them for a token that names none. It is `None` if there is
    /// no list to look in.
    pub(crate) async fn find(&self, id: Option<&str>) -> Option<Vec<Key>> {
        if let Some(keys) = self.look(id, self.refresh_after).filter(|keys| !keys.is_empty()) {
            return Some(keys);
        }
        let attempt = self.known.lock().unwrap_or_else(PoisonError::into_inner).attempt.clone();
        let mut attempt = attempt.lock_owned().await;
        if attempt.is_none_or(|at| at.elapsed() >= self.retry_after) {
            let (client, url, known) = (self.client.clone(), self.url.clone(), self.known.clone());
            // A task of its own, so that a client that hangs up does not cancel it for the others.
            let fetching = tokio::spawn(async move {
                match fetch(&client, &url).await {
                    Ok(keys) => {
                        let list = Some((Instant::now(), keys));
                        known.lock().unwrap_or_else(PoisonError::into_inner).list = list;
                    }
                    Err(error) => {
                        tracing::warn!(url = loggable(&url), error, "cannot fetch the sign-in keys")
                    }
                }
                *attempt = Some(Instant::now());
            });
            fetching.await.ok()?;
        }
        self.look(id, self.refresh_after.saturating_mul(STALE_REFRESHES).max(self.retry_after))
    }

    fn look(&self, id: Option<&str>, max_age: Duration) -> Option<Vec<Key>> {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, keys) = known.list.as_ref().filter(|(fetched, _)| fetched.elapsed() < max_age)?;
        Some(keys.iter().filter(|key| id.is_none() || key.id.as_deref() == id).cloned().collect())
    }
}

async fn fetch(client: &reqwest::Client, url: &Url) -> Result<Vec<Key>, String> {
    let response = client.get(url.clone()).send().await.and_then(|it| it.error_for_status());
    let (mut response, mut body) =
        (response.map_err(|error| causes(&error.without_url()))?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(|error| causes(&error.without_url()))? {
        body.extend_from_slice(&chunk);
        if body.len() > MAX_LIST_BYTES {
            return Err(format!("the list is over {MAX_LIST_BYTES} bytes"));
        }
    }
    let list: Value =
        serde_json::from_slice(&body).map_err(|error| format!("not JSON: {error}"))?;
    let listed = list["keys"].as_array().ok_or("it is not a key list: it has no \"keys\"")?;
    let keys: Vec<_> = listed.iter().filter_map(usable).collect();
    if keys.is_empty() {
        tracing::warn!(
            url = loggable(url),
            listed = listed.len(),
            "the key list holds no ES256 or RS256 key: a project that signs with HS256 needs its \
             JWT secret to be set"
        );
    }
    Ok(keys)
}

/// A key of a kind that is not supported is passed over, so that it does not spoil the rest.
fn usable(listed: &Value) -> Option<Key> {
    let text = |name: &str| listed[name].as_str();
    let algorithm = match (text("kty")?, text("crv"), text("alg"), text("use")) {
        ("EC", Some("P-256"), None | Some("ES256"), None | Some("sig")) => Algorithm::ES256,
        ("RSA", _, None | Some("RS256"), None | Some("sig")) => Algorithm::RS256,
        _ => return None,
    };
    let jwk: Jwk = serde_json::from_value(listed.clone()).ok()?;
    Some(Key {
        id: text("kid").map(str::to_owned),
        algorithm,
        key: DecodingKey::from_jwk(&jwk).ok()?,
    })
}

/// A URL's password and its query can be secrets.
fn loggable(url: &Url) -> String {
    url.origin().ascii_serialization() + url.path()
}

fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
