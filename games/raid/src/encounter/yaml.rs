//! From a file as an author saved it to an encounter, or to the line and the column of its fault.

use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_path_to_error::Segment;
use serde_saphyr::{Location, Spanned};

use super::fault::{Fault, Key, Path, suggestion};
use super::{Encounter, check};

const MAX_FILE_BYTES: usize = 256 << 10;
/// The most values that a file may come to once its aliases are expanded.
const MAX_NODES: usize = 50_000;
const MAX_EXPANDED_BYTES: usize = 2 << 20;

/// A value that knows where it was written.
enum Node {
    Plain(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<String>, Spanned<Node>)>),
}

/// An error starts with `name:line:column`, and shows that line.
pub(crate) fn from_yaml(name: &str, text: &str) -> Result<Encounter, String> {
    if text.len() > MAX_FILE_BYTES {
        return Err(format!(
            "{name}: it is too large: an encounter has {} KiB at most",
            MAX_FILE_BYTES >> 10
        ));
    }
    let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let tree = parse(text).map_err(|(at, message)| report(name, text, at, &message))?;
    read(&tree.value).map_err(|(fault, unknown)| {
        let mut path = fault.path.0.clone();
        path.extend(unknown.clone().map(Key::Name).filter(|key| fault.path.0.last() != Some(key)));
        report(name, text, Some(locate(&tree, &path, unknown.is_some())), &fault.to_string())
    })
}

fn parse(text: &str) -> Result<Spanned<Node>, (Option<Location>, String)> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        budget: serde_saphyr::budget! {
            max_nodes: MAX_NODES,
            max_total_scalar_bytes: MAX_EXPANDED_BYTES,
            max_depth: 32,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_NODES },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let cause = error.original_error();
        let is_bomb = matches!(cause, serde_saphyr::Error::AliasReplayLimitExceeded { .. });
        let message = match is_bomb || error.budget_breach().is_some() {
            true => "it is too large or too deep once its aliases are expanded".to_owned(),
            false => {
                let plain = cause
                    .without_snippet()
                    .render_with_formatter(&serde_saphyr::UserMessageFormatter);
                format!("it is not YAML: {}", plain.split(" at line ").next().unwrap_or_default())
            }
        };
        (error.location(), message)
    })
}

/// A fault comes with the unknown key or word that it is about, if there is one.
fn read(tree: &Node) -> Result<Encounter, (Fault, Option<String>)> {
    let json = serde_json::to_string(tree).expect("a tree is plain data");
    if let Some(version) = json.parse::<Value>().ok().and_then(|it| it.get("version")?.as_u64()) {
        check::version(version).map_err(|fault| (fault, None))?;
    }
    let read = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&json));
    let encounter = read.map_err(|error| {
        let keys = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(Key::Index(*index)),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(Key::Name(key.clone())),
            Segment::Unknown => None,
        });
        explain(Path(keys.collect()), &error.inner().to_string())
    })?;
    check(&encounter).map(|()| encounter).map_err(|fault| (fault, None))
}

/// Puts one of serde's messages in an author's terms.
fn explain(mut path: Path, message: &str) -> (Fault, Option<String>) {
    let message = message.rsplit_once(" at line ").map_or(message, |(message, _)| message);
    let mut quoted = message.split('`').skip(1).step_by(2);
    let (word, is_key) = (quoted.next().unwrap_or_default(), message.starts_with("unknown field"));
    let unknown = (is_key || message.starts_with("unknown variant")).then(|| word.to_owned());
    let message = if unknown.is_some() {
        if path.0.last() != Some(&Key::Name(word.to_owned())) && is_key {
            path = path.named(word);
        }
        format!(
            "unknown {} `{word}`. {}",
            if is_key { "key" } else { "word" },
            suggestion(word, quoted)
        )
    } else if message.starts_with("missing field") {
        format!("`{word}` is missing. Fix: add it")
    } else {
        let message = message.replace("invalid type: ", "found ").replace("sequence", "list");
        let message = message
            .replace("expected f32", "expected a number")
            .replace("expected u8", "expected 0 to 255");
        message
            .split_once("expected struct")
            .map_or(message.clone(), |(found, _)| format!("{found}expected keys and values"))
    };
    (Fault { path, message }, unknown)
}

/// Where the value at `path` was written, or the nearest thing around it that was.
fn locate(node: &Spanned<Node>, path: &[Key], is_key: bool) -> Location {
    let inner = match (&node.value, path) {
        (Node::List(items), [Key::Index(index), rest @ ..]) => {
            items.get(*index).map(|it| locate(it, rest, is_key))
        }
        (Node::Map(pairs), [Key::Name(name), rest @ ..]) => {
            pairs.iter().find(|(key, _)| key.value == *name).map(|(key, value)| {
                let at_key = rest.is_empty() && (is_key || !matches!(value.value, Node::Plain(_)));
                if at_key { key.defined } else { locate(value, rest, is_key) }
            })
        }
        _ => None,
    };
    inner.unwrap_or(node.defined)
}

fn report(name: &str, text: &str, at: Option<Location>, message: &str) -> String {
    let printable = |text: &str| format!("{text:.600}").replace(char::is_control, " ");
    let (line, column) =
        at.map_or((1, 1), |at| (at.line().max(1) as usize, at.column().max(1) as usize));
    let skipped = column.saturating_sub(60);
    let source: String =
        text.lines().nth(line - 1).unwrap_or_default().chars().skip(skipped).take(120).collect();
    let (message, source, width) = (printable(message), printable(&source), column - skipped);
    format!("{name}:{line}:{column}: {message}\n  {source}\n  {:>width$}", "^")
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Plain(value) => value.serialize(serializer),
            Self::List(items) => serializer.collect_seq(items.iter().map(|it| &it.value)),
            Self::Map(pairs) => {
                serializer.collect_map(pairs.iter().map(|(key, it)| (&key.value, &it.value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Plain(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Plain(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Map)
    }
}
