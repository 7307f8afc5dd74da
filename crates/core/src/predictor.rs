use crate::{Effects, Entity, Game, Intent, Seat, Tick, View};

/// A small world that a client runs ahead of the host, built from the map and the replicated fields.
///
/// The engine compares what [`Predictor::view`] wrote for a tick with the host's snapshot of that
/// tick. On a mismatch it rewinds, steps again through the inputs since, and smooths the difference.
///
/// ```
/// use tickhost_core::math::Vec3;
/// use tickhost_core::{Effects, EntityId, Game, Intent, Predictor, Seat, Tick, View};
/// # use tickhost_toy::{Stick, Toy as MyGame, dot};
///
/// // Predicts the player's own dot, which slides along X.
/// struct OwnDot {
///     seat: Seat,
///     id: Option<EntityId>,
///     pos: Vec3,
/// }
///
/// impl Predictor<MyGame> for OwnDot {
///     fn new(_map: &(), _tick_hz: u16, seat: Seat) -> Option<Self> {
///         Some(Self { seat, id: None, pos: Vec3::ZERO })
///     }
///     fn choose(&mut self, _map: &(), host: &View) -> bool {
///         let id = host.focus_of(self.seat).map(|me| me.id());
///         std::mem::replace(&mut self.id, id) != id
///     }
///     fn rewind(&mut self, _map: &(), host: &View) {
///         self.pos = host.focus_of(self.seat).map_or(Vec3::ZERO, |me| me.get(dot::POS));
///     }
///     fn step(&mut self, _map: &(), _: Tick, intent: &Intent<Stick>, _: &mut Effects<MyGame>) {
///         self.pos.x += f32::from(intent.held.speed);
///     }
///     fn view(&self, view: &mut View) {
///         if let Some(id) = self.id {
///             view.add(id, dot::KIND).set(dot::POS, self.pos);
///         }
///     }
/// }
///
/// let host = MyGame::self_test().run().view();
/// let mut guess = OwnDot::new(&(), 60, Seat(0)).unwrap();
/// assert!(guess.choose(&(), &host));
/// guess.rewind(&(), &host);
/// guess.step(&(), 30, &Intent::holding(Stick { speed: 1 }), &mut Effects::default());
/// assert_eq!(guess.pos, Vec3::X);
/// ```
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
