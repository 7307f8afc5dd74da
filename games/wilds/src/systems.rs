//! The systems, in the order of a tick.

use tickhost_core::{Effects, Frame, Happening, Intent, Seat};

use crate::{Wilds, WildsCommand, WildsEvent, WildsInput, WildsMap, people, pets, props};

/// Ground is loaded this far ahead of a player, which is 14 s at a run.
const PLAYER_REACH_M: f32 = 100.0;
/// And this far around a pet or a prop, wherever it has got to.
const BODY_REACH_M: f32 = 8.0;
const CAMP_TICKS: u32 = 30;

pub(crate) fn host_tick(
    wilds: &mut Wilds,
    map: &WildsMap,
    frame: &Frame<Wilds>,
    out: &mut Effects<Wilds>,
) {
    frame.happenings.iter().for_each(|happening| take_in(wilds, map, happening, out));
    if frame.tick.is_multiple_of(CAMP_TICKS) {
        props::tend_camps(wilds, map);
    }
    shared_tick(wilds, map, |seat| frame.intent(seat).copied(), out);
    pets::routing::update_one_field(wilds, map);
    pets::steering::follow(wilds, map, frame.tick);
    people::seats::rescue(wilds, map);
    pets::orders::rescue(wilds, map);
    props::rescue(wilds, map);
}

fn take_in(
    wilds: &mut Wilds,
    map: &WildsMap,
    happening: &Happening<WildsCommand>,
    out: &mut Effects<Wilds>,
) {
    match *happening {
        Happening::Join { seat, .. } => {
            people::seats::join(wilds, map, seat);
            pets::orders::give_starting_pets(wilds, map, seat);
        }
        Happening::Leave(seat) => {
            people::seats::leave(wilds, seat);
            wilds.pets.iter_mut().for_each(|pets| pets.dismiss(seat));
        }
        Happening::Command(seat, command) => pets::orders::obey(wilds, map, (seat, command), out),
        Happening::ResetLevel => {
            props::send_home(wilds);
            people::seats::respawn_all(wilds, map);
        }
        _ => {}
    }
}

/// What clients predict too.
pub(crate) fn shared_tick(
    wilds: &mut Wilds,
    map: &WildsMap,
    intent_of: impl Fn(Seat) -> Option<Intent<WildsInput>>,
    out: &mut Effects<Wilds>,
) {
    stream_ground(wilds, map);
    props::float(wilds);
    wilds.world.step(wilds.ground.scenery(&map.landscape));
    people::walk(wilds, map, intent_of, out);
    for impact in wilds.world.impacts() {
        out.show(
            impact.body,
            WildsEvent::Knock { pos: impact.contact.pos, strength: impact.strength_m_s },
        );
    }
}

fn stream_ground(Wilds { world, ground, players, props, pets, .. }: &mut Wilds, map: &WildsMap) {
    ground.advance();
    players.values().for_each(|it| ground.keep(&map.landscape, it.mover.pos, PLAYER_REACH_M));
    let props = props.keys().filter_map(|&id| Some(world.state(id)?.pose.pos));
    for pos in props.chain(pets.iter().flat_map(|pets| pets.places())) {
        ground.keep(&map.landscape, pos, BODY_REACH_M);
    }
}
