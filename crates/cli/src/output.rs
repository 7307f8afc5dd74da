//! Results on stdout, and progress on stderr.

use std::io::{ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{Result, miette};
use serde_json::{Map, Value};
use tickhost_net::Distribution;

/// Prints a line. A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn line(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(miette!("cannot write the result: {error}"))
        }
        _ => Ok(()),
    }
}

/// Prints a result as one JSON value, or else as a table of its keys.
pub(crate) fn result(value: &Value, json: bool) -> Result<()> {
    let Some(keys) = value.as_object().filter(|_| !json) else { return line(value) };
    let width = keys.keys().map(String::len).max().unwrap_or(0);
    keys.iter().try_for_each(|(key, value)| line(format_args!("{key:width$}  {}", plain(value))))
}

/// Prints rows in columns.
pub(crate) fn table<const N: usize>(rows: &[[String; N]]) -> Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..N).map(|column| width(column).unwrap_or(0)).collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        line(printable(cells.collect::<String>().trim_end()))
    })
}

fn plain(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::String(text) => return printable(text),
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(keys) => {
            keys.iter().map(|(key, it)| format!("{key} {}", plain(it))).collect()
        }
        other => return other.to_string(),
    };
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}

/// Somebody else's text, with no way left to steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Six decimals, which is what a [`Distribution`] keeps.
pub(crate) fn round(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// Two decimals, for rates and times.
pub(crate) fn rough(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The `p50`, `p99` and `max` of some samples, which are null if there are none.
pub(crate) fn spread(samples: &Distribution, round: fn(f64) -> f64) -> Value {
    let figures =
        [("p50", 0.5), ("p99", 0.99)].map(|(name, share)| (name, samples.quantile(share)));
    let figures = figures.into_iter().chain([("max", samples.max())]);
    let figure = |it| (samples.count() > 0).then(|| round(it)).into();
    figures.map(|(name, it)| (name.to_owned(), figure(it))).collect::<Map<_, _>>().into()
}

/// A bar that shows on a terminal only, and goes when it is dropped.
pub(crate) fn progress(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
