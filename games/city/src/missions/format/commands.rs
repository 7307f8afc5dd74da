use serde::Serialize;

use super::one;

parts! {
    /// Something that a mission does. What is done to players is done to those of the team who are not out.
    pub(crate) enum Command {
        /// Makes or binds these actors. One that is there already is made anew.
        Spawn(Vec<String>),
        /// Removes them, or gives them back to the level.
        Remove(Vec<String>),
        /// Lets a vehicle outlast the mission.
        Release(String),
        /// A vehicle, a container or a door.
        Lock(String),
        /// The same.
        Unlock(String),
        /// Locks a door that has a keypad, with a new code. Clients can read a code that is in the file.
        Code { actor: String, code: Option<u16> },
        /// A camera.
        Switch { actor: String, on: bool },
        /// Puts items on the ground.
        Lay { item: String, #[serde(default = "one")] count: u16, at: String },
        /// Gives items to the first player, or to `each`. What does not fit falls at their feet.
        Give { item: String, #[serde(default = "one")] count: u16, #[serde(default)] each: bool },
        /// Takes up to so many from the players.
        Take { item: String, #[serde(default = "one")] count: u16 },
        /// Sets each player's stars.
        Stars(u8),
        /// Raises the alarm at a place or, with null, calls it off.
        Alarm(Option<String>),
        /// Sets the room's clock to an hour.
        Clock(f32),
        /// Gives the nearest lights' green to group 0 or 1 or, with none, back to their plan.
        Junction { at: String, green: Option<u8> },
        /// Holds the players for three seconds, and starts a race.
        Race(Course),
        /// Sends a contact, a driver, a target or a VIP through places, at the wheel if they have one.
        Send { actor: String, through: Vec<String>, speed_m_s: f32 },
        /// Has one of those follow the nearest player, and ride with them.
        Follow(String),
        /// Has one of those stop, get out and stand.
        Stop(String),
        /// Pays each player these dollars.
        Pay(u32),
        /// Adds to the team's score.
        Score(i16),
        /// Shows each player a line.
        Notice(String),
        /// Puts a line on the phones of all the mission's players.
        Say(Line),
    }

    /// A race.
    pub(crate) struct Course {
        /// The places that are its gates. By default the level's race gates.
        #[serde(default)]
        pub(crate) through: Vec<String>,
        /// With zero it ends at the last gate, and otherwise back at the first.
        #[serde(default)]
        pub(crate) laps: u8,
        pub(crate) rivals: Option<Rivals>,
    }

    /// Those that players race against.
    pub(crate) struct Rivals {
        pub(crate) count: u8,
        /// One of the vehicle classes.
        pub(crate) class: String,
        /// The front of their grid.
        pub(crate) at: String,
        /// Their top speed.
        pub(crate) speed_m_s: f32,
    }

    /// A message on the phone.
    #[derive(PartialEq, Serialize)]
    pub(crate) struct Line {
        pub(crate) from: String,
        pub(crate) text: String,
        /// The answers to choose from, until the stage ends.
        #[serde(default)]
        pub(crate) replies: Vec<String>,
    }
}
