//! Names the first field in which two things differ.

mod states;
mod views;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{EntityId, View};

/// What stands for a value that one side lacks.
const ABSENT: &str = "absent";
const PRESENT: &str = "present";

/// One field that has two values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The entity that it belongs to, if any.
    pub entity: Option<EntityId>,
    /// Its name within that entity, such as `vel.x`. With no entity it is the whole path.
    pub field: String,
    /// Its name within the whole, such as `world.motions[12].vel.x`.
    pub path: String,
    /// One side's value.
    pub left: String,
    /// The other's.
    pub right: String,
}

impl Difference {
    /// Compares two values field by field, and floats bit by bit. A field of an entity is preferred
    /// to an earlier one of none. What lies under an [`EntityId`] in a map, or beside one that is
    /// called `id`, belongs to that entity.
    pub fn between<T: Serialize>(left: &T, right: &T) -> Option<Self> {
        states::first(left, right)
    }

    /// Compares two views. Their schemas may differ: fields are matched by name.
    pub fn between_views(left: &View, right: &View) -> Option<Self> {
        views::first(left, right)
    }

    /// Compares two values of one named field.
    #[doc(hidden)]
    pub fn of<T: PartialEq + fmt::Display>(field: &str, left: T, right: T) -> Option<Self> {
        let (field, path) = (field.to_owned(), field.to_owned());
        let differ = left != right;
        differ.then(|| Self {
            entity: None,
            field,
            path,
            left: left.to_string(),
            right: right.to_string(),
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entity, field, path, left, right } = self;
        match entity {
            Some(entity) => write!(f, "entity {entity}, field {field} ({path})")?,
            None => write!(f, "field {path}")?,
        }
        write!(f, ": {left} against {right}")
    }
}
