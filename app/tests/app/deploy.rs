//! Holds the files in `deploy/` to the real settings and metrics.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::Folder;

const DEPLOY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy");

fn all_text(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| all_text(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

fn words<'a>(text: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.filter(|word| word.len() > prefix.len() && word.starts_with(prefix)).collect()
}

/// Each variable of `serve`, with the default that its help gives.
fn settings() -> BTreeMap<String, String> {
    let help = Folder::new().run("serve --help").stdout;
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
    let setting = |part: &str| {
        let (name, rest) = part.split_once(']').unwrap();
        let default = rest.strip_prefix(" [default: ").and_then(|it| it.split_once(']'));
        (name.to_owned(), default.unwrap_or_default().0.to_owned())
    };
    help.split("[env: ").skip(1).map(setting).collect()
}

#[test]
fn example_file_has_every_setting_and_its_default() {
    let text = all_text(&Path::new(DEPLOY).join(".env.example"));
    let lines = text.lines().filter(|it| it.starts_with("TICKHOST_"));
    let example: BTreeMap<_, _> = lines.map(|it| it.split_once('=').unwrap()).collect();
    let mut real = settings();
    for unfit in ["CONFIG", "DEV", "STOP_WITH_STDIN"] {
        real.remove(&format!("TICKHOST_{unfit}")).unwrap();
    }
    let real: BTreeMap<_, _> = real.iter().map(|(name, default)| (&**name, &**default)).collect();
    assert_eq!(example, real);

    let variables = example.iter().map(|(name, value)| format!("{name}={value} "));
    Folder::new().serve(&format!("{} --addr 127.0.0.1:0", variables.collect::<String>()));
}

#[test]
fn every_variable_and_metric_that_is_named_is_real() {
    let (text, real) = (all_text(Path::new(DEPLOY)), settings());
    for name in words(&text, "TICKHOST_") {
        assert!(real.contains_key(name), "{name}");
    }
    let dashboard = all_text(&Path::new(DEPLOY).join("grafana/dashboard.json"));
    let metrics = Folder::new().serve("--addr 127.0.0.1:0 --level test-flat").text("/metrics");
    let prefixes = ["tickhost_", "process_"];
    for prefix in &prefixes[..if cfg!(target_os = "linux") { 2 } else { 1 }] {
        let (named, real) = (words(&dashboard, prefix), words(&metrics, prefix));
        assert!(!named.is_empty() && named.is_subset(&real), "{:?}", named.difference(&real));
    }
}
