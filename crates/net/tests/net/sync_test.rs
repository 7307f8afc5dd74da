//! Games with one mistake each, and what the harness says of them.

#![allow(clippy::disallowed_types)]

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tickhost_core::DesyncCause::{self, NotDeterministic, NotSaved};
use tickhost_core::{
    Content, Effects, EntityId, Frame, Game, LoadError, Schema, Setup, View, schema,
};
use tickhost_net::{Harness, HostSettings};

use crate::toy::{Stick, ms};

schema! {
    static SCHEMA;
    mod cart {
        HEAT: u32;
    }
}

thread_local! {
    static OUTSIDE: Cell<u32> = const { Cell::new(0) };
}

#[derive(Default, Serialize, Deserialize)]
struct Cart {
    miles: u32,
    #[serde(skip)]
    heat: u32,
    #[serde(skip)]
    momentum: u32,
    cargo: HashMap<u32, u32>,
}

/// Its level names the mistake, which it makes from tick 50 on.
#[derive(Serialize, Deserialize)]
struct Faulty {
    carts: BTreeMap<EntityId, Cart>,
}

impl Game for Faulty {
    const NAME: &str = "faulty";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["none"];
    type Map = String;
    type Input = Stick;
    type Command = ();
    type Message = ();
    type Event = u32;
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(name: &str, _: u64) -> Option<String> {
        Some(name.to_owned())
    }

    fn load(_: &str, text: &str) -> Result<String, LoadError> {
        Ok(text.to_owned())
    }

    fn new(_: &String, _: Setup) -> Self {
        Self { carts: [4, 7].map(|id| (EntityId::new(id).unwrap(), Cart::default())).into() }
    }

    fn step(&mut self, mistake: &String, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        let (&id, cart) = self.carts.iter_mut().next_back().unwrap();
        cart.miles += 1 + cart.momentum;
        let outside = || OUTSIDE.replace(OUTSIDE.get() + 1);
        match if frame.tick < 50 { "" } else { mistake } {
            "skips a shown field" => cart.heat = 3,
            "skips a hidden field" => cart.momentum = 1,
            "reads a static" => cart.miles += outside(),
            "shows a static" => effects.show(id, outside()),
            "holds a hash map" => cart.cargo.extend((0..20).map(|key| (key, key))),
            _ => {}
        }
    }

    fn view(&self, view: &mut View) {
        self.carts
            .iter()
            .for_each(|(&id, it)| _ = view.add(id, cart::KIND).set(cart::HEAT, it.heat));
    }
}

fn verdict(mistake: &str) -> Option<(u32, DesyncCause, Option<u32>, String)> {
    let content = Content::<Faulty>::bundled(mistake, 0).unwrap();
    let mut room = Harness::new(content, Setup::new(0), HostSettings::default());
    room.sync_test();
    room.run(ms(2000));
    let found = room.desync()?.clone();
    Some((
        found.tick,
        found.cause,
        found.difference.entity.map(EntityId::get),
        found.difference.field,
    ))
}

#[test]
fn each_mistake_is_named() {
    assert_eq!(verdict("none"), None);
    for (mistake, tick, cause, entity, field) in [
        ("skips a shown field", 51, NotSaved, Some(7), "heat"),
        ("skips a hidden field", 52, NotSaved, Some(7), "miles"),
        ("reads a static", 51, NotDeterministic, Some(7), "miles"),
        ("shows a static", 51, NotDeterministic, None, "events[0][1]"),
        ("holds a hash map", 51, NotDeterministic, Some(7), "cargo"),
    ] {
        assert_eq!(verdict(mistake), Some((tick, cause, entity, field.to_owned())), "{mistake}");
    }
}
