//! How busy a worker is, and how far it slows its rooms' snapshots to keep their ticks.

use std::time::Duration;

use tickhost_net::MAX_HALVINGS;

const WINDOW: Duration = Duration::from_millis(500);
/// It speeds up again once it would have been this far under its limit, for so many windows.
const SLACK: f32 = 0.85;
const CALM_WINDOWS: u8 = 4;

#[derive(Default)]
pub(super) struct Strain {
    /// The share of its time that it may work for.
    limit: f32,
    since: Duration,
    busy: Duration,
    replicating: Duration,
    calm_windows: u8,
    /// The share that it worked for, in the last window.
    pub(super) load: f32,
    pub(super) halvings: u8,
}

impl Strain {
    pub(super) fn new(limit: f32, now: Duration) -> Self {
        Self { limit, since: now, ..Self::default() }
    }

    /// After a turn that took `busy`, of which `replicating` went on snapshots.
    pub(super) fn note(&mut self, now: Duration, busy: Duration, replicating: Duration) {
        (self.busy, self.replicating) = (self.busy + busy, self.replicating + replicating);
        let window = now.saturating_sub(self.since);
        if window < WINDOW {
            return;
        }
        let [load, snapshots] = [&mut self.busy, &mut self.replicating]
            .map(|it| std::mem::take(it).div_duration_f32(window));
        let load = load.clamp(0.0, 1.0);
        (self.since, self.load) = (now, load);
        self.calm_windows = if load + snapshots < self.limit * SLACK {
            self.calm_windows.saturating_add(1)
        } else {
            0
        };
        if load > self.limit {
            self.halvings = MAX_HALVINGS.min(self.halvings + 1);
        } else if self.calm_windows == CALM_WINDOWS {
            (self.halvings, self.calm_windows) = (self.halvings.saturating_sub(1), 0);
        }
    }
}
