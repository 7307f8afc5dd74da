//! How a pet keeps up with its owner.

use serde::{Deserialize, Serialize};
use tickhost_core::Tick;
use tickhost_core::math::{self, Vec2, Vec3, Vec3Swizzles, vec3};
use tickhost_nav::FlowField;
use tickhost_physics::{Gait, MoverDef, jostle};

use super::{BUILD, Pet, Pets, rally_point};
use crate::land::WATER_Y;
use crate::schema::Pace;
use crate::{Wilds, WildsMap};

const HOLD_M: f32 = 6.0;
const SPRINT_FROM_M: f32 = 10.0;
/// Between the two it goes from the first of these to the second, which is just over a player's run.
const FOLLOW_M_S: [f32; 2] = [1.2, 7.8];
const SPRINT_M_S: f32 = 10.0;
const WADE_M_S: f32 = 4.0;
const TURN_RAD_S: f32 = 9.0;

/// Pets take turns to think, and hold their course in between.
const THINK_S: f32 = 0.1;
/// It makes straight for an owner this near, over ground that costs no more than this.
const SIGHT_M: f32 = 24.0;
const OPEN_COST: u8 = 2;

/// It edges away from anybody nearer than this, by this much for each metre too near.
const SPACE_M: f32 = 1.5;
const SPACE_PER_S: f32 = 4.0;
/// That grows with its speed, or a squad on the run would close up.
const HASTE_S_PER_M: f32 = 0.25;
/// Those who touch are pushed apart as if they were this much wider.
const BUMPERS: MoverDef = {
    let mut def = BUILD;
    def.radius_m += 0.15;
    def
};
/// Less than this is not worth getting up for.
const NUDGE_M_S: f32 = 0.5;

/// After this many thoughts with little headway it hops, and veers for as many again.
const BLOCKED_THOUGHTS: u8 = 3;
const VEER_THOUGHTS: u8 = 5;
const VEER_RAD: f32 = 1.2;
/// One that has sprinted for this many thoughts without getting this far is stranded.
const STRANDED_THOUGHTS: u8 = 80;
const HEADWAY_M: f32 = 6.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Mind {
    pub(super) pace: Pace,
    /// From its rally point, at its last thought.
    pub(super) distance_m: f32,
    wish_m_s: Vec2,
    thought_at: Vec2,
    blocked: u8,
    veering: u8,
    veers: u8,
    /// Where it last made headway from, and its thoughts since.
    mark: Vec2,
    since_mark: u8,
}

impl Mind {
    pub(super) fn is_stranded(&self) -> bool {
        self.since_mark >= STRANDED_THOUGHTS
    }

    /// Returns whether to hop.
    fn watch_headway(&mut self, at: Vec2) -> bool {
        let moved_m = at.distance(std::mem::replace(&mut self.thought_at, at));
        let is_slow = self.pace != Pace::Rest && moved_m < self.wish_m_s.length() * THINK_S * 0.25;
        self.blocked = if is_slow { self.blocked + 1 } else { 0 };
        self.veering = self.veering.saturating_sub(1);
        self.since_mark = self.since_mark.saturating_add(1);
        if self.pace != Pace::Sprint || at.distance(self.mark) > HEADWAY_M {
            (self.mark, self.since_mark) = (at, 0);
        }
        let is_blocked = self.blocked >= BLOCKED_THOUGHTS;
        if is_blocked {
            (self.blocked, self.veering, self.veers) =
                (0, VEER_THOUGHTS, self.veers.wrapping_add(1));
        }
        is_blocked
    }
}

