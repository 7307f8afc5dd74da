//! One step of a world.

use super::contacts::Contact;
use super::seams::Seams;
use super::tunnelling::catch_tunnelling;
use super::{BodyState, World};
use crate::Scenery;

/// A body this fast can knock another further in one step than scenery is otherwise lent for.
const KNOCK_SPEED_M_S: f32 = 3.0;
/// How far a knock is taken to carry through bodies that touch.
const KNOCK_REACH_M: f32 = 2.5;

impl World {
    /// Moves every body on by one step.
    pub fn step(&mut self, scenery: &Scenery) {
        self.step_in_parts(scenery, 1, |_, _| {});
    }

    /// The same in several equal parts, which keeps fast bodies out of each other. `before` is called
    /// ahead of each with its number, and may [push](World::push) bodies.
    pub fn step_in_parts(
        &mut self,
        scenery: &Scenery,
        parts: u8,
        mut before: impl FnMut(&mut Self, u8),
    ) {
        before(self, 0);
        self.update_joints();
        self.lend_scenery(scenery);
        let (tick_s, mut earlier) = (self.tick_s(), Vec::<(usize, Contact)>::new());
        for part in 0..parts {
            if part > 0 {
                self.note_contacts(&mut earlier);
                before(self, part);
            }
            self.rapier.integration_parameters.dt = tick_s / f32::from(parts);
            self.rapier.step_with_events(&Seams(scenery), &());
            self.rapier.integration_parameters.dt = tick_s;
        }
        catch_tunnelling(&mut self.rapier, scenery, self.bodies.iter().zip(self.grid.centres()));
        self.pager.collect(&mut self.rapier);
        self.grid.clear();
        self.find_impacts(&earlier);
        self.break_joints();
    }

    fn lend_scenery(&mut self, scenery: &Scenery) {
        self.build_grid();
        self.moving.clear();
        for (index, body) in self.bodies.iter_mut().enumerate() {
            let rigid = &self.rapier.bodies[body.handle];
            if (std::mem::take(&mut body.placed) || !rigid.is_sleeping()) && rigid.is_dynamic() {
                self.moving.push((index, BodyState::of(rigid)));
            }
        }
        let (dt, scenery) = (self.tick_s(), (scenery, &self.uprooted));
        for (index, state) in &self.moving {
            let body = &self.bodies[*index];
            self.pager.lend_around(&mut self.rapier, scenery, (body, state), 0.0);
            let speed = state.vel.length();
            if speed > KNOCK_SPEED_M_S {
                let reach_m = body.radius_m + speed * dt + KNOCK_REACH_M;
                self.grid.visit(state.pose.pos, reach_m, |other| {
                    let target = &self.bodies[other];
                    let at = BodyState::of(&self.rapier.bodies[target.handle]);
                    let share = body.mass_kg / (body.mass_kg + target.mass_kg);
                    let knock_m = (state.vel - at.vel).length() * share * dt * 1.5;
                    if knock_m > KNOCK_SPEED_M_S * dt {
                        self.pager.lend_around(&mut self.rapier, scenery, (target, &at), knock_m);
                    }
                });
            }
        }
    }
}
