//! The worker's loop, on a clock that the test moves.

use std::cell::Cell;
use std::time::Duration;

use tickhost_core::{Content, Identity, Setup};
use tickhost_net::{ClientSession, Close, Greeting, Hello, HostSettings};
use tickhost_toy::{Order, Toy};

use super::worker::Worker;
use super::*;
use crate::Line;
use crate::clock::{Clock, WallClock};
use crate::line::{INBOX_MESSAGES, line};

impl Clock for Cell<Duration> {
    fn now(&self) -> Duration {
        self.get()
    }
}

struct Rig {
    clock: Cell<Duration>,
    worker: Worker,
    handle: WorkerHandle,
}

struct Player {
    session: ClientSession<Toy>,
    line: Line,
}

impl Rig {
    fn new() -> Self {
        let (worker, handle) = Worker::new((60, 0.8), Duration::ZERO);
        Self { clock: Cell::default(), worker, handle }
    }

    fn open(&self, tick_hz: u16) -> RoomHandle {
        self.open_for(tick_hz, Duration::MAX)
    }

    fn open_for(&self, tick_hz: u16, idle: Duration) -> RoomHandle {
        let (level, setup) = (Content::<Toy>::bundled("line", 0).unwrap(), Setup::new(0));
        let session =
            level.open(setup.with_tick_hz(tick_hz), HostSettings::default(), (None, None)).unwrap();
        let fittings = Fittings {
            id: "room".to_owned(),
            seats: 8,
            idle_timeout: idle,
            signals: Default::default(),
            recording: None,
            saves: None,
            result: None,
            moderator: None,
            meter: crate::metrics::Metrics::new().meter("toy"),
            epoch: 0,
        };
        let (room, handle, _) = Room::new(session, fittings, &self.clock);
        assert!(self.handle.new_rooms.try_send(room).is_ok());
        handle
    }

    /// Runs as the thread does, waking exactly when it is asked to.
    fn run_ms(&mut self, ms: u64, players: &mut [&mut Player]) {
        let end = self.clock.get() + Duration::from_millis(ms);
        loop {
            let due = self.worker.turn(&self.clock);
            players.iter_mut().for_each(|player| player.pump(self.clock.get()));
            self.clock.set(due.clamp(self.clock.get(), end));
            if due > end {
                return;
            }
        }
    }

    fn stall_ms(&self, ms: u64) {
        self.clock.set(self.clock.get() + Duration::from_millis(ms));
    }
}

impl Player {
    fn join(room: &RoomHandle) -> Self {
        let (room_end, line) = line(WallClock::start(), Default::default());
        let (mut session, greeting) = (ClientSession::default(), Greeting::of::<Toy>());
        session.handle_message(Duration::ZERO, &greeting.to_bytes());
        let hello = Hello::read(&session.poll_transmit().unwrap(), &greeting).unwrap();
        let (identity, arrived) = (Identity::default(), Duration::ZERO);
        assert!(room.door.try_send(Entrant { line: room_end, hello, identity, arrived }).is_ok());
        Self { session, line }
    }

    fn leave(self, quits: bool) {
        self.line.handle.0.quit.set(quits).unwrap();
    }

    fn pump(&mut self, now: Duration) {
        while let Ok(message) = self.line.outbox.messages.try_recv() {
            self.line.outbox.sent(message.len());
            self.session.handle_message(now, &message);
        }
        self.session.update(now);
        while let Some(message) = self.session.poll_transmit() {
            let _ = self.line.inbox.messages.try_send((now, message));
        }
    }

    fn tick(&self) -> u32 {
        self.session.snapshot().unwrap().0
    }
}

#[test]
fn rooms_keep_their_own_rates() {
    let mut rig = Rig::new();
    let (mut fast, mut slow) = (Player::join(&rig.open(60)), Player::join(&rig.open(25)));
    rig.run_ms(100_000, &mut [&mut fast, &mut slow]);
    assert_eq!((fast.tick(), slow.tick(), rig.handle.ticks()), (6000, 2500, 6000));
}

#[test]
fn short_stall_is_made_up_and_long_one_given_up() {
    let mut rig = Rig::new();
    let room = rig.open(60);
    let mut player = Player::join(&room);
    rig.run_ms(1000, &mut [&mut player]);
    rig.stall_ms(200);
    rig.run_ms(800, &mut [&mut player]);
    assert_eq!((player.tick(), room.report.borrow().skipped_ticks), (120, 0));

    rig.stall_ms(5000);
    assert!(!rig.handle.is_turning(rig.clock.get()));
    rig.run_ms(0, &mut [&mut player]);
    assert_eq!((player.tick(), room.report.borrow().skipped_ticks), (135, 285));
    assert!(rig.handle.is_turning(rig.clock.get()));
}

#[test]
fn inputs_are_read_between_catch_up_steps() {
    let mut rig = Rig::new();
    let mut player = Player::join(&rig.open(60));
    rig.run_ms(1000, &mut [&mut player]);
    rig.stall_ms(200);
    assert!(rig.worker.turn(&rig.clock) < rig.clock.get());
    player.line.inbox.messages.try_send((rig.clock.get(), vec![0x7f])).unwrap();
    assert!(rig.worker.turn(&rig.clock) < rig.clock.get());
    assert_eq!(player.line.closing.reason.try_recv().unwrap().code, Close::MALFORMED);
}

