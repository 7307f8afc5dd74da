//! Fetches the levels that are too large for a welcome.

use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use tickhost_core::{Game, Hash};
use tickhost_net::{Close, LevelCache};

use crate::socket::lost;
use crate::{Address, Trust};

const MAX_LEVEL_BYTES: usize = 256 << 20;
/// How long a download may stand still.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) type Download = Shared<BoxFuture<'static, Result<Arc<String>, Close>>>;

/// The last level. Clients that have clones of one fetch it once and load it once.
pub struct Levels<G: Game> {
    pub(crate) cache: LevelCache<G>,
    download: Arc<Mutex<Option<(Hash, Download)>>>,
}

impl<G: Game> Levels<G> {
    /// Joins the download of `hash`, or starts one if there is none or the last one failed.
    pub(crate) fn download(&self, address: &Address, hash: Hash) -> Download {
        let mut last = self.download.lock().unwrap_or_else(PoisonError::into_inner);
        let usable = |it: &(Hash, Download)| it.0 == hash && !matches!(it.1.peek(), Some(Err(_)));
        let kept = last.take().filter(usable).unwrap_or_else(|| {
            let task = tokio::spawn(fetch(address.clone(), hash)).map(|ended| {
                let text = ended.unwrap_or_else(|panic| Err(panic.into()));
                text.map_err(|error| lost(format_args!("cannot fetch the level: {error}")))
            });
            (hash, task.boxed().shared())
        });
        last.insert(kept).1.clone()
    }
}

async fn fetch(address: Address, hash: Hash) -> Result<Arc<String>, Box<dyn Error + Send + Sync>> {
    let tls = if address.is_tls() { address.trust.config() } else { Trust::nobody() }?;
    // It goes where the WebSocket went, and nowhere else.
    let client = reqwest::Client::builder()
        .tls_backend_preconfigured(Arc::unwrap_or_clone(tls))
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(PATIENCE)
        .read_timeout(PATIENCE)
        .build()?;
    let mut response = client.get(address.level_url(hash)).send().await?;
    if !response.status().is_success() {
        return Err(format!("the host answered {}", response.status()).into());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if bytes.len() + chunk.len() > MAX_LEVEL_BYTES {
            return Err(format!("it is over {} MiB", MAX_LEVEL_BYTES >> 20).into());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(Arc::new(String::from_utf8(bytes)?))
}

impl<G: Game> From<LevelCache<G>> for Levels<G> {
    fn from(cache: LevelCache<G>) -> Self {
        Self { cache, download: Arc::default() }
    }
}

impl<G: Game> Default for Levels<G> {
    fn default() -> Self {
        LevelCache::default().into()
    }
}

impl<G: Game> Clone for Levels<G> {
    fn clone(&self) -> Self {
        Self { cache: self.cache.clone(), download: self.download.clone() }
    }
}
