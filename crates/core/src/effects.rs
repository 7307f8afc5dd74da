use crate::{EntityId, Game, Seat};

/// What one step wants done outside the game.
pub struct Effects<G: Game> {
    messages: Vec<(Seat, G::Message)>,
    events: Vec<(EntityId, G::Event)>,
}

impl<G: Game> Effects<G> {
    /// Sends a message to one player. It arrives once, and in order with their other messages.
    pub fn tell(&mut self, seat: Seat, message: G::Message) {
        self.messages.push((seat, message));
    }

    /// Shows a cosmetic event to the players who see `entity`. It may be lost on a bad link.
    ///
    /// The entity, the tick and the enum variant are its identity: a client that has predicted it
    /// plays it once, however often it rolls back and whenever the host's copy arrives.
    pub fn show(&mut self, entity: EntityId, event: G::Event) {
        self.events.push((entity, event));
    }

    /// The messages so far.
    pub fn messages(&self) -> &[(Seat, G::Message)] {
        &self.messages
    }

    /// The cosmetic events so far.
    pub fn events(&self) -> &[(EntityId, G::Event)] {
        &self.events
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.messages.clear();
        self.events.clear();
    }
}

impl<G: Game> Default for Effects<G> {
    fn default() -> Self {
        Self { messages: Vec::new(), events: Vec::new() }
    }
}