#[test]
fn empty_room_rests_after_the_step_that_takes_a_leave() {
    let mut rig = Rig::new();
    let room = rig.open(60);
    rig.run_ms(1000, &mut []);
    let mut player = Player::join(&room);
    rig.run_ms(1000, &mut [&mut player]);
    assert_eq!(room.report.borrow().counters["dots"], 1);
    player.leave(true);
    rig.run_ms(1000, &mut []);
    let report = room.report.borrow();
    assert_eq!((report.tick, report.counters["dots"], rig.handle.ticks()), (62, 0, 180));
}

#[test]
fn idle_time_starts_when_the_grace_is_over() {
    let mut rig = Rig::new();
    let room = rig.open_for(60, Duration::from_secs(5));
    let mut player = Player::join(&room);
    rig.run_ms(10_000, &mut [&mut player]);
    player.leave(false);
    rig.run_ms(29_000, &mut []);
    let report = room.report.borrow().clone();
    assert_eq!((report.players, report.seats_taken, report.counters["dots"]), (0, 1, 1));
    rig.run_ms(5000, &mut []);
    assert_eq!((room.report.borrow().counters["dots"], room.door.is_closed()), (0, false));
    rig.run_ms(2000, &mut []);
    assert!(room.door.is_closed());
}

#[test]
fn last_player_timed_out_in_a_step_still_leaves() {
    let mut rig = Rig::new();
    let room = rig.open(60);
    let mut player = Player::join(&room);
    rig.run_ms(1000, &mut [&mut player]);
    rig.run_ms(31 * 60_000, &mut []);
    assert_eq!(player.line.closing.reason.try_recv().unwrap().code, Close::TIMED_OUT);
    assert_eq!(room.report.borrow().counters["dots"], 0);
}

#[test]
fn burst_waits_at_the_inbox() {
    let mut rig = Rig::new();
    let mut player = Player::join(&rig.open(60));
    rig.run_ms(1000, &mut [&mut player]);
    rig.run_ms(60_000, &mut []);
    player.session.update(rig.clock.get());
    let packet = (rig.clock.get(), player.session.poll_transmit().unwrap());
    for _ in 0..14 {
        let taken =
            (0..).take_while(|_| player.line.inbox.messages.try_send(packet.clone()).is_ok());
        assert_eq!(taken.count(), INBOX_MESSAGES);
        rig.run_ms(17, &mut []);
    }
    assert!(player.line.closing.reason.try_recv().is_err());
}

#[test]
fn no_snapshot_is_made_for_a_backed_up_client() {
    let mut rig = Rig::new();
    let mut player = Player::join(&rig.open(60));
    rig.run_ms(1000, &mut [&mut player]);
    player.session.command(Order::Shout(5000));
    rig.run_ms(50, &mut [&mut player]);
    let before = player.session.stats().snapshots;
    rig.run_ms(1000, &mut []);
    player.pump(rig.clock.get());
    assert_eq!(player.session.stats().snapshots, before);
    rig.run_ms(1000, &mut [&mut player]);
    assert_eq!(player.session.stats().snapshots, before + 20);
}

#[test]
fn panic_ends_its_own_room_only() {
    let mut rig = Rig::new();
    let (doomed, other) = (rig.open(60), rig.open(60));
    let (mut breaker, mut neighbour) = (Player::join(&doomed), Player::join(&other));
    rig.run_ms(1000, &mut [&mut breaker, &mut neighbour]);
    breaker.session.command(Order::Panic);
    rig.run_ms(1000, &mut [&mut breaker, &mut neighbour]);
    assert_eq!(breaker.line.closing.reason.try_recv().unwrap().code, Close::ROOM_FAILED);
    assert_eq!(doomed.report.borrow().failure.as_deref(), Some("the toy was told to break"));
    assert_eq!((doomed.door.is_closed(), other.door.is_closed()), (true, false));
    assert_eq!(neighbour.tick(), 120);
}

/// A clock on which each batch of messages for one client takes time.
struct Costly<'a> {
    rig: &'a Cell<Duration>,
    line: crate::LineHandle,
    seen_bytes: Cell<usize>,
    cost: Duration,
}

impl Clock for Costly<'_> {
    fn now(&self) -> Duration {
        let unsent = self.line.0.unsent_bytes.load(std::sync::atomic::Ordering::Relaxed);
        self.rig
            .set(self.rig.get() + self.cost * u32::from(self.seen_bytes.replace(unsent) < unsent));
        self.rig.get()
    }
}

#[test]
fn overload_slows_snapshots_and_not_the_tick_and_then_passes() {
    let mut rig = Rig::new();
    let room = rig.open(60);
    let mut player = Player::join(&room);
    // Snapshots a second over the last two of ten, how far behind the client draws, and whether rooms are refused.
    let mut play = |cost_ms| {
        let (line, cost, start) =
            (player.line.handle.clone(), Duration::from_millis(cost_ms), rig.clock.get());
        let (clock, mut before) =
            (Costly { rig: &rig.clock, line, seen_bytes: Cell::new(0), cost }, None);
        while rig.clock.get() < start + Duration::from_secs(10) {
            let due = rig.worker.turn(&clock);
            player.pump(rig.clock.get());
            rig.clock.set(due.max(rig.clock.get()));
            if rig.clock.get() >= start + Duration::from_secs(8) {
                before.get_or_insert(player.session.stats().snapshots);
            }
        }
        let stats = player.session.stats();
        (
            (stats.snapshots - before.unwrap()).div_ceil(2) / 5 * 5,
            stats.interpolation_delay_ms as u32 / 50,
            rig.handle.is_overloaded(),
        )
    };
    assert_eq!(
        [10, 60, 110, 10].map(&mut play),
        [(20, 1, false), (10, 2, true), (5, 4, true), (20, 1, false)]
    );
    assert_eq!((room.report.borrow().skipped_ticks, player.tick() / 10), (0, 240));
}
