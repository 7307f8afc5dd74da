use indexmap::IndexMap;

use super::{Degrees, Point, Scalar, Seconds, Who};

part! {
    /// What bots do. On each tick a bot follows the first rule that matches or, if none does, the
    /// latest waypoint that is meant for it. It runs in a straight line.
    #[derive(Default)]
    #[serde(default)]
    pub(crate) struct Strategy {
        /// What the lobby calls it. By default it is the id.
        pub(crate) name: Option<String>,
        /// In order of time.
        pub(crate) waypoints: Vec<Waypoint>,
        pub(crate) rules: Vec<Rule>,
    }

    pub(crate) struct Waypoint {
        /// From when it holds. One at 0 holds during the countdown too.
        pub(crate) at: Seconds,
        /// Whom it is for. By default everybody.
        #[serde(default)]
        pub(crate) roles: Vec<Who>,
        #[serde(rename = "do")]
        pub(crate) order: Order,
    }

    pub(crate) struct Rule {
        pub(crate) when: Condition,
        #[serde(rename = "do")]
        pub(crate) order: Order,
    }

    /// All that is given must hold.
    #[derive(Default)]
    #[serde(default)]
    pub(crate) struct Condition {
        /// The bot is one of these.
        pub(crate) roles: Vec<Who>,
        /// It has the status with this id.
        pub(crate) with: Option<String>,
        /// It lacks this one.
        pub(crate) without: Option<String>,
        /// The status in `with` ends within this time.
        pub(crate) ending: Option<Seconds>,
        /// The timeline is between these two times.
        pub(crate) time: Option<[Seconds; 2]>,
        /// Each of these choices has this option.
        pub(crate) choices: IndexMap<String, Scalar>,
        /// The mechanic with this id is under way, shown or not. The keys below say which of its
        /// copies counts, and the oldest that fits is taken.
        pub(crate) mechanic: Option<String>,
        /// The bot is that copy's target, or the other end of its chain. With `false`, it is of no copy.
        pub(crate) targeted: Option<bool>,
        /// That copy's target is one of these.
        pub(crate) target_roles: Vec<Who>,
        /// That copy has one of these places, from 1, in the order of picking or of `copies`.
        pub(crate) numbers: Vec<u8>,
        /// It started at least this long ago.
        pub(crate) after: Option<Seconds>,
        /// It resolves within this time, or has resolved and stays.
        pub(crate) within: Option<Seconds>,
    }

    /// What a bot does. With no place to go, it stands still.
    #[derive(Default)]
    #[serde(default)]
    pub(crate) struct Order {
        /// Where to go.
        pub(crate) go: Option<Point>,
        /// Where to go, by slot or role. The first that fits is taken, and otherwise `go`.
        pub(crate) spots: IndexMap<Who, Point>,
        /// The label of a waymark to go to, in place of both.
        pub(crate) waymark: Option<String>,
        /// What those points and `face` are given in.
        pub(crate) frame: Frame,
        /// The bearing to face.
        pub(crate) face: Option<Degrees>,
        /// Faces the rule's mechanic, or turns away from it.
        pub(crate) look: Option<Look>,
        /// What to use, as soon as it is ready.
        pub(crate) press: Vec<Ability>,
    }

    /// Points are given as if the frame faced north. Only `arena` and `boss` do without a mechanic.
    #[derive(Copy, Default, PartialEq)]
    pub(crate) enum Frame {
        #[default]
        Arena,
        /// The arena, turned as the step that started the mechanic was.
        Turned,
        /// The mechanic's origin, facing as it does.
        Mechanic,
        /// The mechanic's boss, or else the first, facing as it does.
        Boss,
        /// The mechanic's target, facing north.
        Target,
        /// The mechanic's boss, facing the mechanic's target.
        Tether,
    }

    #[derive(Copy, PartialEq)]
    pub(crate) enum Look { At, Away }

    /// In the order of the buttons.
    #[derive(Copy)]
    pub(crate) enum Ability { Jump, Sprint, Brace, Provoke }
}
