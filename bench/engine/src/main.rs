//! This engine's half of the benchmark. `bench/run` calls it, and reads the JSON that it prints.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod city;
mod crowd;
mod cubes;
mod drawing;
mod game;
mod joins;
mod law;
mod memory;
mod motion;
mod scene;
mod snapshots;
mod sockets;
mod steps;
#[cfg(test)]
mod tests;
mod town;

use std::fs;
use std::process::ExitCode;

use serde::Serialize;
use tickhost_core::{Content, LoadError};

use crate::game::Traffic;
use crate::motion::Motion;

const USAGE: &str = "usage: tickhost-bench scene box|heightfield SEED
       tickhost-bench city SEED
       tickhost-bench cubes|scale|memory|joins
       tickhost-bench crowd PLAYERS
       tickhost-bench serve SCENE_FILE ROOMS
       tickhost-bench load SCENE_FILE SECONDS RTT_MS URL...
       tickhost-bench steps|snapshots SCENE_FILE MOTION_FILE_TO_WRITE";

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match run(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(json) => {
            json.lines().for_each(|line| println!("{line}"));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result<String, LoadError> {
    let load = |path: &str| {
        Content::load(path, fs::read_to_string(path).map_err(|it| format!("{path}: {it}"))?)
    };
    match *args {
        ["scene", ground, seed] => {
            let seed = seed.parse().map_err(|_| USAGE)?;
            Ok(Content::<Traffic>::bundled(ground, seed)?.text().to_owned())
        }
        ["city", seed] => {
            Ok(serde_json::to_string(&city::measure(seed.parse().map_err(|_| USAGE)?)?)?)
        }
        ["cubes"] => Ok(cubes::measure()?.to_string()),
        ["scale"] => Ok(crowd::scale()?.to_string()),
        ["crowd", players] => Ok(crowd::measure(players.parse()?)?.to_string()),
        ["joins"] => Ok(joins::measure()?.to_string()),
        ["memory"] => Ok(memory::measure()?.to_string()),
        ["play", ref urls @ ..] => memory::play(urls).map(|()| String::new()),
        ["serve", scene, rooms] => {
            sockets::serve(load(scene)?, rooms.parse()?).map(|()| String::new())
        }
        ["load", scene, seconds, rtt_ms, ref urls @ ..] if !urls.is_empty() => {
            Ok(sockets::load(load(scene)?, seconds.parse()?, rtt_ms.parse()?, urls)?.to_string())
        }
        ["steps", scene, out] => report(steps::measure(load(scene)?), out),
        ["snapshots", scene, out] => report(snapshots::measure(load(scene)?)?, out),
        _ => Err(USAGE.into()),
    }
}

fn report((figures, motion): (impl Serialize, Motion), path: &str) -> Result<String, LoadError> {
    fs::write(path, motion::to_bytes(&motion)).map_err(|it| format!("{path}: {it}"))?;
    Ok(serde_json::to_string(&figures)?)
}
