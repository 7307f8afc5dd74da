//! A line of a list.

use std::io::{Read, Seek};

use serde::Serialize;
use tickhost_core::Tick;

use super::recording::Unopened;
use crate::{Error, Head, Recording};

/// What state a file is in, as far as its header and its index tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It has its end.
    Complete,
    /// It is being written.
    Live,
    /// It lacks its end, and plays up to there.
    Truncated,
    /// Its header or its index cannot be read.
    Damaged,
    /// A later release wrote it.
    Newer,
    /// It does not start as a recording does.
    Unversioned,
}

/// One file, whether or not it can be played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Its name, less the `.tkr`.
    pub id: String,
    /// Its size.
    pub bytes: u64,
    /// Its state.
    pub status: Status,
    /// What is wrong with it, if anything.
    pub reason: Option<String>,
    /// Its format version, if it has one.
    pub format: Option<u16>,
    /// What it is of, if that could be read.
    #[serde(flatten)]
    pub head: Option<Head>,
    /// See [`Recording::last_tick`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_tick: Option<Tick>,
    /// The names of its first sixteen players.
    pub players: Vec<String>,
    /// The message of the panic that ended it.
    pub panic: Option<String>,
    /// Whether its room is still open, which makes its input track a secret.
    pub room_is_live: bool,
}

impl Summary {
    /// Reads a file's header and index. What is wrong with the file is in the result.
    pub fn read(id: &str, bytes: u64, source: impl Read + Seek) -> Self {
        match Recording::try_open(source) {
            Ok(recording) => recording.summary(id),
            Err(unopened) => {
                let Unopened { version, head, error } = *unopened;
                let blank = Self::failed(id, bytes, &error);
                let last_tick = head.as_ref().map(|head| head.first_tick);
                Self { format: blank.format.or(version), head, last_tick, ..blank }
            }
        }
    }

    pub(crate) fn failed(id: &str, bytes: u64, error: &Error) -> Self {
        let (status, format) = match error {
            Error::Newer(version) => (Status::Newer, Some(*version)),
            Error::Unversioned => (Status::Unversioned, None),
            _ => (Status::Damaged, None),
        };
        Self {
            id: id.to_owned(),
            bytes,
            status,
            reason: Some(if let Error::Damaged(cause) = error {
                cause.clone()
            } else {
                error.to_string()
            }),
            format,
            head: None,
            last_tick: None,
            players: Vec::new(),
            panic: None,
            room_is_live: false,
        }
    }
}

impl<R: Read + Seek> Recording<R> {
    /// Its line in a list, under the name `id`.
    pub fn summary(&self, id: &str) -> Summary {
        let cut = "it was cut short, and plays up to its last whole second";
        Summary {
            id: id.to_owned(),
            bytes: self.chunks.length,
            status: if self.is_truncated() { Status::Truncated } else { Status::Complete },
            reason: self.is_truncated().then(|| cut.to_owned()),
            format: Some(self.version),
            head: Some(self.head().clone()),
            last_tick: Some(self.last_tick()),
            players: self.facts.players.clone(),
            panic: self.facts.panic.clone(),
            room_is_live: false,
        }
    }
}
