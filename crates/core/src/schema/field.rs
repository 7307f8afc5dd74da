use std::f64::consts::TAU;
use std::ops::Range;

use serde::Serialize;

use super::Value;

/// What a field holds, and so how many lanes it takes. The recording format fixes this set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// One multiple of a step.
    Number,
    /// One multiple of a step, which wraps round.
    Angle,
    /// Three multiples of a step.
    Vector,
    /// The four parts of a quaternion.
    Rotation,
    /// One whole number.
    Integer,
    /// Zero or one.
    Flag,
    /// The index of one of its options.
    Choice,
    /// An entity's id, or zero.
    Entity,
    /// A length, and then as many whole numbers as its capacity.
    List,
}

impl Shape {
    /// Whether values between two of its values make sense.
    pub fn is_continuous(self) -> bool {
        matches!(self, Self::Number | Self::Angle | Self::Vector | Self::Rotation)
    }
}

/// Who is sent a field. Everybody else reads zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    /// Every client that sees the entity.
    Everyone,
    /// Clients that are near enough to predict the entity. It is no secret.
    Near,
    /// The entity's owner.
    Owner,
    /// No client.
    Host,
}

impl Audience {
    /// Whether spectators and recordings have it.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Everyone | Self::Near)
    }
}

/// One field of a kind. Its methods are the options that [`schema!`](crate::schema!) takes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its name, in lower case.
    pub name: String,
    /// What it holds.
    #[serde(rename = "type")]
    pub shape: Shape,
    /// Who is sent it.
    pub audience: Audience,
    /// The names of a choice's options.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// See [`FieldInfo::step`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// See [`FieldInfo::fine`].
    pub fine_bits: u8,
    /// See [`FieldInfo::capacity`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capacity: Option<u8>,
    /// See [`FieldInfo::rate`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate: Option<&'static str>,
    /// See [`FieldInfo::parent`].
    pub parent: bool,
    /// See [`FieldInfo::warp`].
    pub warp: bool,
    /// The index of the field that `rate` names.
    #[serde(skip)]
    #[doc(hidden)]
    pub rate_index: Option<usize>,
    /// Where it lies among its entity's lanes.
    #[serde(skip)]
    pub lanes: Range<usize>,
    /// What one count of a lane is worth.
    #[serde(skip)]
    pub unit: f64,
    /// An angle's counts in a whole turn.
    #[serde(skip)]
    #[doc(hidden)]
    pub turn: i32,
    /// Whether its whole numbers can be below zero. If not, a lane's bits are a `u32`.
    #[serde(skip)]
    pub signed: bool,
}

impl FieldInfo {
    /// A field that holds a `T`, with no options.
    #[doc(hidden)]
    pub fn of<T: Value>(name: &str) -> Self {
        let options = T::OPTIONS.iter().map(|option| snake_case(option)).collect();
        Self { options, signed: T::SIGNED, ..Self::new(name, T::SHAPE) }
    }

    /// A field of some shape, with no options.
    #[doc(hidden)]
    pub fn new(name: &str, shape: Shape) -> Self {
        Self {
            name: name.to_ascii_lowercase(),
            shape,
            audience: Audience::Everyone,
            options: Vec::new(),
            step: None,
            fine_bits: 0,
            capacity: None,
            rate: None,
            parent: false,
            warp: false,
            rate_index: None,
            lanes: 0..0,
            unit: 1.0,
            turn: 0,
            signed: false,
        }
    }

