use tickhost_level::{Station, StationSort};

use super::{Mission, one};
use crate::Profile;

parts! {
    /// Something that a mission makes, or borrows from the level. Each `at` is a place.
    pub(crate) enum Actor {
        /// A vehicle.
        Vehicle {
            /// One of the vehicle classes.
            class: String,
            at: String,
            /// By default the mission.
            owner: Option<Ownership>,
            #[serde(default)]
            locked: bool,
            /// The tag of the item that unlocks it.
            key: Option<String>,
            /// Whether it is tuned for a chase.
            #[serde(default)]
            pursuit: bool,
            /// What is in its trunk.
            #[serde(default)]
            items: Vec<Lot>,
        },
        /// One person.
        Person {
            role: Casting,
            at: String,
            /// The vehicle actor at whose wheel they start.
            drives: Option<String>,
            /// The places of a guard's or a civilian's round.
            #[serde(default)]
            patrol: Vec<String>,
            /// A place in which a guard or a civilian takes any player for an intruder.
            guards: Option<String>,
            /// What is in their pockets.
            #[serde(default)]
            items: Vec<Lot>,
        },
        /// Enemies, who go after the nearest of the mission's players.
        Group {
            /// By default they come out of the level's guard spawn points.
            at: Option<String>,
            count: u8,
            /// The class of a vehicle for each. By default they are on foot.
            class: Option<String>,
            #[serde(default)]
            profile: Profile,
        },
        /// A kiosk or the like, to use or to hack.
        Terminal {
            at: String,
            /// By default a kiosk.
            sort: Option<TerminalSort>,
            name: Option<String>,
            /// Whether it is hacked, and not just used.
            #[serde(default)]
            hack: bool,
            /// The door actor whose code it gives away.
            tells: Option<String>,
        },
        /// A crate.
        Container {
            at: String,
            name: Option<String>,
            /// It is locked, and an item with this tag opens it.
            key: Option<String>,
            #[serde(default)]
            items: Vec<Lot>,
        },
        /// A counter, which is open while it is spawned.
        Shop { at: String, name: Option<String>, items: Vec<Lot> },
        /// The level's nearest garage within the place.
        Garage { at: String },
        /// The level's nearest door, gate or barrier within the place.
        Door { at: String },
        /// The level's nearest camera within the place.
        Camera { at: String },
        /// The level's nearest piece of street furniture within the place.
        Piece { at: String },
    }

    /// Whose a vehicle is.
    #[derive(Copy, PartialEq)]
    pub(crate) enum Ownership {
        /// Driving it does not make it a player's.
        Mission,
        /// The nearest of the mission's players, who needs no key for it.
        Player,
    }

    /// What a person is there for.
    #[derive(Copy, PartialEq)]
    pub(crate) enum Casting {
        /// Can be spoken to.
        Contact,
        /// Attacks intruders.
        Guard,
        /// Runs from intruders, and raises the alarm.
        Civilian,
        /// Drives where they are sent.
        Driver,
        /// Can be arrested.
        Target,
        /// Is to be kept alive.
        Vip,
    }

    /// What a terminal looks like.
    #[derive(Copy)]
    pub(crate) enum TerminalSort {
        Kiosk,
        Keypad,
        CashMachine,
        VendingMachine,
    }

    /// Some of one item.
    pub(crate) struct Lot {
        pub(crate) item: String,
        #[serde(default = "one")]
        pub(crate) count: u16,
        /// In a shop. By default the item's own.
        pub(crate) price: Option<u32>,
    }
}

impl Actor {
    /// Its key in the file.
    pub(crate) fn sort(&self) -> &'static str {
        match self {
            Self::Vehicle { .. } => "vehicle",
            Self::Person { .. } => "person",
            Self::Group { .. } => "group",
            Self::Terminal { .. } => "terminal",
            Self::Container { .. } => "container",
            Self::Shop { .. } => "shop",
            Self::Garage { .. } => "garage",
            Self::Door { .. } => "door",
            Self::Camera { .. } => "camera",
            Self::Piece { .. } => "piece",
        }
    }

    pub(crate) fn at(&self) -> Option<&String> {
        use Actor::*;
        match self {
            Group { at, .. } => at.as_ref(),
            Vehicle { at, .. } | Person { at, .. } | Terminal { at, .. } | Container { at, .. } => {
                Some(at)
            }
            Shop { at, .. } | Garage { at } | Door { at } | Camera { at } | Piece { at } => {
                Some(at)
            }
        }
    }

    /// A terminal, a container or a shop, as a level would have it.
    pub(crate) fn station(&self, mission: &Mission) -> Option<Station> {
        let (sort, name, items, key, hack) = match self {
            Self::Terminal { sort, name, hack, .. } => {
                let sort = match sort {
                    None | Some(TerminalSort::Kiosk) => StationSort::Kiosk,
                    Some(TerminalSort::Keypad) => StationSort::Keypad,
                    Some(TerminalSort::CashMachine) => StationSort::CashMachine,
                    Some(TerminalSort::VendingMachine) => StationSort::VendingMachine,
                };
                (sort, name, &[][..], &None, *hack)
            }
            Self::Container { name, key, items, .. } => {
                (StationSort::Crate, name, &**items, key, false)
            }
            Self::Shop { name, items, .. } => (StationSort::Shop, name, &**items, &None, false),
            _ => return None,
        };
        let lot = |it: &Lot| tickhost_level::Lot {
            item: it.item.clone(),
            count: it.count,
            price: it.price,
        };
        let place = mission.places.get(self.at()?)?;
        Some(Station {
            sort,
            name: name.clone(),
            pos: place.pos,
            yaw_deg: place.yaw_deg,
            items: items.iter().map(lot).collect(),
            key: key.clone(),
            hack,
            ..Station::default()
        })
    }
}
