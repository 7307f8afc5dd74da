//! What a player's keys do.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Intent, Seat};

use super::boarding::{self, Boarding};
use super::perches::{self, Perch};
use super::{Player, leaving};
use crate::schema::{Prompt, Stance, Status};
use crate::vehicles::reset;
use crate::{City, CityInput, CityMap};

/// What the interact button would do. The host acts on it, and the prompt shows it.
enum Offer {
    Board(Boarding),
    Perch(Perch),
    GetOut,
    BailOut,
    /// Back to standing, from whatever they are at.
    Stop,
}

/// Turns each player's intent into the controls of their legs or of their vehicle.
pub(crate) fn obey(
    city: &mut City,
    map: &CityMap,
    intent_of: impl Fn(Seat) -> Option<Intent<CityInput>>,
) {
    let intents = city.players.iter().filter_map(|(&id, it)| Some((id, intent_of(it.seat)?)));
    for (id, intent) in intents.collect::<Vec<_>>() {
        let Some(player) = city.players.get_mut(&id) else { continue };
        let is_stirring = intent.held.way() != Vec3::ZERO || intent.pressed.count() > 0;
        if is_stirring && player.stance == Stance::Bench {
            player.wake();
        }
        let intent = if player.status == Status::Awake { intent } else { Intent::default() };
        press(city, map, id, intent);
        hold(city, map, id, intent);
    }
}

/// Works out what the interact button would do for each player.
pub(crate) fn prompt(city: &mut City, map: &CityMap) {
    for id in city.players.keys().copied().collect::<Vec<_>>() {
        let (offer, stance) = (offer(city, map, id, false), city.players[&id].stance);
        let prompt = match offer {
            Some(Offer::Board(it)) if it.hostile => Prompt::Carjack,
            Some(Offer::Board(it)) if it.place == 0 => Prompt::GetIn,
            Some(Offer::Board(_)) => Prompt::RideAlong,
            Some(Offer::Perch(Perch::Bench(_))) => Prompt::Sit,
            Some(Offer::Perch(Perch::Ladder(..))) => Prompt::Climb,
            Some(Offer::GetOut) => Prompt::GetOut,
            Some(Offer::BailOut) => Prompt::BailOut,
            Some(Offer::Stop) if stance == Stance::Bench => Prompt::StandUp,
            Some(Offer::Stop) if stance == Stance::Ladder => Prompt::LetGo,
            Some(Offer::Stop) | None => Prompt::None,
        };
        city.players.entry(id).and_modify(|it| it.prompt = prompt);
    }
}

/// The nearest thing wins, and a vehicle wins a tie.
fn offer(city: &mut City, map: &CityMap, id: EntityId, as_passenger: bool) -> Option<Offer> {
    let player = city.players.get(&id).filter(|it| it.status == Status::Awake)?;
    match player.stance {
        Stance::Foot | Stance::Cover => {
            let perch = perches::nearest(player, &city.players, map).filter(|_| !as_passenger);
            let parts = (&city.vehicles, &mut city.world);
            let vehicle = boarding::nearest(player, as_passenger, parts, map);
            let vehicle = vehicle.filter(|it| perch.is_none_or(|(_, perch_m)| it.1 <= perch_m));
            vehicle.map(|it| Offer::Board(it.0)).or(perch.map(|it| Offer::Perch(it.0)))
        }
        _ if as_passenger => None,
        Stance::Seated => {
            let ride = player.ride?;
            let (vehicle, state) = (city.vehicles.get(&ride)?, city.world.state(ride)?);
            match state.vel.length() {
                _ if leaving::is_in_the_air(vehicle, &state) => None,
                ..=leaving::STEP_OUT_M_S => Some(Offer::GetOut),
                ..=leaving::BAIL_OUT_M_S => Some(Offer::BailOut),
                _ => None,
            }
        }
        Stance::Approaching | Stance::Bench | Stance::Ladder => Some(Offer::Stop),
        _ => None,
    }
}

fn press(city: &mut City, map: &CityMap, id: EntityId, Intent { pressed, .. }: Intent<CityInput>) {
    let asks = [CityInput::INTERACT, CityInput::RIDE].into_iter().find(|&it| pressed.has(it));
    let offer = asks.and_then(|button| offer(city, map, id, button == CityInput::RIDE));
    let (Some(player), dt) = (city.players.get_mut(&id), city.world.tick_s()) else { return };
    match offer {
        Some(Offer::Board(boarding)) => player.board(boarding),
        Some(Offer::Perch(perch)) => player.perch(perch, dt),
        Some(Offer::GetOut) => player.step_out(dt),
        Some(Offer::BailOut) => player.bail(),
        Some(Offer::Stop) => player.alight(&city.world),
        None => {}
    }
    match player.stance {
        Stance::Foot if pressed.has(CityInput::COVER) => player.take_cover(map),
        Stance::Cover if pressed.has(CityInput::COVER) => player.alight(&city.world),
        Stance::Cover | Stance::Ladder if pressed.has(CityInput::JUMP) => {
            player.alight(&city.world)
        }
        _ => {}
    }
    player.jumps = player.stance == Stance::Foot && pressed.has(CityInput::JUMP);
    if let Some(ride) = player.driving().filter(|_| pressed.has(CityInput::RESET)) {
        reset::start(city, map, ride);
    }
}

fn hold(city: &mut City, map: &CityMap, id: EntityId, Intent { held, .. }: Intent<CityInput>) {
    let (Some(player), dt) = (city.players.get_mut(&id), city.world.tick_s()) else { return };
    match player.stance {
        Stance::Bench if player.wants_up(held, dt) => player.alight(&city.world),
        Stance::Cover if player.wants_out_of_cover(held) => player.alight(&city.world),
        _ => {}
    }
    let pace_m_s = player.pace_m_s(held, &map.rules, dt);
    player.wish_m_s = match player.stance {
        Stance::Foot | Stance::Cover => held.way() * pace_m_s,
        Stance::Ladder => Vec3::Y * player.climb_m_s(held),
        _ => Vec3::ZERO,
    };
    if let Some(vehicle) = player.driving().and_then(|ride| city.vehicles.get_mut(&ride)) {
        vehicle.obey(held);
    }
}

impl Player {
    fn driving(&self) -> Option<EntityId> {
        self.ride.filter(|_| self.stance == Stance::Seated && self.place == 0)
    }
}
