use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickhost_core::{
    Content, Effects, EntityId, Frame, Game, Intent, Kind, LoadError, Predictor, Schema, Seat,
    Setup, Tick, View, schema,
};
use tickhost_net::{Harness, HostSettings};

use crate::toy::Stick;

schema! {
    pub static SCHEMA;

    pub mod egg {
        AGE: u32;
    }

    pub mod hen {
        AGE: u32;
    }
}

/// Its one entity changes kind, and keeps its id. It has an event on every tick.
#[derive(Serialize, Deserialize)]
pub(crate) struct Farm(Tick);

/// It files what it hears of by kind, and never forgets.
pub(crate) struct Hoarder(BTreeSet<(u8, EntityId)>);

impl Game for Farm {
    const NAME: &str = "farm";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["farm"];
    type Map = ();
    type Input = Stick;
    type Command = ();
    type Message = ();
    type Event = ();
    type Predictor = Hoarder;
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(_: &str, _: u64) -> Option<String> {
        Some(String::new())
    }

    fn load(_: &str, _: &str) -> Result<(), LoadError> {
        Ok(())
    }

    fn new(_: &(), _: Setup) -> Self {
        Self(0)
    }

    fn step(&mut self, _: &(), frame: &Frame<Self>, effects: &mut Effects<Self>) {
        self.0 = frame.tick;
        effects.show(EntityId::new(1).unwrap(), ());
    }

    fn view(&self, view: &mut View) {
        view.add(EntityId::new(1).unwrap(), if self.0 < 90 { egg::KIND } else { hen::KIND });
    }
}

impl Predictor<Farm> for Hoarder {
    fn new(_: &(), _: u16, _: Seat) -> Option<Self> {
        Some(Self(BTreeSet::new()))
    }

    fn choose(&mut self, _: &(), _: &View) -> bool {
        true
    }

    fn rewind(&mut self, _: &(), host: &View) {
        self.0.extend(host.iter().map(|it| (it.kind().0, it.id())));
    }

    fn step(&mut self, _: &(), _: Tick, _: &Intent<Stick>, _: &mut Effects<Farm>) {}

    fn view(&self, view: &mut View) {
        for &(kind, id) in self.0.iter().rev() {
            view.add(id, Kind(kind));
        }
    }
}

pub(crate) fn open() -> Harness<Farm> {
    Harness::new(Content::bundled("farm", 1).unwrap(), Setup::new(1), HostSettings::default())
}
