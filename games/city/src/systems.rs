//! The systems, in the order of a tick.

use tickhost_core::{Effects, Frame, Happening, Intent, Seat, Tick};

use crate::fixtures::{furniture, lifts, strips};
use crate::people::{boarding, hits, intents, leaving, perches, spawning, status, walking};
use crate::vehicles::{bays, crashes, driving, fire, reset, sinking, substeps};
use crate::{City, CityInput, CityMap, crates};

pub(crate) fn host_tick(
    city: &mut City,
    map: &CityMap,
    frame: &Frame<City>,
    out: &mut Effects<City>,
) {
    frame.happenings.iter().for_each(|happening| take_in(city, map, happening));
    strips::watch(city);
    shared_tick(city, map, frame.tick, |seat| frame.intent(seat).copied(), out);
    spawning::choose_respawns(city, map);
    spawning::rescue(city, map);
    reset::rescue(city, map);
    crates::rescue(city, map);
    furniture::rescue(city, map);
    bays::clear_away(city, map);
    bays::refill(city, map);
    if let Some(clock) = &mut city.clock {
        clock.advance(&map.rules, city.world.tick_s());
        city.sky = clock.sky(&map.rules);
    }
}

fn take_in(city: &mut City, map: &CityMap, happening: &Happening<()>) {
    match *happening {
        Happening::Join { seat, .. } => spawning::join(city, map, seat),
        Happening::Leave(seat) => spawning::leave(city, seat),
        Happening::Opened => city.clock.iter_mut().for_each(|clock| clock.restart(&map.rules)),
        Happening::ResetLevel => {
            furniture::replant(city, |_| true);
            bays::fill_all(city, map);
            crates::send_home(city);
            spawning::respawn_all(city, map);
        }
        _ => {}
    }
}

/// What clients predict too. A player with no intent carries on with their last controls.
pub(crate) fn shared_tick(
    city: &mut City,
    map: &CityMap,
    tick: Tick,
    intent_of: impl Fn(Seat) -> Option<Intent<CityInput>>,
    out: &mut Effects<City>,
) {
    boarding::count_heads(city);
    intents::obey(city, map, intent_of);
    boarding::advance(city);
    leaving::advance(city, map);
    boarding::count_heads(city);

    lifts::run(city, map, tick);
    strips::unroll_and_pop(city, out);
    reset::advance(city);
    driving::drive(city, map);
    furniture::loosen(city, map, out);
    crates::float(city, map);
    let parts = substeps::needed(city);
    city.ticks_by_substeps[usize::from(parts) - 1] += 1;
    let City { world, players, vehicles, .. } = city;
    world.step_in_parts(&map.scenery, parts, |world, part| {
        hits::strike((world, players, vehicles), map, (part, parts), out);
    });

    crashes::suffer(city, map, out);
    sinking::soak(city, map);
    fire::burn(city, map, out);
    walking::walk(city, map, out);
    perches::advance(city, map);
    status::advance(city);
    boarding::count_heads(city);
    intents::prompt(city, map);
}
