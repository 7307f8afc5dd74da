//! What a player's keys do.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Intent, Seat, Tick};

use super::offers::{Offer, offer};
use super::{Person, deeds};
use crate::combat::shooting;
use crate::schema::{Stance, Status};
use crate::vehicles::{garages, reset};
use crate::{City, CityInput, CityMap, Out};

/// Turns each player's intent into the controls of their legs, their weapon or their vehicle.
pub(crate) fn obey(
    city: &mut City,
    map: &CityMap,
    tick: Tick,
    intent_of: impl Fn(Seat) -> Option<Intent<CityInput>>,
    out: &mut Out,
) {
    let intents = city.people.iter().filter_map(|(&id, it)| Some((id, intent_of(it.seat?)?)));
    for (id, intent) in intents.collect::<Vec<_>>() {
        let player = city.person(id);
        let is_stirring = intent.held.way() != Vec3::ZERO || intent.pressed.count() > 0;
        if is_stirring && player.stance == Stance::Bench {
            player.wake();
        }
        let (slot, handbrake) = (intent.held.slot, player.is_held);
        let idle = Intent::holding(CityInput { slot, handbrake, ..CityInput::default() });
        let intent = if player.status == Status::Awake && !player.is_held { intent } else { idle };
        press(city, map, id, intent, out);
        hold(city, map, id, intent);
        shooting::handle(city, map, (id, tick), intent, out);
    }
}

fn press(
    city: &mut City,
    map: &CityMap,
    id: EntityId,
    Intent { pressed, .. }: Intent<CityInput>,
    out: &mut Out,
) {
    let asks = [CityInput::INTERACT, CityInput::RIDE].into_iter().find(|&it| pressed.has(it));
    let offer = asks.and_then(|button| offer(city, map, id, button == CityInput::RIDE));
    if let Some(Offer::At(prompt, target)) = offer {
        let done = deeds::act(city, map, (id, target), prompt, out);
        city.report(id, done, out);
    }
    let (Some(player), dt) = (city.people.get_mut(&id), city.world.tick_s()) else { return };
    match offer {
        Some(Offer::Board(boarding)) => player.board(boarding),
        Some(Offer::Perch(perch)) => player.perch(perch, dt),
        Some(Offer::GetOut) => player.step_out(dt),
        Some(Offer::BailOut) => player.bail(),
        Some(Offer::Stop) => player.alight(&city.world),
        Some(Offer::At(..)) | None => {}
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
    let service = [CityInput::SERVICE, CityInput::STORE].into_iter().find(|&it| pressed.has(it));
    if let Some(button) = service.filter(|_| city.is_host()) {
        let done = garages::serve(city, map, id, button == CityInput::STORE, out);
        city.report(id, done, out);
    }
}

fn hold(city: &mut City, map: &CityMap, id: EntityId, Intent { held, .. }: Intent<CityInput>) {
    let (Some(player), dt) = (city.people.get_mut(&id), city.world.tick_s()) else { return };
    match player.stance {
        Stance::Bench if player.wants_up(held, dt) => player.alight(&city.world),
        Stance::Cover if player.wants_out_of_cover(held) => player.alight(&city.world),
        Stance::Working if held.way().dot(tickhost_core::math::heading(player.yaw)) < -0.5 => {
            player.alight(&city.world);
        }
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

impl Person {
    pub(crate) fn driving(&self) -> Option<EntityId> {
        self.ride.filter(|_| self.stance == Stance::Seated && self.place == 0)
    }
}
