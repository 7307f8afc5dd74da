//! A room's entities at one tick, as quantised fields.

mod entity;
mod trace;

pub use self::entity::{Entity, EntityMut};
use crate::{EntityId, Kind, Schema, Seat};

/// Entities in order of id. Their lanes lie in one vector, so refilling a view does not allocate.
///
/// ```
/// use tickhost_core::math::vec3;
/// use tickhost_core::{EntityId, Game, Seat, View};
/// # use tickhost_toy::{Toy as MyGame, dot};
///
/// let mut view = View::new(MyGame::schema());
/// view.fill(|view| {
///     view.add(EntityId::FIRST, dot::KIND).owner(Seat(0)).set(dot::POS, vec3(1.004, 0.0, 0.0));
///     view.focus(Seat(0), EntityId::FIRST);
/// });
///
/// // This field's step is 0.01.
/// assert_eq!(view.focus_of(Seat(0)).unwrap().get(dot::POS).x, 1.0);
/// ```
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
    ///
    /// # Panics
    /// If there are not that many.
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
}
