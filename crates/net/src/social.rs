//! What players say to each other, in any game. All of it is plain text.

use serde::{Deserialize, Serialize};
use tickhost_core::Seat;

/// The lines that one key sends. They need no moderation.
pub const QUICK_CHAT: [&str; 8] = [
    "Hello!",
    "Follow me.",
    "Wait for me.",
    "Help!",
    "Go, go, go!",
    "Thanks!",
    "Sorry.",
    "Well played.",
];
/// The emotes' names.
pub const EMOTES: [&str; 6] = ["wave", "cheer", "laugh", "cry", "shrug", "heart"];
/// The most characters in a line.
pub const MAX_LINE_CHARS: usize = 240;

/// One who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// The name that others see.
    pub name: String,
    /// Their account, unless they are a guest.
    pub account: Option<String>,
    /// The group that they came with.
    pub party: Option<String>,
}

/// What a player tells the room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Say {
    /// Their own words.
    Line(String),
    /// One of [`QUICK_CHAT`].
    Quick(u8),
    /// One of [`EMOTES`].
    Emote(u8),
    /// Calls a vote to put a player out.
    Kick(Seat),
    /// Answers the vote that is open.
    Vote(bool),
}

/// What a client hears of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Heard {
    /// A line, or a quick one.
    Line {
        /// Who said it.
        seat: Seat,
        /// Their name.
        name: String,
        /// What.
        text: String,
    },
    /// An emote.
    Emote {
        /// Whose.
        seat: Seat,
        /// Their name.
        name: String,
        /// One of [`EMOTES`].
        emote: String,
    },
    /// A vote has opened, moved or ended.
    Vote(Vote),
    /// Why what the player has said went nowhere.
    Refused(String),
}

/// A vote to put a player out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vote {
    /// Their seat.
    pub seat: Seat,
    /// Their name.
    pub name: String,
    /// The names of those in favour. The first has called it.
    pub yes: Vec<String>,
    /// And of those against.
    pub no: Vec<String>,
    /// How many must be in favour.
    pub needed: u16,
    /// The seconds until it fails.
    pub left_s: u16,
    /// It is `None` while the vote is open.
    pub passed: Option<bool>,
}

/// One line, with no control characters and none that turn the direction of the text around it.
pub(crate) fn clean(text: &str) -> String {
    let is_trick = |it: char| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|it: char| it.is_whitespace() || it.is_control() || is_trick(it));
    words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}
