use serde::Serialize;

use crate::{EntityId, Game, Outcome, Save, Seat, Stopwatch};

/// What one step wants done outside the game.
///
/// [`Game::step`] writes to it, and a host or a test reads it:
///
/// ```
/// use tickhost_core::{Effects, EntityId, Seat};
/// # use tickhost_toy::Toy as MyGame;
///
/// let mut effects = Effects::<MyGame>::default();
/// effects.tell(Seat(0), "Well done.".to_owned());
/// effects.show(EntityId::FIRST, 3);
/// effects.bookmark("Third tap");
///
/// assert_eq!(effects.messages(), [(Seat(0), "Well done.".to_owned())]);
/// assert_eq!(effects.events(), [(EntityId::FIRST, 3)]);
/// ```
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Effects<G: Game> {
    messages: Vec<(Seat, G::Message)>,
    events: Vec<(EntityId, G::Event)>,
    bookmarks: Vec<String>,
    cuts_recording: bool,
    save: Option<Save>,
    next_level: Option<String>,
    outcome: Option<Outcome>,
    #[serde(skip)]
    pub(crate) stopwatch: Stopwatch,
}

impl<G: Game> Effects<G> {
    /// Sends a message to one player. It arrives once, and in order with their other messages.
    pub fn tell(&mut self, seat: Seat, message: G::Message) {
        self.messages.push((seat, message));
    }

    /// Shows a cosmetic event to the players who see `entity`. It may be lost on a bad link,
    /// but a recording has it.
    ///
    /// The entity, the tick and the enum variant are its identity: a client that has predicted it
    /// plays it once, however often it rolls back and whenever the host's copy arrives.
    pub fn show(&mut self, entity: EntityId, event: G::Event) {
        self.events.push((entity, event));
    }

    /// Marks this tick on the timeline of the room's recording, for everybody to read.
    pub fn bookmark(&mut self, label: impl Into<String>) {
        self.bookmarks.push(label.into());
    }

    /// Says that a new round starts with this tick. A server ends the room's file, and begins another.
    pub fn cut_recording(&mut self) {
        self.cuts_recording = true;
    }

    /// Has the live host store `data` as the room's save, under [`Game::SAVE_VERSION`].
    ///
    /// # Panics
    /// If it cannot be written as JSON, as a map whose keys are not strings or numbers cannot.
    pub fn save(&mut self, data: &impl Serialize) {
        let json = serde_json::to_string(data).expect("a save must be serialisable as JSON");
        self.save = Some(Save { version: G::SAVE_VERSION, json });
    }

    /// Asks the live host to go on to one of [`Game::LEVELS`], with everybody in their seat and from
    /// the newest save. This level plays on until that one is ready.
    pub fn change_level(&mut self, name: impl Into<String>) {
        self.next_level = Some(name.into());
    }

    /// Ends the room's run. Only the first call counts, and only in a run.
    pub fn finish(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// How the run has ended, if it has on this step.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Does `work`, as a part of the step whose time a server reports under `name`. Nothing else
    /// measures it, and the game is never told the time.
    pub fn timed<T>(&mut self, name: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.stopwatch.now();
        let result = work(self);
        self.stopwatch.add_since(name, start);
        result
    }

    /// The save, if there is a new one.
    pub fn saved(&self) -> Option<&Save> {
        self.save.as_ref()
    }

    /// The level that has been asked for.
    pub fn next_level(&self) -> Option<&str> {
        self.next_level.as_deref()
    }

    /// Whether a new round has started.
    pub fn cuts_recording(&self) -> bool {
        self.cuts_recording
    }

    /// The bookmarks so far.
    pub fn bookmarks(&self) -> &[String] {
        &self.bookmarks
    }

    /// The messages so far.
    pub fn messages(&self) -> &[(Seat, G::Message)] {
        &self.messages
    }

    /// The cosmetic events so far.
    pub fn events(&self) -> &[(EntityId, G::Event)] {
        &self.events
    }

    /// Forgets everything that the game has asked for.
    pub fn clear(&mut self) {
        self.messages.clear();
        self.events.clear();
        self.bookmarks.clear();
        self.outcome = None;
        (self.cuts_recording, self.save, self.next_level) = (false, None, None);
    }
}

impl<G: Game> Default for Effects<G> {
    fn default() -> Self {
        Self {
            messages: Vec::new(),
            events: Vec::new(),
            bookmarks: Vec::new(),
            cuts_recording: false,
            save: None,
            next_level: None,
            outcome: None,
            stopwatch: Stopwatch::default(),
        }
    }
}
