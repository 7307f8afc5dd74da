//! One tick: a frame, and its step.

use std::time::Duration;

use tickhost_core::{Game, Happening, Intent, Mode, Stopwatch};

use super::{HostSession, Transmit};
use crate::wire::{self, ToClient};

impl<G: Game> HostSession<G> {
    /// Gathers a frame and steps the game on it or, in lockstep, logs it.
    pub fn step(&mut self, now: Duration) {
        self.stepped = now;
        self.expire(now);
        if self.is_resting() {
            return;
        }
        self.advance_run();
        self.gather();
        self.tick += 1;
        self.recording.before_step(&self.frame, self.is_snapshot_tick());
        let steps = self.steps_game();
        if steps {
            self.simulation.step(&self.frame);
            self.recording.after_step(&self.simulation);
            self.note_wishes();
            self.follow_run();
        }
        match &mut self.relay {
            Some(relay) => relay.push(&self.frame, || steps.then(|| self.simulation.checkpoint())),
            None => self.pass_effects_on(),
        }
    }

    /// Times the parts of each step that the game marks, from now on and through changes of level.
    #[doc(hidden)]
    pub fn time_with(&mut self, stopwatch: Stopwatch) {
        self.simulation.replace_stopwatch(stopwatch);
    }

    /// Whether the tick just stepped is one that snapshots are made of.
    #[doc(hidden)]
    pub fn is_snapshot_tick(&self) -> bool {
        wire::is_snapshot_tick(
            self.tick,
            self.simulation.setup().tick_hz,
            self.settings.snapshot_hz,
        )
    }

    pub(super) fn steps_game(&self) -> bool {
        self.mode != Mode::Lockstep
    }

    fn gather(&mut self) {
        let frame = &mut self.frame;
        frame.tick = self.tick;
        frame.happenings.clear();
        frame.happenings.extend(std::mem::take(&mut self.opens).then_some(Happening::Opened));
        frame.happenings.append(&mut self.happenings);
        frame.intents.clear();
        for (&seat, occupant) in &self.seats.taken {
            let peer = occupant.peer.and_then(|id| self.peers.get_mut(&id)?.seated.as_mut());
            let intent = if let Some(peer) = peer {
                let allowed = |it: &G::Command| self.settings.debug_commands || !G::is_debug(it);
                let commands = peer.take_commands().filter(allowed);
                frame.happenings.extend(commands.map(|it| Happening::Command(seat, it)));
                let inputs = &mut peer.cursor.inputs;
                let (late, intent) = (inputs.late, inputs.take(frame.tick));
                self.totals.late_inputs += u64::from(inputs.late != late);
                intent
            } else {
                let cursor = self.cursors.get_mut(&seat);
                cursor.map_or_else(Intent::default, |it| it.inputs.take(frame.tick))
            };
            frame.intents.push((seat, intent));
        }
    }

    fn pass_effects_on(&mut self) {
        let (effects, tick) = (self.simulation.effects(), self.frame.tick);
        self.events.extend(effects.events().iter().map(|(id, event)| (tick, *id, event.clone())));
        for (seat, message) in effects.messages() {
            let Some(occupant) = self.seats.taken.get_mut(seat) else { continue };
            let bytes = wire::encode(&ToClient::<G>::Message(message.clone()));
            match occupant.peer {
                Some(id) => self.outbox.push_back((id, Transmit::Message(bytes))),
                None => occupant.hold(bytes),
            }
        }
    }
}
