//! A room's entities at one tick, as quantised fields.

use crate::math::{Pose, Quat, Vec3};
use crate::schema::{FieldInfo, KindInfo, Shape, Value};
use crate::{Angle, EntityId, Field, Kind, Schema, Seat, Tick};

/// How long a chain of parents is followed. It also ends a cycle.
const MAX_PARENTS: usize = 8;

/// Entities in order of id. Their lanes lie in one vector, so refilling a view does not allocate.
#[derive(Clone, Debug)]
pub struct View {
    schema: &'static Schema,
    heads: Vec<Head>,
    lanes: Vec<i32>,
    focuses: Vec<(Seat, EntityId)>,
}

#[derive(Clone, Copy, Debug)]
struct Head {
    id: EntityId,
    kind: Kind,
    start: u32,
    owner: Option<Seat>,
    always: bool,
    private: bool,
    rough: bool,
}

impl View {
    /// A view with nothing in it.
    pub fn new(schema: &'static Schema) -> Self {
        Self { schema, heads: Vec::new(), lanes: Vec::new(), focuses: Vec::new() }
    }

    /// Replaces everything with what `write` adds, in any order.
    ///
    /// # Panics
    /// If it adds an id twice.
    pub fn fill(&mut self, write: impl FnOnce(&mut Self)) {
        if let Err(id) = self.try_fill(write) {
            panic!("entity {id} was added to a view twice");
        }
    }

    /// As [`fill`](Self::fill), for what follows from another machine's word. Of entities that share an id the first
    /// stays, and the error is such an id.
    #[doc(hidden)]
    pub fn try_fill(&mut self, write: impl FnOnce(&mut Self)) -> Result<(), EntityId> {
        self.heads.clear();
        self.lanes.clear();
        self.focuses.clear();
        write(self);
        self.heads.sort_unstable_by_key(|head| (head.id, head.start));
        self.focuses.sort_unstable();
        let Some(id) = self.heads.windows(2).find(|it| it[0].id == it[1].id).map(|it| it[0].id)
        else {
            return Ok(());
        };
        self.heads.dedup_by_key(|head| head.id);
        Err(id)
    }

    /// Adds an entity with zero in every lane.
    pub fn add(&mut self, id: EntityId, kind: Kind) -> EntityMut<'_> {
        let (info, start) = (self.schema.kind(kind), self.lanes.len());
        self.lanes.resize(start + info.lanes, 0);
        let index = self.heads.len();
        let head = Head {
            id,
            kind,
            start: start as u32,
            owner: None,
            always: false,
            private: false,
            rough: false,
        };
        self.heads.push(head);
        EntityMut { info, head: &mut self.heads[index], lanes: &mut self.lanes[start..] }
    }

    /// Says which entity is the player in `seat`. Their area of interest is centred on it.
    pub fn focus(&mut self, seat: Seat, entity: EntityId) {
        self.focuses.push((seat, entity));
    }

    /// The entity that is the player in `seat`.
    pub fn focus_of(&self, seat: Seat) -> Option<Entity<'_>> {
        let index = self.focuses.binary_search_by_key(&seat, |(seat, _)| *seat).ok()?;
        self.get(self.focuses[index].1)
    }

    /// Each seat's focus, in order of seat.
    pub fn focuses(&self) -> &[(Seat, EntityId)] {
        &self.focuses
    }

    /// How much memory a copy of it takes.
    #[doc(hidden)]
    pub fn size_bytes(&self) -> usize {
        size_of_val(&*self.heads) + size_of_val(&*self.lanes) + size_of_val(&*self.focuses)
    }

    /// The kinds of its entities.
    pub fn schema(&self) -> &'static Schema {
        self.schema
    }

    /// The entity with this id.
    pub fn get(&self, id: EntityId) -> Option<Entity<'_>> {
        let index = self.heads.binary_search_by_key(&id, |head| head.id).ok()?;
        Some(self.at(index))
    }

    /// The entity at this place in the order.
    #[inline]
    pub fn at(&self, index: usize) -> Entity<'_> {
        Entity { view: self, head: &self.heads[index] }
    }

    /// Every entity.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        self.heads.iter().map(|head| Entity { view: self, head })
    }

    /// Every entity of one kind.
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = Entity<'_>> {
        self.iter().filter(move |entity| entity.kind() == kind)
    }

    /// A line of a trace: each entity's id, kind, and place and velocity in the world.
    #[doc(hidden)]
    pub fn trace_line(&self, tick: Tick) -> String {
        let describe = |entity: Entity<'_>| {
            let Pose { pos, rot } = entity.world_pose().unwrap_or_default();
            let (id, kind, vel) = (entity.id(), entity.info().name, entity.world_velocity());
            Traced { id, kind, pos, rot, vel }
        };
        let entities: Vec<_> = self.iter().map(describe).collect();
        serde_json::to_string(&Trace { tick, entities }).expect("a trace is plain data")
    }
}

#[derive(serde::Serialize)]
struct Trace {
    tick: Tick,
    entities: Vec<Traced>,
}

#[derive(serde::Serialize)]
struct Traced {
    id: EntityId,
    kind: &'static str,
    pos: Vec3,
    rot: Quat,
    vel: Vec3,
}

/// An entity that is being written.
pub struct EntityMut<'a> {
    info: &'static KindInfo,
    head: &'a mut Head,
    lanes: &'a mut [i32],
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

    /// Sets every lane at once.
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
    view: &'a View,
    head: &'a Head,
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
