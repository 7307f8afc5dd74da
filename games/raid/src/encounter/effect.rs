use super::values::{Factor, Offset};
use super::{Amount, Seconds};

part! {
    /// What happens to a raider. Its parts act in the order of this list.
    #[derive(Default)]
    #[serde(default)]
    pub(crate) struct Effect {
        /// Sets their health, whatever their statuses.
        pub(crate) set_health: Option<Amount>,
        /// Takes health, times the `damage_taken` of their statuses.
        pub(crate) damage: Amount,
        /// Shares that damage among all who are hit.
        pub(crate) split: bool,
        /// Gives health back.
        pub(crate) heal: Amount,
        /// Pushes them this far from the mechanic's origin or, below zero, pulls them.
        pub(crate) knockback: Offset,
        /// Pushes them the way that the mechanic faces instead.
        pub(crate) along: bool,
        /// The ids of statuses to take away. They do not expire.
        pub(crate) remove: Vec<String>,
        /// The ids of statuses to give. One that they have gains a stack, and starts its time again.
        pub(crate) apply: Vec<String>,
        /// The ids of mechanics to start, with this raider as their target and their `here`.
        pub(crate) start: Vec<String>,
        /// Marks it as a mistake, for the review.
        pub(crate) avoidable: bool,
    }

    /// Something that a raider has for a while.
    pub(crate) struct Status {
        /// What players see. By default it is the id.
        #[serde(default)]
        pub(crate) name: Option<String>,
        /// What players read when they point at it.
        #[serde(default)]
        pub(crate) description: String,
        pub(crate) duration: Seconds,
        /// Draws it as a help, and not as a harm.
        #[serde(default)]
        pub(crate) good: bool,
        /// By default 1.
        #[serde(default)]
        pub(crate) max_stacks: Option<u8>,
        /// Multiplies damage, once for each stack: above 1 a vulnerability, below 1 a mitigation.
        #[serde(default)]
        pub(crate) damage_taken: Option<Factor>,
        /// Damage once a second, for each stack.
        #[serde(default)]
        pub(crate) damage_per_s: Amount,
        /// Multiplies their speed, once for each stack.
        #[serde(default)]
        pub(crate) speed: Option<Factor>,
        /// They can do nothing.
        #[serde(default)]
        pub(crate) sleep: bool,
        /// They run at the nearest living ally.
        #[serde(default)]
        pub(crate) confusion: bool,
        /// They run this way, from how they faced when they got it.
        #[serde(default)]
        pub(crate) march: Option<Direction>,
        /// Knockbacks leave them where they are.
        #[serde(default)]
        pub(crate) steadfast: bool,
        /// What happens if they run or jump, once a second at most.
        #[serde(default)]
        pub(crate) on_move: Option<Effect>,
        /// What happens when its time is up.
        #[serde(default)]
        pub(crate) on_expiry: Option<Effect>,
    }

    #[derive(Copy)]
    pub(crate) enum Direction { Forward, Right, Back, Left }
}

impl Direction {
    pub(crate) fn degrees(self) -> f32 {
        f32::from(self as u8) * 90.0
    }
}

impl Status {
    pub(super) fn effects(&self) -> impl Iterator<Item = (&'static str, &Effect)> {
        let effects = [("on_move", &self.on_move), ("on_expiry", &self.on_expiry)];
        effects.into_iter().filter_map(|(key, effect)| Some((key, effect.as_ref()?)))
    }
}
