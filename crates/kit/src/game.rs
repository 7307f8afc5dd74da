//! The kit and a game's rules, as one [`Game`].

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{
    Effects, Frame, Game, Happening, Intent, LoadError, Rng, Save, Schema, Script, Seat, Setup,
    Tick, View,
};

use crate::scene::Scene;
use crate::stage::Occupancy;
use crate::{KitBot, KitInput, KitMap, KitPredictor, Rules, Stage, describe, people, things};

/// The state of a room of the game `R`. This is the [`Game`] to serve, and to export to the page.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Kit<R: Rules> {
    scene: Scene,
    occupancy: Occupancy,
    rng: Rng,
    rules: R,
}

/// A cosmetic event. All but the game's own are predicted, and play once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum KitEvent<E> {
    /// A prop hit something hard.
    Impact {
        /// Where.
        pos: Vec3,
        /// How hard, in newton seconds.
        impulse: f32,
    },
    /// A joint of this body broke.
    Snap {
        /// Where.
        pos: Vec3,
    },
    /// A player took hold of something.
    Grab,
    /// A player threw something.
    Throw,
    /// A player flopped, or was felled by a blow.
    Fall,
    /// One of [`Rules::Event`].
    Game(E),
}

impl<R: Rules> Kit<R> {
    /// The game's own state.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    fn start(map: &KitMap<R>, tick_s: f32, mut rng: Rng, save: R::Save) -> Self {
        let (mut scene, occupancy) = (Scene::new(tick_s), Occupancy::default());
        things::furnish(&mut scene, &map.site);
        let rules = R::new(
            &mut Stage { scene: &mut scene, map, rng: &mut rng, occupancy: &occupancy },
            save,
        );
        Self { scene, occupancy, rng, rules }
    }

    fn read_save(save: &Save) -> Result<R::Save, String> {
        let unreadable = |error| format!("{} cannot read the save: {error}", R::NAME);
        let mut value = serde_json::from_str(&save.json).map_err(unreadable)?;
        (save.version.max(1)..R::SAVE_VERSION).for_each(|version| R::upgrade(version, &mut value));
        serde_json::from_value(value).map_err(unreadable)
    }
}

impl<R: Rules> Game for Kit<R> {
    const NAME: &str = R::NAME;
    const VERSION: u32 = R::VERSION;
    const LEVELS: &[&str] = R::LEVELS;
    const ART_APART: bool = true;
    const SAVE_VERSION: u32 = R::SAVE_VERSION;
    type Map = KitMap<R>;
    type Input = KitInput;
    type Command = R::Command;
    type Message = R::Message;
    type Event = KitEvent<R::Event>;
    type Predictor = KitPredictor;
    type Bot = KitBot;

    fn schema() -> &'static Schema {
        R::schema()
    }

    fn bundled(name: &str, _: u64) -> Option<String> {
        R::level(name).map(str::to_owned)
    }

    fn load(name: &str, text: &str) -> Result<KitMap<R>, LoadError> {
        KitMap::load(name, text)
    }

    fn bundled_game_file(_: &str) -> Option<&'static str> {
        R::GAME_FILE
    }

    fn apply_game_file(map: &KitMap<R>, name: &str, text: &str) -> Result<KitMap<R>, LoadError> {
        Ok(map.under(name, text)?)
    }

    fn describe(map: &KitMap<R>) -> Option<String> {
        Some(describe::site(&map.site).to_string())
    }

    fn check_save(save: &Save) -> Result<(), String> {
        Self::read_save(save).map(drop)
    }

    fn new(map: &KitMap<R>, setup: Setup) -> Self {
        Self::start(map, setup.tick_s(), Rng::new(setup.seed), R::Save::default())
    }

    fn step(&mut self, map: &KitMap<R>, frame: &Frame<Self>, out: &mut Effects<Self>) {
        for happening in &frame.happenings {
            match happening {
                Happening::Load(save) => {
                    let save = Self::read_save(save).unwrap_or_else(|error| panic!("{error}"));
                    *self = Self::start(map, self.scene.world.tick_s(), self.rng.clone(), save);
                }
                Happening::Join { seat, .. } => {
                    people::seats::join(&mut self.scene, &map.site, *seat)
                }
                Happening::Leave(seat) => people::seats::leave(&mut self.scene, *seat),
                Happening::ResetLevel => things::send_home(&mut self.scene, &map.site, |_| true),
                _ => {}
            }
        }
        let Self { scene, occupancy, rng, rules } = self;
        let intent_of = |seat| frame.intent(seat).copied();
        scene.step(map.laws(), &intent_of, &mut |id, event| out.show(id, event.with_game_events()));
        people::seats::rescue(scene, &map.site);
        things::rescue(scene, &map.site);
        occupancy.update(scene, &map.site);
        rules.step(&mut Stage { scene, map, rng, occupancy }, frame, out);
    }

    fn view(&self, view: &mut View) {
        self.scene.write(view);
        self.rules.view(view);
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![("out_of_world", self.scene.out_of_world)]
    }

    fn self_test() -> Script<Self> {
        Script { level: R::LEVELS[0], players: 2, ticks: 90, intent: self_test_intent }
    }
}

fn self_test_intent(seat: Seat, tick: Tick) -> Intent<KitInput> {
    let way = math::heading(f32::from(seat.0) * 0.3);
    let intent = Intent::holding(KitInput { move_x: way.x, move_z: way.z, run: true });
    match (tick, seat.0) {
        (5, _) => intent.pressing(KitInput::THROW),
        (30, 0) => intent.pressing(KitInput::FLOP),
        (20 | 40, _) => intent.pressing(KitInput::GRAB),
        _ => intent,
    }
}

/// An event of the kit's own.
pub(crate) type Cue = KitEvent<std::convert::Infallible>;

impl Cue {
    pub(crate) fn with_game_events<E>(self) -> KitEvent<E> {
        match self {
            Self::Impact { pos, impulse } => KitEvent::Impact { pos, impulse },
            Self::Snap { pos } => KitEvent::Snap { pos },
            Self::Grab => KitEvent::Grab,
            Self::Throw => KitEvent::Throw,
            Self::Fall => KitEvent::Fall,
        }
    }
}
