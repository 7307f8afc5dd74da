//! A game with a field of every shape. The committed recordings are of it, so it never changes.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Quat, Vec3, vec3};
use tickhost_core::{
    Angle, Content, Effects, EntityId, Frame, Game, Happening, Input, Intent, LoadError, Rng,
    Schema, Seat, Setup, Simulation, Tick, View, choice, panic_message, schema,
};
use tickhost_replay::{Recorder, Recording, Samples, Scribe, Subject, Tray};

choice! {
    pub(crate) enum Mood { Calm, Cross }
}

schema! {
    static SCHEMA;
    pub(crate) mod keeper {
        POS: Vec3, step(0.01), fine(2), rate("vel");
        PIN: u32, owner_only();
        VEL: Vec3, step(0.05), near_only();
        YAW: Angle, step(0.01);
        PLAN: u32, host_only();
        CHEERS: u32;
    }
    pub(crate) mod goose {
        POS: Vec3, step(0.01);
        ROT: Quat, step(0.01);
        HELD_BY: Option<EntityId>, parent();
        HUNGER: f32, step(0.5);
        DEBT: i32;
        MOOD: Mood;
        AWAKE: bool;
        FRIENDS: Vec<u8>, capacity(3);
        WARPS: u8, warp();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stick {
    pub(crate) speed: f32,
}

impl Input for Stick {
    const BUTTONS: &[&str] = &["cheer"];

    fn sanitized(self) -> Self {
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Noise {
    Cheer { count: u32 },
    Honk,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Keeper {
    seat: Seat,
    pub(crate) pos: Vec3,
    speed: f32,
    cheers: u32,
    /// It shows in no public field.
    pub(crate) plan: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Zoo<const VERSION: u32 = 1> {
    pub(crate) keepers: BTreeMap<EntityId, Keeper>,
    /// Each with the tick that it hatched on.
    geese: BTreeMap<EntityId, Tick>,
    next_id: EntityId,
    tick: Tick,
    rng: Rng,
}

impl<const VERSION: u32> Game for Zoo<VERSION> {
    const NAME: &str = "zoo";
    const VERSION: u32 = VERSION;
    const LEVELS: &[&str] = &["pond"];
    type Map = ();
    type Input = Stick;
    /// A message to panic with.
    type Command = String;
    type Message = String;
    type Event = Noise;
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(_: &str, _: u64) -> Option<String> {
        Some("a pond, and a café".to_owned())
    }

    fn load(_: &str, _: &str) -> Result<(), LoadError> {
        Ok(())
    }

    fn apply_game_file(_: &(), _: &str, _: &str) -> Result<(), LoadError> {
        Ok(())
    }

    fn new(_: &(), setup: Setup) -> Self {
        let (keepers, geese) = Default::default();
        Self { keepers, geese, next_id: EntityId::FIRST, tick: 0, rng: Rng::new(setup.seed) }
    }

    fn step(&mut self, _: &(), frame: &Frame<Self>, effects: &mut Effects<Self>) {
        self.tick += 1;
        for happening in &frame.happenings {
            match happening {
                &Happening::Join { seat, .. } => {
                    let plan = self.rng.below(1000);
                    let keeper = Keeper { seat, pos: Vec3::ZERO, speed: 0.0, cheers: 0, plan };
                    self.keepers.insert(self.next_id.take(), keeper);
                }
                Happening::Leave(seat) => self.keepers.retain(|_, it| it.seat != *seat),
                Happening::Command(_, message) => panic!("{message}"),
                _ => {}
            }
        }
        for (&id, keeper) in &mut self.keepers {
            let Some(intent) = frame.intent(keeper.seat) else { continue };
            keeper.speed = intent.held.speed;
            keeper.pos.x += keeper.speed / 60.0;
            if intent.pressed.has(0) {
                keeper.cheers += 1;
                effects.show(id, Noise::Cheer { count: keeper.cheers });
                effects.tell(keeper.seat, "a whisper".to_owned());
            }
        }
        self.geese.retain(|_, hatched| self.tick - *hatched < 450);
        if self.tick % 200 == 1 {
            let id = self.next_id.take();
            self.geese.insert(id, self.tick);
            effects.show(id, Noise::Honk);
        }
        if self.tick == 700 {
            effects.bookmark("Feeding <b>time</b>");
        }
    }

    fn view(&self, view: &mut View) {
        for (&id, it) in &self.keepers {
            let mut entity = view.add(id, keeper::KIND);
            entity.owner(it.seat).set(keeper::POS, it.pos).set(keeper::VEL, Vec3::X * it.speed);
            entity.set(keeper::YAW, Angle(self.tick as f32 / 50.0)).set(keeper::CHEERS, it.cheers);
            entity.set(keeper::PIN, 1234).set(keeper::PLAN, it.plan);
            view.focus(it.seat, id);
        }
        for (&id, hatched) in &self.geese {
            let age = self.tick - hatched;
            view.add(id, goose::KIND)
                .set(goose::POS, vec3((age / 100 * 10) as f32, 0.0, -(age.min(150) as f32) / 8.0))
                .set(goose::ROT, Quat::from_rotation_y(age.min(150) as f32 / 30.0))
                .set(goose::HELD_BY, self.keepers.keys().next().copied().filter(|_| age > 400))
                .set(goose::HUNGER, (age / 60) as f32)
                .set(goose::DEBT, if age < 300 { -7 } else { i32::MIN })
                .set(goose::MOOD, if age < 200 { Mood::Calm } else { Mood::Cross })
                .set(goose::AWAKE, age < 150)
                .set(goose::FRIENDS, (0..(age / 150) as u8).collect())
                .set(goose::WARPS, (age / 100) as u8);
        }
    }
}

/// Two keepers walk to and fro and cheer. The second comes at tick 100, and leaves at tick 1,000.
pub(crate) fn frame<const V: u32>(tick: Tick) -> Frame<Zoo<V>> {
    let mut frame = Frame::new(tick);
    frame.happenings.extend(match tick {
        0 => Some(Happening::guest(Seat(0), "Zoë")),
        100 => Some(Happening::Join {
            seat: Seat(3),
            name: "Max".to_owned(),
            account: Some("account-77".to_owned()),
            party: None,
        }),
        1000 => Some(Happening::Leave(Seat(3))),
        _ => None,
    });
    let seats = [0, 3].into_iter().filter(|&seat| seat == 0 || (100..1000).contains(&tick));
    for seat in seats {
        let intent = Intent::holding(Stick { speed: (tick / 90 % 5) as f32 - 2.0 + seat as f32 });
        let cheers = tick % 130 == 40 + seat;
        frame.intents.push((Seat(seat as u16), if cheers { intent.pressing(0) } else { intent }));
    }
    frame
}

pub(crate) fn start<const V: u32>() -> Simulation<Zoo<V>> {
    let content = Content::bundled("pond", 0).unwrap().with_game_file("rules", "no running");
    Simulation::new(content.unwrap(), Setup::new(5))
}

#[derive(Clone, Default)]
struct Sink(Arc<Mutex<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn step<const V: u32>(
    room: &mut Simulation<Zoo<V>>,
    recorder: &mut Recorder,
    frame: &Frame<Zoo<V>>,
) {
    recorder.before_step(frame);
    room.step(frame);
    recorder.after_step(room);
    if room.tick().is_multiple_of(3) {
        recorder.view(room.tick(), &room.view());
    }
}

/// The file of a room that runs to `ticks`. `meddle` may change the game or the frame before a step.
pub(crate) fn record_with<const V: u32>(
    ticks: Tick,
    meddle: impl Fn(&mut Zoo<V>, &mut Frame<Zoo<V>>),
) -> Vec<u8> {
    let (mut room, tray, sink) = (start::<V>(), Tray::default(), Sink::default());
    let subject = Subject::new(room.content(), room.setup());
    let mut scribe = Scribe::to_file(subject, tray.clone(), sink.clone());
    let mut recorder = Recorder::begin(tray, &room, []);
    let run = catch_unwind(AssertUnwindSafe(|| {
        for mut frame in (0..ticks).map(frame) {
            meddle(room.game_mut(), &mut frame);
            step(&mut room, &mut recorder, &frame);
            if room.tick().is_multiple_of(60) {
                scribe.write().unwrap();
            }
        }
    }));
    match run {
        Ok(()) => recorder.finish(&room),
        Err(panic) => recorder.fail(&panic_message(&*panic)),
    }
    scribe.write().unwrap();
    sink.0.lock().unwrap().clone()
}

pub(crate) fn record(ticks: Tick) -> Vec<u8> {
    record_with::<1>(ticks, |_, _| {})
}

pub(crate) fn open(file: &[u8]) -> Recording<Cursor<&[u8]>> {
    Recording::open(Cursor::new(file)).unwrap()
}

/// The room as it was after each step, from the first on.
pub(crate) fn truth(ticks: Tick) -> Vec<View> {
    let mut room = start::<1>();
    let views = (0..ticks).map(|tick| {
        room.step(&frame(tick));
        room.view()
    });
    views.collect()
}

/// Every public field of every entity, by name.
pub(crate) fn public(view: &View) -> Vec<(u32, String, Vec<f64>)> {
    let fields = view.iter().flat_map(|entity| {
        let fields = entity.info().fields.iter().filter(|field| field.audience.is_public());
        fields.map(move |field| {
            let values = entity.lanes()[field.lanes.clone()].iter().map(|&lane| field.worth(lane));
            let name = format!("{}.{}{:?}", entity.info().name, field.name, field.options);
            (entity.id().get(), name, values.collect())
        })
    });
    fields.collect()
}

/// Checks each sample against the truth, and gives the last one's tick and how the track ended.
pub(crate) fn play(
    recording: &mut Recording<Cursor<&[u8]>>,
    truth: &[View],
) -> (Tick, Result<(), tickhost_replay::Error>) {
    let (mut last, mut has_gap) = (0, false);
    let ended = Samples::new(recording).and_then(|mut samples| {
        while let Some(tick) = samples.advance()? {
            let (view, real) = (samples.view(), &truth[tick as usize - 1]);
            has_gap |= tick - last > 3;
            assert_eq!((public(view), view.focuses()), (public(real), real.focuses()), "{tick}");
            assert_eq!(view.trace_line(tick), real.trace_line(tick));
            last = tick;
        }
        Ok(())
    });
    assert!(!has_gap || ended.is_err(), "samples are missing, and nothing says so");
    (last, ended)
}
