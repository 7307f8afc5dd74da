//! What a pull did to the party, in a line.

use std::collections::BTreeMap;

use tickhost_core::EntityId;
use tickhost_raid::{RaidEvent, Slot};

use crate::room::Room;

const NAMES: [&str; 8] = ["T1", "T2", "H1", "H2", "D1", "D2", "D3", "D4"];

pub(crate) fn name(slot: Slot) -> &'static str {
    NAMES[slot as usize]
}

impl Room {
    /// Such as `4 T1 H2 -40!; 4 H2 dies of slam`: when, who, and the health that each lost or gained
    /// on that tick in all. `!` marks what was avoidable.
    pub(crate) fn log(&self) -> String {
        let moments = self.events.chunk_by(|a, b| a.0 == b.0);
        moments.flat_map(moment).collect::<Vec<_>>().join("; ")
    }
}

fn moment(events: &[(f32, EntityId, RaidEvent)]) -> Vec<String> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    let mut outcomes = Vec::new();
    for slot in Slot::ALL {
        let (mut lost, mut death) = (BTreeMap::<&str, f32>::new(), None);
        for (_, _, event) in events.iter().filter(|it| it.1 == slot.entity()) {
            match event {
                RaidEvent::Damage { amount } => *lost.entry("").or_default() += amount,
                RaidEvent::AvoidableHit { damage, .. } => {
                    *lost.entry("!").or_default() += damage;
                    *lost.entry("").or_default() -= damage;
                }
                RaidEvent::Death { by, .. } => death = Some(format!("dies of {by}")),
                _ => {}
            }
        }
        lost.retain(|mark, lost| *mark == "!" || lost.abs() > 0.01);
        let changes = lost.iter().map(|(mark, lost)| format!("{:+.0}{mark}", -lost));
        outcomes.extend(changes.chain(death).map(|what| (what, name(slot))));
    }
    outcomes.sort_by_key(|(what, _)| what.starts_with("dies"));
    for (what, who) in outcomes {
        match groups.iter_mut().find(|group| group.0 == what) {
            Some(group) => group.1.push(who),
            None => groups.push((what, vec![who])),
        }
    }
    let line = |(what, who): (String, Vec<&str>)| {
        let who = if who == NAMES { "all".to_owned() } else { who.join(" ") };
        format!("{} {who} {what}", events[0].0)
    };
    groups.into_iter().map(line).collect()
}
