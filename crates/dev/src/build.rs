//! The steps that make a project's server and its page.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use serde_json::Value;
use tickhost_toolchain::{NPM, Result, WASM_RUSTFLAGS, WASM_TARGET, write_bindings};

use crate::files;

/// The engine's npm packages. They are taken from beside this crate, so they are of the same revision.
const ENGINE_WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web");

pub(crate) struct Project {
    pub(crate) dir: PathBuf,
    pub(crate) package: String,
}

impl Project {
    pub(crate) fn page_dir(&self) -> PathBuf {
        self.dir.join("web/dist")
    }

    pub(crate) fn release_page(&self) -> Result {
        self.set_up()?;
        self.wasm(&["--release"])?;
        self.types(&env::current_exe()?)?;
        self.bundle(&self.page_dir())?;
        println!("{}", self.page_dir().display());
        Ok(())
    }

    /// Adds Rust's WASM target and the npm packages, where they are missing, and the operator's page.
    pub(crate) fn set_up(&self) -> Result {
        tickhost_toolchain::prepare()?;
        if !Path::new(ENGINE_WEB).join("sdk").is_dir() {
            return Err(
                "The page needs the engine's npm packages, which come with its repository.\n\
                In Cargo.toml, take tickhost-dev by `git` or by `path`."
                    .into(),
            );
        }
        for package in ["sdk", "kit"] {
            let (from, to) = (Path::new(ENGINE_WEB).join(package), self.generated().join(package));
            ["package.json", "src"]
                .iter()
                .try_for_each(|it| files::copy(&from.join(it), &to.join(it)))?;
        }
        run(self.npm().args(["install", "--no-audit", "--no-fund"]))?;
        // A game that has dropped the kit from its packages can do without.
        if let Err(error) = self.admin_page() {
            eprintln!("The operator's page could not be built, so /admin is left out.\n{error}");
        }
        Ok(())
    }

    /// Builds the server and the page's module side by side, and gives the server's path.
    pub(crate) fn rust(&self) -> Result<PathBuf> {
        let (server, module) = thread::scope(|scope| {
            let module = scope.spawn(|| self.wasm(&[]));
            let server =
                self.cargo(&["build", "--bin", &self.package], |it| it["executable"].as_str());
            (server.and_then(|it| self.types(&it).map(|()| it)), module.join())
        });
        let server = server?;
        module.map_err(|_| "The WASM module's bindings could not be made.")??;
        Ok(server)
    }

    pub(crate) fn bundle(&self, into: &Path) -> Result {
        run(self.npm().args(["run", "--silent", "build"]).env("TICKHOST_PAGE_DIR", into))?;
        if self.admin_dir().is_dir() {
            files::copy(&self.admin_dir(), into)?;
        }
        Ok(())
    }

    /// Nothing of the project's goes into it, so it is built once and copied into each bundle.
    fn admin_page(&self) -> Result {
        if self.admin_dir().exists() {
            fs::remove_dir_all(self.admin_dir())?;
        }
        let args = ["exec", "--no", "--", "vite", "build", "generated/kit/src/admin"];
        run(self.npm().args(args).env("TICKHOST_PAGE_DIR", self.admin_dir())).map(drop)
    }

    fn wasm(&self, flags: &[&str]) -> Result {
        // Its own folder, since cargo locks one for a whole build.
        let folder = self.dir.join("target/wasm").to_string_lossy().into_owned();
        let args = [
            "rustc",
            "--lib",
            "--crate-type",
            "cdylib",
            "--target",
            WASM_TARGET,
            "--target-dir",
            &folder,
        ];
        let module = self.cargo(&[&args, flags].concat(), |message| {
            message["filenames"]
                .as_array()?
                .iter()
                .filter_map(Value::as_str)
                .find(|it| it.ends_with(".wasm"))
        })?;
        write_bindings(&module, &self.generated())
    }

    fn types(&self, server: &Path) -> Result {
        Ok(fs::write(self.generated().join("types.ts"), run(Command::new(server).arg("types"))?)?)
    }

    /// Runs cargo, and gives the last file that `pick` finds in its messages. An error is the compiler's.
    fn cargo(&self, args: &[&str], pick: impl Fn(&Value) -> Option<&str>) -> Result<PathBuf> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        // What `cargo run` says of this package would make some build scripts run again.
        let ours =
            |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
        for (name, _) in env::vars_os().filter(|(name, _)| ours(&name.to_string_lossy())) {
            cargo.env_remove(name);
        }
        cargo.args(args).args(["--message-format", "json"]).current_dir(&self.dir);
        let mut cargo = cargo
            .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", WASM_RUSTFLAGS)
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut file, mut said) = (None, String::new());
        for line in BufReader::new(cargo.stdout.take().ok_or("cargo has no output")?).lines() {
            let message: Value = line?.parse().unwrap_or_default();
            file = pick(&message).map(PathBuf::from).or(file);
            said += message["message"]["rendered"].as_str().unwrap_or_default();
        }
        match (cargo.wait()?.success(), file) {
            (true, Some(file)) => {
                eprint!("{}", if args[0] == "build" { &said } else { "" });
                Ok(file)
            }
            _ if said.is_empty() => Err("Cargo failed: see the terminal.".into()),
            _ => Err(said.into()),
        }
    }

    fn npm(&self) -> Command {
        let mut npm = Command::new(NPM);
        npm.current_dir(self.dir.join("web")).env("NO_COLOR", "1");
        npm
    }

    fn admin_dir(&self) -> PathBuf {
        self.generated().join("admin")
    }

    fn generated(&self) -> PathBuf {
        self.dir.join("web/generated")
    }
}

/// What a tool prints. An error has what it said of its failure.
fn run(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("`{name}` could not start: {error}."))?;
    let [out, err] =
        [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it).into_owned());
    if output.status.success() {
        Ok(out)
    } else {
        Err(format!("`{name}` failed.\n{out}{err}").into())
    }
}
