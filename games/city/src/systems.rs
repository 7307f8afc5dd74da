//! The systems, in the order of a tick.

use tickhost_core::{Effects, Frame, Happening, Intent, Seat, Tick};

use crate::combat::{projectiles, targets};
use crate::fixtures::{doors, furniture, lifts, strips};
use crate::items::{orders, panels, pickups, stations};
use crate::people::{
    boarding, deeds, fair, figures, hits, intents, leaving, offers, perches, spawning, status,
    walking,
};
use crate::vehicles::{bays, crashes, driving, fire, reset, sinking, substeps};
use crate::{City, CityCommand, CityInput, CityMap, Out, ai, crates, missions};

/// Makes what a level reset makes anew.
pub(crate) fn lay_out(city: &mut City, map: &CityMap) {
    bays::fill_all(city, map);
    doors::hang(city, map);
    stations::install(city, map);
    figures::post(city, map);
    ai::start(city, map);
    pickups::lay_out(city, map);
}

pub(crate) fn host_tick(city: &mut City, map: &CityMap, frame: &Frame<City>, out: &mut Out) {
    frame.happenings.iter().for_each(|happening| take_in(city, map, happening, out));
    strips::watch(city);
    figures::keep_posts(city, map);
    out.timed("ai", |out| ai::think(city, map, frame.tick, out));
    projectiles::fly(city, map, frame.tick, out);
    shared_tick(city, map, frame.tick, |seat| frame.intent(seat).copied(), out);
    spawning::tend_the_dead(city, map);
    spawning::rescue(city, map);
    reset::rescue(city, map);
    crates::rescue(city, map);
    furniture::rescue(city, map);
    bays::clear_away(city, map);
    bays::refill(city, map);
    pickups::clear_away(city);
    panels::refresh(city, map);
    missions::step(city, map, frame.tick, out);
    targets::record(city, map, frame.tick.wrapping_add(1));
    if let Some(clock) = &mut city.clock {
        clock.advance(&map.rules, city.world.tick_s());
        city.sky = clock.sky(&map.rules);
    }
}

fn take_in(city: &mut City, map: &CityMap, happening: &Happening<CityCommand>, out: &mut Out) {
    match *happening {
        Happening::Join { seat, ref party, .. } => {
            spawning::join(city, map, seat, party.as_ref());
            missions::note_join(city, map, seat, out);
        }
        Happening::Leave(seat) => {
            spawning::leave(city, map, seat);
            missions::note_leave(city, seat);
        }
        Happening::Run(ref news) => missions::hear(city, map, news, out),
        Happening::Command(seat, CityCommand::Phone(command)) => {
            missions::obey(city, map, seat, command, out)
        }
        Happening::Command(seat, command) => {
            city.player_in(seat)
                .into_iter()
                .for_each(|id| orders::obey(city, map, id, command, out));
        }
        Happening::Opened => city.clock.iter_mut().for_each(|clock| clock.restart(&map.rules)),
        Happening::ResetLevel => {
            missions::call_off(city, map, out);
            furniture::replant(city, |_| true);
            city.projectiles.clear();
            crates::send_home(city);
            // The players are out of the way of the bays while those are filled.
            let players = city.take_people(|it| it.seat.is_some());
            lay_out(city, map);
            spawning::restart(city, map, players);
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
    intents::obey(city, map, tick, intent_of, out);
    deeds::work(city, map, out);
    boarding::advance(city, map, out);
    leaving::advance(city, map);
    boarding::count_heads(city);

    lifts::run(city, map, tick);
    doors::run(city, map);
    strips::unroll_and_pop(city, out);
    reset::advance(city);
    driving::drive(city, map);
    furniture::loosen(city, map, out);
    crates::float(city, map);
    let afoot = hits::afoot(&city.people);
    let parts = substeps::needed(city, &afoot);
    city.ticks_by_substeps[usize::from(parts) - 1] += 1;
    let City { world, people, vehicles, life, .. } = city;
    world.step_in_parts(&map.scenery, parts, |world, part| {
        hits::strike(
            (world, people, vehicles),
            (map, &afoot),
            (part, parts),
            (&mut life.crimes, out),
        );
    });

    crashes::suffer(city, map, out);
    sinking::soak(city, map);
    fire::burn(city, map, out);
    walking::walk(city, map, tick, out);
    perches::advance(city, map);
    status::advance(city, map);
    fair::advance(city, map);
    boarding::count_heads(city);
    offers::prompt(city, map, tick);
}
