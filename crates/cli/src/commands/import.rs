use std::path::PathBuf;

use clap::Args;
use miette::{Report, miette};
use serde_json::json;
use tickhost_core::math::Vec3;
use tickhost_level::{Art, Crop, MapOptions, Side};

use crate::failure::{Failure, Outcome};
use crate::games::Games;
use crate::output::{self, round};
use crate::values::json_path;

#[derive(Args)]
pub(crate) struct ImportArgs {
    /// A .gltf, .glb, .osm or .osm.pbf file
    file: PathBuf,
    /// The level to write
    #[arg(short, long, value_name = "LEVEL.json", value_parser = json_path)]
    output: PathBuf,
    /// Take only collision, and name the model as the level's art. A game on the kit always does
    #[arg(long)]
    art_apart: bool,
    /// The side of the road that a map's traffic keeps to [default: that of the place]
    #[arg(long, value_name = "left|right")]
    drive_on: Option<Side>,
    /// The part of a map to take: a square about its middle in metres, or a box in degrees [default: its bounds]
    #[arg(long, value_name = "M|WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    crop: Option<Crop>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &ImportArgs, games: &Games) -> Outcome {
    let art = if args.art_apart { Art::Apart } else { games.default().art };
    let mut options = MapOptions::default();
    (options.drive_on, options.crop) = (args.drive_on, args.crop);
    let imported = if tickhost_level::is_map(&args.file) {
        tickhost_level::read_map(&args.file, &options)
    } else if options == MapOptions::default() {
        tickhost_level::read_file_with(&args.file, art)
    } else {
        return Err(Failure::Usage(miette!(
            "--drive-on and --crop are for .osm and .osm.pbf files"
        )));
    };
    let imported = imported.map_err(Report::new)?;
    let (level, (min, max)) = (&imported.level, imported.bounds);
    std::fs::write(&args.output, level.to_json_pretty())
        .map_err(|error| miette!("{}: cannot write the level: {error}", args.output.display()))?;
    let corner = |corner: Vec3| corner.to_array().map(|part| round(part.into()));
    let report = json!({
        "triangles": imported.triangles,
        "bounds": {"min": corner(min), "max": corner(max)},
        "spawns": level.spawns.len(),
        "cars": level.cars.len(),
        "props": level.props.len(),
        "roads": level.roads.len(),
        "buildings": imported.buildings,
        "signals": level.signals.len(),
        "drives_on_left": level.drives_on_left,
        "warnings": imported.warnings,
    });
    Ok(output::result(&report, args.json)?)
}
