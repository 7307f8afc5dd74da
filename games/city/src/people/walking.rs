//! People on their own feet: walking, running, wading, swimming, falling and lying.

use tickhost_core::math::{self, Vec3, vec3};
use tickhost_core::{Effects, Tick};
use tickhost_physics::{Gait, MoverDef, World, jostle};

use super::Person;
use crate::game_file::Rules;
use crate::schema::{Depth, Role, Stance};
use crate::{City, CityEvent, CityInput, CityMap, FULL, ticks};

/// How long a full breath lasts in a sprint, and how long it takes to come back.
const SPRINT_S: f32 = 9.0;
const RECOVER_S: f32 = 14.0;
/// One who has run out can only jog until they have this much again.
const SECOND_WIND: u16 = FULL / 3;
const JOG: f32 = 0.55;
/// Water over the knees slows a walker to this share.
const KNEE_M: f32 = 0.5;
const WADING: f32 = 0.55;
const LAVA_PER_S: f32 = 60.0;
const BURN_S: f32 = 0.1;
/// A landing faster than this, which is a drop of 5 m, costs so much for each metre a second more.
const SAFE_LANDING_M_S: f32 = 14.0;
const INJURY_PER_M_S: f32 = 7.0;
const ESCALATOR_M_S: f32 = 1.2;

/// It slides to a stop, and vehicles pass over it.
const LYING: MoverDef = {
    let mut def = MoverDef::PERSON;
    (def.ground_acceleration_m_s2, def.passes_bodies) = (14.0, true);
    // It must keep ahead of the fastest vehicle that could throw it.
    def.max_speed_m_s = 130.0;
    def
};

const DOG: MoverDef = {
    let mut def = MoverDef::PERSON;
    (def.radius_m, def.height_m, def.step_m, def.mass_kg, def.pushes_kg) =
        (0.22, 0.75, 0.3, 20.0, 30.0);
    def.float_depth_m = 0.45;
    def
};

const GHOST: MoverDef = {
    let mut def = MoverDef::PERSON;
    def.passes_bodies = true;
    def
};

impl Person {
    /// How fast they may go on this input, which takes or gives back a tick's breath.
    pub(super) fn pace_m_s(&mut self, held: CityInput, rules: &Rules, tick_s: f32) -> f32 {
        let share = |seconds: f32| (f32::from(FULL) * tick_s / seconds).round() as u16;
        let runs = held.run && held.way() != Vec3::ZERO && self.stance == Stance::Foot;
        let sprints = runs && !self.winded && self.depth != Depth::Swimming;
        self.stamina = match sprints {
            true => self.stamina.saturating_sub(share(SPRINT_S)),
            false => self.stamina.saturating_add(share(RECOVER_S)).min(FULL),
        };
        self.winded = self.stamina == 0 || self.winded && self.stamina < SECOND_WIND;
        match (sprints, runs) {
            (true, _) => rules.run_m_s,
            (false, true) => math::max(rules.run_m_s * JOG, rules.walk_m_s),
            (false, false) => rules.walk_m_s,
        }
    }

    fn walks(&self) -> bool {
        matches!(self.stance, Stance::Foot | Stance::Cover | Stance::Working) && !self.is_indoors()
    }

    /// Returns how fast they hit the ground, if that hurt.
    fn stride(
        &mut self,
        (shove, tick): (Vec3, Tick),
        world: &mut World,
        map: &CityMap,
    ) -> Option<f32> {
        let upright = if self.is_ghost() {
            &GHOST
        } else if self.role == Some(Role::Dog) {
            &DOG
        } else {
            &MoverDef::PERSON
        };
        let (dt, def) = (world.tick_s(), if self.is_lying() { &LYING } else { upright });
        let pool = map.ground.pool(self.mover.pos).filter(|it| it.surface_y > self.mover.pos.y);
        self.depth = match pool {
            Some(pool) if self.mover.swims(def, pool.surface_y) => Depth::Swimming,
            Some(pool) if pool.surface_y - self.mover.pos.y > KNEE_M => Depth::Wading,
            _ => Depth::Dry,
        };
        let wish_m_s = match self.stance {
            _ if self.is_lying() => Vec3::ZERO,
            Stance::Cover => self.hug_wall(world, map),
            _ if self.depth == Depth::Wading => self.wish_m_s * WADING,
            _ => self.wish_m_s,
        };
        let mut gait = Gait::towards(wish_m_s + self.carried_m_s(map));
        (gait.jump, gait.shove) = (std::mem::take(&mut self.jumps), shove);
        gait.water_y = pool.map(|it| it.surface_y);
        let falling_m_s = if self.mover.grounded { 0.0 } else { -self.mover.vel.y };
        self.mover.step(def, gait, world, &map.scenery);
        let way = self.aim.unwrap_or(wish_m_s);
        if way != Vec3::ZERO && self.stance == Stance::Foot {
            self.turn_to(math::yaw_of(way), dt);
        }

        // Health is a whole number, so it goes in steps that are large enough at any tick rate.
        let burn_ticks = ticks(BURN_S, dt);
        if pool.is_some_and(|it| it.is_lava) && tick.is_multiple_of(burn_ticks.into()) {
            self.hurt(LAVA_PER_S * f32::from(burn_ticks) * dt, None, &map.rules, dt);
        }
        let is_hard = self.mover.grounded && falling_m_s > SAFE_LANDING_M_S;
        if is_hard {
            self.hurt((falling_m_s - SAFE_LANDING_M_S) * INJURY_PER_M_S, None, &map.rules, dt);
            self.knock_down(self.mover.vel, dt);
        }
        is_hard.then_some(falling_m_s)
    }

    /// The level velocity of an escalator that they stand on.
    fn carried_m_s(&self, map: &CityMap) -> Vec3 {
        let mut carried = Vec3::ZERO;
        map.escalators.visit(self.mover.pos, 0.2, |_, it| {
            let (pose, slope) = (it.pose(), it.size.with_x(0.0).normalize());
            let local = pose.to_local(self.mover.pos);
            if self.mover.grounded && (local.y - local.z * slope.y / slope.z).abs() < 0.2 {
                carried = pose.rot
                    * Vec3::Z
                    * slope.z
                    * if it.down { -ESCALATOR_M_S } else { ESCALATOR_M_S };
            }
        });
        carried
    }
}

pub(crate) fn walk(city: &mut City, map: &CityMap, tick: Tick, out: &mut Effects<City>) {
    let stands = |it: &Person| it.walks() && !it.is_lying() && !it.is_ghost();
    let feet: Vec<_> =
        city.people.values().filter(|it| stands(it)).map(|it| it.mover.pos).collect();
    let mut shoves = jostle(&MoverDef::PERSON, &feet).into_iter();
    for (&id, person) in city.people.iter_mut().filter(|(_, it)| it.walks()) {
        let shove = if stands(person) { shoves.next() } else { None };
        if let Some(strength) =
            person.stride((shove.unwrap_or_default(), tick), &mut city.world, map)
        {
            out.show(id, CityEvent::Thud { pos: person.mover.pos, strength });
        }
        let feet = person.mover.pos;
        person.is_lifted = city.lifts.iter().any(|(&lift, &index)| {
            let (Some(plan), Some(state)) =
                (map.lifts.get(usize::from(index)), city.world.state(lift))
            else {
                return false;
            };
            let half = vec3(plan.size.x / 2.0, 1.5, plan.size.y / 2.0);
            state.pose.to_local(feet).abs().cmplt(half).all()
        });
    }
}
