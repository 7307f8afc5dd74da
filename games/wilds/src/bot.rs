//! A stand-in player, who deploys every pet that it may and then leads them about.

use tickhost_core::math::{self, TAU, Vec2, Vec3Swizzles};
use tickhost_core::{Bot, Entity, Intent, Rng, View};

use crate::schema::{Chassis, player};
use crate::{Wilds, WildsCommand, WildsInput, WildsMap, roster};

const THINK_S: f32 = 1.0 / <WildsBot as Bot<Wilds>>::THINK_HZ as f32;
/// It stays this near to where players start, so that bots meet.
const RANGE_M: f32 = 160.0;
const DEPLOY_S: f32 = 0.15;

/// A bot that roams with its pets.
pub struct WildsBot {
    rng: Rng,
    goal: Vec2,
    runs: bool,
    /// How long it goes on making for its goal.
    patience_s: f32,
    blocked_s: f32,
    until_deploy_s: f32,
    command: Option<WildsCommand>,
}

impl Bot<Wilds> for WildsBot {
    fn new(map: &WildsMap, seed: u64) -> Self {
        Self {
            rng: Rng::new(seed),
            goal: map.spawn(),
            runs: true,
            patience_s: 0.0,
            blocked_s: 0.0,
            until_deploy_s: 0.0,
            command: None,
        }
    }

    fn think(&mut self, map: &WildsMap, view: &View, me: Option<Entity<'_>>) -> Intent<WildsInput> {
        let Some(me) = me else { return Intent::default() };
        self.deploy(map, view, me);
        let (at, is_slow) = (me.get(player::POS).xz(), me.get(player::VEL).xz().length() < 1.0);
        self.blocked_s = if is_slow { self.blocked_s + THINK_S } else { 0.0 };
        self.patience_s -= THINK_S;
        if self.patience_s < 0.0 || self.blocked_s > 0.7 || at.distance(self.goal) < 3.0 {
            let way = math::heading(self.rng.range(0.0, TAU)).xz();
            self.goal = map.spawn() + way * RANGE_M * self.rng.unit().sqrt();
            (self.runs, self.patience_s) = (self.rng.chance(0.75), self.rng.range(6.0, 25.0));
            self.blocked_s = 0.0;
        }
        let way = (self.goal - at).normalize_or_zero();
        let intent = Intent::holding(WildsInput { move_x: way.x, move_z: way.y, run: self.runs });
        match self.rng.chance(if is_slow { 0.2 } else { 0.005 }) {
            true => intent.pressing(WildsInput::JUMP),
            false => intent,
        }
    }

    fn poll_command(&mut self) -> Option<WildsCommand> {
        self.command.take()
    }
}

impl WildsBot {
    fn deploy(&mut self, map: &WildsMap, view: &View, me: Entity<'_>) {
        self.until_deploy_s -= THINK_S;
        if self.until_deploy_s > 0.0 {
            return;
        }
        self.until_deploy_s = DEPLOY_S;
        let own = roster(view).filter(|pet| pet.owner == me.get(player::SEAT)).count();
        if own < map.rules.pets_per_player.into()
            && roster(view).count() < map.rules.pets_total.into()
        {
            self.command =
                self.rng.pick(&Chassis::ALL).map(|&chassis| WildsCommand::Deploy { chassis });
        }
    }
}
