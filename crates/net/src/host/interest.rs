//! What each player sees of a room, in what detail, and how urgently.

use tickhost_core::math::Vec3;
use tickhost_core::{Entity, EntityId, Seat};

use super::HostSettings;
use super::scene::{Place, Scene};
use crate::Gaze;
use crate::codec::Tier;

/// How much further than its radius an entity must go to leave an area, so that it does not flicker.
const LEAVING_FACTOR: f32 = 1.05;

/// In a crowded room, what is beyond the detail radius is sent once in as many snapshots as it is times this away.
const PERIOD_M: f32 = 12.0;

/// How one player sees one entity.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub(super) tier: Tier,
    /// What it gains in priority for each snapshot that it waits. It is above zero, so that nothing
    /// starves.
    pub(super) weight: f32,
    /// It is looked at once in so many snapshots, which is one at least.
    pub(super) period: u8,
}

/// Where a player looks from.
pub(super) struct Viewer<'a> {
    pub(super) scene: &'a Scene,
    settings: &'a HostSettings,
    seat: Seat,
    pub(super) focus: Option<EntityId>,
    ride: Option<EntityId>,
    pub(super) centre: Option<Vec3>,
    longest_period: u8,
}

impl<'a> Viewer<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        seat: Seat,
        gaze: Option<Gaze>,
        (settings, longest_period): (&'a HostSettings, u8),
    ) -> Self {
        let focus = gaze.map_or(scene.view.focus_of(seat), |gaze| gaze.focus(&scene.view));
        let point = gaze.map(|gaze| if let Gaze::Point(point) = gaze { point } else { Vec3::ZERO });
        let (ride, centre) =
            (focus.and_then(Entity::parent), focus.and_then(Entity::world_pos).or(point));
        Self { scene, settings, seat, focus: focus.map(Entity::id), ride, centre, longest_period }
    }

    /// Whether what was far from the place that they last looked from may be near now.
    pub(super) fn has_jumped_from(&self, last: Option<Vec3>) -> bool {
        last.zip(self.centre)
            .map_or(last != self.centre, |(last, now)| last.distance(now) > PERIOD_M)
    }

    /// How the player sees an entity, given how they saw it last.
    #[inline]
    pub(super) fn sight(&self, place: &Place, before: Option<Tier>) -> Option<Sight> {
        let owned = place.owner == Some(self.seat) && self.seat != Seat::NOBODY;
        let squared_m2 = match (place.pos, self.centre) {
            (Some(pos), Some(centre)) => pos.distance_squared(centre),
            (Some(_), None) => f32::INFINITY,
            (None, _) => 0.0,
        };
        let within = |radius_m: f32, was_within: bool| {
            let radius_m = radius_m * if was_within { LEAVING_FACTOR } else { 1.0 };
            squared_m2 <= radius_m * radius_m
        };
        let is_self = [self.focus, self.ride].contains(&Some(place.id));
        let (kept, is_in_range) = (
            is_self || owned || place.is_always,
            within(self.settings.interest_radius_m, before.is_some()),
        );
        if !kept && !is_in_range || place.is_private && !owned {
            return None;
        }
        // What stands still is sent once in full detail, so that coming near it costs nothing.
        let near = within(self.settings.detail_radius_m, before.is_some_and(|tier| !tier.rough));
        let tier = Tier { rough: !(near || place.is_still || is_self), owned };
        let distance_m = squared_m2.sqrt();
        let weight = match 1.0 + 150.0 / (distance_m + 10.0) {
            _ if is_self => 1e9,
            // It is no more than a dot on a map.
            _ if !is_in_range => 0.6,
            nearness => nearness + if kept { 2.0 } else { 0.0 },
        };
        let period = if near || is_self || owned {
            1
        } else {
            ((distance_m / PERIOD_M) as u8).clamp(1, self.longest_period)
        };
        Some(Sight { tier, weight, period })
    }
}
