//! Hides corrections. What a correction moves is drawn where it was, and then drifts to where it is.

use std::collections::BTreeMap;
use std::time::Duration;

use tickhost_core::schema::blend;
use tickhost_core::schema::{FieldInfo, KindInfo};
use tickhost_core::{Entity, EntityId, Kind, View, math};

/// An offset falls to a third in this long, plus a little for each metre: an entity that changes
/// between being predicted and being interpolated has several metres to make up.
const FADE_S: f64 = 0.08;
const FADE_S_PER_M: f64 = 0.06;
const LONGEST_FADE_S: f64 = 0.5;
/// What is further off than this is not worth gliding to.
const SNAP_M: f64 = 20.0;

struct Offset {
    kind: Kind,
    /// The entity as it was at the correction, to tell whether it has since changed its frame.
    lanes: Vec<i32>,
    counts: Vec<f64>,
    since: Duration,
    fade_s: f64,
}

#[derive(Default)]
pub(super) struct Smoothing {
    offsets: BTreeMap<EntityId, Offset>,
}

impl Smoothing {
    /// Takes up the difference between two views of the same moment.
    pub(super) fn absorb(&mut self, now: Duration, before: &View, after: &View) {
        for new in after.iter() {
            let Some(old) = before.get(new.id()).filter(|old| old.lanes() != new.lanes()) else {
                continue;
            };
            let (kind, earlier) = (new.info(), self.offsets.remove(&new.id()));
            if old.kind() != new.kind() || !blend::is_continuous(kind, old.lanes(), new.lanes()) {
                continue;
            }
            let mut shown = old.lanes().to_vec();
            if let Some(earlier) = earlier {
                earlier.apply(now, old, &mut shown);
            }
            let mut counts = vec![0.0; kind.lanes];
            for field in pose_fields(kind) {
                blend::change(field, new.lanes(), &shown).for_each(|(at, by)| counts[at] = by);
            }
            let metres = kind.pos.map(|index| &kind.fields[index]).map_or(0.0, |pos| {
                counts[pos.lanes.clone()].iter().map(|it| it * it).sum::<f64>().sqrt() * pos.unit
            });
            if metres < SNAP_M {
                let fade_s = (FADE_S + FADE_S_PER_M * metres).min(LONGEST_FADE_S);
                let lanes = new.lanes().to_vec();
                let offset = Offset { kind: new.kind(), lanes, counts, since: now, fade_s };
                self.offsets.insert(new.id(), offset);
            }
        }
    }

    /// Adds the entities of `exact`, each moved by what is left of its offset.
    pub(super) fn write(&mut self, now: Duration, exact: &View, view: &mut View) {
        self.offsets.retain(|_, offset| offset.left(now) > 1e-4);
        let mut lanes = Vec::new();
        for entity in exact.iter() {
            entity.lanes().clone_into(&mut lanes);
            if let Some(offset) = self.offsets.get(&entity.id()) {
                offset.apply(now, entity, &mut lanes);
            }
            view.add(entity.id(), entity.kind()).set_lanes(&lanes).rough(entity.is_rough());
        }
    }
}

impl Offset {
    fn left(&self, now: Duration) -> f64 {
        math::exp((-now.saturating_sub(self.since).as_secs_f64() / self.fade_s) as f32).into()
    }

    fn apply(&self, now: Duration, entity: Entity<'_>, lanes: &mut [i32]) {
        let (kind, left) = (entity.info(), self.left(now));
        if self.kind == entity.kind() && blend::is_continuous(kind, &self.lanes, lanes) {
            for field in pose_fields(kind) {
                for at in field.lanes.clone() {
                    blend::nudge(field, &mut lanes[at], self.counts[at] * left);
                }
            }
        }
    }
}

fn pose_fields(kind: &KindInfo) -> impl Iterator<Item = &FieldInfo> {
    kind.pos.into_iter().chain(kind.rot).map(|index| &kind.fields[index])
}
