//! A second game, whose loading and opening a test can count and hold up.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::thread::{current, sleep};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tickhost_core::{
    Effects, EntityId, Frame, Game, Happening, LoadError, Schema, Seat, Setup, View,
};
use tickhost_toy::{Stick, Toy, dot};

use crate::support::PATIENCE;

pub(crate) const WARM_TICKS: u64 = 30;

/// What the game has done for one server, which is told apart by its level seed.
#[derive(Default)]
pub(crate) struct Gauges {
    pub(crate) loads: AtomicU64,
    pub(crate) prepares: AtomicU64,
    pub(crate) worlds: AtomicU64,
    /// Loads, preparations, new worlds and warm-up steps that ran on a tick worker.
    pub(crate) on_tick: AtomicU64,
    /// While it is set, no world gets built.
    pub(crate) hold: AtomicBool,
    pub(crate) broken: AtomicBool,
    pub(crate) step_ms: AtomicU64,
}

impl Gauges {
    pub(crate) fn of(seed: u64) -> Arc<Self> {
        static ALL: Mutex<BTreeMap<u64, Arc<Gauges>>> = Mutex::new(BTreeMap::new());
        ALL.lock().unwrap().entry(seed).or_default().clone()
    }

    fn note_thread(&self) {
        let is_worker = current().name().is_some_and(|name| name.starts_with("tick-"));
        self.on_tick.fetch_add(is_worker.into(), SeqCst);
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Lab {
    ticks: u64,
    /// The number in the game file.
    rule: u64,
    resets: u64,
    /// It is the save.
    joins: u64,
    /// Each player, and whether they came in a party.
    members: BTreeMap<Seat, (EntityId, bool)>,
}

impl Game for Lab {
    const NAME: &str = "lab";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["main-yard", "main-hill", "test-pit"];
    const SAVE_VERSION: u32 = 1;
    type Map = (Arc<Gauges>, u64);
    type Input = Stick;
    type Command = ();
    type Message = ();
    type Event = ();
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        Toy::schema()
    }

    fn bundled(name: &str, seed: u64) -> Option<String> {
        Some(format!("{seed} {}", name.repeat(200)))
    }

    fn import_level(name: &str, text: &str) -> Result<String, LoadError> {
        Ok(text.strip_prefix("lab ").ok_or_else(|| format!("{name}: it is not a lab"))?.to_owned())
    }

    fn load(name: &str, text: &str) -> Result<Self::Map, LoadError> {
        let gauges = Gauges::of(text.split(' ').next().unwrap().parse()?);
        // Clients load it too, under another name.
        gauges.loads.fetch_add(Self::LEVELS.contains(&name).into(), SeqCst);
        gauges.note_thread();
        Ok((gauges, 0))
    }

    fn apply_game_file(map: &Self::Map, name: &str, text: &str) -> Result<Self::Map, LoadError> {
        Ok((map.0.clone(), text.parse().map_err(|_| format!("{name}: it is not a number"))?))
    }

    fn prepare((gauges, _): &Self::Map) {
        gauges.prepares.fetch_add(1, SeqCst);
        gauges.note_thread();
    }

    fn new((gauges, rule): &Self::Map, _: Setup) -> Self {
        gauges.worlds.fetch_add(1, SeqCst);
        gauges.note_thread();
        assert!(!gauges.broken.load(SeqCst), "the lab was told to break");
        let start = Instant::now();
        while gauges.hold.load(SeqCst) && start.elapsed() < PATIENCE {
            sleep(Duration::from_millis(5));
        }
        Self { rule: *rule, ..Self::default() }
    }

    fn teams(_: &Self::Map, mission: &str) -> Result<Vec<String>, String> {
        (mission == "duel")
            .then(|| vec!["red".into(), "blue".into()])
            .ok_or("no such mission".into())
    }

    fn is_warm(&self) -> bool {
        self.ticks >= WARM_TICKS
    }

    fn step(&mut self, (gauges, _): &Self::Map, frame: &Frame<Self>, out: &mut Effects<Self>) {
        // A level that a room changes to gets no warm-up.
        if !self.is_warm() && u64::from(frame.tick) == self.ticks {
            gauges.note_thread();
        }
        sleep(Duration::from_millis(gauges.step_ms.load(SeqCst)));
        self.ticks += 1;
        for happening in &frame.happenings {
            match happening {
                Happening::Join { seat, party, .. } => {
                    let mut next = EntityId::FIRST;
                    let id = (0..=seat.0).map(|_| next.take()).fold(EntityId::FIRST, |_, id| id);
                    self.members.insert(*seat, (id, party.is_some()));
                    self.joins += 1;
                    out.save(&self.joins);
                }
                Happening::Leave(seat) => drop(self.members.remove(seat)),
                Happening::Load(save) => self.joins = save.json.parse().unwrap(),
                Happening::Run(tickhost_core::RunNews::Gone(_)) => {
                    out.finish(tickhost_core::Outcome {
                        winner: Some("red".into()),
                        forfeit: vec!["blue".into()],
                        ..Default::default()
                    });
                }
                Happening::ResetLevel => self.resets += 1,
                _ => {}
            }
        }
    }

    fn view(&self, view: &mut View) {
        for (&seat, &(id, _)) in &self.members {
            view.add(id, dot::KIND).always(true);
            view.focus(seat, id);
        }
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        let in_party = self.members.values().filter(|(_, in_party)| *in_party).count() as u64;
        let members = self.members.len() as u64;
        vec![
            ("members", members),
            ("in_party", in_party),
            ("joins", self.joins),
            ("rule", self.rule),
            ("resets", self.resets),
        ]
    }
}
