//! The host's entities as the snapshots tell of them, now and for a moment back.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use tickhost_core::schema::{KindInfo, blend};
use tickhost_core::{EntityId, Kind, Schema, Seat, Tick, View};

use super::decoding::Snapshot;
use crate::Distribution;
use crate::codec::Tier;

/// How much of the past is kept, which bounds the interpolation delay.
const KEPT_S: u32 = 1;
/// How long a new host has to list an entity that the last one told of.
const DOUBT_S: u32 = 2;
/// How far past the last snapshot a moving entity carries on before it stops, and how far past its own last
/// news while snapshots have no room for it.
const MAX_EXTRAPOLATION_S: [f64; 2] = [0.25, 1.25];

struct Track {
    kind: Kind,
    tier: Tier,
    /// Oldest first, and never empty.
    samples: VecDeque<(Tick, Vec<i32>)>,
    /// When a snapshot last listed it.
    listed: Duration,
    moving: bool,
    removed: Option<Tick>,
    /// When it is taken to be gone, unless it is listed again.
    doubted_until: Option<Tick>,
}

pub(super) struct Mirror {
    schema: &'static Schema,
    seat: Seat,
    tick_hz: u16,
    tracks: BTreeMap<EntityId, Track>,
    /// The tick of the newest snapshot.
    pub(super) tick: Tick,
    pub(super) focus: Option<EntityId>,
    /// The tick and the arrival of the newest snapshot that left no change out.
    complete: (Tick, Duration),
}

impl Mirror {
    pub(super) fn new(schema: &'static Schema, seat: Seat, tick_hz: u16) -> Self {
        let complete = (0, Duration::ZERO);
        Self { schema, seat, tick_hz, tracks: BTreeMap::new(), tick: 0, focus: None, complete }
    }

    /// Whether the newest snapshot left no change out.
    pub(super) fn is_whole(&self) -> bool {
        self.complete.0 == self.tick
    }

    /// A new host does not know what this has, so it will not say which of that has gone.
    pub(super) fn doubt(&mut self, tick: Tick) {
        let until = tick.saturating_add(DOUBT_S * Tick::from(self.tick_hz));
        self.tracks.values_mut().for_each(|track| track.doubted_until = Some(until));
    }

    pub(super) fn apply(&mut self, now: Duration, snapshot: Snapshot) {
        let tick = snapshot.header.tick;
        let oldest = tick.saturating_sub(KEPT_S * Tick::from(self.tick_hz));
        for id in snapshot.removed {
            self.tracks.entry(id).and_modify(|track| _ = track.removed.get_or_insert(tick));
        }
        self.tracks.retain(|_, track| track.removed.is_none_or(|removed| removed > oldest));
        for (id, kind, tier, lanes) in snapshot.changed {
            let fresh = || Track {
                kind,
                tier,
                samples: VecDeque::new(),
                listed: now,
                moving: false,
                removed: None,
                doubted_until: None,
            };
            let track = self.tracks.entry(id).or_insert_with(fresh);
            if track.removed.is_some() || track.kind != kind {
                *track = fresh();
            }
            // One that starts to move was still where it stood when a snapshot last left it out.
            if let Some((_, stood)) = track.samples.back().filter(|it| it.0 < self.complete.0) {
                track.samples.push_back((self.complete.0, stood.clone()));
            }
            track.samples.push_back((tick, lanes));
            (track.tier, track.listed, track.doubted_until) = (tier, now, None);
            track.moving = track.is_moving(self.schema.kind(kind));
            while track.samples.len() > 2 + KEPT_S as usize * usize::from(self.tick_hz)
                || track.samples.get(1).is_some_and(|(next, _)| *next < oldest)
            {
                track.samples.pop_front();
            }
        }
        for track in self.tracks.values_mut() {
            if track.doubted_until.is_some_and(|until| snapshot.header.complete || tick >= until) {
                track.removed.get_or_insert(tick);
            }
        }
        (self.tick, self.focus) = (tick, snapshot.header.focus);
        if snapshot.header.complete {
            self.complete = (tick, now);
        }
    }

    /// Adds the entities as they were at `time`, in ticks, but for those that `skip` names.
    pub(super) fn write(&self, time: f64, view: &mut View, skip: impl Fn(EntityId) -> bool) {
        let mut lanes = Vec::new();
        for (&id, track) in self.tracks.iter().filter(|(id, _)| !skip(**id)) {
            if self.sample(track, time, &mut lanes) {
                let mut entity = view.add(id, track.kind);
                entity.set_lanes(&lanes).rough(track.tier.rough);
                if track.tier.owned {
                    entity.owner(self.seat);
                }
            }
        }
        if let Some(focus) = self.focus {
            view.focus(self.seat, focus);
        }
    }

    /// Returns whether the entity was there at `time`.
    fn sample(&self, track: &Track, time: f64, lanes: &mut Vec<i32>) -> bool {
        let later = track.samples.iter().rev().take_while(|(tick, _)| f64::from(*tick) > time);
        let after = track.samples.len() - later.count();
        if after == 0 || track.removed.is_some_and(|removed| f64::from(removed) <= time) {
            return false;
        }
        let (kind, (tick, before)) = (self.schema.kind(track.kind), &track.samples[after - 1]);
        lanes.clone_from(before);
        if let Some((next_tick, next)) = track.samples.get(after) {
            let share = (time - f64::from(*tick)) / (f64::from(*next_tick) - f64::from(*tick));
            blend::interpolate(kind, lanes, before, next, share);
        } else {
            let since = |time: f64| {
                (time - f64::from(self.complete.0.max(*tick))) / f64::from(self.tick_hz)
            };
            let most_s = (since(self.tick.into()).max(0.0) + MAX_EXTRAPOLATION_S[0])
                .min(MAX_EXTRAPOLATION_S[1]);
            blend::extrapolate(kind, lanes, since(time).clamp(0.0, most_s));
        }
        true
    }

    pub(super) fn record_staleness(&self, now: Duration, staleness_ms: &mut Distribution) {
        let ms_since = |then: Duration| now.saturating_sub(then).as_secs_f64() * 1000.0;
        // Most share their time, so runs of them are counted together.
        let mut run = (Duration::ZERO, 0);
        for track in self.tracks.values().filter(|it| it.moving && it.removed.is_none()) {
            let known = track.listed.max(self.complete.1);
            if known != run.0 {
                staleness_ms.record_many(ms_since(run.0), run.1);
                run = (known, 0);
            }
            run.1 += 1;
        }
        staleness_ms.record_many(ms_since(run.0), run.1);
    }
}

impl Track {
    /// Whether its last news was a velocity, or a change if its kind has no velocity.
    fn is_moving(&self, kind: &KindInfo) -> bool {
        let mut newest = self.samples.iter().rev().map(|(_, lanes)| lanes);
        let Some(last) = newest.next() else { return false };
        match kind.velocity() {
            Some(field) => last[field.lanes.clone()].iter().any(|&lane| lane != 0),
            None => newest.next().is_some_and(|before| before != last),
        }
    }
}
