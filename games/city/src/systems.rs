//! The systems, in the order of a tick.

use tickhost_core::{Effects, Frame, Happening, Intent, Seat};

use crate::{City, CityEvent, CityInput, CityMap, crates, people, vehicles};

pub(crate) fn host_tick(
    city: &mut City,
    map: &CityMap,
    frame: &Frame<City>,
    out: &mut Effects<City>,
) {
    frame.happenings.iter().for_each(|happening| take_in(city, map, happening));
    shared_tick(city, map, |seat| frame.intent(seat).copied(), out);
    people::seats::rescue(city, map);
    vehicles::rescue(city, map);
    crates::rescue(city, map);
    city.clock.iter_mut().for_each(|clock| clock.advance(&map.rules, city.world.tick_s()));
}

fn take_in(city: &mut City, map: &CityMap, happening: &Happening<()>) {
    match *happening {
        Happening::Join { seat, .. } => people::seats::join(city, map, seat),
        Happening::Leave(seat) => people::seats::leave(city, seat),
        Happening::Opened => city.clock.iter_mut().for_each(|clock| clock.restart(&map.rules)),
        Happening::ResetLevel => {
            vehicles::send_home(city);
            crates::send_home(city);
            people::seats::respawn_all(city, map);
        }
        _ => {}
    }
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
        out.show(
            impact.body,
            CityEvent::Crash { pos: impact.contact.pos, strength: impact.strength_m_s },
        );
    }
}
