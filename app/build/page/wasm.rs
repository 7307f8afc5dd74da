//! Builds the package `tickhost-page` for the browser, and generates its bindings.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

use super::{Result, ask, run, watch};

const TARGET: &str = "wasm32-unknown-unknown";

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

pub(super) fn ensure_target() -> Result {
    let is_installed = || {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let folder = ask(rustc.args(["--print", "target-libdir", "--target", TARGET]));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    };
    if !is_installed() {
        // Whether it worked shows in the second look.
        let _ = run("rustup", Command::new("rustup").args(["target", "add", TARGET]));
    }
    is_installed().then_some(()).ok_or_else(|| {
        format!(
            "The page needs Rust's {TARGET} target, and rustup could not add it.\n\
             Run `rustup target add {TARGET}`, or install that target as you installed Rust."
        )
        .into()
    })
}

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
        .args(["--profile", "wasm", "--target", TARGET])
        .env("CARGO_TARGET_DIR", target_dir)
        .env("CARGO_BUILD_BUILD_DIR", target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128");
    run("Building the WASM module", &mut cargo)?;

    let module = target_dir.join(TARGET).join("wasm/tickhost_page.wasm");
    watch_sources(root, &fs::read_to_string(module.with_extension("d"))?);
    Bindgen::new()
        .input_path(&module)
        .web(true)?
        .out_name("tickhost")
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(bindings)?;
    Ok(())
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
