//! The room at a snapshot's tick, with what is the same for every client worked out once.

use tickhost_core::math::Vec3;
use tickhost_core::{Entity, EntityId, Game, Kind, Seat, Tick, View};

use crate::codec::{Layout, Tier};

/// Near, far, and the owner's. The last has whatever any of an owner's tiers has.
const TIERS: [Tier; 3] = [
    Tier { rough: false, owned: false },
    Tier { rough: true, owned: false },
    Tier { rough: false, owned: true },
];

pub(super) struct Scene {
    pub(super) view: View,
    /// One for each of the view's entities.
    pub(super) places: Vec<Place>,
    pub(super) layouts: Vec<Layout>,
    /// Both, as they were captured last time.
    earlier: (View, Vec<Place>),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) id: EntityId,
    pub(super) kind: Kind,
    pub(super) owner: Option<Seat>,
    pub(super) pos: Option<Vec3>,
    pub(super) is_always: bool,
    pub(super) is_private: bool,
    pub(super) is_still: bool,
    /// For each of [`TIERS`], the last tick on which anything changed, and on which anything but its motion did.
    changes: [[Tick; 2]; 3],
}

impl Place {
    /// When what a tier sees last changed, and when that was more than its motion.
    pub(super) fn changes(&self, tier: Tier) -> [Tick; 2] {
        self.changes[if tier.owned { 2 } else { usize::from(tier.rough) }]
    }
}

impl Scene {
    pub(super) fn new<G: Game>() -> Self {
        let (view, layouts) = (View::new(G::schema()), Layout::all(G::schema()));
        Self { earlier: (view.clone(), Vec::new()), view, places: Vec::new(), layouts }
    }

    pub(super) fn capture(&mut self, game: &impl Game, tick: Tick) {
        let Self { view, places, layouts, earlier } = self;
        std::mem::swap(view, &mut earlier.0);
        std::mem::swap(places, &mut earlier.1);
        view.fill(|view| game.view(view));
        let mut known = earlier.0.iter().zip(&earlier.1).peekable();
        places.clear();
        places.extend(view.iter().map(|entity| {
            while known.next_if(|it| it.1.id < entity.id()).is_some() {}
            let before = known.next_if(|it| (it.1.id, it.1.kind) == (entity.id(), entity.kind()));
            let layout = &layouts[usize::from(entity.kind().0)];
            let is_zero = |lanes: &[i32]| lanes.iter().all(|&lane| lane == 0);
            Place {
                id: entity.id(),
                kind: entity.kind(),
                owner: entity.owner(),
                pos: entity.world_pos(),
                is_always: entity.is_always(),
                is_private: entity.is_private(),
                is_still: entity
                    .info()
                    .velocity()
                    .is_some_and(|it| is_zero(&entity.lanes()[it.lanes.clone()])),
                changes: before.map_or([[tick; 2]; 3], |(was, place)| {
                    note_changes(place.changes, [was, entity], layout, tick)
                }),
            }
        }));
    }
}

fn note_changes(
    mut changes: [[Tick; 2]; 3],
    entities: [Entity<'_>; 2],
    layout: &Layout,
    tick: Tick,
) -> [[Tick; 2]; 3] {
    let [was, is] = entities.map(Entity::lanes);
    if was == is {
        return changes;
    }
    for (field, is_motion) in
        layout.fields().filter(|it| it.0.lanes.clone().any(|at| was[at] != is[at]))
    {
        for (tier, stamps) in TIERS.into_iter().zip(&mut changes).filter(|it| it.0.sees(field)) {
            if !tier.rough
                || field
                    .lanes
                    .clone()
                    .any(|at| tier.round(field, was[at]) != tier.round(field, is[at]))
            {
                *stamps = [tick, if is_motion { stamps[1] } else { tick }];
            }
        }
    }
    changes
}
