//! The systems, in the order of a tick. Every mechanic resolves in this one order.

use tickhost_core::{Effects, Frame, Happening};

use crate::fight::strategy::Playbook;
use crate::fight::{Turn, areas, bosses, movement, resolving, statuses, timeline};
use crate::schema::Phase;
use crate::{Raid, RaidInput, RaidMap, Slot};

pub(crate) fn tick(raid: &mut Raid, map: &RaidMap, frame: &Frame<Raid>, out: &mut Effects<Raid>) {
    take_in(raid, map, frame, out);
    if raid.fight.paused {
        return;
    }
    let (encounter, strategy) = (raid.lobby.chosen(map), raid.lobby.strategy);
    let turn = &mut Turn { fight: &mut raid.fight, encounter, out };
    timeline::advance(turn);
    let playbook = Playbook::new(turn.fight, encounter, strategy);
    let intents = Slot::ALL.map(|slot| {
        let played = turn
            .fight
            .raider(slot)
            .seat
            .map(|seat| frame.intent(seat).copied().unwrap_or_default());
        let played = played.filter(|intent| !intent.held.autopilot);
        (played.unwrap_or_else(|| playbook.decide(slot)), played.is_none())
    });
    movement::run(turn, intents);
    bosses::walk(turn);
    areas::follow(turn);
    resolving::resolve(turn);
    statuses::wear(turn);
    turn.settle_deaths();
    timeline::conclude(turn);
}

fn take_in(raid: &mut Raid, map: &RaidMap, frame: &Frame<Raid>, out: &mut Effects<Raid>) {
    for happening in &frame.happenings {
        match happening {
            Happening::Opened => raid.lobby.is_open = true,
            Happening::Join { seat, .. } => raid.join(*seat),
            Happening::Leave(seat) => raid.leave(map, *seat),
            Happening::Command(seat, command) => {
                raid.obey(map, *seat, command, out)
                    .unwrap_or_else(|why| out.tell(*seat, why.to_owned()));
            }
            Happening::ResetLevel => raid.fight.reset(raid.lobby.chosen(map)),
            _ => {}
        }
    }
    let host = raid.lobby.host().and_then(|seat| frame.intent(seat));
    let is_asked =
        host.is_some_and(|it| it.pressed.has(RaidInput::START)) && !raid.fight.is_under_way();
    // A room that no server has opened, as in `sim`, may never have a host to start it.
    let is_unattended = frame.tick == 0 && !raid.lobby.is_open && raid.fight.phase == Phase::Lobby;
    if is_asked || is_unattended {
        raid.start(map, out);
    }
}
