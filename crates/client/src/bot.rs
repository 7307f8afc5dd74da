//! One bot of a swarm, from its welcome to its goodbye.

use std::time::Duration;

use tickhost_core::Game;
use tickhost_lanes::DebugCommand;
use tickhost_net::{BotDriver, Close};

use crate::Client;
use crate::report::Stay;

/// How long a bot stays past its end for a press that the host has not yet confirmed.
const OVERTIME: Duration = Duration::from_secs(2);
/// How long one that has lost its connection tries to get its seat back.
const RESUME_PATIENCE: Duration = Duration::from_secs(10);

/// What a bot does, in the time since it got its seat.
pub(crate) struct Plan {
    pub(crate) duration: Duration,
    pub(crate) quiet_from: Duration,
    pub(crate) debug: Option<(DebugCommand, Duration)>,
    pub(crate) seed: u64,
}

/// An error is why it got no seat.
pub(crate) async fn play<G: Game>(mut client: Client<G>, mut plan: Plan) -> Result<Stay, Close> {
    let mut stay = Stay { name: client.seated().await?, ..Stay::default() };
    let start = client.now();
    let mut last_snapshot = start;
    loop {
        let before = client.session().stats().clone();
        let ending = session(&mut client, &mut plan, start, &mut last_snapshot, &mut stay).await;
        let mut stats = client.session().stats().clone();
        stats.bytes_down -= before.bytes_down;
        stats.snapshots -= before.snapshots;
        stay.sessions.push(stats);
        let Err(close) = ending else { break };
        stay.dropped.get_or_insert(close);
        let left = (start + plan.duration).saturating_sub(client.now());
        if client.resume(left.min(RESUME_PATIENCE)).await.is_err() {
            break;
        }
    }
    // A host that hangs leaves a gap that no later snapshot ends.
    stay.longest_gap = stay.longest_gap.max(client.now() - last_snapshot);
    (stay.played, stay.notice) = (client.now() - start, client.take_notice());
    (stay.lane, stay.fallbacks) = (client.lane(), client.fallbacks());
    client.leave().await;
    Ok(stay)
}

/// Plays until the time is up or the session ends.
async fn session<G: Game>(
    client: &mut Client<G>,
    plan: &mut Plan,
    start: Duration,
    last_snapshot: &mut Duration,
    stay: &mut Stay,
) -> Result<(), Close> {
    let (mut driver, mut snapshots) = (BotDriver::new(plan.seed), 0);
    loop {
        let (now, session) = (client.now(), client.session_mut());
        let (played, stats) = (now - start, session.stats());
        if stats.snapshots != snapshots {
            stay.longest_gap = stay.longest_gap.max(now - *last_snapshot);
            (snapshots, *last_snapshot) = (stats.snapshots, now);
        }
        let waits = stats.presses_taken != stats.presses_sent;
        if played >= plan.duration + if waits { OVERTIME } else { Duration::ZERO } {
            return Ok(());
        }
        while session.poll_event().is_some() {}
        if played < plan.quiet_from {
            driver.drive(now, session);
        } else {
            session.set_input(G::Input::default());
        }
        if let Some((command, _)) = plan.debug.take_if(|(_, after)| played >= *after) {
            client.debug(command).await;
        }
        client.turn().await?;
    }
}
