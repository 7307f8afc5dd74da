//! A lockstep client's own simulation. It takes the place of the host's snapshots, so drawing,
//! prediction and smoothing work as they do on those.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Difference, Game, Hash, Setup, Simulation, Tick, View};

use super::play::Play;
use super::{ClientEvent, ClientStats};
use crate::host::shortened;
use crate::lockstep::{FrameCoder, Frames, FromRelay, HASH_TICKS, PIECE_BYTES, ToRelay};
use crate::{Close, Gaze, wire};

/// The most steps in one update, so that catching up never hangs a page.
const STEPS_PER_UPDATE: usize = 300;
/// The most frames that wait, in bytes. It is more than a relay keeps.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// How many hashed states are kept, to supply them or to compare them after a desync.
const KEPT_STATES: usize = 4;

type States = VecDeque<(Tick, Vec<u8>)>;

/// What an update works on.
pub(super) struct Parts<'a, G: Game> {
    pub(super) play: &'a mut Play<G>,
    pub(super) gaze: Gaze,
    pub(super) stats: &'a mut ClientStats,
    pub(super) events: &'a mut VecDeque<ClientEvent<G>>,
}

pub(super) struct Stepper<G: Game> {
    content: Arc<Content<G>>,
    setup: Setup,
    /// `None` until the relay has said where to start.
    pub(super) simulation: Option<Simulation<G>>,
    epoch: u8,
    coder: FrameCoder<G>,
    waiting: BTreeMap<Tick, Vec<u8>>,
    waiting_bytes: usize,
    /// The relay's tick, as far as it is known.
    newest: Tick,
    /// The effects of frames before this have been passed on, or came before the client did.
    told: Tick,
    states: States,
    /// The tick on which it had diverged, and the states that it had from then on.
    suspect: Option<(Tick, States)>,
    /// A state that is going to the relay, and how much of it has gone.
    upload: Option<(Tick, Vec<u8>, usize)>,
    view: View,
    pub(super) outbox: Vec<ToRelay>,
}

impl<G: Game> Stepper<G> {
    pub(super) fn new(content: Arc<Content<G>>, setup: Setup, tick: Tick) -> Self {
        Self {
            content,
            setup,
            simulation: None,
            epoch: 0,
            coder: FrameCoder::new(),
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            newest: tick,
            told: tick,
            states: VecDeque::new(),
            suspect: None,
            upload: None,
            view: View::new(G::schema()),
            outbox: Vec::new(),
        }
    }

    /// It steps on as far as its frames go, until the new relay says where to start.
    pub(super) fn reconnect(&mut self) {
        self.upload = None;
        self.outbox.clear();
    }

    pub(super) fn handle(
        &mut self,
        message: FromRelay<'_>,
        parts: &mut Parts<'_, G>,
    ) -> Result<(), Close> {
        match message {
            FromRelay::Start { epoch, checkpoint, diverged } => {
                let simulation = match checkpoint {
                    Some(bytes) => Simulation::restore(self.content.clone(), bytes)
                        .map_err(Close::malformed)?,
                    None => Simulation::new(self.content.clone(), self.setup),
                };
                let had = std::mem::take(&mut self.states);
                self.suspect = diverged.map(|tick| (tick, had));
                parts.stats.resyncs += u64::from(diverged.is_some());
                (self.epoch, self.simulation) = (epoch, Some(simulation));
                self.compare(parts);
            }
            FromRelay::Frames(frames) => self.take(frames)?,
            FromRelay::Supply(tick, most) => {
                let Some((_, bytes)) = self.states.iter().find(|(at, _)| *at == tick) else {
                    return Ok(());
                };
                match u32::try_from(bytes.len()).unwrap_or(u32::MAX) {
                    total if total > most => {
                        self.outbox.push(ToRelay::Piece { tick, total, bytes: Vec::new() })
                    }
                    _ => self.upload = Some((tick, bytes.clone(), 0)),
                }
            }
        }
        Ok(())
    }

    pub(super) fn take(&mut self, Frames { first, frames }: Frames<'_>) -> Result<(), Close> {
        let next = self.simulation.as_ref().map_or(0, Simulation::tick);
        for (tick, frame) in (first..Tick::MAX).zip(frames).filter(|(tick, _)| *tick >= next) {
            self.newest = self.newest.max(tick + 1);
            if self.waiting.insert(tick, frame.to_vec()).is_none() {
                self.waiting_bytes += weight(frame);
            }
        }
        match self.waiting_bytes {
            ..MAX_WAITING_BYTES => Ok(()),
            _ => Err(Close::new(Close::TIMED_OUT, "the client has fallen too far behind its room")),
        }
    }

