//! Which clients are sent a snapshot of a tick, and the making of those.

use tickhost_core::{Game, Tick};

use super::peer::{Moment, Seated};
use super::{HostSession, PeerId, Transmit};
use crate::wire;

/// With more clients than this they take turns, so that each tick has its share of the work, and what is distant is
/// sent less often, down to once a second.
const CROWDED_ABOVE: usize = 32;
/// A thread is worth starting for so many snapshots.
const SNAPSHOTS_A_THREAD: usize = 12;

impl<G: Game> HostSession<G> {
    /// Halves the rate of snapshots so many times, up to [`MAX_HALVINGS`](crate::MAX_HALVINGS), for a host that is short of time. Clients draw further
    /// behind to match. Zero gives the full rate again.
    #[doc(hidden)]
    pub fn slow_snapshots(&mut self, halvings: u8) {
        if halvings < self.halvings {
            self.keeps_events_until = self.tick.saturating_add(self.snapshot_period());
        }
        self.halvings = halvings.min(wire::MAX_HALVINGS);
    }

    /// The most ticks from one of a client's snapshots to the next.
    fn snapshot_period(&self) -> Tick {
        Tick::from(self.simulation.setup().tick_hz.div_ceil(self.settings.snapshot_hz))
            << self.halvings
    }

    /// Makes the snapshots of the tick just stepped, if any are due. In lockstep it sends the frame.
    pub fn replicate(&mut self) {
        let is_recorded = self.is_snapshot_tick() && self.recording.wants_views();
        let (tick_hz, snapshot_hz) = (self.simulation.setup().tick_hz, self.settings.snapshot_hz);
        let period = self.snapshot_period();
        let a_second = (snapshot_hz >> self.halvings).clamp(1, u8::MAX.into()) as u8;
        let (turns, longest_period) =
            if self.peers.len() > CROWDED_ABOVE { (period, a_second) } else { (1, 1) };
        let is_due = |id: PeerId| {
            let tick = self.tick.wrapping_add((id.0 % u64::from(turns)) as Tick);
            let number = u64::from(tick) * u64::from(snapshot_hz) / u64::from(tick_hz);
            wire::is_snapshot_tick(tick, tick_hz, snapshot_hz) && number % (1 << self.halvings) == 0
        };
        let writable = self
            .peers
            .iter_mut()
            .filter(|(id, it)| self.relay.is_none() && it.writable && is_due(**id));
        let mut due: Vec<_> =
            writable.filter_map(|(&id, it)| Some((id, it.seated.as_mut()?, None))).collect();
        if is_recorded || !due.is_empty() {
            self.scene.capture(self.simulation.game(), self.tick);
        }
        if is_recorded {
            self.recording.view(self.tick, &self.scene.view);
        }
        let (settings, scene) = (&self.settings, &self.scene);
        let moment = Moment {
            scene,
            tick: self.tick,
            stepped: self.stepped,
            halvings: self.halvings,
            longest_period,
        };
        share_out(
            &mut due,
            settings.encoders.get(),
            |(_, peer, bytes): &mut (_, &mut Seated<G>, _)| {
                *bytes = peer.snapshot(moment, settings)
            },
        );
        for (id, peer, snapshot) in due {
            self.totals.snapshots += u64::from(snapshot.is_some());
            let messages = snapshot
                .into_iter()
                .chain(peer.events(&self.events, settings.snapshot_budget_bytes));
            self.outbox.extend(messages.map(|bytes| (id, Transmit::Message(bytes))));
        }
        if self.tick >= self.keeps_events_until {
            let sent = self.events.partition_point(|it| it.0.saturating_add(period) <= self.tick);
            self.events.drain(..sent);
        }
        if self.relay.is_some() {
            self.relay_frames();
        }
    }
}

/// Works on each item, on up to so many threads, of which this is one.
fn share_out<T: Send>(items: &mut [T], threads: usize, work: impl Fn(&mut T) + Sync) {
    let helpers = threads.min(items.len() / SNAPSHOTS_A_THREAD).saturating_sub(1);
    if helpers == 0 {
        return items.iter_mut().for_each(work);
    }
    // Each takes the next that is left, so a thread that gets no core holds nobody up for long.
    let queue = std::sync::Mutex::new(items.iter_mut());
    let drain = || std::iter::from_fn(|| queue.lock().ok()?.next()).for_each(&work);
    std::thread::scope(|scope| {
        (0..helpers).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, drain));
        drain();
    });
}
