//! Lag compensation: where things were at the time that a player was looking at.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::math::Pose;
use crate::{EntityId, Tick};

const STEPS_A_TICK: f32 = 16.0;
/// Clients draw straight lines between snapshots, which are this far apart by default.
const SAMPLE_TICKS: Tick = 3;
/// What moves further than this between two samples has been put somewhere else.
const WARP_M: f32 = 10.0;

/// The moment of the host's that a player had on their screen. An input keeps the one that
/// [`Input::stamp`](crate::Input::stamp) gives it, so it is in every recording. The default is the present.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewTime(u16);

impl ViewTime {
    /// No rewind.
    pub const PRESENT: Self = Self(0);

    /// A time in ticks. It is kept to an eighth of one, and wraps every 4,096.
    pub fn at(ticks: f64) -> Self {
        Self((ticks * f64::from(STEPS_A_TICK)) as u64 as u16 | 1)
    }

    /// How many ticks before `tick` it is. A client may claim any time, so it is `most` at most.
    pub fn ticks_before(self, tick: Tick, most: f32) -> f32 {
        let steps = (tick as u16).wrapping_mul(STEPS_A_TICK as u16).wrapping_sub(self.0) as i16;
        if self.0 == 0 { 0.0 } else { (f32::from(steps) / STEPS_A_TICK).clamp(0.0, most) }
    }
}

/// The recent poses of whatever can be shot. It is part of a game's state.
///
/// ```
/// use tickhost_core::math::{Pose, Vec3};
/// use tickhost_core::{EntityId, Rewind, ViewTime};
///
/// let (mut past, runner) = (Rewind::default(), EntityId::FIRST);
/// let at = |tick: u32| Pose::upright(Vec3::X * tick as f32, 0.0);
/// (1..=100).for_each(|tick| past.record(tick, 24.0, || [(runner, at(tick))]));
///
/// let seen = |ticks| past.pose(runner, (100, ViewTime::at(ticks).ticks_before(100, 24.0)), at(100));
/// assert!((seen(88.5).pos.x - 88.5).abs() < 0.1);
/// assert_eq!(seen(10.0).pos.x, 76.0);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rewind {
    /// Oldest first, and each in order of id.
    samples: VecDeque<(Tick, Vec<(EntityId, Pose)>)>,
}

impl Rewind {
    /// Call it at the end of each step, with the tick that comes next. It keeps enough to go back
    /// `most_ticks`. `poses` may leave out whatever is at rest.
    pub fn record<I>(&mut self, tick: Tick, most_ticks: f32, poses: impl FnOnce() -> I)
    where
        I: IntoIterator<Item = (EntityId, Pose)>,
    {
        if !tick.is_multiple_of(SAMPLE_TICKS) {
            return;
        }
        let mut sample = Vec::new();
        while self.samples.get(1).is_some_and(|(at, _)| tick.wrapping_sub(*at) as f32 >= most_ticks)
        {
            sample = self.samples.pop_front().unwrap_or_default().1;
        }
        sample.clear();
        sample.extend(poses());
        sample.sort_unstable_by_key(|(id, _)| *id);
        self.samples.push_back((tick, sample));
    }

    /// Where an entity was a number of ticks before `tick`, given where it is at `tick`.
    pub fn pose(&self, id: EntityId, (tick, ticks_before): (Tick, f32), present: Pose) -> Pose {
        let (mut later_age, mut later) = (0.0, present);
        for (at, sample) in self.samples.iter().rev() {
            let age = tick.wrapping_sub(*at) as f32;
            let found = sample.binary_search_by_key(&id, |(id, _)| *id);
            let pose = found.map_or(later, |index| sample[index].1);
            if ticks_before <= later_age || pose.pos.distance(later.pos) > WARP_M {
                break;
            } else if age >= ticks_before {
                let share = (ticks_before - later_age) / (age - later_age);
                return Pose {
                    pos: later.pos.lerp(pose.pos, share),
                    rot: later.rot.lerp(pose.rot, share),
                };
            }
            (later_age, later) = (age, pose);
        }
        later
    }
}
