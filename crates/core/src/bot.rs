use crate::{Entity, Game, Intent, View};

/// A stand-in player for load tests. It sees what a client sees.
pub trait Bot<G: Game>: Send {
    /// How often a bot thinks. What it holds stays held in between.
    const THINK_HZ: u32 = 20;

    /// A bot whose choices follow from `seed`.
    fn new(map: &G::Map, seed: u64) -> Self;

    /// Decides what to do. `me` is the seat's focus, if it has one.
    fn think(&mut self, map: &G::Map, view: &View, me: Option<Entity<'_>>) -> Intent<G::Input>;

    /// A command that its last thought gave rise to.
    fn poll_command(&mut self) -> Option<G::Command> {
        None
    }
}

impl<G: Game> Bot<G> for () {
    fn new(_: &G::Map, _: u64) -> Self {}

    fn think(&mut self, _: &G::Map, _: &View, _: Option<Entity<'_>>) -> Intent<G::Input> {
        Intent::default()
    }
}
