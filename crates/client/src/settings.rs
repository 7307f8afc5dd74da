use tickhost_core::Game;
use tickhost_net::{ClientSession, ClientSettings, LinkSettings, ResumeToken, ShapedClient};

use crate::{Lane, Levels};

/// How a [`Client`](crate::Client) joins. The default is a guest on the WebSocket.
#[non_exhaustive]
pub struct JoinSettings<G: Game> {
    /// The lane to ask for.
    pub lane: Lane,
    /// An account's JWT.
    pub token: Option<String>,
    /// Whether to watch, with no seat.
    pub spectate: bool,
    /// Where levels are kept.
    pub levels: Levels<G>,
    /// Simulated trouble, on top of the real link.
    pub link: LinkSettings,
    /// What that trouble's accidents follow from.
    pub seed: u64,
    /// Whether to run the game's predictor. A client that only makes load can do without.
    pub predict: bool,
}

impl<G: Game> JoinSettings<G> {
    pub(crate) fn session(&self, resume: Option<ResumeToken>) -> ShapedClient<G> {
        let mut settings = ClientSettings::default();
        (settings.levels, settings.predict) = (self.levels.cache.clone(), self.predict);
        (settings.token, settings.resume) = (self.token.clone(), resume);
        settings.spectate = self.spectate;
        ShapedClient::new(ClientSession::new(settings), self.link, self.seed)
    }
}

impl<G: Game> Default for JoinSettings<G> {
    fn default() -> Self {
        let (lane, levels, link) = Default::default();
        Self { lane, token: None, spectate: false, levels, link, seed: 0, predict: true }
    }
}

impl<G: Game> Clone for JoinSettings<G> {
    fn clone(&self) -> Self {
        Self { token: self.token.clone(), levels: self.levels.clone(), ..*self }
    }
}
