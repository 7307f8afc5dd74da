//! A body's state as an entity's fields.

use tickhost_core::math::{Pose, Quat, Vec3};
use tickhost_core::{Entity, EntityMut, Field};

use crate::BodyState;

/// The fields of one kind of entity that carry a [`BodyState`] from the host to a prediction.
/// [`body_fields!`](crate::body_fields) finds them by their usual names.
///
/// ```
/// use tickhost_core::math::{Pose, Quat, Vec3, vec3};
/// use tickhost_core::{EntityId, View, schema};
/// use tickhost_physics::{BodyFields, BodyState, body_fields};
///
/// schema! {
///     static SCHEMA;
///     mod barrel {
///         POS: Vec3, step(1.0 / 256.0), rate("vel");
///         ROT: Quat, step(0.004);
///         VEL: Vec3, step(1.0 / 16.0);
///         SPIN: Vec3, step(1.0 / 16.0);
///         RESTING: bool;
///     }
/// }
///
/// const BODY: BodyFields = body_fields!(barrel);
///
/// # fn main() {
/// let state = BodyState::at(Pose::upright(vec3(1.0, 2.0, 3.0), 0.0));
/// let mut view = View::new(&SCHEMA);
/// view.fill(|view| BODY.write(&mut view.add(EntityId::FIRST, barrel::KIND), state));
///
/// let seen = BODY.read(view.get(EntityId::FIRST).unwrap());
/// assert!(seen.pose.pos.distance(state.pose.pos) < 0.01);
/// # }
/// ```
#[derive(Clone, Copy)]
pub struct BodyFields {
    /// Its position.
    pub pos: Field<Vec3>,
    /// Its orientation.
    pub rot: Field<Quat>,
    /// [`BodyState::vel`].
    pub vel: Field<Vec3>,
    /// [`BodyState::spin`].
    pub spin: Field<Vec3>,
    /// [`BodyState::resting`].
    pub resting: Field<bool>,
}

impl BodyFields {
    /// Sets all five.
    ///
    /// # Panics
    /// If the entity is of another kind.
    #[inline]
    pub fn write(self, entity: &mut EntityMut<'_>, state: BodyState) {
        entity
            .set(self.pos, state.pose.pos)
            .set(self.rot, state.pose.rot)
            .set(self.vel, state.vel)
            .set(self.spin, state.spin)
            .set(self.resting, state.resting);
    }

    /// The state that they hold, to their precision.
    ///
    /// # Panics
    /// If the entity is of another kind.
    #[inline]
    pub fn read(self, entity: Entity<'_>) -> BodyState {
        BodyState {
            pose: Pose { pos: entity.get(self.pos), rot: entity.get(self.rot) },
            vel: entity.get(self.vel),
            spin: entity.get(self.spin),
            resting: entity.get(self.resting),
        }
    }
}

/// The [`BodyFields`] of a kind whose fields are named `POS`, `ROT`, `VEL`, `SPIN` and `RESTING`.
#[macro_export]
macro_rules! body_fields {
    ($($kind:ident)::+) => {
        $crate::BodyFields {
            pos: $($kind)::+::POS,
            rot: $($kind)::+::ROT,
            vel: $($kind)::+::VEL,
            spin: $($kind)::+::SPIN,
            resting: $($kind)::+::RESTING,
        }
    };
}
