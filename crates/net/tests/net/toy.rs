//! A game of dots. Its level is a line of numbers: moving dots, still dots, and their spacing.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Quat, Vec3, vec3};
use tickhost_core::{
    Angle, Conduct, Content, Effects, EntityId, Frame, Game, Happening, Input, LoadError, Outcome,
    Rng, Schema, Seat, Setup, View, schema,
};
use tickhost_net::{Harness, HostSettings, LinkSettings, Player};

schema! {
    pub(crate) static SCHEMA;
    pub(crate) mod dot {
        POS: Vec3, step(0.01), fine(2), rate("vel");
        VEL: Vec3, step(0.05);
        YAW: Angle, step(0.01), fine(1);
        TILT: Quat, step(0.01);
        TAPS: u32;
        BAG: Vec<u8>, capacity(2), owner_only();
        SECRET: u32, host_only();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stick(pub(crate) f32);

impl Input for Stick {
    const BUTTONS: &[&str] = &["tap"];

    fn sanitized(self) -> Self {
        Self(math::finite_or_zero(self.0).clamp(-200.0, 200.0))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Order {
    Echo(u32),
    Halt,
    /// Replaces a dot on every tick from now on.
    Churn,
    Win,
}

#[derive(Default, Serialize, Deserialize)]
struct Dot {
    pos: Vec3,
    vel: Vec3,
    yaw: f32,
    taps: u32,
    seat: Option<Seat>,
    moves: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Toy<const VERSION: u32 = 1> {
    dots: BTreeMap<EntityId, Dot>,
    next: EntityId,
    rng: Rng,
    churns: bool,
}

impl Toy {
    /// Changes the state, as a fault in one client would.
    pub(crate) fn corrupt(&mut self) {
        self.dots.values_mut().next().unwrap().taps += 1;
    }
}

impl<const VERSION: u32> Game for Toy<VERSION> {
    const NAME: &str = "toy";
    const VERSION: u32 = VERSION;
    const LEVELS: &[&str] = &["0 0 1"];
    type Map = Vec<u32>;
    type Input = Stick;
    type Command = Order;
    type Message = u32;
    type Event = ();
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(name: &str, _: u64) -> Option<String> {
        Some(name.to_owned())
    }

    fn load(_: &str, text: &str) -> Result<Vec<u32>, LoadError> {
        Ok(text.split(' ').map(str::parse).collect::<Result<_, _>>()?)
    }

    fn teams(_: &Vec<u32>, mission: &str) -> Result<Vec<String>, String> {
        (mission == "duel")
            .then(|| vec!["red".into(), "blue".into()])
            .ok_or("no such mission".into())
    }

    fn is_debug(command: &Order) -> bool {
        matches!(command, Order::Echo(CHEAT))
    }

    fn new(map: &Vec<u32>, setup: Setup) -> Self {
        let mut next = EntityId::FIRST;
        let dot = |n| Dot {
            pos: Vec3::X * ((n + 1) * map[2]) as f32,
            moves: n < map[0],
            ..Dot::default()
        };
        let dots = (0..map[0] + map[1]).map(|n| (next.take(), dot(n))).collect();
        Self { dots, next, rng: Rng::new(setup.seed), churns: false }
    }

    fn step(&mut self, _: &Vec<u32>, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        for happening in &frame.happenings {
            match *happening {
                Happening::Join { seat, .. } => {
                    self.dots.insert(self.next.take(), Dot { seat: Some(seat), ..Dot::default() });
                }
                Happening::Leave(seat) => self.dots.retain(|_, dot| dot.seat != Some(seat)),
                Happening::Command(seat, Order::Echo(number)) => effects.tell(seat, number),
                Happening::Command(_, Order::Churn) => self.churns = true,
                Happening::Command(seat, Order::Win) => {
                    let seats = [(seat, Conduct { sabotage: 3, ..Conduct::default() })].into();
                    effects.finish(Outcome {
                        winner: Some("red".into()),
                        seats,
                        ..Outcome::default()
                    });
                }
                _ => {
                    self.churns = false;
                    self.dots
                        .values_mut()
                        .for_each(|dot| (dot.moves, dot.vel) = (false, Vec3::ZERO));
                }
            }
        }
        let oldest = self.dots.iter().find(|(_, dot)| self.churns && dot.seat.is_none());
        if let Some(dot) = oldest.map(|(id, _)| *id).and_then(|id| self.dots.remove(&id)) {
            self.dots.insert(self.next.take(), dot);
        }
        for dot in self.dots.values_mut() {
            if let Some(intent) = dot.seat.and_then(|seat| frame.intent(seat)) {
                dot.vel = Vec3::X * intent.held.0;
                dot.taps += intent.pressed.count();
            } else if dot.moves {
                dot.yaw += self.rng.range(0.0, 0.2);
                dot.vel = math::heading(dot.yaw) * 3.0 + vec3(0.0, self.rng.range(-1.0, 1.0), 0.0);
            }
            dot.pos += dot.vel / 60.0;
        }
    }

    fn view(&self, view: &mut View) {
        for (&id, it) in &self.dots {
            let mut entity = view.add(id, dot::KIND);
            entity.set(dot::POS, it.pos).set(dot::VEL, it.vel).set(dot::YAW, Angle(it.yaw));
            entity.set(dot::TILT, Quat::from_rotation_x(it.yaw)).set(dot::TAPS, it.taps);
            entity.set(dot::BAG, vec![4, 2]).set(dot::SECRET, 99);
            if let Some(seat) = it.seat {
                entity.owner(seat).always(true);
                view.focus(seat, id);
            }
        }
    }
}

/// To echo this is a debug command.
pub(crate) const CHEAT: u32 = 0xc4ea7;

pub(crate) fn open(level: &str) -> Harness<Toy> {
    open_with(level, HostSettings::default())
}

pub(crate) fn open_with(level: &str, settings: HostSettings) -> Harness<Toy> {
    Harness::new(Content::bundled(level, 0).unwrap(), Setup::new(1), settings)
}

pub(crate) fn bad_link() -> LinkSettings {
    LinkSettings::new(150.0).with_jitter(20.0).with_loss(0.1).with_disorder(0.05, 0.05)
}

pub(crate) fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

/// The taps that have reached the game.
pub(crate) fn taps(room: &Harness<Toy>, player: Player) -> u32 {
    let seat = room.client(player).room().unwrap().seat;
    room.host().simulation().view().focus_of(seat).unwrap().get(dot::TAPS)
}
