//! Makes every flag of `serve` a variable and a key of the settings file, with no second list to
//! keep. The file's values become the flags' defaults, so clap ranks all three and checks them alike.

use std::error::Error as _;
use std::ops::Range;
use std::path::Path;

use clap::{Arg, Command, FromArgMatches, Id};
use miette::{LabeledSpan, NamedSource, Report, Result, miette};
use toml::de::{DeTable, DeValue};

use crate::args;
use crate::commands::serve::ServeArgs;
use crate::files;
use crate::games::Games;

const BACKSLASH_FIX: &str =
    "in double quotes a `\\` starts an escape, so write `/` or use single quotes";

/// Gives each flag its variable. An empty one counts as not set, as Compose files often leave them.
pub(crate) fn with_variables(serve: Command) -> Command {
    serve.mut_args(|arg| {
        let name = format!("TICKHOST_{}", arg.get_id().as_str().to_uppercase());
        let is_empty = std::env::var_os(&name).is_some_and(|value| value.is_empty());
        if is_empty { arg } else { arg.env(name).hide_env_values(true) }
    })
}

/// A settings file whose every key is a flag, and whose every value that flag takes.
pub(crate) struct SettingsFile(Vec<(Id, String)>);

impl SettingsFile {
    pub(crate) fn read(path: &Path, games: &Games) -> Result<Self> {
        let name = path.display().to_string();
        let text = files::read_document(path).map_err(|error| {
            miette!(
                help = "give the path of a TOML file in UTF-8",
                "{name}: cannot read it: {error}"
            )
        })?;
        Self::parse(&name, &text, games)
    }

    fn parse(name: &str, text: &str, games: &Games) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let fault = |span, problem: &str, fix: &str| locate(name, text, span, problem, fix);
        let table = DeTable::parse(text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let start = text.get(..span.start).and_then(|it| it.rfind('\n')).map_or(0, |it| it + 1);
            let fix = match text[start..].lines().next().unwrap_or_default() {
                line if line.contains(['“', '”', '‘', '’']) => "use straight quotes",
                line if line.contains('\\') => BACKSLASH_FIX,
                _ => "write one `key = value` a line, with text in quotes",
            };
            fault(span, error.message(), fix)
        })?;
        let serve = serve_alone(games);
        let flags = || serve.get_arguments().filter(|arg| arg.get_id() != "config");
        let mut values = Vec::new();
        for (key, value) in table.get_ref() {
            let id = key.get_ref().replace('-', "_");
            let Some(flag) = flags().find(|flag| *flag.get_id() == id) else {
                let keys: Vec<_> = flags().map(|flag| flag.get_id().as_str()).collect();
                let problem = format!("there is no setting {:?}", key.get_ref());
                return Err(fault(
                    key.span(),
                    &problem,
                    &format!("use one of {}", keys.join(", ")),
                ));
            };
            if values.iter().any(|(earlier, _)| earlier == flag.get_id()) {
                return Err(fault(key.span(), &format!("{id} is set twice"), "remove one of them"));
            }
            if matches!(value.get_ref(), DeValue::Array(items) if items.is_empty()) && is_list(flag)
            {
                continue;
            }
            let checked = check(&serve, flag, value.get_ref())
                .map_err(|fix| fault(value.span(), &format!("{id} cannot be that"), &fix))?;
            values.push((flag.get_id().clone(), checked));
        }
        Ok(Self(values))
    }

    /// The flags of `serve`, with this file's values as their defaults.
    pub(crate) fn as_defaults(&self, serve: Command) -> Command {
        self.0
            .iter()
            .fold(serve, |serve, (id, value)| serve.mut_arg(id, |it| it.default_value(value)))
    }

    /// What `serve` would run with, given this file and nothing else.
    pub(crate) fn alone(&self, games: &Games) -> Result<ServeArgs> {
        let matches = self.as_defaults(serve_alone(games)).try_get_matches_from(["serve"]);
        matches.and_then(|it| ServeArgs::from_arg_matches(&it)).map_err(|error| miette!("{error}"))
    }
}

/// The flags of `serve`, with no variables.
fn serve_alone(games: &Games) -> Command {
    args::definition(games).find_subcommand("serve").expect("`serve` is a command").clone()
}

fn is_list(flag: &Arg) -> bool {
    flag.get_value_delimiter().is_some()
}

fn as_text(value: &DeValue<'_>) -> Result<String, String> {
    Ok(match value {
        // A rule may be JSON on several lines.
        DeValue::String(text) if text.contains(char::is_control) && !text.contains('=') => {
            return Err(BACKSLASH_FIX.to_owned());
        }
        DeValue::String(text) => text.to_string(),
        DeValue::Boolean(on) => on.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_err(|error| error.to_string())?
            .to_string(),
        _ => return Err("expected a number, or text in quotes".to_owned()),
    })
}

