//! Movers carry furniture to a truck against the clock.
//!
//! Walking, grabbing, throwing, ragdolls and joints come from the kit, and are predicted. This file is
//! only the rules, which run on the host. They must give the same result on every run, so they use no
//! clock, no I/O and no `HashMap` order, and take random numbers from `stage.rng()`.

use serde::{Deserialize, Serialize};
use tickhost_kit::math::{self, Vec3};
use tickhost_kit::{
    Effects, EntityId, Frame, Happening, Kit, Rules, Schema, Stage, View, choice, schema,
};

/// The kit and these rules together.
pub type Game = Kit<Move>;

// The browser runs the same code.
#[cfg(target_family = "wasm")]
tickhost_wasm::export_games!(Game);

/// How long the pay is shown before the next level.
const PAID_S: f32 = 4.0;
const TRUCK_ACCELERATION_M_S2: f32 = 1.2;

choice! {
    /// How far the job has got.
    #[derive(Serialize, Deserialize)]
    pub enum Phase {
        /// The truck waits.
        Loading,
        /// It drives off. What falls out is not paid for.
        Leaving,
        /// It has gone.
        Paid,
    }
}

schema! {
    /// What clients see, besides the kit's players, bodies and joints.
    pub static SCHEMA extends tickhost_kit::kinds;

    /// The one entity of the rules.
    pub mod job {
        /// How far it has got.
        PHASE: Phase;
        /// The seconds left in this phase.
        SECONDS: u16;
        /// The pieces of furniture in the truck.
        LOADED: u16;
        /// The pieces in all.
        PIECES: u16;
        /// What those in the truck are worth.
        PAY: u32;
        /// What the crew has earned.
        MONEY: u32;
        /// The jobs that it has done.
        JOBS: u32;
    }
}

/// `rules.game` in `tuning.json`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    job_s: f32,
    truck_m_s: f32,
    leaving_s: f32,
}

/// What the crew keeps. `default` lets an old save load after a field is added.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    money: u32,
    jobs: u32,
}

/// What a player can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Send the truck off early.
    Go,
}

/// The state of one job.
#[derive(Serialize, Deserialize)]
pub struct Move {
    phase: Phase,
    left_s: f32,
    truck: Option<EntityId>,
    pieces: u16,
    loaded: u16,
    pay: u32,
    career: Career,
}

impl Rules for Move {
    const NAME: &str = "removals";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["bungalow", "terrace"];
    const GAME_FILE: Option<&str> = Some(include_str!("../tuning.json"));
    type Tuning = Tuning;
    type Save = Career;
    type Command = Command;
    type Message = ();
    type Event = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn level(name: &str) -> Option<&'static str> {
        match name {
            "bungalow" => Some(include_str!("../levels/bungalow.json")),
            "terrace" => Some(include_str!("../levels/terrace.json")),
            _ => None,
        }
    }

    fn new(stage: &mut Stage<'_, Self>, career: Career) -> Self {
        Self {
            phase: Phase::Loading,
            left_s: stage.tuning().job_s,
            truck: stage.find("truck"),
            pieces: stage.props().filter_map(|(prop, _)| value(stage, prop)).count() as u16,
            loaded: 0,
            pay: 0,
            career,
        }
    }

    fn step(&mut self, stage: &mut Stage<'_, Self>, frame: &Frame<Game>, out: &mut Effects<Game>) {
        // The clock waits for the first player.
        if stage.players().next().is_some() {
            self.left_s -= stage.tick_s();
        }
        if self.phase != Phase::Paid {
            self.count_load(stage);
        }
        self.drive_truck(stage);

        let says_go = |it: &Happening<Command>| matches!(it, Happening::Command(_, Command::Go));
        let is_ready = self.loaded == self.pieces.max(1) || frame.happenings.iter().any(says_go);
        match self.phase {
            Phase::Loading if is_ready || self.left_s <= 0.0 => {
                (self.phase, self.left_s) = (Phase::Leaving, stage.tuning().leaving_s);
                out.bookmark("The truck leaves");
            }
            Phase::Leaving if self.left_s <= 0.0 => {
                (self.phase, self.left_s) = (Phase::Paid, PAID_S);
                self.career.money = self.career.money.saturating_add(self.pay);
                self.career.jobs = self.career.jobs.saturating_add(1);
                out.save(&self.career);
            }
            Phase::Paid if self.left_s <= 0.0 => {
                self.left_s = PAID_S;
                out.change_level(Self::LEVELS[self.career.jobs as usize % Self::LEVELS.len()]);
            }
            _ => {}
        }
    }

    fn view(&self, view: &mut View) {
        view.add(EntityId::FIRST, job::KIND)
            .set(job::PHASE, self.phase)
            .set(job::SECONDS, self.left_s.ceil() as u16)
            .set(job::LOADED, self.loaded)
            .set(job::PIECES, self.pieces)
            .set(job::PAY, self.pay)
            .set(job::MONEY, self.career.money)
            .set(job::JOBS, self.career.jobs);
    }
}

impl Move {
    /// Counts the furniture that has been put down in the trigger on the truck.
    fn count_load(&mut self, stage: &Stage<'_, Self>) {
        let put_down = stage.inside("bay").filter(|&prop| stage.holders(prop).next().is_none());
        let values: Vec<u32> = put_down.filter_map(|prop| value(stage, prop)).collect();
        (self.loaded, self.pay) = (values.len() as u16, values.iter().sum());
    }

    /// The truck has no mass, so it goes as it is told and carries whatever is on it.
    fn drive_truck(&self, stage: &mut Stage<'_, Self>) {
        let Some((truck, state)) = self.truck.and_then(|it| Some((it, stage.state(it)?))) else {
            return;
        };
        let wanted_m_s = if self.phase == Phase::Leaving { stage.tuning().truck_m_s } else { 0.0 };
        let most = TRUCK_ACCELERATION_M_S2 * stage.tick_s();
        let speed_m_s = math::approach(state.vel.length(), wanted_m_s, most);
        stage.drive(truck, state.pose.rot * Vec3::Z * speed_m_s, Vec3::ZERO);
    }
}

/// Furniture is any prop with a `value`, from the level's JSON or from Blender's custom properties.
fn value(stage: &Stage<'_, Move>, prop: EntityId) -> Option<u32> {
    Some(stage.property(prop, "value")?.as_f64()?.clamp(0.0, 100_000.0) as u32)
}
