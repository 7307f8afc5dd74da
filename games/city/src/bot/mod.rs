//! A stand-in player, who strolls, finds a free car, drives it for a while and gets out again.

mod driving;

use tickhost_core::math::{self, TAU, Vec3};
use tickhost_core::{Bot, Entity, EntityId, Intent, Rng, View};

use self::driving::Driver;
use crate::schema::{Condition, Prompt, Stance, player, vehicle};
use crate::{City, CityInput, CityMap};

const THINK_S: f32 = 1.0 / <CityBot as Bot<City>>::THINK_HZ as f32;

/// A bot that walks, gets into cars and drives.
pub struct CityBot {
    rng: Rng,
    /// How long it goes on strolling, or driving.
    patience_s: f32,
    stroll: Vec3,
    goal: Option<EntityId>,
    blocked_s: f32,
    driver: Option<Driver>,
}

impl Bot<City> for CityBot {
    fn new(_: &CityMap, seed: u64) -> Self {
        let rng = Rng::new(seed);
        let mut bot = Self {
            rng,
            patience_s: 0.0,
            stroll: Vec3::ZERO,
            goal: None,
            blocked_s: 0.0,
            driver: None,
        };
        bot.start_stroll(2.0);
        bot
    }

    fn think(&mut self, map: &CityMap, view: &View, me: Option<Entity<'_>>) -> Intent<CityInput> {
        let Some(me) = me else { return Intent::default() };
        self.patience_s -= THINK_S;
        match (me.get(player::STANCE), me.parent().and_then(|car| view.get(car))) {
            (Stance::Foot, _) => self.walk(view, me),
            (Stance::Seated, Some(car)) => self.drive(map, me, car),
            // Somebody has been quicker to the wheel, and it has no wish to ride along.
            (Stance::Approaching, Some(car)) if car.get(vehicle::DRIVER).is_some() => {
                Intent::default().pressing(CityInput::INTERACT)
            }
            _ => Intent::default(),
        }
    }
}

impl CityBot {
    fn start_stroll(&mut self, longest_s: f32) {
        self.patience_s = self.rng.range(longest_s / 3.0, longest_s);
        self.stroll = math::heading(self.rng.range(0.0, TAU));
        (self.goal, self.blocked_s) = (None, 0.0);
    }

    fn walk(&mut self, view: &View, me: Entity<'_>) -> Intent<CityInput> {
        if self.driver.take().is_some() {
            self.start_stroll(5.0);
        }
        let (pos, strolling) = (me.get(player::POS), self.patience_s > 0.0);
        let way = match self.car_to_take(view, pos).filter(|_| !strolling) {
            Some(car) => (car - pos).with_y(0.0).normalize_or_zero(),
            None => self.stroll,
        };
        let slow = me.get(player::VEL).with_y(0.0).length() < 1.0;
        self.blocked_s = if slow { self.blocked_s + THINK_S } else { 0.0 };
        if self.blocked_s > 0.8 || self.patience_s < -12.0 {
            self.start_stroll(1.5);
        }
        let held =
            CityInput { move_x: way.x, move_z: way.z, run: !strolling, ..CityInput::default() };
        let intent = Intent::holding(held);
        if !strolling && me.get(player::PROMPT) == Prompt::GetIn {
            // One press is enough, however long the host takes to agree.
            self.patience_s = 0.5;
            intent.pressing(CityInput::INTERACT)
        } else if self.rng.chance(if slow { 0.1 } else { 0.01 }) {
            intent.pressing(CityInput::JUMP)
        } else {
            intent
        }
    }

    /// Where the car that it wants is. It picks among the nearest, so that bots spread out.
    fn car_to_take(&mut self, view: &View, pos: Vec3) -> Option<Vec3> {
        let is_free = |car: &Entity<'_>| {
            car.get(vehicle::DRIVER).or(car.get(vehicle::TOWED_BY)).is_none()
                && is_sound(*car)
                && !car.get(vehicle::LOCKED)
        };
        if self.goal.and_then(|id| view.get(id)).filter(is_free).is_none() {
            let free = view.of(vehicle::KIND).filter(is_free);
            let mut free: Vec<_> =
                free.map(|it| (it.get(vehicle::POS).distance(pos), it.id())).collect();
            free.sort_by(|a, b| a.0.total_cmp(&b.0));
            free.truncate(3);
            self.goal = self.rng.pick(&free).map(|(_, id)| *id);
        }
        Some(view.get(self.goal?)?.get(vehicle::POS))
    }

    fn drive(&mut self, map: &CityMap, me: Entity<'_>, car: Entity<'_>) -> Intent<CityInput> {
        let driver = self.driver.get_or_insert_with(|| {
            self.patience_s = self.rng.range(30.0, 90.0);
            Driver::new(&mut self.rng)
        });
        if self.patience_s > 0.0 && is_sound(car) && me.get(player::PLACE) == 0 {
            return driver.think(map, car, &mut self.rng);
        }
        let ahead_m_s = car.get(vehicle::VEL).dot(car.get(vehicle::ROT) * Vec3::Z);
        let throttle = if ahead_m_s.abs() > 1.5 { -ahead_m_s.signum() } else { 0.0 };
        let intent = Intent::holding(CityInput { throttle, ..CityInput::default() });
        // A second press, made before the host has agreed to the first, would get back in.
        let may_leave = match me.get(player::PROMPT) {
            Prompt::BailOut => me.get(player::PLACE) > 0,
            prompt => prompt == Prompt::GetOut,
        };
        let presses = may_leave && self.rng.chance(0.2);
        if presses { intent.pressing(CityInput::INTERACT) } else { intent }
    }
}

fn is_sound(car: Entity<'_>) -> bool {
    car.get(vehicle::CONDITION) == Condition::Sound && !car.get(vehicle::BURNING)
}
