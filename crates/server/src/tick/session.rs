//! A room's session with its game's type erased.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Game, Hash, Identity, Mode, Save, Seat, Setup, Tick};
use tickhost_net::{
    Close, DesyncReport, Handover, HeldLine, Hello, HostSession, HostTotals, LockstepStats, PeerId,
    PeerStats, RunResult, RunSeat, RunStatus, Transmit,
};
use tickhost_replay::Tray;

use super::{GameDef, Level};

/// A [`HostSession`] of any game.
pub(crate) trait Session: Send {
    fn admit(&mut self, now: Duration, hello: &Hello, who: Identity) -> Result<PeerId, Close>;
    fn handle_message(&mut self, now: Duration, peer: PeerId, message: &[u8]);
    fn disconnect(&mut self, peer: PeerId);
    fn set_writable(&mut self, peer: PeerId, writable: bool);
    fn step(&mut self, now: Duration);
    fn replicate(&mut self, halvings: u8);
    fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)>;
    fn quit(&mut self, peer: PeerId);
    fn reset_level(&mut self);
    fn seats_taken(&self) -> usize;
    fn is_idle(&self) -> bool;
    fn tick(&self) -> Tick;
    fn counters(&self) -> BTreeMap<&'static str, u64>;
    fn timed(&self) -> &BTreeMap<&'static str, Duration>;
    fn players(&self) -> Vec<(PeerId, PeerStats)>;
    fn spectators(&self) -> usize;
    fn mode(&self) -> Mode;
    fn lockstep_stats(&self) -> Option<LockstepStats>;
    fn poll_desync(&mut self) -> Option<DesyncReport>;
    fn failure(&self) -> Option<Close>;
    fn poll_save(&mut self) -> Option<Save>;
    fn poll_next_level(&mut self) -> Option<String>;
    fn change_level(&mut self, world: Box<dyn Any + Send>) -> Result<(), String>;
    fn record(&mut self, tray: Tray);
    fn is_recording(&self) -> bool;
    fn finish_recording(&mut self);
    fn fail_recording(&mut self, panic: &str);
    fn game(&self) -> GameDef;
    fn level(&self) -> Arc<dyn Level>;
    fn setup(&self) -> Setup;
    fn hash(&self) -> Hash;
    fn totals(&self) -> HostTotals;
    fn remove(&mut self, seat: Seat) -> bool;
    fn poll_line(&mut self) -> Option<HeldLine>;
    fn release_line(&mut self, line: HeldLine, is_hidden: bool);
    fn add_to_run(&mut self, player: RunSeat) -> Result<(), String>;
    fn run_status(&self) -> Option<RunStatus>;
    fn abort_run(&mut self, reason: &str);
    fn poll_result(&mut self) -> Option<RunResult>;
    fn hand_over(&self) -> Handover;
    fn hand_recording_over(&self, take: Box<dyn FnOnce(Vec<u8>) + Send>);
    fn take_recording_over(&mut self, state: Vec<u8>);
}

impl<G: Game> Session for HostSession<G> {
    fn admit(&mut self, now: Duration, hello: &Hello, who: Identity) -> Result<PeerId, Close> {
        self.admit(now, hello, who)
    }

    fn handle_message(&mut self, now: Duration, peer: PeerId, message: &[u8]) {
        self.handle_message(now, peer, message);
    }

    fn disconnect(&mut self, peer: PeerId) {
        self.disconnect(peer);
    }

    fn set_writable(&mut self, peer: PeerId, writable: bool) {
        self.set_writable(peer, writable);
    }

    fn step(&mut self, now: Duration) {
        self.step(now);
    }

    fn replicate(&mut self, halvings: u8) {
        self.slow_snapshots(halvings);
        self.replicate();
    }

    fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)> {
        self.poll_transmit()
    }

    fn quit(&mut self, peer: PeerId) {
        self.quit(peer);
    }

    fn reset_level(&mut self) {
        self.reset_level();
    }

    fn seats_taken(&self) -> usize {
        self.seats_taken()
    }

    fn is_idle(&self) -> bool {
        self.is_idle()
    }

    fn tick(&self) -> Tick {
        self.tick()
    }

    fn counters(&self) -> BTreeMap<&'static str, u64> {
        // A relay does not know them.
        let known = Some(self.simulation()).filter(|_| self.mode() != Mode::Lockstep);
        known.into_iter().flat_map(|it| it.game().counters()).collect()
    }

    fn timed(&self) -> &BTreeMap<&'static str, Duration> {
        self.simulation().stopwatch().totals()
    }

    fn players(&self) -> Vec<(PeerId, PeerStats)> {
        self.peers().collect()
    }

    fn spectators(&self) -> usize {
        self.spectators()
    }

    fn mode(&self) -> Mode {
        self.mode()
    }

    fn lockstep_stats(&self) -> Option<LockstepStats> {
        self.lockstep_stats()
    }

    fn poll_desync(&mut self) -> Option<DesyncReport> {
        self.poll_desync()
    }

    fn failure(&self) -> Option<Close> {
        self.failure()
    }

    fn poll_save(&mut self) -> Option<Save> {
        self.poll_save()
    }

    fn poll_next_level(&mut self) -> Option<String> {
        self.poll_next_level()
    }

    fn change_level(&mut self, world: Box<dyn Any + Send>) -> Result<(), String> {
        self.change_level(*world.downcast().map_err(|_| "the level is of another game")?)
    }

    fn record(&mut self, tray: Tray) {
        self.record(tray);
    }

    fn is_recording(&self) -> bool {
        self.is_recording()
    }

    fn finish_recording(&mut self) {
        self.finish_recording();
    }

    fn fail_recording(&mut self, panic: &str) {
        self.fail_recording(panic);
    }

    fn game(&self) -> GameDef {
        GameDef::of::<G>()
    }

    fn level(&self) -> Arc<dyn Level> {
        self.simulation().content().clone()
    }

    fn setup(&self) -> Setup {
        self.simulation().setup()
    }

    fn hash(&self) -> Hash {
        self.hash()
    }

    fn totals(&self) -> HostTotals {
        self.totals()
    }

    fn remove(&mut self, seat: Seat) -> bool {
        self.remove(seat)
    }

    fn poll_line(&mut self) -> Option<HeldLine> {
        self.poll_line()
    }

    fn release_line(&mut self, line: HeldLine, is_hidden: bool) {
        self.release_line(line, is_hidden);
    }

    fn add_to_run(&mut self, player: RunSeat) -> Result<(), String> {
        self.add_to_run(player)
    }

    fn run_status(&self) -> Option<RunStatus> {
        self.run_status()
    }

    fn abort_run(&mut self, reason: &str) {
        self.abort_run(reason);
    }

    fn poll_result(&mut self) -> Option<RunResult> {
        self.poll_result()
    }

    fn hand_over(&self) -> Handover {
        self.hand_over()
    }

    fn hand_recording_over(&self, take: Box<dyn FnOnce(Vec<u8>) + Send>) {
        self.hand_recording_over(take);
    }

    fn take_recording_over(&mut self, state: Vec<u8>) {
        self.take_recording_over(state);
    }
}
