//! From a file as an author saved it to an encounter, or to the line and the column of its fault.

use serde_path_to_error::Segment;
use serde_saphyr::{Location, Spanned};
use unicode_normalization::UnicodeNormalization;

use super::fault::{Fault, Key, Path, suggestion};
use super::tree::Node;
use super::{Encounter, check};

const MAX_FILE_BYTES: usize = 256 << 10;
/// The most values that a file may come to once its aliases are expanded.
const MAX_NODES: usize = 50_000;
const MAX_EXPANDED_BYTES: usize = 2 << 20;

/// An error starts with `name:line:column`, and shows that line.
pub(crate) fn from_yaml(name: &str, text: &str) -> Result<Encounter, String> {
    if text.len() > MAX_FILE_BYTES {
        return Err(format!(
            "{name}: it is too large: an encounter has {} KiB at most",
            MAX_FILE_BYTES >> 10
        ));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // An accent is one character or two, by where a name was typed or copied from.
    let text = &text.nfc().collect::<String>();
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
            false if matches!(cause, serde_saphyr::Error::UnknownAnchor { .. }) => {
                unknown_alias(text, error.location())
            }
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

fn unknown_alias(text: &str, at: Option<Location>) -> String {
    let name =
        |rest: &str| rest.split([' ', '\n', ',', ']', '}']).next().unwrap_or_default().to_owned();
    let (line, column) = at.map_or((1, 1), |at| (at.line().max(1), at.column().max(1)));
    let line = text.lines().nth(line as usize - 1).unwrap_or_default();
    let alias =
        name(line.chars().skip(column as usize - 1).collect::<String>().trim_start_matches('*'));
    let anchors = text.split('&').skip(1).map(name).filter(|it| !it.is_empty());
    match anchors.clone().any(|it| it == alias) {
        true => format!("the anchor `{alias}` comes later. Fix: move it above its first use"),
        false => format!("there is no anchor `{alias}`. {}", suggestion(&alias, anchors)),
    }
}

/// A fault comes with the unknown key or word that it is about, if there is one.
fn read(tree: &Node) -> Result<Encounter, (Fault, Option<String>)> {
    if let Node::Map(pairs) = tree
        && let Some((_, version)) = pairs.iter().find(|(key, _)| key.value == "version")
        && let Node::Number(version) = version.value
    {
        check::version(version as u64).map_err(|fault| (fault, None))?;
    }
    let read = serde_path_to_error::deserialize(tree);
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
    } else if message.starts_with("invalid type: unit variant") {
        "it needs its sizes. Fix: write it as a key, as in `{circle: {radius: 5}}`".to_owned()
    } else {
        message.replace("invalid type: ", "found ")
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
                let at_key = rest.is_empty()
                    && (is_key || matches!(value.value, Node::List(_) | Node::Map(_)));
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
