//! A client's own small wilds: the players and the props that are near run the host's systems.

use std::collections::BTreeSet;

use tickhost_core::{Effects, EntityId, Game, Intent, Predictor, Seat, Tick, View, choose_nearby};

use crate::people::Player;
use crate::props::Prop;
use crate::schema::{player, prop};
use crate::{Wilds, WildsInput, WildsMap, systems};

/// Predicts the player, and the players and props around them.
pub struct WildsPredictor {
    seat: Seat,
    wilds: Wilds,
    chosen: BTreeSet<EntityId>,
}

impl Predictor<Wilds> for WildsPredictor {
    fn new(_: &WildsMap, tick_hz: u16, seat: Seat) -> Option<Self> {
        Some(Self { seat, wilds: Wilds::empty(1.0 / f32::from(tick_hz)), chosen: BTreeSet::new() })
    }

    fn choose(&mut self, _: &WildsMap, host: &View) -> bool {
        let chosen = choose_nearby(host, self.seat, &self.chosen, |it| match it.kind() {
            player::KIND => Some(1.0),
            prop::KIND => Some(it.get(prop::SIZE).length() / 2.0),
            _ => None,
        });
        for id in self.chosen.difference(&chosen) {
            self.wilds.world.remove(*id);
            self.wilds.players.remove(id);
            self.wilds.props.remove(id);
        }
        std::mem::replace(&mut self.chosen, chosen) != self.chosen
    }

    fn rewind(&mut self, _: &WildsMap, host: &View) {
        for entity in self.chosen.iter().filter_map(|&id| host.get(id)) {
            if entity.kind() == prop::KIND {
                let (it, state) = Prop::read(entity);
                self.wilds.world.overwrite(entity.id(), state, || it.body());
                self.wilds.props.insert(entity.id(), it);
            } else {
                self.wilds.players.insert(entity.id(), Player::read(entity));
            }
        }
    }

    fn step(
        &mut self,
        map: &WildsMap,
        _: Tick,
        intent: &Intent<WildsInput>,
        out: &mut Effects<Wilds>,
    ) {
        let own = self.seat;
        systems::shared_tick(&mut self.wilds, map, |seat| (seat == own).then_some(*intent), out);
    }

    fn view(&self, view: &mut View) {
        self.wilds.view(view);
    }
}
