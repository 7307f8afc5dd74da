use indexmap::IndexMap;

use super::{Degrees, Distance, Point, Scalar, Seconds};

part! {
    /// One moment of the fight. Its parts act in the order of this list.
    pub(crate) struct Step {
        /// When.
        pub(crate) at: Seconds,
        /// It happens only if each of these choices has this option, such as `side: left` or `order.2: 90`.
        #[serde(default)]
        pub(crate) when: IndexMap<String, Scalar>,
        /// The id of the boss that acts. By default the first.
        #[serde(default)]
        pub(crate) boss: Option<String>,
        /// Turns this step's points, bearings and mechanics, by degrees or by a choice such as `$corner`.
        #[serde(default)]
        pub(crate) turn: Option<Scalar>,
        /// Brings the boss into the arena, or takes it out.
        #[serde(default)]
        pub(crate) show: Option<bool>,
        /// Makes the boss follow the raider who has its attention, or stop.
        #[serde(default)]
        pub(crate) follow: Option<bool>,
        /// Puts the boss here.
        #[serde(default)]
        pub(crate) teleport: Option<Point>,
        /// Moves the boss.
        #[serde(default)]
        pub(crate) dash: Option<Dash>,
        /// Turns the boss to this bearing.
        #[serde(default)]
        pub(crate) face: Option<Degrees>,
        /// Shows a cast bar. The boss neither walks nor turns meanwhile.
        #[serde(default)]
        pub(crate) cast: Option<Cast>,
        /// Shows a line to everybody.
        #[serde(default)]
        pub(crate) say: Option<String>,
        /// The ids of mechanics to start, or choices among such ids, such as `$order.2`.
        #[serde(default)]
        pub(crate) start: Vec<String>,
    }

    pub(crate) struct Dash {
        pub(crate) to: Point,
        /// By default 40.
        #[serde(default)]
        pub(crate) speed: Option<Distance>,
    }

    pub(crate) struct Cast {
        pub(crate) name: String,
        /// How long it takes.
        pub(crate) time: Seconds,
    }

    /// A part of the fight.
    pub(crate) struct Section {
        pub(crate) name: String,
        /// When it begins.
        pub(crate) at: Seconds,
        /// Where the party is put when a pull starts from it. By default where it always starts.
        #[serde(default)]
        pub(crate) party_at: Option<Point>,
    }
}

/// The id of the choice in `side` or `order.2`, and the place in it, from zero.
pub(crate) fn reference(text: &str) -> (&str, usize) {
    let placed =
        text.rsplit_once('.').and_then(|(id, place)| Some((id, place.parse::<u8>().ok()?)));
    placed.map_or((text, 0), |(id, place)| (id, usize::from(place.wrapping_sub(1))))
}
