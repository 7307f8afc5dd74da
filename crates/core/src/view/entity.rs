//! One entity of a view, to write and to read.

use super::{Head, View};
use crate::math::{Pose, Quat, Vec3};
use crate::schema::{FieldInfo, KindInfo, Shape, Value};
use crate::{Angle, EntityId, Field, Kind, Seat};

/// How long a chain of parents is followed. It also ends a cycle.
const MAX_PARENTS: usize = 8;

/// An entity that is being written.
pub struct EntityMut<'a> {
    pub(super) info: &'static KindInfo,
    pub(super) head: &'a mut Head,
    pub(super) lanes: &'a mut [i32],
}

impl EntityMut<'_> {
    /// Sets a field to the nearest value that its precision allows.
    ///
    /// # Panics
    /// If the field is another kind's, or a list is over its capacity.
    #[inline]
    pub fn set<T: Value>(&mut self, field: Field<T>, value: T) -> &mut Self {
        assert!(field.kind == self.head.kind, "that is not a field of {}", self.info.name);
        let field = &self.info.fields[usize::from(field.index)];
        value.write(field, &mut self.lanes[field.lanes.clone()]);
        self
    }

    /// Sets every lane at once, as from [`Entity::lanes`].
    ///
    /// # Panics
    /// If its kind has another number of lanes.
    pub fn set_lanes(&mut self, lanes: &[i32]) -> &mut Self {
        self.lanes.copy_from_slice(lanes);
        self
    }

    /// Gives it to the player in `seat`, who always sees it, and sees its owner-only fields.
    pub fn owner(&mut self, seat: Seat) -> &mut Self {
        self.head.owner = Some(seat);
        self
    }

    /// Whether every player sees it, however far away it is.
    pub fn always(&mut self, always: bool) -> &mut Self {
        self.head.always = always;
        self
    }

    /// Whether only its owner sees it.
    pub fn private(&mut self, private: bool) -> &mut Self {
        self.head.private = private;
        self
    }

    /// Whether it came without its fine bits and its near-only fields.
    #[doc(hidden)]
    pub fn rough(&mut self, rough: bool) -> &mut Self {
        self.head.rough = rough;
        self
    }
}

/// An entity of a view.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(super) view: &'a View,
    pub(super) head: &'a Head,
}

impl<'a> Entity<'a> {
    /// Its id.
    #[inline]
    pub fn id(self) -> EntityId {
        self.head.id
    }

    /// Its kind.
    #[inline]
    pub fn kind(self) -> Kind {
        self.head.kind
    }

    /// The fields of its kind.
    #[inline]
    pub fn info(self) -> &'static KindInfo {
        self.view.schema.kind(self.head.kind)
    }

    /// Its lanes.
    #[inline]
    pub fn lanes(self) -> &'a [i32] {
        &self.view.lanes[self.head.start as usize..][..self.info().lanes]
    }

    /// See [`EntityMut::owner`].
    pub fn owner(self) -> Option<Seat> {
        self.head.owner
    }

    /// See [`EntityMut::always`].
    pub fn is_always(self) -> bool {
        self.head.always
    }

    /// See [`EntityMut::private`].
    pub fn is_private(self) -> bool {
        self.head.private
    }

    /// Whether it came without its fine bits and its near-only fields, and so cannot be predicted.
    pub fn is_rough(self) -> bool {
        self.head.rough
    }

    /// The value of a field.
    ///
    /// # Panics
    /// If the field is another kind's.
    #[inline]
    pub fn get<T: Value>(self, field: Field<T>) -> T {
        assert!(field.kind == self.head.kind, "that is not a field of {}", self.info().name);
        self.read(&self.info().fields[usize::from(field.index)])
    }

    /// The id of the entity in whose frame its pose is.
    pub fn parent(self) -> Option<EntityId> {
        self.read(&self.info().fields[self.info().parent?])
    }

    /// Its pose in the world, if it has a `pos` and its parents are in the view.
    pub fn world_pose(self) -> Option<Pose> {
        let (mut pose, mut at) = (self.local_pose()?, self);
        for _ in 0..MAX_PARENTS {
            let Some(parent) = at.parent() else { return Some(pose) };
            at = self.view.get(parent)?;
            pose = at.local_pose()?.carry(pose);
        }
        None
    }

    /// The place of that pose, which is quicker to work out.
    #[inline]
    pub fn world_pos(self) -> Option<Vec3> {
        match self.parent() {
            None => Some(self.read(&self.info().fields[self.info().pos?])),
            Some(_) => self.world_pose().map(|it| it.pos),
        }
    }

    /// The rate of its `pos`, or of the `pos` of what it rides in.
    pub fn world_velocity(self) -> Vec3 {
        let chain = std::iter::successors(Some(self), |at| self.view.get(at.parent()?));
        let root = chain.take(MAX_PARENTS).last().unwrap_or(self);
        root.info().velocity().map_or(Vec3::ZERO, |field| root.read(field))
    }

    fn local_pose(self) -> Option<Pose> {
        let info = self.info();
        let rot = info.rot.map(|index| &info.fields[index]).map(|field| match field.shape {
            Shape::Angle => Quat::from_rotation_y(self.read::<Angle>(field).0),
            _ => self.read(field),
        });
        Some(Pose { pos: self.read(&info.fields[info.pos?]), rot: rot.unwrap_or_default() })
    }

    #[inline]
    fn read<T: Value>(self, field: &FieldInfo) -> T {
        T::read(field, &self.lanes()[field.lanes.clone()])
    }
}
