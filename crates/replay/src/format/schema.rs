//! A game's public fields, as a file has them.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use tickhost_core::Schema;
use tickhost_core::schema::{FieldInfo, KindInfo, Shape};

use super::to_json;
use crate::Error;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredSchema(Vec<StoredKind>);

#[derive(Clone, Serialize, Deserialize)]
struct StoredKind {
    name: String,
    fields: Vec<StoredField>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredField {
    name: String,
    #[serde(rename = "type")]
    shape: StoredShape,
    /// What one count is worth.
    unit: f64,
    /// An angle's counts in a whole turn.
    turn: i32,
    signed: bool,
    options: Vec<String>,
    capacity: Option<u8>,
    rate: Option<String>,
    parent: bool,
    warp: bool,
}

macro_rules! shapes {
    ($($shape:ident),*) => {
        #[derive(Clone, Copy, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum StoredShape { $($shape),* }

        impl From<Shape> for StoredShape {
            fn from(shape: Shape) -> Self {
                match shape { $(Shape::$shape => Self::$shape),* }
            }
        }

        impl From<StoredShape> for Shape {
            fn from(shape: StoredShape) -> Self {
                match shape { $(StoredShape::$shape => Self::$shape),* }
            }
        }
    };
}

shapes!(Number, Angle, Vector, Rotation, Integer, Flag, Choice, Entity, List);

pub(super) fn public(kind: &KindInfo) -> impl Iterator<Item = &FieldInfo> {
    kind.fields.iter().filter(|field| field.audience.is_public())
}

impl StoredSchema {
    pub(crate) fn of(schema: &Schema) -> Self {
        let kinds = schema.kinds().iter().map(|kind| {
            let fields = public(kind).map(|field| StoredField {
                name: field.name.clone(),
                shape: field.shape.into(),
                unit: field.unit,
                turn: field.turn,
                signed: field.signed,
                options: field.options.clone(),
                capacity: field.capacity,
                rate: field
                    .rate
                    .filter(|rate| public(kind).any(|it| it.name == *rate))
                    .map(Into::into),
                parent: field.parent,
                warp: field.warp,
            });
            StoredKind { name: kind.name.to_owned(), fields: fields.collect() }
        });
        Self(kinds.collect())
    }

    /// A view needs a schema that lives for ever, so each distinct one is built once and kept. A
    /// server hands the view track on undecoded, and never calls this.
    pub(crate) fn build(&self) -> Result<&'static Schema, Error> {
        static BUILT: Mutex<BTreeMap<Vec<u8>, &'static Schema>> = Mutex::new(BTreeMap::new());
        let (mut built, key) =
            (BUILT.lock().unwrap_or_else(PoisonError::into_inner), to_json(self));
        if let Some(schema) = built.get(&key) {
            return Ok(schema);
        }
        if self.0.len() > 256 {
            return Err(Error::damaged("its schema has more than 256 kinds"));
        }
        let kinds = self.0.iter().map(StoredKind::build).collect::<Result<_, _>>();
        let kinds =
            kinds.map_err(|fault| Error::damaged(format!("its schema is wrong: {fault}")))?;
        Ok(built.entry(key).or_insert(Box::leak(Box::new(Schema::new(kinds)))))
    }
}

impl StoredKind {
    fn build(&self) -> Result<KindInfo, String> {
        let fields = self.fields.iter().map(|stored| {
            let mut field = FieldInfo::new(&stored.name, stored.shape.into());
            // Any step does, since the stored unit replaces what is worked out from it.
            field.step = field.shape.is_continuous().then_some(1.0);
            (field.signed, field.options) = (stored.signed, stored.options.clone());
            (field.capacity, field.parent, field.warp) =
                (stored.capacity, stored.parent, stored.warp);
            field.rate = stored.rate.clone().map(|rate| &*rate.leak());
            field
        });
        let mut kind = KindInfo::try_new(self.name.clone().leak(), fields.collect())?;
        for (field, stored) in kind.fields.iter_mut().zip(&self.fields) {
            (field.unit, field.turn) = (stored.unit, stored.turn.max(0));
            field.step = field.step.and(Some(stored.unit));
        }
        Ok(kind)
    }
}
