//! What a predictor usually chooses.

use std::collections::BTreeSet;

use crate::math::Vec3;
use crate::{Entity, EntityId, Seat, View};

/// Something is predicted when it is this near, or would be after this long at its own speed and
/// the player's.
const NEAR_M: f32 = 18.0;
const APPROACH_S: f32 = 0.6;
/// It then stays predicted for this much further.
const LINGER_M: f32 = 6.0;

struct Candidate {
    id: EntityId,
    pos: Vec3,
    radius_m: f32,
}

/// How near [`choose_nearby`] takes an entity up, and how far off it lets it go, given the sum of its
/// speed and the player's.
pub fn predicted_within_m(speeds_m_s: f32) -> [f32; 2] {
    [0.0, LINGER_M].map(|linger_m| NEAR_M + speeds_m_s * APPROACH_S + linger_m)
}

/// The entities around the player in `seat`, with all that may touch those and all that ride in them.
/// `before` is the last choice. `radius_m` gives an entity's size, or `None` if it is never predicted.
pub fn choose_nearby(
    host: &View,
    seat: Seat,
    before: &BTreeSet<EntityId>,
    radius_m: impl Fn(Entity<'_>) -> Option<f32>,
) -> BTreeSet<EntityId> {
    let Some((centre, me)) = host.focus_of(seat).and_then(|me| Some((me.world_pose()?.pos, me)))
    else {
        return BTreeSet::new();
    };
    let (mut near, mut far) = (Vec::new(), Vec::new());
    for entity in host.iter().filter(|it| !it.is_rough() && it.parent().is_none()) {
        let Some((pose, radius_m)) = entity.world_pose().zip(radius_m(entity)) else { continue };
        let (id, pos) = (entity.id(), pose.pos);
        let speeds_m_s = me.world_velocity().length() + entity.world_velocity().length();
        let within_m = predicted_within_m(speeds_m_s)[usize::from(before.contains(&id))];
        let is_near = pos.distance(centre) < within_m;
        if is_near { &mut near } else { &mut far }.push(Candidate { id, pos, radius_m });
    }
    // Bodies that may touch are predicted together, or one would meet an immovable stand-in.
    let mut next = 0;
    while let Some(&Candidate { pos, radius_m, .. }) = near.get(next) {
        near.extend(far.extract_if(.., |it| it.pos.distance(pos) < it.radius_m + radius_m));
        next += 1;
    }
    let mut chosen: BTreeSet<_> = near.iter().map(|it| it.id).collect();
    let riders = host.iter().filter(|it| it.parent().is_some_and(|ride| chosen.contains(&ride)));
    chosen.extend(riders.map(Entity::id).collect::<Vec<_>>());
    chosen
}
