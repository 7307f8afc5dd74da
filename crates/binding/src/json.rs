//! Events and measurements, in the shapes that the SDK declares.

use serde_json::{Value, json};
use tickhost_core::Game;
use tickhost_net::{ClientEvent, ClientStats, EMOTES, QUICK_CHAT, Room};

/// `None` for an event that the SDK has no shape for.
pub(crate) fn event<G: Game>(event: ClientEvent<G>, room: Option<&Room<G>>) -> Option<Value> {
    Some(match event {
        ClientEvent::NeedLevel(hash) => json!({"type": "need_level", "hash": hash.to_string()}),
        ClientEvent::Welcome => {
            let room = room?;
            let seated = Some(room).filter(|room| !room.is_spectator());
            json!({
                "type": "welcome",
                "seat": seated.map(|room| room.seat),
                "name": room.name,
                "level": room.content.text(),
                "scene": scene(room),
                "quick_chat": QUICK_CHAT,
                "emotes": EMOTES,
                "mode": room.mode,
                "tick_hz": room.tick_hz,
                "snapshot_hz": room.snapshot_hz,
                "resume": seated.map(|room| room.resume.to_string()),
            })
        }
        ClientEvent::Level => {
            json!({"type": "level", "level": room?.content.text(), "scene": scene(room?)})
        }
        ClientEvent::Joined(seat, name) => {
            let member = room?.roster.get(&seat).filter(|it| it.name == name);
            let (account, party) = member.map(|it| (&it.account, &it.party)).unzip();
            json!({"type": "joined", "seat": seat, "name": name, "account": account, "party": party})
        }
        ClientEvent::Heard(heard) => json!({"type": "heard", "heard": heard}),
        ClientEvent::Run(status) => json!({"type": "run", "status": status}),
        ClientEvent::Left(seat) => json!({"type": "left", "seat": seat}),
        ClientEvent::Message(message) => json!({"type": "message", "message": message}),
        ClientEvent::Event(tick, entity, event) => {
            json!({"type": "event", "tick": tick, "entity": entity, "event": event})
        }
        ClientEvent::Resynced(tick, difference) => {
            let unknown = || json!({"entity": null, "field": "", "left": "", "right": ""});
            let mut event = difference.map_or_else(unknown, |it| json!(it));
            (event["type"], event["tick"]) = (json!("resynced"), json!(tick));
            event
        }
        ClientEvent::Moved(url) => json!({"type": "moved", "url": url}),
        ClientEvent::Followed => json!({"type": "followed"}),
        ClientEvent::Closed(close) => {
            json!({"type": "closed", "code": close.code, "reason": close.reason})
        }
        _ => return None,
    })
}

fn scene<G: Game>(room: &Room<G>) -> Option<Value> {
    G::describe(room.content.map())?.parse().ok()
}

pub(crate) fn stats(stats: &ClientStats) -> Value {
    json!({
        "rtt_ms": stats.rtt_ms,
        "jitter_ms": stats.jitter_ms,
        "loss_down": stats.loss_down,
        "loss_up": stats.loss_up,
        "lead_ticks": stats.lead_ticks,
        "interpolation_delay_ms": stats.interpolation_delay_ms,
        "drawn_tick": stats.drawn_tick,
        "prediction_error_m": stats.last_prediction_error_m.map_or(0.0, |(_, error)| error),
        "entities": stats.entities,
        "predicted": stats.predicted,
        "bytes_down": stats.bytes_down,
        "bytes_up": stats.bytes_up,
        "snapshots": stats.snapshots,
        "rollbacks": stats.rollbacks,
        "late_inputs": stats.late_inputs,
        "hashes": stats.hashes,
        "resyncs": stats.resyncs,
        "last_hash": stats.last_hash.map(|(tick, hash)| json!({"tick": tick, "hash": hash.to_string()})),
    })
}
