use tickhost_core::math::{Vec3, vec3};

use super::MoverDef;

/// The share of an overlap that each of two characters gives way by in one step.
const GIVE: f32 = 0.25;

/// The [`Gait::shove`](super::Gait::shove) for each of the characters standing at `feet`.
///
/// Characters are soft to each other, since a client knows where another one was a moment ago and
/// not where it is.
pub fn jostle(def: &MoverDef, feet: &[Vec3]) -> Vec<Vec3> {
    let width_m = def.radius_m * 2.0;
    let mut order: Vec<usize> = (0..feet.len()).collect();
    order.sort_unstable_by(|&a, &b| feet[a].x.total_cmp(&feet[b].x).then(a.cmp(&b)));
    let mut shoves = vec![Vec3::ZERO; feet.len()];
    for (place, &a) in order.iter().enumerate() {
        for &b in order[place + 1..].iter().take_while(|&&b| feet[b].x - feet[a].x < width_m) {
            let apart = feet[b] - feet[a];
            let level = vec3(apart.x, 0.0, apart.z);
            let overlap_m = width_m - level.length();
            if overlap_m > 0.001 && apart.y.abs() < def.height_m {
                let shove = level.normalize_or(Vec3::X) * overlap_m * GIVE;
                shoves[a] -= shove;
                shoves[b] += shove;
            }
        }
    }
    shoves
}
