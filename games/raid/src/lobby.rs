//! Who plays which slot, and what the host has chosen for the next pull.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{Effects, Rng, Seat};

use crate::encounter::Encounter;
use crate::fight::Plan;
use crate::schema::Phase;
use crate::{Raid, RaidMap, Slot};

/// What a player asks for. All but the first are the host's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RaidCommand {
    /// Takes a slot from its bot, at any time. With none, the player observes.
    Claim(Option<Slot>),
    /// Chooses one of the level's encounters, which ends any pull.
    Encounter(u8),
    /// Chooses the strategy that bots follow.
    Strategy(u8),
    /// Chooses the section that pulls start from, counted from 1. Zero is the beginning.
    Section(u8),
    /// Makes these options come first in a choice. No options unpins it.
    Pin {
        /// The choice's place in the encounter.
        choice: u8,
        /// Places among its options.
        options: Vec<u8>,
    },
    /// Says whether the next pull makes the same random choices as the last.
    KeepSeed(bool),
    /// Starts a pull, in place of any that is under way.
    Start,
    /// Stops time, or lets it go on.
    Pause(bool),
    /// Ends the pull.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Lobby {
    /// In order of coming. The first is the host.
    members: Vec<Seat>,
    pub(crate) encounter: u8,
    pub(crate) strategy: u8,
    pub(crate) section: u8,
    pub(crate) pins: BTreeMap<u8, Vec<u8>>,
    pub(crate) keep_seed: bool,
    pub(crate) is_open: bool,
    seeds: Rng,
    seed: Option<u64>,
}

type Refusal = Result<(), &'static str>;

impl Lobby {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            members: Vec::new(),
            encounter: 0,
            strategy: 0,
            section: 0,
            pins: BTreeMap::new(),
            keep_seed: false,
            is_open: false,
            seeds: Rng::stream(seed, "pulls"),
            seed: None,
        }
    }

    pub(crate) fn host(&self) -> Option<Seat> {
        self.members.first().copied()
    }

    pub(crate) fn chosen<'a>(&self, map: &'a RaidMap) -> &'a Encounter {
        &map.encounters[usize::from(self.encounter)]
    }
}

impl Raid {
    /// A newcomer gets a slot, damage dealers' first, unless a fight is on.
    pub(crate) fn join(&mut self, seat: Seat) {
        self.lobby.members.push(seat);
        let (damage, support) = (4..8, 0..4);
        let free =
            damage.chain(support.rev()).find(|&index| self.fight.raiders[index].seat.is_none());
        if let Some(index) = free.filter(|_| self.fight.phase != Phase::Fight) {
            self.fight.raiders[index].seat = Some(seat);
        }
    }

    /// A bot takes the slot over. A room that empties is left as a new party would want it.
    pub(crate) fn leave(&mut self, map: &RaidMap, seat: Seat) {
        self.lobby.members.retain(|member| *member != seat);
        self.give_up_slot(seat);
        if self.lobby.members.is_empty() {
            self.fight.reset(self.lobby.chosen(map));
        }
    }

    pub(crate) fn obey(
        &mut self,
        map: &RaidMap,
        seat: Seat,
        command: &RaidCommand,
        out: &mut Effects<Self>,
    ) -> Refusal {
        let (encounter, lobby) = (self.lobby.chosen(map), &mut self.lobby);
        let exists = |index: u8, count: usize| {
            (usize::from(index) < count).then_some(index).ok_or("There is no such option.")
        };
        match *command {
            RaidCommand::Claim(slot) => return self.claim(seat, slot),
            _ if lobby.host() != Some(seat) => return Err("Only the host can do that."),
            RaidCommand::Encounter(index) => {
                lobby.encounter = exists(index, map.encounters.len())?;
                (lobby.strategy, lobby.section, lobby.pins) = (0, 0, BTreeMap::new());
                self.fight.reset(lobby.chosen(map));
            }
            RaidCommand::Strategy(index) => {
                lobby.strategy = exists(index, encounter.strategies.len())?
            }
            RaidCommand::Section(index) => {
                lobby.section = exists(index, encounter.sections.len() + 1)?
            }
            RaidCommand::Pin { choice, ref options } => {
                let count =
                    encounter.choices[usize::from(exists(choice, encounter.choices.len())?)].len();
                pin(lobby, (choice, count), options)?;
            }
            RaidCommand::KeepSeed(keep) => lobby.keep_seed = keep,
            RaidCommand::Start => self.start(map, out),
            RaidCommand::Pause(_) if !self.fight.is_under_way() => {
                return Err("No pull is under way.");
            }
            RaidCommand::Pause(paused) => self.fight.paused = paused,
            RaidCommand::Stop => self.fight.reset(encounter),
        }
        Ok(())
    }

    pub(crate) fn start(&mut self, map: &RaidMap, out: &mut Effects<Self>) {
        let lobby = &mut self.lobby;
        let seed = lobby.seed.filter(|_| lobby.keep_seed).unwrap_or_else(|| lobby.seeds.bits());
        lobby.seed = Some(seed);
        let pins = |choice: u8| lobby.pins.get(&choice).cloned().unwrap_or_default();
        self.fight.start(
            lobby.chosen(map),
            Plan { seed, section: lobby.section, pins: &pins },
            out,
        );
    }

    fn claim(&mut self, seat: Seat, slot: Option<Slot>) -> Refusal {
        if slot.is_some_and(|slot| self.fight.raider(slot).seat.is_some_and(|taken| taken != seat))
        {
            return Err("Somebody else has that slot.");
        }
        self.give_up_slot(seat);
        slot.into_iter().for_each(|slot| self.fight.raider_mut(slot).seat = Some(seat));
        Ok(())
    }

    fn give_up_slot(&mut self, seat: Seat) {
        self.fight.raiders.iter_mut().for_each(|raider| _ = raider.seat.take_if(|it| *it == seat));
    }
}

fn pin(lobby: &mut Lobby, (choice, count): (u8, usize), options: &[u8]) -> Refusal {
    let is_fresh = |(place, option): (usize, &u8)| {
        usize::from(*option) < count && !options[..place].contains(option)
    };
    if !options.iter().enumerate().all(is_fresh) {
        return Err("A pin names each of its choice's options once at most.");
    }
    match options {
        [] => _ = lobby.pins.remove(&choice),
        _ => _ = lobby.pins.insert(choice, options.to_vec()),
    }
    Ok(())
}
