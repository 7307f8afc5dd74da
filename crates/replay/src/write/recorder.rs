//! The part of recording that runs on the tick. It copies, and leaves the rest to the scribe.

use tickhost_core::{Frame, Game, Happening, Seat, Simulation, Tick, View};

use super::Tray;
use super::tray::Entry;

/// The time between two stored hashes.
const HASH_INTERVAL_S: Tick = 5;

/// Follows one simulation from some tick on.
pub struct Recorder {
    tray: Tray,
    viewed: Option<Tick>,
}

impl Recorder {
    /// Begins a recording of `simulation` as it is now, with `roster` in its seats.
    pub fn begin<G: Game>(
        tray: Tray,
        simulation: &Simulation<G>,
        roster: impl IntoIterator<Item = (Seat, String)>,
    ) -> Self {
        let roster = roster.into_iter().collect();
        tray.clear_fault();
        tray.add(Entry::Begin(simulation.tick(), simulation.checkpoint(), roster));
        Self { tray, viewed: None }
    }

    /// Takes a frame before it is stepped, so that one which makes the game panic is kept.
    pub fn before_step<G: Game>(&mut self, frame: &Frame<G>) {
        let bytes =
            postcard::to_extend(&(&frame.happenings, &frame.intents), Vec::with_capacity(256));
        self.tray
            .add(Entry::Frame(frame.tick, bytes.expect("a game's inputs must be serialisable")));
        for happening in &frame.happenings {
            self.tray.add(match happening {
                Happening::Join { seat, name, .. } => {
                    Entry::Joined(frame.tick + 1, *seat, name.clone())
                }
                Happening::Leave(seat) => Entry::Left(frame.tick + 1, *seat),
                _ => continue,
            });
        }
    }

    /// Takes the step's events, and the state if a hash is due.
    pub fn after_step<G: Game>(&mut self, simulation: &Simulation<G>) {
        let (tick, effects) = (simulation.tick(), simulation.effects());
        for (entity, event) in effects.events() {
            // JSON has no form for some values, such as a map whose keys are pairs.
            let json = serde_json::to_string(event)
                .or_else(|_| serde_json::to_string(&format!("{event:?}")));
            self.tray.add(Entry::Event(tick, *entity, json.unwrap_or_default()));
        }
        for label in effects.bookmarks() {
            self.tray.add(Entry::Bookmark(tick, label.clone()));
        }
        let interval = HASH_INTERVAL_S * Tick::from(simulation.setup().tick_hz);
        if (tick.is_multiple_of(interval) || effects.cuts_recording()) && self.tray.is_taking() {
            let entry = if effects.cuts_recording() { Entry::Cut } else { Entry::State };
            self.tray.add(entry(tick, simulation.checkpoint()));
        }
    }

    /// Takes a sample for the view track: the whole room after `tick` steps.
    pub fn view(&mut self, tick: Tick, view: &View) {
        if self.viewed < Some(tick) && self.tray.is_taking() {
            self.viewed = Some(tick);
            self.tray.add(Entry::View(tick, view.clone()));
        }
    }

    /// Ends the recording with the last state. If the game panics in it, `fail` can still be called.
    pub fn finish<G: Game>(&mut self, simulation: &Simulation<G>) {
        self.view(simulation.tick(), &simulation.view());
        self.tray.add(Entry::End(Ok((simulation.tick(), simulation.checkpoint()))));
    }

    /// Ends the recording of a game that has panicked, and so cannot be asked for anything.
    pub fn fail(&mut self, panic: &str) {
        self.tray.add(Entry::End(Err(panic.to_owned())));
    }
}
