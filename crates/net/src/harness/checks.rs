//! Second simulations that follow a harness's host, to catch a game that is not a function of its log.

use tickhost_core::{Desync, Game, Mode, Simulation, SyncTest};

use super::Harness;
use crate::HostSession;

pub(super) struct Checks<G: Game> {
    sync_test: Option<SyncTest<G>>,
    twin: Option<Simulation<G>>,
    found: Option<Desync>,
}

impl<G: Game> Default for Checks<G> {
    fn default() -> Self {
        Self { sync_test: None, twin: None, found: None }
    }
}

impl<G: Game> Checks<G> {
    pub(super) fn follow(&mut self, host: &HostSession<G>) {
        let (frame, live) = (host.last_frame(), host.simulation());
        if let Some(Err(desync)) = self.sync_test.as_mut().map(|test| test.check(frame, live)) {
            self.report(*desync);
        }
        self.twin.iter_mut().for_each(|twin| _ = twin.step(frame));
        self.compare(live);
    }

    /// After a change of level.
    pub(super) fn restart(&mut self, host: &HostSession<G>) {
        let live = host.simulation();
        let fresh =
            || Simulation::new(live.content().clone(), live.setup()).starting_at(live.tick());
        self.twin = self.twin.take().map(|_| fresh());
        match self.sync_test.take().map(|_| SyncTest::new(live)).transpose() {
            Ok(test) => self.sync_test = test,
            Err(desync) => self.report(*desync),
        }
    }

    fn compare(&mut self, live: &Simulation<G>) {
        if let Some(desync) = self.twin.as_ref().and_then(|twin| Desync::between(live, twin)) {
            self.report(desync);
        }
    }

    /// Whatever differs later follows from the first.
    fn report(&mut self, desync: Desync) {
        *self = Self { found: self.found.take().or(Some(desync)), ..Self::default() };
    }
}

impl<G: Game> Harness<G> {
    /// From now on, restores the host's game on every tick and steps it again, to find a field that
    /// is not saved or not deterministic. Ask [`Harness::desync`] for the result.
    ///
    /// # Panics
    /// In [`Mode::Lockstep`], whose host steps nothing. A referee's does.
    pub fn sync_test(&mut self) {
        assert_ne!(self.host.mode(), Mode::Lockstep, "a sync test needs a host that steps");
        match SyncTest::new(self.host.simulation()) {
            Ok(test) => self.checks.sync_test = Some(test),
            Err(desync) => self.checks.report(*desync),
        }
    }

    /// Runs a second simulation beside the host's, on the same frames, and compares the two on every
    /// tick. Ask [`Harness::desync`] for the result.
    ///
    /// # Panics
    /// If the host has been stepped, or is in [`Mode::Lockstep`].
    pub fn run_twin(&mut self) {
        assert_ne!(self.host.mode(), Mode::Lockstep, "a twin needs a host that steps");
        let live = self.host.simulation();
        assert_eq!(live.tick(), 0, "a twin starts at tick zero");
        self.checks.twin = Some(Simulation::new(live.content().clone(), live.setup()));
        self.checks.compare(live);
    }

    /// Changes the twin, as a fault would, if one is running.
    pub fn tamper_with_twin(&mut self, tamper: impl FnOnce(&mut Simulation<G>)) {
        self.checks.twin.as_mut().map(tamper);
        self.checks.compare(self.host.simulation());
    }

    /// The first difference that the sync test or the twin has found. Both stop there.
    pub fn desync(&self) -> Option<&Desync> {
        self.checks.found.as_ref()
    }
}
