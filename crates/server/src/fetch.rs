//! What the server's own HTTP requests share.

use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, Response, Url, header};
use serde_json::Value;

/// A URL of a studio's backend, which speaks JSON.
#[derive(Clone)]
pub(crate) struct Hook {
    client: Client,
    url: Url,
}

impl Hook {
    pub(crate) fn new(what: &str, url: &str, timeout: Duration) -> Result<Self, String> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| format!("the {what} webhook is not an http or https URL"))?;
        let client = Client::builder().redirect(Policy::none()).timeout(timeout).no_proxy().build();
        Ok(Self { client: client.map_err(cause)?, url })
    }

    /// `query` is added to any that the URL has.
    pub(crate) fn request(
        &self,
        method: Method,
        query: &[(&str, &str)],
        bearer: Option<&str>,
    ) -> RequestBuilder {
        let mut url = self.url.clone();
        for (key, value) in query {
            url.query_pairs_mut().append_pair(key, value);
        }
        let request =
            self.client.request(method, url).header(header::CONTENT_TYPE, "application/json");
        bearer.into_iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub(crate) fn post(&self, bearer: Option<&str>, body: &Value) -> RequestBuilder {
        self.request(Method::POST, &[], bearer).body(body.to_string())
    }
}

/// The body of a successful response, up to a size.
pub(crate) async fn read_body(response: Response, max_bytes: usize) -> Result<Vec<u8>, String> {
    if !response.status().is_success() {
        return Err(format!("its server answered {}", response.status().as_u16()));
    }
    read_bytes(response, max_bytes).await
}

/// The body of any response, up to a size.
pub(crate) async fn read_bytes(
    mut response: Response,
    max_bytes: usize,
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(cause)? {
        if bytes.len() + chunk.len() > max_bytes {
            return Err(format!("it is larger than {max_bytes} bytes"));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// The deepest cause, which says the most and holds no URL.
pub(crate) fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let chain = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    chain.last().map(ToString::to_string).unwrap_or_default()
}
