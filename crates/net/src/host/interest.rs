//! What each player sees of a room, in what detail, and how urgently.

use tickhost_core::math::Vec3;
use tickhost_core::{Entity, EntityId, Game, Seat, View};

use super::HostSettings;
use crate::Gaze;
use crate::codec::Tier;

/// How much further than its radius an entity must go to leave an area, so that it does not flicker.
const LEAVING_FACTOR: f32 = 1.05;

/// The room at a snapshot's tick, with what is the same for every client worked out once.
pub(super) struct Scene {
    pub(super) view: View,
    places: Vec<Place>,
}

struct Place {
    pos: Option<Vec3>,
    still: bool,
}

/// How one player sees one entity.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub(super) tier: Tier,
    /// What it gains in priority for each snapshot that it waits. It is above zero, so that nothing
    /// starves.
    pub(super) weight: f32,
}

/// Where a player looks from.
pub(super) struct Viewer<'a> {
    scene: &'a Scene,
    settings: &'a HostSettings,
    seat: Seat,
    pub(super) focus: Option<EntityId>,
    ride: Option<EntityId>,
    centre: Option<Vec3>,
}

impl Scene {
    pub(super) fn new<G: Game>() -> Self {
        Self { view: View::new(G::schema()), places: Vec::new() }
    }

    pub(super) fn capture(&mut self, game: &impl Game) {
        self.view.fill(|view| game.view(view));
        self.places.clear();
        self.places.extend(self.view.iter().map(|entity| {
            let velocity = entity.info().velocity();
            Place {
                pos: entity.world_pose().map(|pose| pose.pos),
                still: velocity.is_some_and(|field| {
                    entity.lanes()[field.lanes.clone()].iter().all(|&lane| lane == 0)
                }),
            }
        }));
    }

    pub(super) fn viewer<'a>(
        &'a self,
        seat: Seat,
        gaze: Option<Gaze>,
        settings: &'a HostSettings,
    ) -> Viewer<'a> {
        let focus = gaze.map_or(self.view.focus_of(seat), |gaze| gaze.focus(&self.view));
        let point = gaze.map(|gaze| if let Gaze::Point(point) = gaze { point } else { Vec3::ZERO });
        Viewer {
            scene: self,
            settings,
            seat,
            focus: focus.map(Entity::id),
            ride: focus.and_then(Entity::parent),
            centre: focus.and_then(Entity::world_pose).map(|pose| pose.pos).or(point),
        }
    }
}

impl Viewer<'_> {
    pub(super) fn view(&self) -> &View {
        &self.scene.view
    }

    /// How the player sees the view's entity at `index`, given how they saw it last.
    pub(super) fn sight(&self, index: usize, before: Option<Tier>) -> Option<Sight> {
        let (entity, place) = (self.scene.view.at(index), &self.scene.places[index]);
        let owned = entity.owner() == Some(self.seat) && self.seat != Seat::NOBODY;
        if entity.is_private() && !owned {
            return None;
        }
        let distance_m = match (place.pos, self.centre) {
            (Some(pos), Some(centre)) => pos.distance(centre),
            (Some(_), None) => f32::INFINITY,
            (None, _) => 0.0,
        };
        let within = |radius_m: f32, was_within: bool| {
            distance_m <= radius_m * if was_within { LEAVING_FACTOR } else { 1.0 }
        };
        let is_self = [self.focus, self.ride].contains(&Some(entity.id()));
        let kept = is_self || owned || entity.is_always();
        if !kept && !within(self.settings.interest_radius_m, before.is_some()) {
            return None;
        }
        // What stands still is sent once in full detail, so that coming near it costs nothing.
        let near = within(self.settings.detail_radius_m, before.is_some_and(|tier| !tier.rough));
        let tier = Tier { rough: !(near || place.still || is_self), owned };
        let nearness = 1.0 + 150.0 / (distance_m + 10.0);
        let weight = if is_self { 1e9 } else { nearness + if kept { 2.0 } else { 0.0 } };
        Some(Sight { tier, weight })
    }
}
