use crate::{Effects, Entity, Game, Intent, Seat, Tick, View};

/// A small world that a client runs ahead of the host, built from the map and the replicated fields.
///
/// The engine compares what [`Predictor::view`] wrote for a tick with the host's snapshot of that
/// tick. On a mismatch it rewinds, steps again through the inputs since, and smooths the difference.
pub trait Predictor<G: Game>: Send + Sized {
    /// The predictor for the player in `seat`, or `None` if the game predicts nothing.
    fn new(map: &G::Map, tick_hz: u16, seat: Seat) -> Option<Self>;

    /// Looks at a new snapshot and chooses what to predict. Returns whether the choice changed, in
    /// which case a rewind follows.
    fn choose(&mut self, map: &G::Map, host: &View) -> bool;

    /// Overwrites what is predicted with the host's values.
    fn rewind(&mut self, map: &G::Map, host: &View);

    /// Moves on by one tick, on the local player's intent.
    fn step(&mut self, map: &G::Map, tick: Tick, intent: &Intent<G::Input>, out: &mut Effects<G>);

    /// Writes the predicted entities, and no others.
    fn view(&self, view: &mut View);

    /// Whether one of those is drawn as predicted. If not, it is drawn from the snapshots, at a time that
    /// the host can [rewind](crate::Rewind) to, as a target that dodges must be.
    fn is_drawn(&self, _entity: Entity<'_>) -> bool {
        true
    }
}

impl<G: Game> Predictor<G> for () {
    fn new(_: &G::Map, _: u16, _: Seat) -> Option<Self> {
        None
    }

    fn choose(&mut self, _: &G::Map, _: &View) -> bool {
        false
    }

    fn rewind(&mut self, _: &G::Map, _: &View) {}

    fn step(&mut self, _: &G::Map, _: Tick, _: &Intent<G::Input>, _: &mut Effects<G>) {}

    fn view(&self, _: &mut View) {}
}

