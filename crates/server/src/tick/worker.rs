//! A thread that turns its rooms.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{io, thread};

use tickhost_core::panic_message;
use tickhost_net::{Close, Pacer};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::Room;
use super::strain::Strain;
use crate::clock::{Clock, WallClock};

/// A worker that has not turned for this long is wedged.
const WEDGED_AFTER: Duration = Duration::from_secs(2);
const WAITING_ROOMS: usize = 16;

#[derive(Default)]
struct Pulse {
    ticks: AtomicU64,
    turned_ms: AtomicU64,
    load_percent: AtomicU64,
    halvings: AtomicU64,
}

/// A worker, from outside its thread.
pub(crate) struct WorkerHandle {
    pub(crate) new_rooms: mpsc::Sender<Room>,
    pulse: Arc<Pulse>,
}

impl WorkerHandle {
    /// Starts a thread that runs until `stop`.
    pub(crate) fn spawn(
        index: usize,
        (tick_hz, max_load): (u16, f32),
        clock: WallClock,
        stop: CancellationToken,
    ) -> io::Result<Self> {
        let (mut worker, handle) = Worker::new((tick_hz, max_load), clock.now());
        thread::Builder::new().name(format!("tick-{index}")).spawn(move || {
            while !stop.is_cancelled() {
                let due = worker.turn(&clock);
                thread::sleep(due.saturating_sub(clock.now()));
            }
            worker.stop();
        })?;
        Ok(handle)
    }

    /// The loop's count of ticks, which goes on with nobody in any room.
    pub(crate) fn ticks(&self) -> u64 {
        self.pulse.ticks.load(Relaxed)
    }

    /// The share of its time that it has worked for, of late.
    pub(crate) fn load(&self) -> f64 {
        self.pulse.load_percent.load(Relaxed) as f64 / 100.0
    }

    /// Whether it has slowed its rooms' snapshots.
    pub(crate) fn is_overloaded(&self) -> bool {
        self.pulse.halvings.load(Relaxed) > 0
    }

    pub(crate) fn is_turning(&self, now: Duration) -> bool {
        now < Duration::from_millis(self.pulse.turned_ms.load(Relaxed)) + WEDGED_AFTER
    }
}

pub(super) struct Worker {
    new_rooms: mpsc::Receiver<Room>,
    rooms: Vec<Room>,
    /// The loop's own beat. Each room has a pacer too, since rates can differ.
    beat: Pacer,
    strain: Strain,
    pulse: Arc<Pulse>,
}

impl Worker {
    pub(super) fn new((tick_hz, max_load): (u16, f32), now: Duration) -> (Self, WorkerHandle) {
        let (sender, new_rooms) = mpsc::channel(WAITING_ROOMS);
        let pulse = Arc::new(Pulse::default());
        pulse.turned_ms.store(now.as_millis() as u64, Relaxed);
        let handle = WorkerHandle { new_rooms: sender, pulse: pulse.clone() };
        (
            Self {
                new_rooms,
                rooms: Vec::new(),
                beat: Pacer::new(tick_hz, now),
                strain: Strain::new(max_load, now),
                pulse,
            },
            handle,
        )
    }

    fn stop(self) {
        for room in self.rooms {
            let close = Close::new(Close::RESTARTING, "the server is restarting");
            let _ = catch_unwind(AssertUnwindSafe(|| room.end(close)));
        }
    }

    /// Gives each room one tick at most, and returns when to come again. A room that is behind
    /// catches up over several turns, so it reads its inputs, and lets the others run, in between.
    pub(super) fn turn(&mut self, clock: &impl Clock) -> Duration {
        self.rooms.extend(std::iter::from_fn(|| self.new_rooms.try_recv().ok()));
        let (start, mut replicating) = (clock.now(), Duration::ZERO);
        for index in (0..self.rooms.len()).rev() {
            let ending = match catch_unwind(AssertUnwindSafe(|| {
                self.rooms[index].turn(clock, self.strain.halvings)
            })) {
                Ok(Ok(time)) => {
                    replicating += time;
                    continue;
                }
                Ok(Err(close)) => Ok(close),
                Err(panic) => Err(panic_message(&*panic)),
            };
            let room = self.rooms.swap_remove(index);
            // A broken game can panic again as it is dropped.
            let _ = catch_unwind(AssertUnwindSafe(|| match ending {
                Ok(close) => room.end(close),
                Err(panic) => room.fail(panic),
            }));
        }
        let now = clock.now();
        self.strain.note(now, now - start, replicating);
        self.pulse.load_percent.store((self.strain.load * 100.0).round() as u64, Relaxed);
        self.pulse.halvings.store(self.strain.halvings.into(), Relaxed);
        self.pulse.ticks.fetch_add(self.beat.take(now).into(), Relaxed);
        self.pulse.turned_ms.store(now.as_millis() as u64, Relaxed);
        self.rooms.iter().map(Room::due).fold(self.beat.due(), Duration::min)
    }
}
