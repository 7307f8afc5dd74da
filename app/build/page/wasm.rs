//! Builds the package `tickhost-page` for the browser, and generates its bindings.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tickhost_toolchain::{Result, WASM_RUSTFLAGS, WASM_TARGET, write_bindings};

use super::{run, watch};

/// The starts of the names of variables that describe the outer build, and must not reach the inner.
const OUTER_VARIABLES: &[&str] = &[
    "CARGO_BUILD_TARGET",
    "CARGO_CFG_",
    "CARGO_FEATURE_",
    "CARGO_INCREMENTAL",
    "CARGO_PROFILE_",
    "CLIPPY_",
    "RUSTC_LINKER",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

pub(super) fn build(root: &Path, target_dir: &Path, bindings: &Path) -> Result {
    let mut cargo = Command::new(env::var("CARGO")?);
    for (name, _) in env::vars_os() {
        if OUTER_VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            cargo.env_remove(name);
        }
    }
    cargo
        .current_dir(root)
        .args(["build", "--locked", "--package", "tickhost-page"])
        .args(["--profile", "wasm", "--target", WASM_TARGET])
        .env("CARGO_TARGET_DIR", target_dir)
        .env("CARGO_BUILD_BUILD_DIR", target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", WASM_RUSTFLAGS);
    run("Building the WASM module", &mut cargo)?;

    let module = target_dir.join(WASM_TARGET).join("wasm/tickhost_page.wasm");
    watch_sources(root, &fs::read_to_string(module.with_extension("d"))?);
    write_bindings(&module, bindings)
}

/// Watches each file in cargo's `module: source source …` line, and the manifests above it.
fn watch_sources(root: &Path, dep_info: &str) {
    let sources = dep_info.split_once(": ").map_or("", |(_, sources)| sources).replace("\\ ", "\0");
    let mut files = BTreeSet::from([root.join("Cargo.lock")]);
    for source in sources.split_whitespace().map(|path| root.join(path.replace('\0', " "))) {
        let folders = source.ancestors().filter(|folder| folder.starts_with(root));
        files.extend(folders.map(|folder| folder.join("Cargo.toml")).filter(|it| it.is_file()));
        files.insert(source);
    }
    files.iter().for_each(|file| watch(file));
}
