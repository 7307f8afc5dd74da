//! Matchmaking over a fleet. Agones chooses the server for a new room. This remembers the rooms that
//! it has placed, so that later players find them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use futures_util::StreamExt;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::time::{sleep, timeout};
use utoipa::ToSchema;

use super::allocator::Allocator;
use super::calls::{Calls, Fault, ask};
use super::{Forward, Reception, lock};
use crate::http::Shared;
use crate::refusal::Refusal;
use crate::rooms::{Plan, too_many_rooms};
use crate::tally::{Share, Tally};

const MAX_PLACED_ROOMS: usize = 16_384;
const REFRESH_INTERVAL: Duration = Duration::from_secs(2);
const REFRESHES_AT_ONCE: usize = 16;
/// A server that has not answered this often in a row is taken to be gone.
const MAX_MISSES: u8 = 5;
/// An allocated server may have just filled up or begun to drain.
const TRIES: usize = 3;
const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// How long a player waits for the room that another has asked for.
const TURN_TIMEOUT: Duration = Duration::from_secs(10);
/// The server may have a level to load and a world to warm up.
const OPEN_TIMEOUT: Duration = Duration::from_secs(20);

/// A room in a list.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
pub(crate) struct Listing {
    pub(crate) id: String,
    pub(crate) game: String,
    pub(crate) level: String,
    pub(crate) sim_version: String,
    /// The seats taken, with those that wait for a dropped player.
    #[serde(rename(deserialize = "seats_taken"))]
    pub(crate) players: usize,
    pub(crate) seats: u16,
    pub(crate) spectators: usize,
}

/// The rooms that this server has placed on others.
pub(crate) struct Placed {
    rooms: Mutex<BTreeMap<String, Room>>,
    /// One for each level, so that players who ask together get one room.
    turns: Mutex<BTreeMap<String, Arc<tokio::sync::Mutex<()>>>>,
    shares: Tally,
}

struct Room {
    server: String,
    forward: Arc<Forward>,
    /// It is `None` for a private room, and while its server drains or does not answer.
    listing: Option<Listing>,
    private: bool,
    misses: u8,
    _share: Share,
}

/// The part of a server's `/health` that matters here.
#[derive(Deserialize)]
struct Health {
    admission: String,
    rooms: Vec<Listing>,
}

/// The id of a room for a player, and its URL if it is on another server.
pub(crate) async fn matchmake(
    shared: Arc<Shared>,
    plan: Plan,
) -> Result<(String, Option<String>), Refusal> {
    // In a task of its own, so that a room is remembered and counted even if its asker hangs up.
    let found = tokio::spawn(async move { find(&shared, plan).await });
    found.await.unwrap_or_else(|_| Err(no_server()))
}

async fn find(shared: &Shared, plan: Plan) -> Result<(String, Option<String>), Refusal> {
    let fleet = &shared.fleet;
    let room = match fleet.allocator.as_ref().zip(fleet.peers.as_ref()) {
        None => shared.rooms.matchmake(plan)?,
        Some(services) => match shared.rooms.find_match(&plan)? {
            Some(room) => room,
            None => {
                let (id, forward) = fleet.placed.matchmake(services, &plan).await?;
                return Ok((id, Some(forward.seat_url.clone())));
            }
        },
    };
    room.ready().await.map(|_| (room.id.clone(), None))
}

impl Placed {
    pub(super) fn new(rooms_per_address: usize) -> Self {
        let (rooms, turns) = Default::default();
        Self { rooms, turns, shares: Tally::new(rooms_per_address) }
    }

    pub(super) fn forward(&self, id: &str) -> Option<Arc<Forward>> {
        lock(&self.rooms).get(id).map(|room| room.forward.clone())
    }

    pub(crate) fn listings(&self) -> Vec<Listing> {
        lock(&self.rooms).values().filter_map(|room| room.listing.clone()).collect()
    }

    /// Follows the rooms' seats, and forgets those that have gone, for ever.
    pub(super) async fn keep_fresh(&self, peers: &Calls) {
        loop {
            sleep(REFRESH_INTERVAL).await;
            let servers: BTreeSet<_> =
                lock(&self.rooms).values().map(|it| it.server.clone()).collect();
            let refresh = async |server: String| self.refresh(peers, &server).await;
            futures_util::stream::iter(servers)
                .for_each_concurrent(REFRESHES_AT_ONCE, refresh)
                .await;
        }
    }