/// Steers and moves every pet.
pub(crate) fn follow(wilds: &mut Wilds, map: &WildsMap, tick: Tick) {
    let Wilds { world, ground, players, pets: Some(Pets { all, routes, .. }), .. } = wilds else {
        return;
    };
    let people = players.values().map(|it| it.mover.pos);
    let feet: Vec<_> = all.values().map(|it| it.mover.pos).chain(people).collect();
    let (scenery, dt) = (ground.scenery(&map.landscape), world.tick_s());
    let period = ((THINK_S / dt).round() as Tick).max(1);
    for (index, ((id, pet), shove)) in all.iter_mut().zip(jostle(&BUMPERS, &feet)).enumerate() {
        let mut hops = false;
        if tick % period == id.get() % period
            && let Some(owner) = players.values().find(|it| it.seat == pet.owner)
        {
            let rally = rally_point(owner, routes.get(&pet.owner), &map.terrain);
            let field = routes.get_mut(&pet.owner).map(|route| route.field(map));
            hops = pet.mind.watch_headway(pet.mover.pos.xz());
            pet.think(rally, field, spacing(&feet, index));
        }
        let wish = vec3(pet.mind.wish_m_s.x, 0.0, pet.mind.wish_m_s.y);
        let mut gait = Gait::towards(wish);
        (gait.jump, gait.shove) = (hops, shove);
        pet.mover.step(&BUILD, gait, world, scenery);
        if pet.mind.pace != Pace::Rest && wish != Vec3::ZERO {
            pet.yaw = math::turn_towards(pet.yaw, math::yaw_of(wish), TURN_RAD_S * dt);
        }
    }
}

/// The velocity that takes the one at `own` away from those who crowd it.
fn spacing(feet: &[Vec3], own: usize) -> Vec2 {
    let near = feet
        .iter()
        .map(|other| feet[own] - *other)
        .filter(|it| it.length_squared() < SPACE_M * SPACE_M);
    near.map(|away| away.xz().normalize_or_zero() * (SPACE_M - away.length()) * SPACE_PER_S).sum()
}

impl Pet {
    fn think(&mut self, rally: Vec3, field: Option<&FlowField>, spacing: Vec2) {
        let (mind, at) = (&mut self.mind, self.mover.pos.xz());
        let is_wet = self.mover.pos.y < WATER_Y;
        mind.distance_m = self.mover.pos.distance(rally);
        let share = math::max(0.0, mind.distance_m - HOLD_M) / (SPRINT_FROM_M - HOLD_M);
        let speed_m_s;
        (mind.pace, speed_m_s) = match mind.distance_m {
            ..=HOLD_M if !is_wet => (Pace::Rest, 0.0),
            SPRINT_FROM_M.. => (Pace::Sprint, SPRINT_M_S),
            _ => (Pace::Follow, FOLLOW_M_S[0] + (FOLLOW_M_S[1] - FOLLOW_M_S[0]) * share),
        };
        if mind.pace == Pace::Rest {
            mind.wish_m_s = if spacing.length() > NUDGE_M_S { spacing / 2.0 } else { Vec2::ZERO };
            return;
        }
        let is_in_sight = |field: &FlowField| {
            mind.distance_m < SIGHT_M && field.is_clear(at, rally.xz(), OPEN_COST)
        };
        let aim = field.filter(|field| !is_in_sight(field)).and_then(|field| field.waypoint(at));
        let mut way = (aim.unwrap_or(rally.xz()) - at).normalize_or_zero();
        if mind.veering > 0 {
            // Twice to one side and then twice to the other, so that it gets round something wide.
            let side = if mind.veers & 2 == 0 { 1.0 } else { -1.0 };
            way = Vec2::from_angle(VEER_RAD * side).rotate(way);
        }
        let spacing = spacing * (1.0 + speed_m_s * HASTE_S_PER_M);
        // It goes round those in front, or has them make way, and never comes to a stand behind them.
        let spacing = spacing - way * math::min(0.0, spacing.dot(way) + speed_m_s / 2.0);
        let most_m_s = if is_wet { WADE_M_S } else { SPRINT_M_S };
        mind.wish_m_s = (way * speed_m_s + spacing).clamp_length_max(most_m_s);
    }
}
