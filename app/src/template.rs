//! What `tickhost new` writes.

use tickhost_cli::Template;

macro_rules! files {
    ($($path:literal $(from $source:literal)?),* $(,)?) => {
        &[$(($path, files!(@text $path $($source)?))),*]
    };
    (@text $path:literal $source:literal) => {
        files!(@text $source)
    };
    (@text $path:literal) => {
        include_str!(concat!("../../template/", $path))
    };
}

pub(crate) const TEMPLATE: Template = Template {
    name: "removals",
    engine: concat!(env!("CARGO_MANIFEST_DIR"), "/.."),
    files: files![
        ".dockerignore" from "dockerignore.in",
        ".gitignore" from "gitignore.in",
        // The engine's own, so that a new game starts on the versions that were tested.
        "Cargo.lock" from "../Cargo.lock",
        "Cargo.toml" from "Cargo.toml.in",
        "Dockerfile",
        "README.md",
        "clippy.toml" from "../clippy.toml",
        "levels/bungalow.json",
        "levels/terrace.json",
        "src/lib.rs",
        "src/main.rs",
        "tests/delivery.rs",
        "tuning.json",
        "web/index.html",
        "web/package.json",
        "web/src/main.ts",
        "web/tsconfig.json",
        "web/vite.config.ts",
    ],
};
