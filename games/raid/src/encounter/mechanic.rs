use super::{Degrees, Distance, Effect, Point, Seconds, Shape, Who};
use crate::Slot;

part! {
    /// Who is targeted, what shape it has, when it resolves, and what follows.
    #[derive(Default)]
    #[serde(default)]
    pub(crate) struct Mechanic {
        /// What a review calls it. By default it is the id.
        pub(crate) name: Option<String>,
        /// The id of the boss that it comes from. By default that of the step that starts it.
        pub(crate) by: Option<String>,

        /// Whom it picks. Each gets a copy of their own. With none, it is meant for the raider whose
        /// effect started it, or for the target of the mechanic whose `then` did.
        pub(crate) target: Option<Target>,
        /// Shows each target their place in the order of picking.
        pub(crate) numbered: bool,
        /// Draws a line from the boss to the target. Whoever steps into it becomes the target.
        pub(crate) tether: bool,
        /// Chains the targets in pairs. A pair that gets this far apart is free; one that does not is hit.
        pub(crate) chain: Option<Distance>,

        /// What it covers. With none, it covers its target or, if it has none, everybody.
        pub(crate) shape: Option<Shape>,
        /// What it is placed from. By default `target` if it has a `target`, and otherwise `arena`.
        pub(crate) from: Option<Anchor>,
        /// Its origin, from there, as if that faced north.
        pub(crate) at: Point,
        /// How far it is turned about its origin.
        pub(crate) facing: Degrees,
        /// Points it at its target.
        pub(crate) aim: bool,
        /// Makes one of it for each of these turns about what it is placed from.
        pub(crate) copies: Vec<Degrees>,
        /// Makes it hit by where raiders look. It covers everybody, unless it has a shape.
        pub(crate) gaze: Option<Gaze>,
        /// Turns its shape inside out, or its gaze round, and shows a question mark as the tell.
        pub(crate) lie: bool,
        /// The shape that players are shown in place of the real one, with no tell.
        pub(crate) shows: Option<Shape>,

        /// How long after its start it resolves.
        pub(crate) warn: Seconds,
        /// How much later it resolves for each target than for the one before.
        pub(crate) stagger: Seconds,
        /// How long after its start it stops following its anchor and its target. By default it
        /// follows until it resolves.
        pub(crate) lock: Option<Seconds>,
        /// It shows for only this long before it resolves. By default it shows from its start.
        pub(crate) visible: Option<Seconds>,
        /// Makes it resolve several times.
        pub(crate) repeat: Option<Repeat>,
        /// How long it stays after it resolves, and hits whoever is in it.
        pub(crate) last: Seconds,
        /// While it stays, the least time between two hits on one raider. By default 1.
        pub(crate) every: Option<Seconds>,
        /// While it stays, the speed at which it moves ahead.
        pub(crate) travel: Distance,

        /// What happens to each raider that it hits.
        pub(crate) on_hit: Effect,
        /// What happens to its own target in place of that.
        pub(crate) on_target: Option<Effect>,
        /// Who must stand in it, as in a tower or a stack.
        pub(crate) need: Option<Need>,
        /// The ids of mechanics that start when it first resolves. Their `here` is its place.
        pub(crate) then: Vec<String>,
    }

    /// Whom a mechanic picks among the living.
    pub(crate) struct Target {
        pub(crate) pick: Pick,
        /// The most that it picks. By default 1, or everybody for `all`.
        #[serde(default)]
        pub(crate) count: Option<u8>,
        /// It picks among these only.
        #[serde(default)]
        pub(crate) roles: Vec<Who>,
        /// And only those who have the status with this id.
        #[serde(default)]
        pub(crate) with: Option<String>,
        /// And only those who lack this one.
        #[serde(default)]
        pub(crate) without: Option<String>,
        /// Picks again on every tick until it locks, so that it can be baited.
        #[serde(default)]
        pub(crate) baited: bool,
    }

    #[derive(Copy, PartialEq)]
    pub(crate) enum Pick {
        /// In the order of the party.
        All,
        /// In a seeded order.
        Random,
        /// Nearest to the boss first.
        Closest,
        /// Furthest from the boss first.
        Furthest,
        /// Whoever has the boss's attention, and then the order of the party.
        Aggro,
    }

    #[derive(Copy, PartialEq)]
    pub(crate) enum Anchor {
        /// The point [0, 0], facing north.
        Arena,
        /// The boss, facing as it does.
        Boss,
        /// The target, facing north.
        Target,
        /// The target, facing as they do.
        TargetFacing,
        /// The mechanic or the raider that started this one, as it was then.
        Here,
    }

    #[derive(Copy, PartialEq)]
    pub(crate) enum Gaze {
        /// It hits those who face within 45 degrees of its origin.
        LookAway,
        /// It hits those who do not.
        LookAt,
    }

    pub(crate) struct Repeat {
        /// How many more times it resolves.
        pub(crate) times: u8,
        /// The time between two.
        pub(crate) every: Seconds,
        /// How far it moves ahead each time.
        #[serde(default)]
        pub(crate) advance: Distance,
        /// How far it turns each time.
        #[serde(default)]
        pub(crate) turn: Degrees,
    }

    pub(crate) struct Need {
        /// The fewest that will do.
        pub(crate) count: u8,
        /// Only these are counted.
        #[serde(default)]
        pub(crate) roles: Vec<Who>,
        /// What happens to everybody if there are too few.
        pub(crate) on_fail: Effect,
    }
}

impl Target {
    pub(crate) fn most(&self) -> u8 {
        self.count.unwrap_or(if self.pick == Pick::All { 8 } else { 1 })
    }
}

impl Mechanic {
    /// How long after its start the last of its copies first resolves, while everybody lives.
    pub(super) fn latest(&self) -> f32 {
        let ranks = self.target.as_ref().map_or(self.copies.len(), |it| {
            let slots = Slot::ALL.iter().filter(|&&slot| Who::any_covers(&it.roles, slot));
            slots.count().min(it.most().into()) / if self.chain.is_some() { 2 } else { 1 }
        });
        self.warn.0 + self.stagger.0 * ranks.saturating_sub(1) as f32
    }

    pub(crate) fn anchor(&self) -> Anchor {
        self.from.unwrap_or(if self.target.is_some() { Anchor::Target } else { Anchor::Arena })
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = (&'static str, &Effect)> {
        let on_target = self.on_target.iter().map(|it| ("on_target", it));
        let on_fail = self.need.iter().map(|it| ("need.on_fail", &it.on_fail));
        [("on_hit", &self.on_hit)].into_iter().chain(on_target).chain(on_fail)
    }
}
