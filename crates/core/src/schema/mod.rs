//! The kinds of entity that a game replicates, declared once with [`schema!`](crate::schema!).
//!
//! An entity is a fixed number of `i32` *lanes*. A field takes one or more of them.

#[doc(hidden)]
pub mod blend;
mod field;
mod macros;
mod typescript;
mod value;

use std::marker::PhantomData;

use serde::Serialize;

pub use field::{Audience, FieldInfo, Shape};
pub use typescript::typescript;
pub use value::{Angle, Discrete, Value};

/// One of a schema's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(pub u8);

/// One of a kind's fields, which holds a `T`.
pub struct Field<T> {
    pub(crate) kind: Kind,
    pub(crate) index: u8,
    value: PhantomData<fn() -> T>,
}

impl<T> Field<T> {
    #[doc(hidden)]
    pub const fn at(kind: Kind, index: u8) -> Self {
        Self { kind, index, value: PhantomData }
    }
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

/// The fields of one kind, and those among them that the engine understands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KindInfo {
    /// Its name.
    pub name: &'static str,
    /// Its fields, as declared.
    pub fields: Vec<FieldInfo>,
    /// How many lanes an entity takes.
    #[serde(skip)]
    pub lanes: usize,
    /// The index of the vector named `pos`. An entity with none is relevant everywhere.
    #[serde(skip)]
    pub pos: Option<usize>,
    /// The index of the rotation named `rot`, or else of the angle named `yaw`.
    #[serde(skip)]
    pub rot: Option<usize>,
    /// The index of the field marked [`FieldInfo::parent`].
    #[serde(skip)]
    pub parent: Option<usize>,
    /// The index of the field marked [`FieldInfo::warp`].
    #[serde(skip)]
    pub warp: Option<usize>,
}

impl KindInfo {
    /// Lays out a kind.
    ///
    /// # Panics
    /// If a field's options do not suit its type.
    #[doc(hidden)]
    pub fn new(name: &'static str, fields: Vec<FieldInfo>) -> Self {
        Self::try_new(name, fields).unwrap_or_else(|fault| panic!("{fault}"))
    }

    /// Lays out a kind whose fields were read from somewhere. The error names the field and the fix.
    #[doc(hidden)]
    pub fn try_new(name: &'static str, mut fields: Vec<FieldInfo>) -> Result<Self, String> {
        if fields.len() > 256 {
            return Err(format!("{name} has more than 256 fields"));
        }
        let mut lanes = 0;
        for index in 0..fields.len() {
            let rate = fields[index].check(&fields);
            let field = &mut fields[index];
            field.rate_index = rate.map_err(|fix| format!("{name}.{}: {fix}", field.name))?;
            lanes = field.place(lanes);
        }
        let named = |name, shape| fields.iter().position(|f| f.name == name && f.shape == shape);
        Ok(Self {
            name,
            lanes,
            pos: named("pos", Shape::Vector),
            rot: named("rot", Shape::Rotation).or(named("yaw", Shape::Angle)),
            parent: fields.iter().position(|field| field.parent),
            warp: fields.iter().position(|field| field.warp),
            fields,
        })
    }

    /// The field that holds the rate of change of `pos`.
    pub fn velocity(&self) -> Option<&FieldInfo> {
        Some(&self.fields[self.fields[self.pos?].rate_index?])
    }
}

/// All of a game's kinds.
#[derive(Debug, Serialize)]
pub struct Schema(Vec<KindInfo>);

impl Schema {
    /// The schema with these kinds.
    ///
    /// # Panics
    /// If there are more than 256.
    #[doc(hidden)]
    pub fn new(kinds: Vec<KindInfo>) -> Self {
        assert!(kinds.len() <= 256, "a schema has 256 kinds at most");
        Self(kinds)
    }

    /// The kinds, by number.
    pub fn kinds(&self) -> &[KindInfo] {
        &self.0
    }

    /// One kind.
    #[inline]
    pub fn kind(&self, kind: Kind) -> &KindInfo {
        &self.0[usize::from(kind.0)]
    }

    /// The declaration, as the browser reads it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a schema is plain data")
    }
}
