use super::{FieldInfo, Shape};
use crate::math::{Quat, Vec3};
use crate::{EntityId, Seat};

/// A type that a field can hold.
pub trait Value: Sized {
    /// How it lies in lanes.
    const SHAPE: Shape;
    /// The names of its variants, if it is a choice.
    const OPTIONS: &'static [&'static str] = &[];
    /// Whether it is a whole number that can be below zero.
    const SIGNED: bool = false;

    /// Writes it to the field's own lanes.
    fn write(&self, field: &FieldInfo, lanes: &mut [i32]);

    /// Reads it from the field's own lanes, which may hold any numbers at all.
    fn read(field: &FieldInfo, lanes: &[i32]) -> Self;
}

/// A type that is one whole number, and so can be a list's item too.
pub trait Discrete: Sized {
    /// How it lies in its lane.
    const SHAPE: Shape;
    /// The names of its variants, if it is a choice.
    const OPTIONS: &'static [&'static str] = &[];
    /// Whether it is a whole number that can be below zero.
    const SIGNED: bool = false;

    /// Its number.
    fn to_lane(&self) -> i32;

    /// The value for any number at all.
    fn from_lane(lane: i32) -> Self;
}

/// An angle in radians. It is read back between -π and π.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle(pub f32);

/// The nearest count. The cast saturates, and gives zero for what is not a number.
#[inline]
fn counts(value: f32, field: &FieldInfo) -> i32 {
    let exact = f64::from(value) / field.unit;
    (exact + 0.5f64.copysign(exact)) as i32
}

#[inline]
fn worth(lane: i32, field: &FieldInfo) -> f32 {
    (f64::from(lane) * field.unit) as f32
}

impl Value for f32 {
    const SHAPE: Shape = Shape::Number;

    fn write(&self, field: &FieldInfo, lanes: &mut [i32]) {
        lanes[0] = counts(*self, field);
    }

    fn read(field: &FieldInfo, lanes: &[i32]) -> Self {
        worth(lanes[0], field)
    }
}

impl Value for Angle {
    const SHAPE: Shape = Shape::Angle;

    fn write(&self, field: &FieldInfo, lanes: &mut [i32]) {
        lanes[0] = field.wrap(counts(self.0, field));
    }

    fn read(field: &FieldInfo, lanes: &[i32]) -> Self {
        Self(worth(lanes[0], field))
    }
}

impl Value for Vec3 {
    const SHAPE: Shape = Shape::Vector;

    fn write(&self, field: &FieldInfo, lanes: &mut [i32]) {
        lanes.copy_from_slice(&self.to_array().map(|part| counts(part, field)));
    }

    fn read(field: &FieldInfo, lanes: &[i32]) -> Self {
        Self::from_array([0, 1, 2].map(|part| worth(lanes[part], field)))
    }
}

impl Value for Quat {
    const SHAPE: Shape = Shape::Rotation;

    fn write(&self, field: &FieldInfo, lanes: &mut [i32]) {
        lanes.copy_from_slice(&self.to_array().map(|part| counts(part, field)));
    }

    fn read(field: &FieldInfo, lanes: &[i32]) -> Self {
        let raw = Self::from_array([0, 1, 2, 3].map(|part| worth(lanes[part], field)));
        if raw.length_squared() > 0.0 { raw.normalize() } else { Self::IDENTITY }
    }
}

impl<T: Discrete> Value for T {
    const SHAPE: Shape = T::SHAPE;
    const OPTIONS: &'static [&'static str] = T::OPTIONS;
    const SIGNED: bool = T::SIGNED;

    fn write(&self, _: &FieldInfo, lanes: &mut [i32]) {
        lanes[0] = self.to_lane();
    }

    fn read(_: &FieldInfo, lanes: &[i32]) -> Self {
        T::from_lane(lanes[0])
    }
}

impl<T: Discrete> Value for Vec<T> {
    const SHAPE: Shape = Shape::List;
    const OPTIONS: &'static [&'static str] = T::OPTIONS;
    const SIGNED: bool = T::SIGNED;

    fn write(&self, field: &FieldInfo, lanes: &mut [i32]) {
        assert!(self.len() < lanes.len(), "{} items do not fit in {}", self.len(), field.name);
        lanes.fill(0);
        lanes[0] = self.len() as i32;
        for (lane, item) in lanes[1..].iter_mut().zip(self) {
            *lane = item.to_lane();
        }
    }

    fn read(_: &FieldInfo, lanes: &[i32]) -> Self {
        let length = usize::try_from(lanes[0]).unwrap_or(0);
        lanes[1..].iter().take(length).map(|&lane| T::from_lane(lane)).collect()
    }
}

impl Discrete for i32 {
    const SHAPE: Shape = Shape::Integer;
    const SIGNED: bool = true;

    fn to_lane(&self) -> i32 {
        *self
    }

    fn from_lane(lane: i32) -> Self {
        lane
    }
}

macro_rules! discrete {
    ($($type:ty: $shape:ident, |$value:ident| $to:expr, |$lane:ident| $from:expr;)*) => {$(
        impl Discrete for $type {
            const SHAPE: Shape = Shape::$shape;

            fn to_lane(&self) -> i32 {
                let $value = *self;
                $to
            }

            fn from_lane($lane: i32) -> Self {
                $from
            }
        }
    )*};
}

discrete! {
    bool: Flag, |value| value.into(), |lane| lane != 0;
    u8: Integer, |value| value.into(), |lane| lane as u8;
    u16: Integer, |value| value.into(), |lane| lane as u16;
    u32: Integer, |value| value as i32, |lane| lane as u32;
    Seat: Integer, |value| value.0.into(), |lane| Seat(lane as u16);
    Option<EntityId>: Entity, |id| id.map_or(0, EntityId::get) as i32, |lane| EntityId::new(lane as u32);
}
