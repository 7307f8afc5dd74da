//! A stand-in player, who fetches props, carries them about, throws them and now and then falls over.

use tickhost_core::math::{self, TAU, Vec3};
use tickhost_core::{Bot, Entity, Intent, Rng, View};

use crate::kinds::{body, player};
use crate::{Kit, KitInput, KitMap, Rules};

/// A bot that knows nothing of a game's rules.
pub struct KitBot {
    rng: Rng,
    goal: Vec3,
    /// The thoughts until it makes a new plan, and until it may press a button again.
    patience: u32,
    pause: u32,
}

impl<R: Rules> Bot<Kit<R>> for KitBot {
    fn new(_: &KitMap<R>, seed: u64) -> Self {
        Self { rng: Rng::new(seed), goal: Vec3::ZERO, patience: 0, pause: 0 }
    }

    fn think(&mut self, _: &KitMap<R>, view: &View, me: Option<Entity<'_>>) -> Intent<KitInput> {
        me.map_or_else(Intent::default, |me| self.act(view, me))
    }
}

impl KitBot {
    fn act(&mut self, view: &View, me: Entity<'_>) -> Intent<KitInput> {
        let (pos, holds) = (me.get(player::POS), me.get(player::GRIP).is_some());
        (self.patience, self.pause) =
            (self.patience.saturating_sub(1), self.pause.saturating_sub(1));
        let mut button = None;
        if self.patience == 0 {
            let places: Vec<_> = view.of(body::KIND).map(|it| it.get(body::POS)).collect();
            self.goal = self.rng.pick(&places).copied().unwrap_or(pos);
            button = match self.rng.below(8) {
                0 => Some(KitInput::FLOP),
                1..4 => Some(KitInput::THROW),
                _ => holds.then_some(KitInput::GRAB),
            };
            (self.patience, self.pause) = (40 + self.rng.below(80), 20);
        } else if self.pause == 0 && me.get(player::REACH).is_some() {
            self.goal = pos + math::heading(self.rng.range(0.0, TAU)) * 8.0;
            (button, self.pause) = (Some(KitInput::GRAB), 20);
        } else if self.rng.chance(0.01) {
            button = Some(KitInput::JUMP);
        }
        button
            .into_iter()
            .fold(Intent::holding(KitInput::towards(self.goal - pos)), Intent::pressing)
    }
}
