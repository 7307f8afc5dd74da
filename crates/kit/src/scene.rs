//! The people and the props, and the systems that the host and a prediction both run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, Intent, Seat, View};
use tickhost_physics::World;

use crate::game::Cue;
use crate::map::Laws;
use crate::people::{self, Person};
use crate::things::{self, Piece};
use crate::{KitInput, ids};

pub(crate) type Show<'a> = &'a mut dyn FnMut(EntityId, Cue);

#[derive(Serialize, Deserialize)]
pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) people: BTreeMap<EntityId, Person>,
    pub(crate) pieces: BTreeMap<EntityId, Piece>,
    pub(crate) next_prop: u32,
    pub(crate) next_player: u32,
    pub(crate) out_of_world: u64,
}

impl Scene {
    pub(crate) fn new(tick_s: f32) -> Self {
        Self {
            world: World::new(tick_s),
            people: BTreeMap::new(),
            pieces: BTreeMap::new(),
            next_prop: ids::FIRST_PROP,
            next_player: 0,
            out_of_world: 0,
        }
    }

    /// A player with no intent carries on as before.
    pub(crate) fn step(
        &mut self,
        laws: Laws<'_>,
        intent_of: &dyn Fn(Seat) -> Option<Intent<KitInput>>,
        show: Show<'_>,
    ) {
        people::obey(self, laws, intent_of, show);
        people::hands::pull(self, laws);
        self.world.step(&laws.site.scenery);
        things::make_noise(self, show);
        people::walk(self, laws, show);
        people::ragdoll::lie(self, laws.site);
        people::hands::look(self, laws.site);
    }

    /// Each prop's first body. Players' ragdolls are left out.
    pub(crate) fn props(&self) -> impl Iterator<Item = (EntityId, &Piece)> {
        let pieces = self.pieces.iter().map(|(&id, it)| (id, it));
        pieces.filter(|&(id, it)| id == it.root && it.person().is_none())
    }

    pub(crate) fn write(&self, view: &mut View) {
        self.people.iter().for_each(|(&id, it)| it.write(id, view));
        self.pieces.iter().for_each(|(&id, it)| it.write(id, &self.world, view));
        self.world.joints().for_each(|(id, def)| things::joints::write(id, def, view));
    }
}
