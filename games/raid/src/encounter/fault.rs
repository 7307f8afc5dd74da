//! What is wrong with an encounter, and where.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Name(String),
    Index(usize),
}

/// The way from the top of a file to one of its values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path(pub(super) Vec<Key>);

#[derive(Debug)]
pub(crate) struct Fault {
    pub(super) path: Path,
    pub(super) message: String,
}

pub(super) type Checked = Result<(), Fault>;

impl Path {
    /// Follows some of the format's own keys, with dots between them.
    pub(super) fn to(&self, keys: &str) -> Self {
        keys.split('.').fold(self.clone(), |path, key| path.named(key))
    }

    /// Follows one of the author's own keys.
    pub(super) fn named(&self, id: &str) -> Self {
        Self([&self.0[..], &[Key::Name(id.to_owned())]].concat())
    }

    pub(super) fn item(&self, index: usize) -> Self {
        Self([&self.0[..], &[Key::Index(index)]].concat())
    }

    pub(super) fn fault(&self, message: impl Into<String>) -> Checked {
        Err(Fault { path: self.clone(), message: message.into() })
    }

    pub(super) fn require(&self, holds: bool, otherwise: impl Into<String>) -> Checked {
        if holds { Ok(()) } else { self.fault(otherwise) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, key) in self.path.0.iter().enumerate() {
            match key {
                Key::Name(name) => write!(f, "{}{name:.80}", if depth > 0 { "." } else { "" })?,
                Key::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.path.0.is_empty() { "" } else { ": " }, self.message)
    }
}

/// What to say to somebody who wrote `word` where one of `known` belongs.
pub(super) fn suggestion<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<_> = known.into_iter().map(|it| it.as_ref().to_owned()).collect();
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distances =
        known.iter().map(|it| (strsim::damerau_levenshtein(&word, &it.to_lowercase()), it));
    // Of two that are as near, the shorter: `healers` means `healer`, and not `healer1`.
    match distances.min_by_key(|(distance, it)| (*distance, it.len())) {
        Some((distance, near)) if distance <= word.chars().count().div_ceil(3) => {
            format!("Did you mean `{near}`?")
        }
        Some(_) => format!("Fix: use one of {}", known[..known.len().min(30)].join(", ")),
        None => "Fix: define it first".to_owned(),
    }
}
