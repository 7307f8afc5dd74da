//! The systems, in the order of a tick.

use tickhost_core::{Effects, Frame, Intent, Seat};

use crate::{City, CityEvent, CityInput, CityMap, crates, people, vehicles};

pub(crate) fn host_tick(
    city: &mut City,
    map: &CityMap,
    frame: &Frame<City>,
    out: &mut Effects<City>,
) {
    people::seats::admit(city, map, &frame.happenings);
    shared_tick(city, map, |seat| frame.intent(seat).copied(), out);
    people::seats::rescue(city, map);
    vehicles::rescue(city, map);
    crates::rescue(city, map);
}

/// What clients predict too. A player with no intent carries on with their last controls.
pub(crate) fn shared_tick(
    city: &mut City,
    map: &CityMap,
    intent_of: impl Fn(Seat) -> Option<Intent<CityInput>>,
    out: &mut Effects<City>,
) {
    people::obey(city, map, intent_of);
    people::boarding::advance(city, map);
    vehicles::drive(city, map);
    city.world.step(&map.scenery);
    people::walking::walk(city, map);
    people::boarding::prompt(city, map);
    for impact in city.world.impacts() {
        out.show(impact.body, CityEvent::Crash { pos: impact.pos, strength: impact.strength_m_s });
    }
}
