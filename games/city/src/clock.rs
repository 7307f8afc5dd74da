use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, Rng, View};

use crate::game_file::Rules;
use crate::schema::clock;
use crate::weather::Sky;

pub(crate) const MINUTES_A_DAY: f64 = 1440.0;

/// The time of day, which the weather follows from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) id: EntityId,
    /// Since the midnight before the room opened.
    minute: f64,
    /// People can work it out from the weather, so it tells nothing of the room's seed.
    weather_seed: u32,
}

impl Clock {
    pub(crate) fn new(id: EntityId, rules: &Rules, seed: u64) -> Self {
        let weather_seed = rules.weather.seed.unwrap_or(Rng::stream(seed, "weather").bits() as u32);
        let mut clock = Self { id, minute: 0.0, weather_seed };
        clock.restart(rules);
        clock
    }

    pub(crate) fn restart(&mut self, rules: &Rules) {
        self.minute = f64::from(rules.start_hour) * 60.0;
    }

    pub(crate) fn hour(&self) -> f32 {
        (self.minute % MINUTES_A_DAY / 60.0) as f32
    }

    /// It stays on the same day.
    pub(crate) fn set_hour(&mut self, hour: f32) {
        self.minute += f64::from(hour) * 60.0 - self.minute % MINUTES_A_DAY;
    }

    pub(crate) fn advance(&mut self, rules: &Rules, seconds: f32) {
        self.minute += f64::from(seconds) / 60.0 * MINUTES_A_DAY / f64::from(rules.day_minutes);
    }

    pub(crate) fn sky(&self, rules: &Rules) -> Sky {
        rules.weather.sky(self.weather_seed, self.minute)
    }

    pub(crate) fn write(
        &self,
        sky: Sky,
        alarm: Option<tickhost_core::math::Vec3>,
        view: &mut View,
    ) {
        view.add(self.id, clock::KIND)
            .set(clock::MINUTE, (self.minute % MINUTES_A_DAY) as u16)
            .set(clock::ALARM, alarm.is_some())
            .set(clock::ALARM_POS, alarm.unwrap_or_default())
            .set(clock::CLOUD, sky.cloud)
            .set(clock::RAIN, sky.rain)
            .set(clock::SNOW, sky.snow)
            .set(clock::WET, sky.wet)
            .set(clock::SNOW_COVER, sky.snow_cover);
    }
}
