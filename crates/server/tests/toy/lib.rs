//! A tiny game for the tests of the engine's crates: dots that slide along a line.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Quat, Vec3};
use tickhost_core::{
    Bot, Effects, Entity, EntityId, Frame, Game, Happening, Input, Intent, LoadError, Schema, Seat,
    Setup, View, schema,
};

schema! {
    static SCHEMA;
    /// A player.
    pub mod dot {
        /// Its place.
        POS: Vec3, step(0.01);
        /// Always a turn of one radian about +Y, and coarse.
        ROT: Quat, step(0.1);
        /// Its taps, counted down from zero.
        DEBT: i32;
        /// Always the greatest number that it can hold.
        BADGE: u32;
    }
}

/// What a player holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stick {
    /// Along +X, in metres a tick.
    pub speed: i8,
}

impl Input for Stick {
    const BUTTONS: &[&str] = &["tap"];

    fn sanitized(self) -> Self {
        Self { speed: self.speed.signum() }
    }
}

/// What a test can make the game do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Panic in this step.
    Panic,
    /// Send this player this many bytes on every tick.
    Shout(u32),
}

#[derive(Serialize, Deserialize)]
struct Dot {
    id: EntityId,
    x: i32,
    taps: i32,
    shout_bytes: u32,
}

/// The game. Each tap is answered with the message `tapped`, and with an event.
#[derive(Serialize, Deserialize)]
pub struct Toy {
    dots: BTreeMap<Seat, Dot>,
    next_id: EntityId,
}

impl Game for Toy {
    const NAME: &str = "toy";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["line"];
    type Map = ();
    type Input = Stick;
    type Command = Order;
    type Message = String;
    type Event = i32;
    type Predictor = ();
    type Bot = Tapper;

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(name: &str, _: u64) -> Option<String> {
        (name == "line").then(|| "a line".to_owned())
    }

    fn load(_: &str, _: &str) -> Result<(), LoadError> {
        Ok(())
    }

    fn new(_: &(), _: Setup) -> Self {
        Self { dots: BTreeMap::new(), next_id: EntityId::FIRST }
    }

    fn step(&mut self, _: &(), frame: &Frame<Self>, effects: &mut Effects<Self>) {
        for happening in &frame.happenings {
            match happening {
                Happening::Join { seat, .. } => {
                    let dot = Dot { id: self.next_id.take(), x: 0, taps: 0, shout_bytes: 0 };
                    self.dots.insert(*seat, dot);
                }
                Happening::Leave(seat) => drop(self.dots.remove(seat)),
                Happening::Command(_, Order::Panic) => panic!("the toy was told to break"),
                Happening::Command(seat, Order::Shout(bytes)) => {
                    self.dots.entry(*seat).and_modify(|dot| dot.shout_bytes = *bytes);
                }
                _ => {}
            }
        }
        for (seat, intent) in &frame.intents {
            let Some(dot) = self.dots.get_mut(seat) else { continue };
            effects.timed("sliding", |_| dot.x += i32::from(intent.held.speed));
            if intent.pressed.has(0) {
                dot.taps += 1;
                effects.tell(*seat, "tapped".to_owned());
                effects.show(dot.id, dot.taps);
            }
            if dot.shout_bytes > 0 {
                effects.tell(*seat, "a".repeat(dot.shout_bytes as usize));
            }
        }
    }

    fn view(&self, view: &mut View) {
        for (&seat, it) in &self.dots {
            view.add(it.id, dot::KIND)
                .always(true)
                .set(dot::POS, Vec3::X * it.x as f32)
                .set(dot::ROT, Quat::from_rotation_y(1.0))
                .set(dot::DEBT, -it.taps)
                .set(dot::BADGE, u32::MAX);
            view.focus(seat, it.id);
        }
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![("dots", self.dots.len() as u64)]
    }
}

/// A bot that slides, and taps on every thought.
pub struct Tapper;

impl Bot<Toy> for Tapper {
    fn new(_: &(), _: u64) -> Self {
        Self
    }

    fn think(&mut self, _: &(), _: &View, _: Option<Entity<'_>>) -> Intent<Stick> {
        Intent::holding(Stick { speed: 1 }).pressing(0)
    }
}
