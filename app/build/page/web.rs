//! Bundles the TypeScript, in a copy of `web/`, so that nothing is written among the sources.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use tickhost_toolchain::{NPM, Result};

use super::{entries, run, watch};

const PACKAGES: &str = "node_modules";
/// What the page is not built from.
const SKIPPED: &[&str] = &[PACKAGES, "dist", "e2e", "test"];

pub(super) fn build(source: &Path, copy: &Path, bindings: &Path, page: &Path) -> Result {
    mirror(source, copy)?;
    let npm = || {
        let mut npm = Command::new(NPM);
        npm.current_dir(copy).env("NODE_ENV", "production");
        npm
    };
    // Written last, so an install that was cut short is done again.
    let installed = copy.join(PACKAGES).join(".installed-lock.json");
    let wanted = fs::read(copy.join("package-lock.json"))?;
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        run("`npm ci`", npm().args(["ci", "--omit=dev", "--no-audit", "--no-fund"]))?;
        fs::write(installed, wanted)?;
    }
    let folders = [("TICKHOST_WASM_DIR", bindings), ("TICKHOST_PAGE_DIR", page)];
    run("`npm run build`", npm().args(["run", "build"]).envs(folders))
}

/// Makes `copy` the same as `source`, but for installed packages, and watches what it copies.
fn mirror(source: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir_all(copy)?;
    for (name, path) in entries(copy)? {
        if !path.is_dir() {
            fs::remove_file(path)?;
        } else if name != PACKAGES && !source.join(name).is_dir() {
            fs::remove_dir_all(path)?;
        }
    }
    // Cargo looks through all of a watched folder, and a package's folder holds tests and installs.
    if !source.join("package.json").is_file() {
        watch(source);
    }
    for (name, path) in entries(source)?.into_iter().filter(|(name, _)| !SKIPPED.contains(&&**name))
    {
        if path.is_dir() {
            mirror(&path, &copy.join(name))?;
        } else {
            watch(&path);
            fs::write(copy.join(name), fs::read(path)?)?;
        }
    }
    Ok(())
}