    async fn refresh(&self, peers: &Calls, server: &str) {
        // The answer says nothing of a room that is placed while it is on its way.
        let asked: Vec<_> = (lock(&self.rooms).iter())
            .filter(|(_, room)| room.server == server)
            .map(|(id, _)| id.clone())
            .collect();
        let health = ask::<Health>(peers.request(Method::GET, &format!("{server}/health"))).await;
        let mut rooms = lock(&self.rooms);
        for id in asked {
            let Some(room) = rooms.get_mut(&id) else { continue };
            (room.listing, room.misses) = match &health {
                Err(_) => (None, room.misses + 1),
                Ok(health) => match health.rooms.iter().find(|it| it.id == id) {
                    Some(_) if room.private || health.admission == "draining" => (None, 0),
                    Some(listing) => (Some(listing.clone()), 0),
                    None => (None, MAX_MISSES),
                },
            };
            if room.misses >= MAX_MISSES {
                rooms.remove(&id);
            }
        }
    }

    async fn matchmake(
        &self,
        (allocator, peers): (&Allocator, &Calls),
        plan: &Plan,
    ) -> Result<(String, Arc<Forward>), Refusal> {
        let turn = lock(&self.turns).entry(plan.level.room_id()).or_default().clone();
        let wait = async || timeout(TURN_TIMEOUT, turn.lock()).await.map_err(|_| no_server());
        let _turn = if plan.private { None } else { Some(wait().await?) };
        if let Some(found) = self.take_seat(plan) {
            return Ok(found);
        }
        let share = self.shares.take(plan.asker).ok_or_else(too_many_rooms)?;
        if self.shares.total() > MAX_PLACED_ROOMS {
            return Err(no_server());
        }
        let (server, reception) = place((allocator, peers), plan).await?;
        let (id, forward) = (reception.id.clone(), reception.forward(&server, plan));
        let (private, listing) = (plan.private, None);
        let room =
            Room { server, forward: forward.clone(), listing, private, misses: 0, _share: share };
        let server = room.server.clone();
        lock(&self.rooms).insert(id.clone(), room);
        self.refresh(peers, &server).await;
        if let Some(listing) = lock(&self.rooms).get_mut(&id).and_then(|it| it.listing.as_mut()) {
            listing.players += 1;
        }
        Ok((id, forward))
    }

    /// The fullest room that fits. The player counts as in it until its server is next asked.
    fn take_seat(&self, plan: &Plan) -> Option<(String, Arc<Forward>)> {
        let mut rooms = lock(&self.rooms);
        let fitting = rooms.values_mut().filter_map(|room| {
            let fits = !plan.private && Arc::ptr_eq(&room.forward.level, &plan.level);
            let listing =
                room.listing.as_mut().filter(|it| fits && it.players < it.seats.into())?;
            Some((listing, &room.forward))
        });
        let (listing, forward) = fitting.max_by_key(|(listing, _)| listing.players)?;
        listing.players += 1;
        Some((listing.id.clone(), forward.clone()))
    }
}

/// Opens a room on an allocated server, and gives that server's URL.
async fn place(
    (allocator, peers): (&Allocator, &Calls),
    plan: &Plan,
) -> Result<(String, Reception), Refusal> {
    for attempt in 1..=TRIES {
        let (id, level) = (plan.new_id()?, &plan.level);
        let (game, private) = (level.game.def.name, plan.private);
        let placed = async {
            let server = allocator.allocate(&id).await.map_err(|it| ("the allocator", it))?;
            let room = json!({"id": id, "game": game, "level": level.name, "private": private});
            let request = peers.json(Method::POST, &format!("{server}/rooms"), &room);
            let reception = ask(request.timeout(OPEN_TIMEOUT)).await;
            Ok((server, reception.map_err(|it| ("the allocated server", it))?))
        };
        match placed.await {
            Ok(placed) => return Ok(placed),
            Err((by, fault)) => {
                tracing::warn!(by, error = fault.to_string(), "a room was not placed");
                // The fleet is full, and a new server takes longer than a player would wait.
                if attempt == TRIES || matches!(fault, Fault::Refused(429, _)) {
                    break;
                }
            }
        }
        sleep(RETRY_PAUSE).await;
    }
    Err(no_server())
}

fn no_server() -> Refusal {
    let message = "no server is free for a new room: try again in a moment";
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "no_server", message)
}
