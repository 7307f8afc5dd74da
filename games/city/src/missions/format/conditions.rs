use serde::Serialize;

parts! {
    /// Something that holds for a team, or does not. What is asked of players holds if it does for any one
    /// of the team's who is not out.
    pub(crate) enum Condition {
        /// Each of these.
        All(Vec<Condition>),
        /// One of these at least.
        Any(Vec<Condition>),
        Not(Box<Condition>),
        /// This, for each player by themselves.
        Everybody(Box<Condition>),
        /// All of these, for one and the same player.
        Somebody(Vec<Condition>),
        /// A player, or else an actor, is in a place. `home` is the team's spawn.
        At { place: String, actor: Option<String> },
        /// A player is within this distance of an actor.
        Near { actor: String, metres: f32 },
        /// A player has a seat in this vehicle.
        Aboard(String),
        /// A player is at its wheel or, with null, at any.
        Driving(Option<String>),
        /// Anybody is at its wheel.
        Driven(String),
        /// A player is in this garage.
        Inside(String),
        /// This vehicle, container or door is locked.
        Locked(String),
        /// This container or door is open.
        Open(String),
        /// A person or all of a group is dead, a vehicle does not drive, a camera is shot or a piece is loose.
        Destroyed(String),
        /// This vehicle has been handed in at a garage.
        Stored(String),
        /// This camera is on.
        Working(String),
        /// This camera sees a player.
        Sees(String),
        /// What a person is about.
        Phase { actor: String, is: Phase },
        /// Whether the alarm sounds.
        Alarm(bool),
        /// A player has done this since the stage began: to this actor and with this item, where they are given.
        Did { deed: Deed, actor: Option<String>, item: Option<String> },
        /// The team has given this reply since the stage began.
        Replied(String),
        /// A player's health or an `actor`'s, out of 100.
        Health(Amount),
        /// A player's stars.
        Stars(Amount),
        /// The dollars in a player's purse.
        Cash(Amount),
        /// How many of an `item` a player carries, or an `actor` holds.
        Items(Amount),
        /// How many of an `item` lie on the ground.
        Lying(Amount),
        /// How many of a group, the `actor`, are alive or yet to come.
        Standing(Amount),
        /// The guards and civilians that a player has killed in the mission.
        Kills(Amount),
        /// The alarms that a player has caused in it.
        Alarms(Amount),
        /// How often a player has been seen trespassing in it, or a camera, the `actor`, has spotted anybody.
        Sightings(Amount),
        /// The team's score.
        Score(Amount),
        /// How many of its players are in the world, and not out.
        Players(Amount),
        /// How many of its seats in a run have gone for good.
        Gone(Amount),
        /// Where a player has finished the race. It does not hold until they have.
        Finished(Amount),
        /// How many rivals have finished it.
        RivalsHome(Amount),
        /// The time since the stage began.
        Seconds(Amount),
        /// The room's clock, from 0 to 24.
        Hour(Amount),
    }

    /// A range for a number.
    pub(crate) struct Amount {
        pub(crate) at_least: Option<f32>,
        pub(crate) at_most: Option<f32>,
        pub(crate) actor: Option<String>,
        pub(crate) item: Option<String>,
    }

    /// How alert a person is.
    #[derive(Copy, PartialEq)]
    pub(crate) enum Phase {
        Calm,
        Suspicious,
        Searching,
        /// Attacking, or running away.
        Alert,
        /// Asleep, or knocked out.
        Senseless,
        Dead,
    }

    /// What a player can do. Those from `pick_up` to `hand` are done with an item.
    #[derive(Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
    pub(crate) enum Deed {
        Talk,
        Use,
        Hack,
        Unlock,
        /// A vehicle's lock.
        Pick,
        Carjack,
        /// It is done to the vehicle.
        Respray,
        Refuel,
        /// It is done to the vehicle, and to the garage.
        Store,
        PickUp,
        Drop,
        Take,
        Put,
        Buy,
        Consume,
        /// The person asks for the item while an objective waits for this.
        Hand,
        Photograph,
        /// They arrest a target.
        Arrest,
        /// The police arrest them.
        Busted,
    }
}

impl Amount {
    pub(crate) fn holds(&self, value: f32) -> bool {
        self.at_least.is_none_or(|it| value >= it) && self.at_most.is_none_or(|it| value <= it)
    }
}

impl Condition {
    /// Visits each actor that is to be handed something, with that item.
    pub(crate) fn handings<'a>(&'a self, visit: &mut impl FnMut(&'a str, &'a str)) {
        match self {
            Self::All(list) | Self::Any(list) | Self::Somebody(list) => {
                list.iter().for_each(|it| it.handings(visit))
            }
            Self::Everybody(it) => it.handings(visit),
            Self::Did { deed: Deed::Hand, actor: Some(actor), item: Some(item) } => {
                visit(actor, item)
            }
            _ => {}
        }
    }
}
