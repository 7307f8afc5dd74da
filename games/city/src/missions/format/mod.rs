//! A mission as a game file has it. These comments are the descriptions in the file's JSON Schema.

/// Declares parts of the format.
macro_rules! parts {
    ($($part:item)*) => {$(
        #[derive(Clone, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $part
    )*};
}

mod actors;
mod commands;
mod conditions;

use std::collections::BTreeMap;

use tickhost_core::math::{Pose, Vec3};

pub(crate) use self::actors::*;
pub(crate) use self::commands::*;
pub(crate) use self::conditions::*;

/// The place that stands for a team's own spawn.
pub(super) const HOME: &str = "home";

parts! {
    /// A job for one team, or a contest between several.
    pub(crate) struct Mission {
        /// What runs and URLs call it.
        pub(crate) id: String,
        /// What players see it called.
        pub(crate) name: String,
        /// The offer on the phone.
        #[serde(default)]
        pub(crate) summary: String,
        /// Whether the phone offers it. One with several teams is only ever a run.
        #[serde(default = "yes")]
        pub(crate) offered: bool,
        /// The dollars that each winner is paid.
        #[serde(default)]
        pub(crate) reward: u32,
        /// How many deaths or arrests put a player out. With zero, none do.
        #[serde(default = "one_life")]
        pub(crate) lives: u8,
        /// How often a failure goes back to the last checkpoint.
        #[serde(default)]
        pub(crate) retries: u8,
        /// Whether teammates can harm each other in a run.
        #[serde(default)]
        pub(crate) friendly_fire: bool,
        /// The actors whose destruction by a player is sabotage, in a run's result.
        #[serde(default)]
        pub(crate) sabotage: Vec<String>,
        /// By default there is one, called `crew`.
        #[serde(default = "one_team")]
        pub(crate) teams: Vec<Team>,
        /// By name.
        #[serde(default)]
        pub(crate) places: BTreeMap<String, Place>,
        /// By name. Each is there once a command has spawned it.
        #[serde(default)]
        pub(crate) actors: BTreeMap<String, Actor>,
        /// The ways to fail in any stage.
        #[serde(default)]
        pub(crate) fails: Vec<Failure>,
        /// It begins with the first.
        pub(crate) stages: Vec<Stage>,
    }

    /// One side.
    pub(crate) struct Team {
        /// What rosters and results call it.
        pub(crate) name: String,
        /// The place where it starts a run. By default the level's spawn points.
        pub(crate) spawn: Option<String>,
        /// The class of a vehicle that each of its players starts a run in.
        pub(crate) vehicle: Option<String>,
    }

    /// A circle on the ground.
    pub(crate) struct Place {
        /// Its middle.
        #[cfg_attr(test, schemars(with = "[f32; 3]"))]
        pub(crate) pos: Vec3,
        /// Which way things face there: the turn about +Y, from +Z.
        #[serde(default)]
        pub(crate) yaw_deg: f32,
        /// In metres.
        #[serde(default = "place_radius")]
        pub(crate) radius: f32,
    }

    /// A way to fail.
    pub(crate) struct Failure {
        /// A team that this holds for has lost.
        pub(crate) when: Condition,
        /// What its players are told.
        pub(crate) because: String,
    }

    /// A part of a mission. It ends when a team has met all of its objectives that are not optional.
    pub(crate) struct Stage {
        /// What `go` and `next` call it.
        pub(crate) id: String,
        /// What is done as it begins, for every team.
        #[serde(default, rename = "do")]
        pub(crate) commands: Vec<Command>,
        /// Each stays met once it has been.
        #[serde(default)]
        pub(crate) objectives: Vec<Objective>,
        /// Other ways out. The first that holds is taken.
        #[serde(default)]
        pub(crate) branches: Vec<Branch>,
        /// A time that players see running out.
        pub(crate) timer: Option<Timer>,
        /// Makes it the stage that a retry starts from.
        pub(crate) checkpoint: Option<Checkpoint>,
        /// A stage, `win`, `fail` or `scores`. By default the next in the list or, after the last, `win`.
        pub(crate) next: Option<String>,
    }

    /// A line of the tracker.
    pub(crate) struct Objective {
        /// What players read.
        pub(crate) text: String,
        /// What meets it.
        pub(crate) when: Condition,
        /// The actors, places and items to point at until then.
        #[serde(default)]
        pub(crate) markers: Vec<String>,
        /// Whether the stage can end without it.
        #[serde(default)]
        pub(crate) optional: bool,
        /// The only team that has it.
        pub(crate) team: Option<String>,
        /// What is done for the team that meets it.
        #[serde(default)]
        pub(crate) then: Vec<Command>,
    }

    /// A way out of a stage.
    pub(crate) struct Branch {
        /// It is taken once this holds for a team.
        pub(crate) when: Condition,
        /// A stage, `win`, `fail`, or `scores` to let the highest score win.
        pub(crate) go: String,
        /// What players are told, if the mission ends.
        #[serde(default)]
        pub(crate) because: String,
        /// The only team that can take it.
        pub(crate) team: Option<String>,
        /// What is done for the team that takes it.
        #[serde(default)]
        pub(crate) then: Vec<Command>,
    }

    /// The longest that a stage lasts.
    pub(crate) struct Timer {
        /// From when the stage begins.
        pub(crate) seconds: u16,
        /// A stage, `win`, `fail` or `scores`.
        #[serde(default = "fail")]
        pub(crate) go: String,
        /// What players are told, if the mission ends.
        #[serde(default = "time_is_up")]
        pub(crate) because: String,
    }

    /// Where players come back.
    pub(crate) struct Checkpoint {
        /// The place for a retry and, in a run of one team, for the dead and for late joiners.
        pub(crate) at: String,
        /// What a retry does before the stage's own commands. All that the mission had made is gone by then.
        #[serde(default, rename = "do")]
        pub(crate) commands: Vec<Command>,
    }
}

