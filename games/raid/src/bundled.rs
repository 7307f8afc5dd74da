//! The encounters that come with the game.

use std::sync::LazyLock;

use crate::RaidMap;
use crate::encounter::{Encounter, from_yaml};

macro_rules! encounters {
    ($($category:literal / $id:literal),*) => {
        pub(crate) const IDS: &[&str] = &[$($id),*];
        const FILES: &[&str] = &[$(include_str!(concat!("../encounters/", $category, "/", $id, ".yaml"))),*];
    };
}

encounters!("easy" / "kiln-warden", "medium" / "tide-sisters", "hard" / "orrery");

static ALL: LazyLock<Vec<Encounter>> = LazyLock::new(|| {
    let read =
        |(id, text): (&&str, &&str)| from_yaml(id, text).unwrap_or_else(|error| panic!("{error}"));
    IDS.iter().zip(FILES).map(read).collect()
});

pub(crate) fn level(id: &str) -> Option<String> {
    Some(level_with(ALL[IDS.iter().position(|it| *it == id)?].clone()))
}

/// A level of this encounter, and then the bundled ones that have other names.
pub(crate) fn level_with(first: Encounter) -> String {
    let others = ALL.iter().filter(|it| it.name != first.name).cloned().collect();
    let map = RaidMap { encounters: [vec![first], others].concat() };
    serde_json::to_string(&map).expect("an encounter is plain data")
}