/// A value as its flag would be given it, or else what the flag expects.
fn check(serve: &Command, flag: &Arg, value: &DeValue<'_>) -> Result<String, String> {
    let text = match value {
        DeValue::Array(items) if is_list(flag) => {
            let items = items.iter().map(|item| as_text(item.get_ref()));
            let delimiter = flag.get_value_delimiter().unwrap_or(',').to_string();
            items.collect::<Result<Vec<_>, _>>()?.join(&delimiter)
        }
        _ => as_text(value)?,
    };
    let argument = format!("--{}={text}", flag.get_long().unwrap_or_default());
    let Err(error) = serve.clone().try_get_matches_from(["serve", &argument]) else {
        return Ok(text);
    };
    let choices: Vec<_> =
        flag.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
    Err(match error.source() {
        _ if !choices.is_empty() => format!("expected one of {}", choices.join(", ")),
        Some(cause) => cause.to_string(),
        None => "give it a value, or remove the line".to_owned(),
    })
}

fn locate(name: &str, text: &str, span: Range<usize>, problem: &str, fix: &str) -> Report {
    let before = text.get(..span.start).unwrap_or(text);
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
    // An excerpt could put a secret in a log.
    let lower = text.to_ascii_lowercase().replace('-', "_");
    if lower.contains("secret") || lower.contains("metrics_token") {
        return miette!("{name}:{line}:{column}: {problem}. Fix: {fix}.");
    }
    let labels = vec![LabeledSpan::at(span, "here")];
    miette!(labels = labels, "{name}:{line}:{column}: {problem}. Fix: {fix}.")
        .with_source_code(NamedSource::new(name, text.to_owned()))
}

#[cfg(test)]
mod tests {
    use tickhost_toy::Toy;

    use super::*;

    fn parse(text: &str) -> Result<ServeArgs, String> {
        let games = Games::new::<Toy>();
        let file = SettingsFile::parse("a.toml", text, &games);
        file.and_then(|file| file.alone(&games)).map_err(|error| error.to_string())
    }

    #[test]
    fn file_from_a_windows_editor() {
        let text = "\u{feff}tick-hz = 30\r\n# Note\r\nseed = 1_000\r\ninterest_radius_m = 80.5\r\n";
        let room = parse(text).unwrap().room;
        assert_eq!((room.tick_hz, room.seed, &*room.game), (30, 1000, "toy"));
        assert_eq!(room.host_settings(1).unwrap().interest_radius_m, 80.5);
    }

    #[test]
    fn lists_and_switches() {
        let text = "allowed_origins = ['https://a.test', 'https://b.test']\ntrusted_proxies = []\n\
            no_default_room = true";
        let args = parse(text).unwrap();
        let access = args.access.settings().unwrap();
        assert_eq!((access.allowed_origins.len(), access.trusted_proxies.len()), (2, 0));
        assert!(!args.rooms.settings().default_room);
    }

    #[test]
    fn rules_keep_their_commas() {
        let room = parse("rule = ['spawns=[1,2]', 'police=false']").unwrap().room;
        let merged = crate::rules::merge(None, &room.rule).unwrap();
        assert!(merged.contains(r#""spawns":[1,2]"#) && merged.contains(r#""police":false"#));
    }

    #[test]
    fn faults_name_their_place_and_fix() {
        for (text, expected) in [
            (
                "\nseats = 0",
                "a.toml:2:9: seats cannot be that. Fix: expected a whole number from 1",
            ),
            ("game = 'go'", "a.toml:1:8: game cannot be that. Fix: expected one of toy"),
            ("seed = [1]", "a.toml:1:8: seed cannot be that. Fix: expected a number, or text"),
            ("interest_radius_m = nan", "Fix: expected a number from 1 to 20000"),
            ("port = 1", "a.toml:1:1: there is no setting \"port\". Fix: use one of addr, game"),
            ("config = 'b.toml'", "there is no setting \"config\""),
            ("tick_hz = 30\ntick-hz = 30", "tick_hz is set twice"),
            ("level = town", "a.toml:1:9: "),
            (r#"record = "data\replays""#, "a.toml:1:10: record cannot be that. Fix: in double"),
            (r#"level = "C:\Users\a.json""#, "use single quotes"),
            ("seed = 1\nlevel = “town”", "Fix: use straight quotes"),
        ] {
            let error = parse(text).err().unwrap();
            assert!(error.contains(expected), "{error}");
        }
    }
}
