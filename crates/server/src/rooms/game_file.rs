//! Fetches the game file that a room request names.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use reqwest::redirect::Policy;
use reqwest::{Client, Url};
use tokio::task::spawn_blocking;

use super::{KnownLevel, Rooms};
use crate::Origin;
use crate::fetch::{cause, read_body};
use crate::refusal::Refusal;
use crate::tick::Level;

const MAX_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 3;

impl Rooms {
    /// A level with the game file at `url`, checked against it.
    pub(crate) async fn rules_from(
        &self,
        url: &str,
        level: &KnownLevel,
    ) -> Result<Arc<dyn Level>, Refusal> {
        let origins = &self.settings.game_file_origins;
        let url = Url::parse(url).ok().filter(|url| origins.iter().any(|it| it.holds(url)));
        let url = url.ok_or_else(|| {
            let message = "game_file must be a URL on one of the server's game file origins";
            Refusal::bad("game_file_origin", message)
        })?;
        // The rest of the URL may hold a signature, so errors name the file alone.
        let name = url.path().rsplit('/').next().unwrap_or_default().to_owned();
        let bytes = self.download(url).await.map_err(|cause| {
            let message = format!("{name} could not be fetched: {cause}");
            Refusal::new(StatusCode::BAD_GATEWAY, "game_file_fetch", message)
        })?;
        let bad = |message: String| Refusal::bad("bad_game_file", message);
        let text = String::from_utf8(bytes).map_err(|_| bad(format!("{name} is not UTF-8")))?;
        let level = self.catalog.load(level).await?;
        let checked = spawn_blocking(move || level.with_game_file(&name, text)).await;
        let checked = checked.map_err(|_| Refusal::failed("the game failed on its game file"))?;
        checked.map_err(|error| bad(error.to_string()))
    }

    async fn download(&self, url: Url) -> Result<Vec<u8>, String> {
        let make = || client(self.settings.game_file_origins.clone(), self.fetch_timeout);
        let request = self.fetcher.get_or_try_init(make).await?.get(url);
        read_body(request.send().await.map_err(cause)?, MAX_BYTES).await
    }
}

async fn client(origins: Vec<Origin>, timeout: Duration) -> Result<Client, String> {
    let redirects = Policy::custom(move |hop| {
        if hop.previous().len() <= MAX_REDIRECTS && origins.iter().any(|it| it.holds(hop.url())) {
            hop.follow()
        } else {
            hop.error("it redirects too often, or off the game file origins")
        }
    });
    let builder = Client::builder().redirect(redirects).referer(false).timeout(timeout).no_proxy();
    // Building it reads the system's certificates.
    spawn_blocking(|| builder.build()).await.map_err(|error| error.to_string())?.map_err(cause)
}
