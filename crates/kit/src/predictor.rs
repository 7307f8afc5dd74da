//! A client's own small scene, of what is near and all that is jointed to that.

use std::collections::BTreeSet;

use tickhost_core::{
    Effects, Entity, EntityId, Intent, Predictor, Seat, Tick, View, choose_nearby,
};

use crate::kinds::{body, joint, player};
use crate::map::Site;
use crate::people::Person;
use crate::scene::Scene;
use crate::things::{Piece, joints};
use crate::{Kit, KitInput, KitMap, Rules};

/// A person, with the reach of their arms.
const PERSON_RADIUS_M: f32 = 2.5;

/// Predicts the player, and the people, props and joints around them.
pub struct KitPredictor {
    seat: Seat,
    scene: Scene,
    chosen: BTreeSet<EntityId>,
}

impl<R: Rules> Predictor<Kit<R>> for KitPredictor {
    fn new(_: &KitMap<R>, tick_hz: u16, seat: Seat) -> Option<Self> {
        Some(Self { seat, scene: Scene::new(1.0 / f32::from(tick_hz)), chosen: BTreeSet::new() })
    }

    fn choose(&mut self, map: &KitMap<R>, host: &View) -> bool {
        let chosen = self.near(&map.site, host);
        std::mem::replace(&mut self.chosen, chosen) != self.chosen
    }

    fn rewind(&mut self, map: &KitMap<R>, host: &View) {
        self.overwrite(&map.site, host);
    }

    fn step(
        &mut self,
        map: &KitMap<R>,
        _: Tick,
        intent: &Intent<KitInput>,
        out: &mut Effects<Kit<R>>,
    ) {
        let own = self.seat;
        let intent_of = |seat| (seat == own).then_some(*intent);
        self.scene
            .step(map.laws(), &intent_of, &mut |id, cue| out.show(id, cue.with_game_events()));
    }

    fn view(&self, view: &mut View) {
        self.scene.write(view);
    }
}

impl KitPredictor {
    fn near(&self, site: &Site, host: &View) -> BTreeSet<EntityId> {
        let radius_m = |it: Entity<'_>| match it.kind() {
            player::KIND => Some(PERSON_RADIUS_M),
            body::KIND => Some(site.models.get(usize::from(it.get(body::PREFAB)))?.radius_m),
            _ => None,
        };
        let mut chosen = choose_nearby(host, self.seat, &self.chosen, radius_m);
        // A rope can be longer than any radius, so joints are followed until they add nothing.
        loop {
            let count = chosen.len();
            for it in host.of(joint::KIND) {
                let ends = [it.get(joint::A), it.get(joint::B)].into_iter().flatten();
                if ends.clone().any(|end| chosen.contains(&end)) {
                    chosen.extend(ends.chain([it.id()]));
                }
            }
            if chosen.len() == count {
                return chosen;
            }
        }
    }

    /// What the prediction has made or broken of its own accord is undone here too.
    fn overwrite(&mut self, site: &Site, host: &View) {
        let Scene { world, people, pieces, .. } = &mut self.scene;
        let of = |kind| {
            self.chosen.iter().filter_map(|&id| host.get(id)).filter(move |it| it.kind() == kind)
        };
        *people = of(player::KIND).map(|it| (it.id(), Person::read(it))).collect();

        let mut before = std::mem::take(pieces);
        for (id, (piece, state)) in of(body::KIND).map(|it| (it.id(), Piece::read(it))) {
            let Some(def) = piece.def(site) else { continue };
            match before.remove(&id).filter(|it| (it.prefab, it.part) == (piece.prefab, piece.part))
            {
                Some(_) => world.overwrite(id, state, || def.clone()),
                None => world.add(id, def, state),
            }
            pieces.insert(id, piece);
        }
        before.into_keys().for_each(|id| world.remove(id));

        let mut stale: BTreeSet<_> = world.joints().map(|(id, _)| id).collect();
        for (id, def) in of(joint::KIND).filter_map(|it| Some((it.id(), joints::read(it)?))) {
            stale.remove(&id);
            if world.joint(id) != Some(&def) {
                world.add_joint(id, def);
            }
        }
        stale.into_iter().for_each(|id| world.remove_joint(id));
    }
}
