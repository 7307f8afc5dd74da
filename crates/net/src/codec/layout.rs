//! How the codec arranges a kind's fields. Its motion is coded every time. The rest seldom changes, so it
//! costs one bit while it does not, and versions share it.

use tickhost_core::Schema;
use tickhost_core::schema::{FieldInfo, KindInfo, Shape};

/// Where the rotation, the velocity and the position lie among the lanes of motion.
pub(super) const ROT: usize = 0;
pub(super) const VEL: usize = 4;
pub(super) const POS: usize = 7;
pub(super) const MOTION_LANES: usize = 10;

pub(crate) struct Layout {
    pub(super) kind: &'static KindInfo,
    pub(super) rot: Option<Slot>,
    pub(super) vel: Option<Slot>,
    pub(super) pos: Option<Slot>,
    /// In order of lane. A field comes after its rate.
    pub(super) rest: Vec<Slot>,
    pub(super) rest_lanes: usize,
    /// How many models it has, of continuous lanes and of whole numbers.
    pub(super) models: [usize; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) field: &'static FieldInfo,
    /// Its first lane, in the motion or in the rest.
    pub(super) at: usize,
    /// Its first model, among those of its sort.
    pub(super) models: usize,
}

impl Layout {
    /// By kind.
    pub(crate) fn all(schema: &'static Schema) -> Vec<Self> {
        schema.kinds().iter().map(Self::of).collect()
    }

    fn of(kind: &'static KindInfo) -> Self {
        let (mut models, mut rest_lanes) = ([0; 2], 0);
        let mut slot = |field: &'static FieldInfo, at| {
            // A rotation has one more, for whichever part goes last. A list's items share one.
            let (sort, count) = match field.shape {
                Shape::List => (1, 2),
                shape => (
                    usize::from(!shape.is_continuous()),
                    field.lanes.len() + usize::from(shape == Shape::Rotation),
                ),
            };
            models[sort] += count;
            Slot { field, at, models: models[sort] - count }
        };
        let motion = [
            (kind.rot, ROT),
            (kind.pos.and_then(|pos| kind.fields[pos].rate_index), VEL),
            (kind.pos, POS),
        ];
        let [rot, vel, pos] =
            motion.map(|(index, at)| index.map(|index| slot(&kind.fields[index], at)));
        let others = kind
            .fields
            .iter()
            .enumerate()
            .filter(|(index, _)| motion.iter().all(|it| it.0 != Some(*index)));
        let mut others: Vec<_> = others.map(|it| it.1).collect();
        others.sort_by_key(|it| it.rate_index.is_some());
        let place = |field: &'static FieldInfo| {
            rest_lanes += field.lanes.len();
            slot(field, rest_lanes - field.lanes.len())
        };
        let rest = others.into_iter().map(place).collect();
        Self { kind, rot, vel, pos, rest, rest_lanes, models }
    }

    /// Each field, and whether it is part of the motion.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&'static FieldInfo, bool)> {
        let motion = [&self.rot, &self.vel, &self.pos].into_iter().flatten();
        motion.map(|it| (it.field, true)).chain(self.rest.iter().map(|it| (it.field, false)))
    }
}

impl Slot {
    pub(super) fn lanes(&self) -> std::ops::Range<usize> {
        self.at..self.at + self.field.lanes.len()
    }
}
