//! `serve --processes`: runs the same command line several times, and keeps each running.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use std::{env, io};

use futures_util::future::join_all;
use miette::{Result, bail, miette};
use tickhost_server::ServerSettings;
use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::signals::{Signals, Stop};

/// Tells a child which one it is.
const INDEX: &str = "TICKHOST_PROCESS_INDEX";
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// After a run of this length, the pause starts afresh.
const STEADY_AFTER: Duration = Duration::from_secs(30);
/// How long a child has to stop before it is killed.
const STOP_PATIENCE: Duration = Duration::from_secs(5);

/// Which child this process is, if it is one.
pub(super) fn index() -> Option<u16> {
    env::var(INDEX).ok()?.parse().ok()
}

/// Checks that `count` servers can be made of these settings.
pub(super) fn check(settings: &ServerSettings, count: u16) -> Result<()> {
    if settings.fleet.agones.is_some() {
        bail!(help = "give the Fleet more replicas", "under Agones, --processes must be 1");
    }
    let lanes = &settings.lanes;
    let ports = [Some(settings.addr.port()), lanes.addr.map(|it| it.port()), lanes.advertised_port];
    if ports.into_iter().flatten().any(|port| port == 0 || port.checked_add(count - 1).is_none()) {
        let highest = u16::MAX - (count - 1);
        bail!(
            help = format!("use ports from 1 to {highest}"),
            "{count} processes need {count} consecutive ports"
        );
    }
    let urls = [&settings.fleet.public_url, &settings.fleet.internal_url];
    match urls.into_iter().flatten().find(|url| !url.holds("port") && !url.holds("name")) {
        Some(url) => {
            Err(miette!(help = "put {{port}} in it", "{url} cannot lead to {count} servers"))
        }
        None => Ok(()),
    }
}

/// Gives a child its own ports, id and save slots.
pub(super) fn adapt(settings: &mut ServerSettings, index: u16) {
    let shift = |port: u16| port.saturating_add(index);
    for addr in std::iter::once(&mut settings.addr).chain(&mut settings.lanes.addr) {
        addr.set_port(shift(addr.port()));
    }
    settings.lanes.advertised_port = settings.lanes.advertised_port.map(shift);
    settings.fleet.id.iter_mut().for_each(|id| *id = format!("{id}-{index}"));
    if index > 0 {
        settings.rooms.slot_suffix = format!(".{index}");
    }
}

/// Returns when it has been told to stop and every child has, or when a child fails at its first start.
pub(super) async fn supervise(count: u16, mut signals: Signals) -> Result<()> {
    let orders = watch::Sender::new(None);
    let listen = async {
        orders.send_replace(Some(signals.next().await));
        loop {
            signals.next().await;
            orders.send_replace(Some(Stop::Now));
        }
    };
    tokio::select! {
        ends = join_all((0..count).map(|index| keep_running(index, &orders))) => ends.into_iter().collect(),
        never = listen => never,
    }
}

async fn keep_running(index: u16, all: &watch::Sender<Option<Stop>>) -> Result<()> {
    let (mut orders, mut pause, mut is_first) = (all.subscribe(), FIRST_PAUSE, true);
    loop {
        let start = Instant::now();
        let ending = run(index, &mut orders).await;
        if orders.borrow().is_some() {
            return Ok(());
        }
        let is_steady = start.elapsed() >= STEADY_AFTER;
        let has_failed = ending.as_ref().map_or(true, |it| it.code().is_some_and(|code| code != 0));
        let ending = ending.map_or_else(|error| error.to_string(), |status| status.to_string());
        if std::mem::take(&mut is_first) && has_failed && !is_steady {
            all.send_replace(Some(Stop::Now));
            bail!("server {index} did not start: {ending}");
        }
        pause = if is_steady { FIRST_PAUSE } else { pause };
        tracing::warn!(index, ending, pause_s = pause.as_secs_f32(), "a server will be restarted");
        if timeout(pause, orders.changed()).await.is_ok() {
            return Ok(());
        }
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}

/// Runs one child to its end.
async fn run(index: u16, orders: &mut watch::Receiver<Option<Stop>>) -> io::Result<ExitStatus> {
    let mut command = Command::new(program()?);
    command.args(env::args_os().skip(1)).env(INDEX, index.to_string());
    // It stops when this pipe closes, so it cannot outlive a supervisor that is killed.
    let mut child = command.stdin(Stdio::piped()).kill_on_drop(true).spawn()?;
    let lifeline = child.stdin.take();
    tracing::info!(index, pid = child.id(), "a server has started");
    loop {
        tokio::select! {
            status = child.wait() => return status,
            _ = orders.changed() => {}
        }
        if *orders.borrow() != Some(Stop::Drain) {
            break;
        }
        terminate(&child);
    }
    drop(lifeline);
    timeout(STOP_PATIENCE, child.wait()).await?
}

/// Linux marks the path of a program that has been replaced, as by an upgrade.
fn program() -> io::Result<std::path::PathBuf> {
    let path = env::current_exe()?;
    let replaced = path.to_str().and_then(|path| path.strip_suffix(" (deleted)"));
    Ok(replaced.map_or_else(|| path.clone(), Into::into))
}

#[cfg(unix)]
fn terminate(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process};
    if let Some(pid) = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
        let _ = kill_process(pid, Signal::TERM);
    }
}

/// Ctrl-Break has reached every process of the console.
#[cfg(windows)]
fn terminate(_: &Child) {}
