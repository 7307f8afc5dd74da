//! A client of any game, over sockets or in its server's own process.

use std::time::Duration;

use tickhost_binding::{Controls, Holder};
use tickhost_client::Client;
use tickhost_core::{Game, View};
use tickhost_net::{ClientSession, Close};
use tickhost_server::LocalPlayer;
use tokio::runtime::Runtime;

pub(crate) trait Player: Controls + Send {
    fn update(&mut self) -> Result<(), Close>;
    fn resume(&mut self, patience: Duration) -> Result<(), Close>;
    fn draw(&mut self) -> &View;
    fn leave(self: Box<Self>);
}

pub(crate) struct Remote<G: Game> {
    pub(crate) client: Client<G>,
    /// Its own, so that its thread ends with the client.
    pub(crate) runtime: Runtime,
}

impl<G: Game> Holder for Remote<G> {
    type Game = G;

    fn session(&self) -> &ClientSession<G> {
        self.client.session()
    }

    fn session_mut(&mut self) -> &mut ClientSession<G> {
        self.client.session_mut()
    }
}

impl<G: Game> Player for Remote<G> {
    fn update(&mut self) -> Result<(), Close> {
        self.runtime.block_on(self.client.update())
    }

    fn resume(&mut self, patience: Duration) -> Result<(), Close> {
        self.runtime.block_on(self.client.resume(patience))
    }

    fn draw(&mut self) -> &View {
        let now = self.client.now();
        self.client.session_mut().draw(now)
    }

    fn leave(self: Box<Self>) {
        self.runtime.block_on(self.client.leave());
    }
}

pub(crate) struct Local<G: Game>(pub(crate) LocalPlayer<G>);

impl<G: Game> Holder for Local<G> {
    type Game = G;

    fn session(&self) -> &ClientSession<G> {
        self.0.session()
    }

    fn session_mut(&mut self) -> &mut ClientSession<G> {
        self.0.session_mut()
    }
}

impl<G: Game> Player for Local<G> {
    fn update(&mut self) -> Result<(), Close> {
        self.0.update()
    }

    /// It has no connection to lose, so its every ending is final.
    fn resume(&mut self, _: Duration) -> Result<(), Close> {
        self.0.session().closed().cloned().map_or(Ok(()), Err)
    }

    fn draw(&mut self) -> &View {
        let now = self.0.now();
        self.0.session_mut().draw(now)
    }

    fn leave(self: Box<Self>) {}
}