    /// The precision that it is sent at, in its own unit: radians for an angle or a rotation.
    #[must_use]
    pub fn step(self, step: f64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Halves the step this many times for clients that are near enough to predict the entity. What
    /// is fed back into physics needs more precision than what is only drawn.
    #[must_use]
    pub fn fine(self, fine_bits: u8) -> Self {
        Self { fine_bits, ..self }
    }

    /// The most items that a list holds.
    #[must_use]
    pub fn capacity(self, capacity: u8) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Names the field that holds this one's change in a second. The codec then sends only what the
    /// rate does not explain, and clients extrapolate over a lost snapshot.
    #[must_use]
    pub fn rate(self, field: &'static str) -> Self {
        Self { rate: Some(field), ..self }
    }

    /// While this reference is set, the entity's pose is in the frame of the entity that it names.
    #[must_use]
    pub fn parent(self) -> Self {
        Self { parent: true, ..self }
    }

    /// When this counter changes the entity has been moved at a stroke, and is not drawn in between.
    #[must_use]
    pub fn warp(self) -> Self {
        Self { warp: true, ..self }
    }

    /// Sends it only to clients that are near enough to predict the entity.
    #[must_use]
    pub fn near_only(self) -> Self {
        Self { audience: Audience::Near, ..self }
    }

    /// Sends it only to the entity's owner.
    #[must_use]
    pub fn owner_only(self) -> Self {
        Self { audience: Audience::Owner, ..self }
    }

    /// Sends it to no client.
    #[must_use]
    pub fn host_only(self) -> Self {
        Self { audience: Audience::Host, ..self }
    }

    /// The same lane value within half a turn of zero, if this is an angle.
    #[inline]
    #[doc(hidden)]
    pub fn wrap(&self, counts: i32) -> i32 {
        if self.turn == 0 || (-self.turn / 2..self.turn / 2).contains(&counts) {
            return counts;
        }
        let (turn, half) = (i64::from(self.turn), i64::from(self.turn / 2));
        ((i64::from(counts) + half).rem_euclid(turn) - half) as i32
    }

    /// What one of its lanes stands for, in its own unit.
    #[inline]
    pub fn worth(&self, lane: i32) -> f64 {
        match self.signed || self.shape.is_continuous() {
            true => f64::from(lane) * self.unit,
            false => f64::from(lane as u32),
        }
    }

    /// Checks the options, and finds the rate among `siblings`.
    pub(super) fn check(&self, siblings: &[Self]) -> Result<Option<usize>, &'static str> {
        let continuous = self.shape.is_continuous();
        let turns = matches!(self.shape, Shape::Angle | Shape::Rotation);
        let finest = self.step.unwrap_or(0.0) / f64::from(1u32 << self.fine_bits.min(16));
        let rules = [
            (!continuous || finest > 0.0, "give it a step above zero"),
            (continuous || self.step.is_none() && self.fine_bits == 0, "it takes no step"),
            (self.fine_bits <= 16, "use 16 fine bits at most"),
            (!turns || (1e-7..=1.0).contains(&finest), "use a step from 1e-7 to 1 radian"),
            ((self.shape == Shape::List) == self.capacity.is_some(), "lists take a capacity"),
            (!self.parent || self.shape == Shape::Entity, "a parent is an Option<EntityId>"),
            (!self.warp || self.shape == Shape::Integer, "a warp counter is a whole number"),
        ];
        if let Some((_, fix)) = rules.iter().find(|(holds, _)| !holds) {
            return Err(fix);
        }
        let Some(rate) = self.rate else { return Ok(None) };
        let suits = |f: &Self| f.name == rate && f.shape == self.shape && f.rate.is_none();
        match siblings.iter().position(suits) {
            Some(index) if continuous && !turns => Ok(Some(index)),
            _ => Err("a rate names another number or vector, which has no rate itself"),
        }
    }

    /// Takes its lanes from `start` on, and returns the next free one.
    pub(super) fn place(&mut self, start: usize) -> usize {
        let width = match self.shape {
            Shape::Vector => 3,
            Shape::Rotation => 4,
            _ => 1 + usize::from(self.capacity.unwrap_or(0)),
        };
        self.lanes = start..start + width;
        let step = self.step.unwrap_or(1.0);
        let fine = f64::from(1u32 << self.fine_bits);
        self.unit = match self.shape {
            Shape::Angle => {
                self.turn = ((TAU / step / 2.0).round() * 2.0 * fine) as i32;
                TAU / f64::from(self.turn)
            }
            // A quaternion's parts change by half of the angle turned.
            Shape::Rotation => step / 2.0 / fine,
            _ => step / fine,
        };
        self.lanes.end
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}
