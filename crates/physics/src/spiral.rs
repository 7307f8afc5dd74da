use tickhost_core::math::{self, Vec3};

const GOLDEN_ANGLE: f32 = 2.399_963;

/// Where to look for a free place: 65,535 level directions, each with a distance, from zero outwards.
/// The places cover the ground evenly, about 1.8 apart, and the `n`th is `√n` away.
///
/// ```
/// use tickhost_core::math::Vec3;
/// use tickhost_physics::spiral;
///
/// let mut places = spiral().take(100).map(|(way, distance)| way * distance * 0.5);
/// let free = places.find(|place| place.distance(Vec3::ZERO) > 1.1).unwrap();
/// assert!(free.length() < 1.2);
/// ```
pub fn spiral() -> impl Iterator<Item = (Vec3, f32)> {
    (0..u16::MAX).map(f32::from).map(|turn| (math::heading(turn * GOLDEN_ANGLE), turn.sqrt()))
}
