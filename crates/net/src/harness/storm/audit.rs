//! What must hold in a storm.

use std::collections::{BTreeMap, VecDeque};

use tickhost_core::{Entity, Game, Happening, Hash, Mode, Seat, Simulation, Tick, View};

use crate::codec::Tier;
use crate::{ClientSession, ClientStats, Harness, HostSession, HostSettings, Player};

/// The host's past is kept for this long, which covers any link and any frame rate.
const KEPT_TICKS: Tick = 90;

pub(super) struct Audit<G: Game> {
    /// The presses that have reached the game from each seat, since it was taken.
    presses: BTreeMap<Seat, u32>,
    views: VecDeque<(Tick, View)>,
    /// In lockstep, the true game, and its last hashes.
    twin: Option<Simulation<G>>,
    hashes: VecDeque<(Tick, Hash)>,
    /// By client, the last tick on which it was found to agree with the host.
    agreed: BTreeMap<usize, Tick>,
    pub(super) views_compared: u64,
}

impl<G: Game> Audit<G> {
    pub(super) fn new(host: &HostSession<G>) -> Self {
        let live = host.simulation();
        let twin = (host.mode() != Mode::Snapshots)
            .then(|| Simulation::new(live.content().clone(), live.setup()));
        let (presses, views, hashes, agreed) = Default::default();
        Self { presses, views, twin, hashes, agreed, views_compared: 0 }
    }

    /// After each tick.
    pub(super) fn follow(
        &mut self,
        room: &Harness<G>,
        players: impl Iterator<Item = Player>,
    ) -> Result<(), String> {
        let (host, frame) = (room.host(), room.host().last_frame());
        match &mut self.twin {
            // A relay that is empty makes no frame.
            Some(twin) if twin.tick() == host.tick() => return Ok(()),
            Some(twin) => {
                twin.step(frame);
                // A client steps several ticks a frame, and no such stride passes over all of these.
                self.hashes.extend((twin.tick() % 7 < 2).then(|| (twin.tick(), twin.hash())));
            }
            None => self
                .views
                .extend(host.is_snapshot_tick().then(|| (host.tick(), host.simulation().view()))),
        }
        self.views.retain(|it| it.0 + KEPT_TICKS >= host.tick());
        self.hashes.retain(|it| it.0 + KEPT_TICKS >= host.tick());
        for happening in &frame.happenings {
            if let Happening::Join { seat, .. } = happening {
                self.presses.insert(*seat, 0);
            }
        }
        frame
            .intents
            .iter()
            .for_each(|(seat, it)| *self.presses.entry(*seat).or_default() += it.pressed.count());
        players.into_iter().try_for_each(|it| self.compare(it, room.client(it)))
    }

    fn compare(&mut self, player: Player, client: &ClientSession<G>) -> Result<(), String> {
        let Some(room) = client.room().filter(|_| client.closed().is_none()) else { return Ok(()) };
        let is_new = |tick| self.agreed.get(&player.0) != Some(&tick);
        let tick = if let Some(own) = client.simulation() {
            let Some(&(tick, hash)) =
                self.hashes.iter().find(|it| it.0 == own.tick() && is_new(it.0))
            else {
                return Ok(());
            };
            if own.hash() != hash || client.stats().resyncs > 0 {
                return Err(format!("seat {} had diverged by tick {tick}", room.seat.0));
            }
            tick
        } else {
            let Some((tick, own)) = client.whole_snapshot().filter(|it| is_new(it.0)) else {
                return Ok(());
            };
            let Some((_, truth)) = self.views.iter().find(|it| it.0 == tick) else { return Ok(()) };
            compare_views(own, truth, room.seat)
                .map_err(|fault| format!("seat {} at tick {tick}: {fault}", room.seat.0))?;
            tick
        };
        self.agreed.insert(player.0, tick);
        self.views_compared += 1;
        Ok(())
    }

    /// The true game. A relay's own does not move.
    pub(super) fn truth<'a>(&'a self, room: &'a Harness<G>) -> &'a Simulation<G> {
        self.twin.as_ref().unwrap_or(room.host().simulation())
    }

