//! The source's side.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Method;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};

use super::{Offer, Receipt, pack, version};
use crate::fleet::calls::{Calls, Fault, ask, send};
use crate::fleet::{Reception, lock};
use crate::http::Shared;
use crate::rooms::Entry;
use crate::tick::{Errand, Frozen, Verdict};

/// The target may have a level to load.
const OFFER_TIMEOUT: Duration = Duration::from_secs(20);
/// The room stands still for these, and a browser gives up after five seconds of silence.
const RECORDING_TIMEOUT: Duration = Duration::from_millis(500);
const STATE_TIMEOUT: Duration = Duration::from_secs(3);
const COMMIT_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a commit that has had no answer is sent again.
const COMMIT_PATIENCE: Duration = Duration::from_secs(10);
const COMMIT_PAUSE: Duration = Duration::from_millis(200);

/// Why a room did not move.
pub(in crate::fleet) struct Setback {
    pub(in crate::fleet) cause: String,
    /// Whether any server of the same build and settings would refuse it too.
    pub(in crate::fleet) is_final: bool,
}

impl<T: Into<String>> From<T> for Setback {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), is_final: false }
    }
}

/// One try at moving one room.
pub(in crate::fleet) struct Attempt<'a> {
    pub(in crate::fleet) shared: &'a Shared,
    pub(in crate::fleet) peers: &'a Calls,
    pub(in crate::fleet) entry: &'a Entry,
    pub(in crate::fleet) lineage: &'a str,
    pub(in crate::fleet) server: String,
    pub(in crate::fleet) claim: Option<String>,
}

impl Attempt<'_> {
    /// Says whether a player who was away may still come here for the room. After an error the room
    /// carries on.
    pub(in crate::fleet) async fn run(self) -> Result<bool, Setback> {
        let epoch = {
            let mut fence = lock(&self.shared.fleet.fence);
            let record = fence.of(self.lineage);
            let arrived = self.entry.plan.lineage.as_ref().map_or(0, |(_, epoch)| *epoch);
            record.epoch = record.epoch.max(arrived) + 1;
            record.epoch
        };
        let url = format!("{}/handovers/{}/{epoch}", self.server, self.lineage);
        let moved = self.exchange(&url, epoch).await;
        if moved.is_err() {
            let _ = send(self.peers.request(Method::DELETE, &url).timeout(COMMIT_TIMEOUT)).await;
        }
        moved
    }

    async fn exchange(&self, url: &str, epoch: u64) -> Result<bool, Setback> {
        const ENDED: &str = "the room has ended";
        let handle = self.entry.ready().await.map_err(|_| ENDED)?;
        let offer = self.peers.json(Method::PUT, url, &self.offer().ok_or(ENDED)?);
        let reception: Reception =
            ask(offer.timeout(OFFER_TIMEOUT)).await.map_err(|fault| Setback {
                is_final: matches!(fault, Fault::Refused(400..=403 | 409, _)),
                cause: format!("the offer: {fault}"),
            })?;

        let Frozen { state, recorded, has_absentees, verdict } =
            handle.ask(Errand::Freeze).await.ok_or(ENDED)?;
        let ours = Receipt { tick: state.tick, hash: state.hash.to_string() };
        let commit = || {
            let request = self.peers.request(Method::POST, &format!("{url}/commit"));
            send(request.timeout(COMMIT_TIMEOUT))
        };
        let deliver = async {
            let recorded = timeout(RECORDING_TIMEOUT, recorded).await.ok().and_then(Result::ok);
            let body = pack(&state.bytes, &recorded.unwrap_or_default());
            let request = self.peers.request(Method::PUT, &format!("{url}/state")).body(body);
            let theirs: Receipt = ask(request.timeout(STATE_TIMEOUT))
                .await
                .map_err(|it| format!("the state: {it}"))?;
            if theirs != ours {
                return Err(format!("the target restored {theirs:?} from {ours:?}"));
            }
            match commit().await {
                Err(fault @ Fault::Unreachable(_)) => Err(format!("the commit: {fault}")),
                sent => Ok(sent),
            }
        };
        let mut answer = match deliver.await {
            Ok(answer) => answer,
            Err(error) => {
                let _ = verdict.send(Verdict::CarryOn);
                return Err(error.into());
            }
        };

        let (room, forward) = (&self.entry.id, reception.forward(&self.server, &self.entry.plan));
        lock(&self.shared.fleet.moved).insert(room.clone(), forward.clone());
        let (give, followers) = oneshot::channel();
        let _ = verdict.send(Verdict::Moved(give));
        let send_on = async {
            let followers = followers.await.unwrap_or_default();
            join_all(followers.into_iter().map(|follower| forward.send(follower))).await
        };
        let insist = async {
            let deadline = Instant::now() + COMMIT_PATIENCE;
            // A gateway's error is no word of the target's.
            while answer.as_ref().is_err_and(|it| !matches!(it, Fault::Refused(404, _)))
                && Instant::now() < deadline
            {
                sleep(COMMIT_PAUSE).await;
                answer = commit().await;
            }
            let (Receipt { tick, hash }, to, id) = (&ours, &self.server, &reception.id);
            match answer.as_ref().map_err(Fault::to_string) {
                Ok(_) => tracing::info!(room, to, id, epoch, tick, %hash, "a room has moved"),
                Err(error) => {
                    tracing::error!(room, to, error, "a room was given up, and may be lost")
                }
            }
        };
        let (have_gone, ()) = tokio::join!(send_on, insist);
        Ok(has_absentees || have_gone.contains(&false))
    }

    fn offer(&self) -> Option<Offer> {
        let Entry { id, plan, seats, .. } = self.entry;
        let level = self.entry.report()?.content.clone()?;
        Some(Offer {
            game: plan.level.game.def.name.to_owned(),
            version: version(&plan.level.game.sim_version),
            id: id.clone(),
            home: plan.level.name.clone(),
            level: level.name().to_owned(),
            level_text: level.text().to_owned(),
            game_file: level.game_file().map(str::to_owned),
            has_rules: plan.rules.is_some(),
            seats: *seats,
            mode: plan.mode,
            save_slot: plan.save_slot.clone(),
            own_slot: self.shared.rooms.slot_of(self.entry).filter(|_| plan.save_slot.is_none()),
            private: plan.private,
            tokens_only: plan.tokens_only || self.shared.access.settings.tokens_only,
            claim: self.claim.clone(),
            run: plan.run.as_ref().map(|it| it.ticket.clone()),
        })
    }
}