/// Where a `go` or a `next` leads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Stage(u16),
    Win,
    Fail,
    Scores,
}

impl Mission {
    pub(super) fn exit(&self, name: &str) -> Option<Exit> {
        Some(match name {
            "win" => Exit::Win,
            "fail" => Exit::Fail,
            "scores" => Exit::Scores,
            _ => Exit::Stage(self.stages.iter().position(|it| it.id == name)? as u16),
        })
    }

    /// Where a stage leads once its objectives are met. One with none, and another way out, only waits for that.
    pub(super) fn after(&self, index: u16) -> Option<Exit> {
        let stage = &self.stages[usize::from(index)];
        let waits = stage.objectives.iter().all(|it| it.optional)
            && (stage.timer.is_some() || !stage.branches.is_empty());
        match &stage.next {
            Some(next) => self.exit(next),
            None if waits => None,
            None if usize::from(index) + 1 < self.stages.len() => Some(Exit::Stage(index + 1)),
            None => Some(Exit::Win),
        }
    }

    pub(super) fn place_for(&self, name: &str, team: u8) -> Option<&Place> {
        let spawn = self.teams[usize::from(team)].spawn.as_deref();
        self.places.get(if name == HOME { spawn? } else { name })
    }

    /// Whether something that may be for one team alone is for this one.
    pub(super) fn is_for(&self, only: Option<&String>, team: u8) -> bool {
        only.is_none_or(|name| *name == self.teams[usize::from(team)].name)
    }

    /// In the order of the file.
    pub(super) fn commands(&self) -> impl Iterator<Item = &Command> {
        let lists = self.stages.iter().flat_map(|it| {
            ([&it.commands].into_iter().chain(it.checkpoint.iter().map(|it| &it.commands)))
                .chain(it.objectives.iter().map(|it| &it.then))
                .chain(it.branches.iter().map(|it| &it.then))
        });
        lists.flatten()
    }

    /// What is said on the phone.
    pub(super) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.commands().filter_map(|it| if let Command::Say(line) = it { Some(line) } else { None })
    }
}

impl Place {
    pub(super) fn pose(&self) -> Pose {
        Pose::upright(self.pos, self.yaw_deg.to_radians())
    }

    /// It reaches about a storey up and down.
    pub(super) fn holds(&self, point: Vec3) -> bool {
        (point - self.pos).with_y(0.0).length() <= self.radius && (point.y - self.pos.y).abs() < 3.5
    }
}

fn yes() -> bool {
    true
}

fn one() -> u16 {
    1
}

fn one_life() -> u8 {
    1
}

fn one_team() -> Vec<Team> {
    vec![Team { name: "crew".into(), spawn: None, vehicle: None }]
}

fn place_radius() -> f32 {
    4.0
}

fn fail() -> String {
    "fail".into()
}

fn time_is_up() -> String {
    "Time ran out.".into()
}
