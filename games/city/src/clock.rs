use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, View};

use crate::game_file::Rules;
use crate::schema::clock;

const MINUTES_A_DAY: f64 = 1440.0;

/// The time of day.
#[derive(Serialize, Deserialize)]
pub(crate) struct Clock {
    id: EntityId,
    minute: f64,
}

impl Clock {
    pub(crate) fn new(id: EntityId, rules: &Rules) -> Self {
        Self { id, minute: f64::from(rules.start_hour) * 60.0 % MINUTES_A_DAY }
    }

    pub(crate) fn restart(&mut self, rules: &Rules) {
        *self = Self::new(self.id, rules);
    }

    pub(crate) fn advance(&mut self, rules: &Rules, seconds: f32) {
        let minutes = f64::from(seconds) / 60.0 * MINUTES_A_DAY / f64::from(rules.day_minutes);
        self.minute = (self.minute + minutes) % MINUTES_A_DAY;
    }

    pub(crate) fn write(&self, view: &mut View) {
        view.add(self.id, clock::KIND).set(clock::MINUTE, self.minute as u16);
    }
}
