use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickhost_core::{
    Content, Effects, EntityId, Frame, Game, Intent, Kind, LoadError, Predictor, Schema, Seat,
    Setup, Tick, View, schema,
};
use tickhost_net::{Harness, HostSettings, LinkSettings};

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

/// Its one entity changes kind, and keeps its id.
#[derive(Serialize, Deserialize)]
struct Farm(Tick);

/// It files what it hears of by kind, and never forgets.
struct Hoarder(BTreeSet<(u8, EntityId)>);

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

    fn step(&mut self, _: &(), frame: &Frame<Self>, _: &mut Effects<Self>) {
        self.0 = frame.tick;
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

#[test]
fn one_id_for_two_things_is_drawn_once() {
    let content = Content::<Farm>::bundled("farm", 1).unwrap();
    let mut room = Harness::new(content, Setup::new(1), HostSettings::default());
    let me = room.join(LinkSettings::new(60.0));
    for kind in [egg::KIND, hen::KIND] {
        (0..80).for_each(|_| room.tick());
        let now = room.now();
        let drawn: Vec<_> = room.client_mut(me).draw(now).iter().map(|it| it.kind()).collect();
        assert_eq!((drawn, room.client(me).stats().predicted), (vec![kind], 1));
    }
}