    /// Over all the sessions of one who has a seat, the game has had each press that the host has confirmed, and no
    /// more than were sent. Those in between were on their way.
    pub(super) fn count_presses(
        &self,
        room: &Harness<G>,
        sessions: &[Player],
    ) -> Result<Seat, String> {
        let clients = || sessions.iter().map(|&it| room.client(it));
        let seat = clients()
            .next_back()
            .and_then(ClientSession::room)
            .ok_or("a client never got in")?
            .seat;
        let sent: u32 = clients().map(|it| it.stats().presses_sent).sum();
        let confirmed: u32 = clients().map(|it| it.stats().presses_taken).sum();
        match self.presses.get(&seat).copied().unwrap_or(0) {
            // Until a client has sent anything, the count may still be its forerunner's.
            taken if sent > 0 && !(confirmed..=sent).contains(&taken) => Err(format!(
                "seat {} pressed {sent} times, {confirmed} were confirmed, and the game had {taken}",
                seat.0
            )),
            _ => Ok(seat),
        }
    }

    /// After the calm, for the sessions of one who is still there.
    pub(super) fn settle(&self, room: &Harness<G>, sessions: &[Player]) -> Result<(), String> {
        let (player, seat) = (sessions[sessions.len() - 1], self.count_presses(room, sessions)?);
        let ClientStats { presses_sent, presses_taken, .. } = room.client(player).stats();
        if presses_taken != presses_sent {
            return Err(format!(
                "seat {} had {presses_taken} of its last {presses_sent} presses confirmed",
                seat.0
            ));
        }
        // A snapshot with a small budget may never hold all that moves.
        let is_due = self.twin.is_some()
            || room.host().settings().snapshot_budget_bytes
                >= HostSettings::default().snapshot_budget_bytes;
        match self.agreed.get(&player.0) {
            agreed
                if is_due && agreed.is_none_or(|&tick| tick + KEPT_TICKS < room.host().tick()) =>
            {
                Err(format!("seat {} last agreed with the host on tick {agreed:?}", seat.0))
            }
            _ => Ok(()),
        }
    }

    /// Once everybody has gone.
    pub(super) fn close(&self, room: &Harness<G>) -> Result<(), String> {
        let view = self.truth(room).view();
        match (room.host().leftovers(), view.iter().find(|it| it.owner().is_some())) {
            (0, None) if view.focuses().is_empty() => Ok(()),
            (0, entity) => {
                Err(format!("the game still has a player's {:?}", entity.map(|it| it.info().name)))
            }
            (count, _) => Err(format!("the host still holds {count} things of its clients'")),
        }
    }
}

/// The client has only what the host has, as its tier would see that, and lacks nothing that is well within its sight.
fn compare_views(own: &View, truth: &View, seat: Seat) -> Result<(), String> {
    let (name, mut seen) = (|it: Entity<'_>| format!("{} {}", it.info().name, it.id()), Vec::new());
    for it in own.iter() {
        let real = truth
            .get(it.id())
            .filter(|real| real.kind() == it.kind())
            .ok_or_else(|| format!("{} has gone", name(it)))?;
        Tier { rough: it.is_rough(), owned: real.owner() == Some(seat) }.filter(
            real.info(),
            real.lanes(),
            &mut seen,
        );
        if it.lanes() != seen {
            return Err(format!("{} is {:?}, and should be {seen:?}", name(it), it.lanes()));
        }
    }
    let centre = truth.focus_of(seat).and_then(Entity::world_pos);
    let is_near = |it: Entity<'_>| {
        it.world_pos().is_none_or(|pos| {
            centre.is_some_and(|centre| {
                pos.distance(centre) < HostSettings::default().interest_radius_m - 1.0
            })
        })
    };
    let is_due = |&it: &Entity<'_>| {
        it.owner() == Some(seat) || !it.is_private() && (it.is_always() || is_near(it))
    };
    truth
        .iter()
        .filter(is_due)
        .find(|it| own.get(it.id()).is_none())
        .map_or(Ok(()), |it| Err(format!("{} is missing", name(it))))
}
