//! When a room is recorded: from its first player on, until it ends or has long been empty.

use std::time::Duration;

use serde::Serialize;
use tickhost_replay::Tray;

use super::session::Session;

/// How often a room whose recording has stopped tries a new file.
const RETRY_INTERVAL: Duration = Duration::from_secs(300);

pub(crate) struct Recording {
    tray: Tray,
    /// A room that never closes ends its file after it has been empty for this long.
    empty_timeout: Duration,
    last_played: Duration,
    next_look: Duration,
}

/// A room's recording in `/health`.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct RecordingReport {
    /// `waiting` for a player, `on`, or `failed`.
    state: &'static str,
    error: Option<String>,
}

impl Recording {
    pub(crate) fn new(tray: Tray, empty_timeout: Duration) -> Self {
        Self { tray, empty_timeout, last_played: Duration::ZERO, next_look: Duration::ZERO }
    }

    /// Call it before the room's step.
    pub(super) fn turn(&mut self, now: Duration, session: &mut dyn Session) {
        if session.seats_taken() > 0 {
            self.last_played = now;
            let looks = now >= self.next_look;
            self.next_look = if looks { now + RETRY_INTERVAL } else { self.next_look };
            if !session.is_recording() || looks && self.tray.fault().is_some() {
                session.record(self.tray.clone());
            }
        } else if now.saturating_sub(self.last_played) >= self.empty_timeout {
            session.finish_recording();
        }
    }

    pub(super) fn mark_moved(&self) {
        self.tray.mark_moved();
    }

    pub(super) fn report(&self, session: &dyn Session) -> RecordingReport {
        let error = self.tray.fault();
        let state = match (&error, session.is_recording()) {
            (Some(_), _) => "failed",
            (None, true) => "on",
            (None, false) => "waiting",
        };
        RecordingReport { state, error }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.tray.close();
    }
}
