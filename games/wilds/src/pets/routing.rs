//! One flow field for each owner, which all of their pets share.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec2, Vec3Swizzles};
use tickhost_nav::{FlowField, Window};

use super::{Pets, rally_point};
use crate::people::Player;
use crate::{Wilds, WildsMap};

/// A window leans this far from its owner, at most, towards a squad that lags. That keeps a causeway
/// between the two in it.
const LEAN_M: f32 = 36.0;
/// It is stamped again once it is this far from where it should be.
const SLACK_M: f32 = 10.0;

/// Only what a field is made from is saved. A restored room makes the field again when it is read.
#[derive(Serialize, Deserialize)]
pub(super) struct Route {
    window: Window,
    pub(super) goal: Vec2,
    #[serde(skip)]
    field: Option<FlowField>,
}

impl Route {
    pub(super) fn field(&mut self, map: &WildsMap) -> &FlowField {
        self.field.get_or_insert_with(|| FlowField::new(map.costs(self.window), self.goal))
    }
}

/// Updates the next field in the rotation that is out of date, and no other.
pub(crate) fn update_one_field(wilds: &mut Wilds, map: &WildsMap) {
    let Some(pets) = &mut wilds.pets else { return };
    let mut owners: Vec<_> = wilds.players.values().collect();
    owners.sort_by_key(|owner| (owner.seat <= pets.turn, owner.seat));
    if let Some(owner) = owners.into_iter().find(|owner| update(pets, owner, map)) {
        pets.turn = owner.seat;
        pets.field_updates += 1;
    }
}

/// Returns whether there was anything to do.
fn update(pets: &mut Pets, owner: &Player, map: &WildsMap) -> bool {
    let goal = rally_point(owner, pets.routes.get(&owner.seat), &map.terrain).xz();
    let places = pets.of(owner.seat).map(|(_, pet)| pet.mover.pos.xz());
    let Some((low, high)) = places.fold(None, |bounds: Option<(Vec2, Vec2)>, at| {
        let (low, high) = bounds.unwrap_or((goal, goal));
        Some((low.min(at), high.max(at)))
    }) else {
        return false;
    };
    let middle = ((low + high) / 2.0).clamp(goal - LEAN_M, goal + LEAN_M);
    let is_placed = |it: &&mut Route| (it.window.middle() - middle).abs().max_element() < SLACK_M;
    match pets.routes.get_mut(&owner.seat).filter(is_placed) {
        Some(route) if Window::share_cell(route.goal, goal) => return false,
        Some(route) => {
            route.goal = goal;
            route.field.iter_mut().for_each(|field| field.integrate(goal));
        }
        None => {
            let mut route = Route { window: Window::around(middle), goal, field: None };
            route.field(map);
            pets.routes.insert(owner.seat, route);
        }
    }
    true
}
