//! The steps: the WASM module, its bindings, the bundle, and the list of files to embed.

mod wasm;
mod web;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use tickhost_toolchain::Result;

pub(crate) fn build() -> Result {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = package.parent().ok_or("the package is not in its workspace")?;
    tickhost_toolchain::prepare()?;

    let work = work_dir(&out, root);
    fs::create_dir_all(&work)?;
    let lock = File::create(work.join("lock"))?;
    lock.lock()?;

    let (bindings, page) = (out.join("wasm"), out.join("page"));
    wasm::build(root, &work.join("target"), &bindings)?;
    web::build(&root.join("web"), &work.join("web"), &bindings, &page)?;
    fs::write(out.join("page.rs"), format!("&[\n{}]\n", embed(&page, "")?))?;
    // Tests load the module, and serve the page, from these.
    println!("cargo::rustc-env=TICKHOST_WASM_DIR={}", bindings.display());
    println!("cargo::rustc-env=TICKHOST_PAGE_DIR={}", page.display());
    Ok(())
}

/// The module and the npm packages are the same in every profile, and take minutes to make. So the
/// builds of one checkout share a folder beside the profiles' own, and take turns in it by a lock.
/// Where `OUT_DIR` is not `<target>/<profile>/build/…`, the folder is under `OUT_DIR`.
fn work_dir(out: &Path, root: &Path) -> PathBuf {
    let build = out.ancestors().take(4).find(|folder| folder.ends_with("build"));
    let target = build.and_then(|build| build.ancestors().nth(2)).unwrap_or(out);
    let mut checkout = DefaultHasher::new();
    root.hash(&mut checkout);
    target.join(format!("page-{:08x}", checkout.finish() as u32))
}

/// A line of Rust for each file under `folder`.
fn embed(folder: &Path, prefix: &str) -> io::Result<String> {
    let mut lines = String::new();
    for (name, path) in entries(folder)? {
        let name = format!("{prefix}{name}");
        lines += &if path.is_dir() {
            embed(&path, &format!("{name}/"))?
        } else {
            format!("    ({name:?}, include_bytes!({path:?})),\n")
        };
    }
    Ok(lines)
}

/// The names and paths in a folder, in order.
fn entries(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let named = |it: fs::DirEntry| (it.file_name().to_string_lossy().into_owned(), it.path());
    let mut entries =
        fs::read_dir(folder)?.map(|it| it.map(named)).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// Runs a tool. Its output goes to stderr, since cargo reads this script's stdout as instructions.
fn run(what: &str, command: &mut Command) -> Result {
    match command.stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{what} failed ({status}). Its output is below.").into()),
        Err(error) => Err(format!("{what} could not start: {error}.").into()),
    }
}
