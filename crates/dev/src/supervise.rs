//! Dev mode: serves the game, and rebuilds whatever is saved.
//!
//! The server reloads its own level and tuning. Rust is rebuilt and the server started again, while
//! TypeScript and art only need a new page. Pages watch `build.json` to know when to reload.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, thread};

use serde_json::json;
use tickhost_toolchain::Result;

use crate::build::Project;
use crate::files;

const LOOK_INTERVAL: Duration = Duration::from_millis(50);
const RUST: [&str; 2] = ["src", "Cargo.toml"];
const WEB: [&str; 3] = ["web/src", "web/index.html", "web/vite.config.ts"];

struct Session<'a> {
    project: &'a Project,
    flags: Vec<String>,
    /// It stops when its input is closed, and so when this process ends in any way.
    server: Option<Child>,
    build: u128,
}

pub(crate) fn run(project: &Project, levels: &[&str], flags: &[String]) -> Result {
    let mut flags = flags.to_vec();
    let first_level = format!("levels/{}.json", levels.first().unwrap_or(&""));
    for (flag, file) in [("--level", &*first_level), ("--game-file", "tuning.json")] {
        let path = project.dir.join(file);
        if path.is_file() && !flags.iter().any(|it| it.split('=').next() == Some(flag)) {
            flags.extend([flag.to_owned(), path.to_string_lossy().into_owned()]);
        }
    }
    let look = || {
        let of = |paths: &[&str]| files::stamps(paths.iter().map(|path| project.dir.join(path)));
        let art = of(&["levels"])
            .into_iter()
            .filter(|(path, ..)| path.extension().is_none_or(|it| it != "json"));
        [of(&RUST), of(&WEB).into_iter().chain(art).collect()]
    };
    eprintln!("Building. The first time takes several minutes.");
    project.set_up()?;
    let (mut built, mut session) = (look(), Session { project, flags, server: None, build: 0 });
    println!("{}", session.rebuild(true)?);
    let (mut seen, mut is_rust_stale) = (built.clone(), false);
    loop {
        thread::sleep(LOOK_INTERVAL);
        // Files are read once they have stayed the same for a look, and so are not half written.
        if std::mem::replace(&mut seen, look()) != seen || seen == built {
            continue;
        }
        is_rust_stale |= seen[0] != built[0];
        built = seen.clone();
        match session.rebuild(is_rust_stale) {
            Ok(_) => is_rust_stale = false,
            Err(error) => {
                eprintln!("{error}");
                session.tell_pages(Some(&error.to_string()))?;
            }
        }
    }
}

impl Session<'_> {
    /// A failure to build leaves the last good server and page as they are. It gives a new server's URL.
    fn rebuild(&mut self, with_rust: bool) -> Result<String> {
        let server = with_rust.then(|| self.project.rust()).transpose()?;
        let (page, next) = (self.page_dir(), self.project.dir.join("web/dist-next"));
        self.project.bundle(&next)?;
        fs::write(next.join("build.json"), self.news(None))?;
        if page.exists() {
            fs::remove_dir_all(&page)?;
        }
        fs::rename(next, page)?;
        let url = server.map(|server| self.restart(&server)).transpose()?;
        self.build = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis();
        self.tell_pages(None)?;
        Ok(url.unwrap_or_default())
    }

    fn restart(&mut self, binary: &Path) -> Result<String> {
        if let Some(mut old) = self.server.take() {
            drop(old.stdin.take());
            old.wait()?;
        }
        let mut command = Command::new(binary);
        command.args(["serve", "--dev", "--stop-with-stdin", "--web-dir"]).arg(self.page_dir());
        let mut server =
            command.args(&self.flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let url = server.stdout.take().and_then(|it| BufReader::new(it).lines().next());
        self.server = Some(server);
        let url = url.ok_or("The server did not start: see the terminal.")??;
        // Port 0 must give the same port each time, or the pages would lose their server.
        let port = url.rsplit(':').next().unwrap_or_default();
        for flag in self.flags.iter_mut().filter(|flag| flag.ends_with(":0")).take(1) {
            flag.replace_range(flag.len() - 1.., port);
        }
        Ok(url)
    }

    fn tell_pages(&self, error: Option<&str>) -> Result {
        let draft = self.page_dir().join(".build.json");
        fs::write(&draft, self.news(error))?;
        Ok(fs::rename(draft, self.page_dir().join("build.json"))?)
    }

    fn news(&self, error: Option<&str>) -> String {
        json!({"build": self.build as u64, "error": error}).to_string()
    }

    fn page_dir(&self) -> PathBuf {
        self.project.dir.join("web/dist-dev")
    }
}
