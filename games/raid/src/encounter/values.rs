//! The format's plain values. Each is held to its range as it is read.

use std::fmt;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec2, vec2};

use crate::Slot;

macro_rules! bounded {
    ($($(#[$meta:meta])* $name:ident: $least:literal..=$most:literal, $what:literal;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(try_from = "f32")]
        pub(crate) struct $name(pub(crate) f32);

        impl TryFrom<f32> for $name {
            type Error = String;

            fn try_from(number: f32) -> Result<Self, String> {
                let (least, most): (f32, f32) = ($least, $most);
                let wrong = || format!("{number} is impossible as {}. Fix: use {least} to {most}", $what);
                (least..=most).contains(&number).then_some(Self(number)).ok_or_else(wrong)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "number", "minimum": $least, "maximum": $most})
            }
        }
    )*};
}

bounded! {
    Seconds: 0.0..=3600.0, "a time in seconds";
    /// Or a speed.
    Distance: 0.0..=500.0, "a length or a speed";
    Offset: -500.0..=500.0, "a coordinate";
    Degrees: -360.0..=360.0, "an angle in degrees";
    Amount: 0.0..=1000000.0, "an amount of health";
    Factor: 0.0..=100.0, "a factor";
}

impl Seconds {
    pub(crate) fn ticks(self, tick_hz: u16) -> i32 {
        (self.0 * f32::from(tick_hz)).round() as i32
    }
}

/// [x, z], where x is east and z is south.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Point([Offset; 2]);

impl From<Point> for Vec2 {
    fn from(Point([x, z]): Point) -> Self {
        vec2(x.0, z.0)
    }
}

/// A number or a word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "it must be a number or a word")]
pub(crate) enum Scalar {
    Number(f32),
    Word(String),
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

part! {
    /// A slot, a role, or `support` for tanks and healers together.
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub(crate) enum Who {
        Tank1, Tank2, Healer1, Healer2, Damage1, Damage2, Damage3, Damage4, Tank, Healer, Damage, Support,
    }
}

impl Who {
    pub(crate) fn covers(self, slot: Slot) -> bool {
        match self {
            Self::Tank => slot.is_tank(),
            Self::Healer => slot.is_healer(),
            Self::Support => slot.is_tank() || slot.is_healer(),
            Self::Damage => !slot.is_tank() && !slot.is_healer(),
            one => one as u8 == slot as u8,
        }
    }

    /// An empty list covers everybody.
    pub(crate) fn any_covers(list: &[Self], slot: Slot) -> bool {
        list.is_empty() || list.iter().any(|who| who.covers(slot))
    }
}
