//! The weather, as a function of a room's rules, its seed and its clock.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3, vec3};
use tickhost_core::{Entity, Rng};
use tickhost_level::Fault;

use crate::clock::MINUTES_A_DAY;
use crate::ground::Surface;
use crate::schema::clock;

const STEPS: f32 = 64.0;
/// These are on the room's clock. One spell of seeded weather lasts the first, and blends into the next
/// over the second.
const SPELL_MINUTES: f64 = 150.0;
const CHANGE_MINUTES: f64 = 15.0;
/// Water dries, and snow melts, within this many of those changes.
const DRYING_CHANGES: u8 = 6;
const MAX_SCRIPT: usize = 96;

/// Each part is from 0 to 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sky {
    pub(crate) cloud: u8,
    pub(crate) rain: u8,
    pub(crate) snow: u8,
    pub(crate) wet: u8,
    pub(crate) snow_cover: u8,
}

/// A game file's weather.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Weather {
    climate: Climate,
    pub(crate) seed: Option<u32>,
    /// Each day's, in place of the climate's.
    script: Vec<Cue>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Climate {
    #[default]
    Clear,
    Temperate,
    Rainy,
    Snowy,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Cue {
    hour: f32,
    sky: Spell,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Spell {
    Clear,
    Cloudy,
    Rain,
    Downpour,
    Snow,
}

impl Sky {
    pub(crate) fn read(it: Entity<'_>) -> Self {
        let fields = [clock::CLOUD, clock::RAIN, clock::SNOW, clock::WET, clock::SNOW_COVER];
        let [cloud, rain, snow, wet, snow_cover] = fields.map(|it_| it.get(it_).min(STEPS as u8));
        Self { cloud, rain, snow, wet, snow_cover }
    }

    pub(crate) fn is_pouring(self) -> bool {
        self.rain >= 48
    }

    /// The share of its grip that a tyre keeps.
    pub(crate) fn grip(self, surface: Surface) -> f32 {
        let [wet, snow] = [self.wet, self.snow_cover].map(|it| f32::from(it) / STEPS);
        let bare = match surface {
            Surface::Paved => 1.0 - 0.25 * wet,
            Surface::Soft => 1.0 - 0.45 * wet,
            Surface::Mud => 0.55,
        };
        math::min(bare, 1.0 - 0.6 * snow)
    }
}

impl Weather {
    pub(crate) fn check(&self) -> Result<(), Fault> {
        Fault::unless_within("weather.script (its length)", self.script.len(), 0..=MAX_SCRIPT)?;
        let mut earliest = 0.0;
        for (index, cue) in self.script.iter().enumerate() {
            Fault::unless_within(
                &format!("weather.script[{index}].hour"),
                cue.hour,
                earliest..=24.0,
            )?;
            earliest = cue.hour;
        }
        Ok(())
    }

    pub(crate) fn sky(&self, seed: u32, minute: f64) -> Sky {
        if self.climate == Climate::Clear && self.script.is_empty() {
            return Sky::default();
        }
        let now = self.falling(seed, minute);
        // What has fallen stays a while. Half of the heaviest fall is enough to cover the ground.
        let lying = (0..DRYING_CHANGES).fold(Vec3::ZERO, |most, changes| {
            let fell = self.falling(seed, minute - f64::from(changes) * CHANGE_MINUTES) * 2.0;
            most.max(fell.min(Vec3::ONE) * (1.0 - f32::from(changes) / f32::from(DRYING_CHANGES)))
        });
        let [cloud, rain, snow, wet, snow_cover] =
            [now.x, now.y, now.z, lying.y, lying.z].map(|part| (part * STEPS).round() as u8);
        Sky { cloud, rain, snow, wet, snow_cover }
    }

    /// Cloud, rain and snow.
    fn falling(&self, seed: u32, minute: f64) -> Vec3 {
        let (before, now, since) = if self.script.is_empty() {
            let spell = (minute / SPELL_MINUTES).floor();
            let [before, now] = [spell - 1.0, spell].map(|it| self.climate.spell(seed, it as i32));
            (before, now, minute - spell * SPELL_MINUTES)
        } else {
            let (count, today) = (self.script.len(), minute.rem_euclid(MINUTES_A_DAY));
            let begun = self.script.partition_point(|cue| f64::from(cue.hour) * 60.0 <= today);
            let [before, now] = [2, 1].map(|back| self.script[(begun + 2 * count - back) % count]);
            (before.sky, now.sky, (today - f64::from(now.hour) * 60.0).rem_euclid(MINUTES_A_DAY))
        };
        before.falling().lerp(now.falling(), math::min((since / CHANGE_MINUTES) as f32, 1.0))
    }
}

impl Climate {
    fn spell(self, seed: u32, number: i32) -> Spell {
        use Spell::{Clear, Cloudy, Downpour, Rain, Snow};
        let odds: &[Spell] = match self {
            Self::Clear => &[Clear],
            Self::Temperate => &[Clear, Clear, Clear, Clear, Clear, Cloudy, Cloudy, Rain, Downpour],
            Self::Rainy => &[Clear, Cloudy, Rain, Rain, Downpour],
            Self::Snowy => &[Clear, Cloudy, Snow, Snow],
        };
        let mut rng = Rng::new(u64::from(seed) << 32 | u64::from(number as u32));
        odds[rng.below(odds.len() as u32) as usize]
    }
}

impl Spell {
    fn falling(self) -> Vec3 {
        match self {
            Self::Clear => Vec3::ZERO,
            Self::Cloudy => vec3(0.65, 0.0, 0.0),
            Self::Rain => vec3(0.85, 0.5, 0.0),
            Self::Downpour => vec3(1.0, 1.0, 0.0),
            Self::Snow => vec3(0.85, 0.0, 0.75),
        }
    }
}
