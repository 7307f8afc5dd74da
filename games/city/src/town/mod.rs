//! The bundled levels. Each is generated from a seed, with the same result on every platform.
//! East is +X and north is -Z, as on the page's map.

mod blocks;
mod compound;
mod industry;
mod market;
mod network;
mod palette;
mod parks;
mod playgrounds;
mod plot;
mod proving;
mod river;
mod riverside;
mod services;
mod shops;
mod site;
mod stacks;
mod streets;
#[cfg(test)]
mod tests;
mod yards;

use tickhost_level::Level;

/// The names of the bundled levels. The first is the default.
pub(crate) const LEVELS: &[&str] = &[
    "main-riverside",
    "test-flat",
    "test-crates",
    "test-slopes",
    "test-hills",
    "test-fleet",
    "test-crashes",
    "test-people",
    "test-water",
    "test-weather",
    "test-items",
    "test-range",
    "test-streets",
    "test-compound",
];

/// The bundled level called `name`, if there is one.
pub(crate) fn bundled(name: &str, seed: u64) -> Option<Level> {
    let build = match name {
        "main-riverside" => riverside::build,
        "test-flat" => proving::flat,
        "test-crates" => proving::crates,
        "test-slopes" => proving::slopes,
        "test-hills" => proving::hills,
        "test-fleet" => yards::fleet,
        "test-crashes" => yards::crashes,
        "test-people" => yards::people,
        "test-water" => yards::water,
        "test-weather" => yards::weather,
        "test-items" => market::items,
        "test-range" => market::range,
        "test-streets" => streets::build,
        "test-compound" => compound::alone,
        _ => return None,
    };
    let mut site = site::Site::new(name, seed);
    build(&mut site);
    Some(site.level)
}
