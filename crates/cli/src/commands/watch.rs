//! `serve --dev`: loads the level again whenever one of its files is saved.

use std::convert::Infallible;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use miette::Result;
use tickhost_server::{RoomDef, Server};

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Watch<'a> {
    pub(super) files: Vec<PathBuf>,
    pub(super) load: &'a dyn Fn() -> Result<RoomDef>,
}

impl Watch<'_> {
    /// It looks at paths and not at open files, since many editors save by renaming a new file.
    pub(super) fn stamps(&self) -> Vec<Option<(SystemTime, u64)>> {
        let stamp =
            |path: &PathBuf| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        self.files.iter().map(stamp).collect()
    }

    /// `loaded` is the files as they were before the server's level was read.
    pub(super) async fn run(
        &self,
        server: &Server,
        mut loaded: Vec<Option<(SystemTime, u64)>>,
    ) -> Infallible {
        let mut seen = loaded.clone();
        loop {
            tokio::time::sleep(LOOK_INTERVAL).await;
            // A file is read once it has stayed the same for a look, and so is not half written.
            let before = std::mem::replace(&mut seen, self.stamps());
            if seen == before && seen != loaded {
                loaded = before;
                server.reload((self.load)().map_err(|report| format!("{report:#}")));
            }
        }
    }
}