    /// Steps through the frames that have come.
    pub(super) fn update(&mut self, now: Duration, parts: &mut Parts<'_, G>) -> Result<(), Close> {
        for _ in 0..STEPS_PER_UPDATE {
            let Some(simulation) = &mut self.simulation else { break };
            let first = self.waiting.first_entry().filter(|it| *it.key() <= simulation.tick());
            let Some((tick, frame)) = first.map(|it| it.remove_entry()) else { break };
            self.waiting_bytes -= weight(&frame);
            if tick == simulation.tick() {
                simulation.step(self.coder.read(tick, &frame)?);
                self.show(now, parts);
                self.vote(parts);
            }
        }
        // A room that rests sends no frames, and a spectator must see it all the same.
        if parts.stats.snapshots == 0
            && self.simulation.as_ref().is_some_and(|it| it.tick() == self.newest)
        {
            self.draw(now, parts);
        }
        Ok(())
    }

    /// Call it once a tick, which keeps an upload within the relay's limit on messages.
    pub(super) fn send_piece(&mut self) {
        let Some((tick, bytes, sent)) = &mut self.upload else { return };
        let piece = bytes[*sent..].iter().take(PIECE_BYTES).copied().collect::<Vec<_>>();
        *sent += piece.len();
        self.outbox.push(ToRelay::Piece { tick: *tick, total: bytes.len() as u32, bytes: piece });
        self.upload.take_if(|(_, bytes, sent)| *sent == bytes.len());
    }

    /// What is stepped again after a resync, or only to catch up, is not shown.
    fn show(&mut self, now: Duration, parts: &mut Parts<'_, G>) {
        let Some(simulation) = self.simulation.as_ref().filter(|it| it.tick() > self.told) else {
            return;
        };
        let (tick, effects, room) = (simulation.tick(), simulation.effects(), &parts.play.room);
        self.told = tick;
        let mine = effects
            .messages()
            .iter()
            .filter(|(seat, _)| *seat == room.seat && !room.is_spectator());
        parts.events.extend(mine.map(|(_, message)| ClientEvent::Message(message.clone())));
        if self.newest - tick > Tick::from(room.tick_hz) {
            return;
        }
        let is_due = wire::is_snapshot_tick(tick, room.tick_hz, room.snapshot_hz);
        parts
            .play
            .confirm(effects.events().iter().map(|(id, event)| (tick - 1, *id, event.clone())));
        if is_due {
            self.draw(now, parts);
        }
    }

    fn draw(&mut self, now: Duration, parts: &mut Parts<'_, G>) {
        let Some(simulation) = &self.simulation else { return };
        self.view.fill(|view| simulation.game().view(view));
        parts.play.handle_view(now, (simulation.tick(), &self.view), parts.gaze, parts.stats);
    }

    fn vote(&mut self, parts: &mut Parts<'_, G>) {
        let Some(simulation) =
            self.simulation.as_ref().filter(|it| it.tick().is_multiple_of(HASH_TICKS))
        else {
            return;
        };
        let (tick, bytes) = (simulation.tick(), simulation.checkpoint());
        let hash = Hash::of(&bytes);
        self.outbox.push(ToRelay::Hash { epoch: self.epoch, tick, hash });
        (parts.stats.hashes, parts.stats.last_hash) = (parts.stats.hashes + 1, Some((tick, hash)));
        self.states.push_back((tick, bytes));
        self.states.drain(..self.states.len().saturating_sub(KEPT_STATES));
        self.compare(parts);
    }

    /// After a resync, once the true state has reached the tick of the wrong one, names the field.
    fn compare(&mut self, parts: &mut Parts<'_, G>) {
        let Some(truth) = &self.simulation else { return };
        let Some((tick, had)) = self.suspect.take_if(|(tick, _)| *tick <= truth.tick()) else {
            return;
        };
        let ours = had.iter().find(|(at, _)| *at == truth.tick());
        let ours =
            ours.and_then(|(_, bytes)| Simulation::restore(self.content.clone(), bytes).ok());
        let difference: Option<Difference> = ours.and_then(|ours| ours.difference(truth));
        self.outbox.extend(difference.clone().map(|it| ToRelay::Diverged(tick, shortened(it))));
        parts.events.push_back(ClientEvent::Resynced(tick, difference));
    }
}

fn weight(frame: &[u8]) -> usize {
    frame.len() + size_of::<(Tick, Vec<u8>)>()
}
