//! The tools that build a page, for the bundled page's build script and for a project's dev mode.
//! It is theirs alone, and may change in any release.

use std::path::Path;
use std::process::Command;
use std::{env, io};

use wasm_bindgen_cli_support::Bindgen;

/// An error is a sentence or two for the user.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The program's name on this platform.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// What a page's module is built for.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// SIMD changes no result, and halves the time of a heap of bodies.
pub const WASM_RUSTFLAGS: &str = "-Ctarget-feature=+simd128";

/// Checks Node and npm, and adds Rust's WASM target if it is missing.
pub fn prepare() -> Result {
    check_node()?;
    let is_installed = || {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let folder = ask(rustc.args(["--print", "target-libdir", "--target", WASM_TARGET]));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    };
    if is_installed() {
        return Ok(());
    }
    // Whether it worked shows in the second look. Cargo reads a build script's stdout as instructions.
    let _ =
        Command::new("rustup").args(["target", "add", WASM_TARGET]).stdout(io::stderr()).status();
    Ok(is_installed().then_some(()).ok_or_else(|| {
        format!(
            "The page needs Rust's {WASM_TARGET} target, and rustup could not add it.\n\
             Run `rustup target add {WASM_TARGET}`, or install that target as you installed Rust."
        )
    })?)
}

/// Writes `tickhost.js`, its declarations and `tickhost_bg.wasm` for a module.
pub fn write_bindings(module: &Path, folder: &Path) -> Result {
    Ok(Bindgen::new()
        .input_path(module)
        .web(true)?
        .out_name("tickhost")
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?)
}

fn check_node() -> Result {
    let found = match ask(Command::new("node").arg("--version")) {
        None => "there is no `node` on the PATH".to_owned(),
        Some(version) if !is_supported(&version) => format!("this is Node.js {version}"),
        Some(_) if ask(Command::new(NPM).arg("--version")).is_none() => {
            "there is no `npm` on the PATH".to_owned()
        }
        Some(_) => return Ok(()),
    };
    Err(format!(
        "The page is built with Node.js and npm, and {found}.\n\
         Install Node.js 22.12 or later (or 20.19) with npm, from https://nodejs.org."
    )
    .into())
}

/// The `engines` of `web/package.json`.
fn is_supported(version: &str) -> bool {
    let mut parts = version.trim_start_matches('v').split('.').map(|it| it.parse().unwrap_or(0u32));
    matches!(
        (parts.next(), parts.next()),
        (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), _)
    )
}

/// What a tool prints, if it runs and succeeds.
fn ask(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
