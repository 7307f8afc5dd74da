//! Fetches the level and the game file that a room request names.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use reqwest::redirect::Policy;
use reqwest::{Client, Url};
use tokio::task::spawn_blocking;

use super::{KnownLevel, Plan, Rooms};
use crate::Origin;
use crate::fetch::{cause, read_body};
use crate::refusal::Refusal;
use crate::tick::Level;

const MAX_REDIRECTS: usize = 3;
const MAX_NAME_CHARS: usize = 100;

/// A key of the request that holds a URL, with the codes of its refusals.
struct Kind {
    key: &'static str,
    max_bytes: usize,
    off_origin: &'static str,
    not_fetched: &'static str,
    bad: &'static str,
}

const LEVEL_FILE: Kind = Kind {
    key: "level_file",
    max_bytes: 16 << 20,
    off_origin: "level_file_origin",
    not_fetched: "level_file_fetch",
    bad: "bad_level_file",
};

const GAME_FILE: Kind = Kind {
    key: "game_file",
    max_bytes: 1 << 20,
    off_origin: "game_file_origin",
    not_fetched: "game_file_fetch",
    bad: "bad_game_file",
};

impl Rooms {
    /// Puts a plan on the level and under the game file at these URLs, where it is given them. The room
    /// holds its place while they come.
    pub(crate) async fn fetch_files(
        &self,
        plan: &mut Plan,
        level_file: Option<&str>,
        game_file: Option<&str>,
    ) -> Result<(), Refusal> {
        let level_file = level_file.map(|url| self.allowed(&LEVEL_FILE, url)).transpose()?;
        let game_file = game_file.map(|url| self.allowed(&GAME_FILE, url)).transpose()?;
        if level_file.is_some() || game_file.is_some() {
            plan.place = Some(self.reserve()?);
        }
        if let Some(url) = level_file {
            let level = self.level_from(url, &plan.level).await?;
            plan.level = KnownLevel::stray(plan.level.game.clone(), level.clone());
            (plan.brought, plan.rules) = (Some(plan.level.clone()), Some(level));
        }
        if let Some(url) = game_file {
            plan.rules = Some(self.rules_from(url, &plan.level).await?);
        }
        Ok(())
    }

    /// The level at `url`, for the game of `sibling`.
    async fn level_from(&self, url: Url, sibling: &KnownLevel) -> Result<Arc<dyn Level>, Refusal> {
        let (name, text) = self.text_from(&LEVEL_FILE, url).await?;
        // The turn is held until the work ends, even if the caller has hung up by then.
        let (import, turn) = (sibling.game.def.import, self.builders.clone().acquire_owned().await);
        let loaded = spawn_blocking(move || (import(&name, &text), turn).0).await;
        let loaded = loaded.map_err(|_| Refusal::failed("the game failed on the level"))?;
        loaded.map_err(|error| Refusal::bad(LEVEL_FILE.bad, error.to_string()))
    }

    /// A level with the game file at `url`, checked against it.
    async fn rules_from(&self, url: Url, level: &KnownLevel) -> Result<Arc<dyn Level>, Refusal> {
        let (name, text) = self.text_from(&GAME_FILE, url).await?;
        let level = self.catalog.load(level).await?;
        let checked = spawn_blocking(move || level.with_game_file(&name, text)).await;
        let checked = checked.map_err(|_| Refusal::failed("the game failed on its game file"))?;
        checked.map_err(|error| Refusal::bad(GAME_FILE.bad, error.to_string()))
    }

    fn allowed(&self, Kind { key, off_origin, .. }: &Kind, url: &str) -> Result<Url, Refusal> {
        let origins = &self.settings.game_file_origins;
        let url = Url::parse(url).ok().filter(|url| origins.iter().any(|it| it.holds(url)));
        url.ok_or_else(|| {
            let message = format!("{key} must be a URL on one of the server's game file origins");
            Refusal::bad(off_origin, message)
        })
    }

    /// A file's name and its text.
    async fn text_from(&self, kind: &Kind, url: Url) -> Result<(String, String), Refusal> {
        // The rest of the URL may hold a signature, so errors and reports name the file alone.
        let name = url.path().rsplit('/').next().filter(|it| !it.is_empty()).unwrap_or(kind.key);
        let name: String = name.chars().take(MAX_NAME_CHARS).collect();
        let bytes = self.download(url, kind.max_bytes).await.map_err(|cause| {
            let message = format!("{name} could not be fetched: {cause}");
            Refusal::new(StatusCode::BAD_GATEWAY, kind.not_fetched, message)
        })?;
        let text = spawn_blocking(|| String::from_utf8(bytes).ok()).await.ok().flatten();
        let text = text.ok_or_else(|| Refusal::bad(kind.bad, format!("{name} is not UTF-8")))?;
        Ok((name, text))
    }

    async fn download(&self, url: Url, max_bytes: usize) -> Result<Vec<u8>, String> {
        let make = || client(self.settings.game_file_origins.clone(), self.fetch_timeout);
        let request = self.fetcher.get_or_try_init(make).await?.get(url);
        read_body(request.send().await.map_err(cause)?, max_bytes).await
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
