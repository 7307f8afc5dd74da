use std::path::PathBuf;

use clap::Args;
use miette::{Report, miette};
use serde_json::json;
use tickhost_core::math::Vec3;
use tickhost_level::{Art, Look};

use crate::failure::Outcome;
use crate::games::Games;
use crate::output::{self, round};
use crate::values::json_path;

#[derive(Args)]
pub(crate) struct ImportArgs {
    /// A .gltf or .glb file
    file: PathBuf,
    /// The level to write
    #[arg(short, long, value_name = "LEVEL.json", value_parser = json_path)]
    output: PathBuf,
    /// Take only collision, and name the model as the level's art. A game on the kit always does
    #[arg(long)]
    art_apart: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &ImportArgs, games: &Games) -> Outcome {
    let art = if args.art_apart { Art::Apart } else { games.default().art };
    let imported = tickhost_level::read_file_with(&args.file, art).map_err(Report::new)?;
    let (level, (min, max)) = (&imported.level, imported.bounds);
    std::fs::write(&args.output, level.to_json_pretty())
        .map_err(|error| miette!("{}: cannot write the level: {error}", args.output.display()))?;
    let corner = |corner: Vec3| corner.to_array().map(|part| round(part.into()));
    let buildings = level.boxes.iter().filter(|it| matches!(it.look, Look::Building | Look::House));
    let report = json!({
        "triangles": imported.triangles,
        "bounds": {"min": corner(min), "max": corner(max)},
        "spawns": level.spawns.len(),
        "cars": level.cars.len(),
        "props": level.props.len(),
        "roads": level.roads.len(),
        "buildings": buildings.count(),
        "signals": 0,
        "warnings": imported.warnings,
    });
    Ok(output::result(&report, args.json)?)
}
