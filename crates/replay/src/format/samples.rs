//! The view track's samples. Each lists what has changed since the one before, as residuals against
//! a straight line through the last two. A segment's first sample starts from nothing.

use std::collections::BTreeMap;

use tickhost_core::schema::FieldInfo;
use tickhost_core::{EntityId, Kind, Schema, Seat, Tick, View};

use super::bytes::too_large;
use super::schema::public;
use super::{Bytes, Player, put};
use crate::Error;

struct Track {
    kind: Kind,
    /// Each public lane's value, and its change when it was last listed.
    lanes: Vec<(i32, i32)>,
    /// The number of the last sample that listed it.
    listed: u32,
}

/// What the writer and the reader both know.
struct Shared {
    /// For each kind, each public lane's place in its entity, and whether it is continuous.
    layouts: Vec<Vec<(usize, bool)>>,
    tracks: BTreeMap<u32, Track>,
    players: Vec<Player>,
    tick: Tick,
    samples: u32,
}

impl Shared {
    fn new(schema: &Schema) -> Self {
        let lanes =
            |it: &FieldInfo| it.lanes.clone().zip(std::iter::repeat(it.shape.is_continuous()));
        let layouts = schema.kinds().iter().map(|kind| public(kind).flat_map(lanes).collect());
        let (tracks, players) = (BTreeMap::new(), Vec::new());
        Self { layouts: layouts.collect(), tracks, players, tick: 0, samples: 0 }
    }

    /// Lists an entity. `value` takes a lane's place and its prediction, and gives its value.
    fn list(
        &mut self,
        id: u32,
        new: Option<Kind>,
        mut value: impl FnMut(usize, i32) -> Result<i32, Error>,
    ) -> Result<(), Error> {
        if let Some(kind) = new {
            let layout = self.layouts.get(usize::from(kind.0));
            let width = layout.ok_or_else(|| Error::damaged("an entity is of no kind"))?.len();
            self.tracks.insert(id, Track { kind, lanes: vec![(0, 0); width], listed: 0 });
        }
        let track = self.tracks.get_mut(&id);
        let track =
            track.ok_or_else(|| Error::damaged("a sample changes an entity that is not there"))?;
        let was_moving = track.listed + 1 == self.samples;
        let layout = &self.layouts[usize::from(track.kind.0)];
        for ((last, change), &(place, is_continuous)) in track.lanes.iter_mut().zip(layout) {
            let guess = last.wrapping_add(if was_moving && is_continuous { *change } else { 0 });
            let now = value(place, guess)?;
            (*last, *change) = (now, if new.is_some() { 0 } else { now.wrapping_sub(*last) });
        }
        track.listed = self.samples;
        Ok(())
    }
}

/// Writes one segment.
pub(crate) struct SampleWriter(Shared);

impl SampleWriter {
    pub(crate) fn new(schema: &Schema) -> Self {
        Self(Shared::new(schema))
    }

    pub(crate) fn write(&mut self, tick: Tick, view: &View, players: &[Player], out: &mut Vec<u8>) {
        let state = &mut self.0;
        put(out, tick - std::mem::replace(&mut state.tick, tick));
        state.samples += 1;

        let mut last = 0;
        state.tracks.retain(|&id, _| {
            let is_there = EntityId::new(id).is_some_and(|id| view.get(id).is_some());
            if !is_there {
                put(out, id - std::mem::replace(&mut last, id));
            }
            is_there
        });
        out.push(0);

        let mut last = 0;
        for entity in view.iter() {
            let (id, kind, lanes) = (entity.id().get(), entity.kind(), entity.lanes());
            let known = state.tracks.get(&id).filter(|track| track.kind == kind);
            let now = state.layouts[usize::from(kind.0)].iter().map(|&(place, _)| lanes[place]);
            if known.is_some_and(|track| now.eq(track.lanes.iter().map(|lane| lane.0))) {
                continue;
            }
            let new = known.is_none().then_some(kind);
            put(
                out,
                u64::from(id - std::mem::replace(&mut last, id)) << 1 | u64::from(new.is_some()),
            );
            out.extend(new.map(|kind| kind.0));
            let listed = state.list(id, new, |place, guess| {
                let residual = lanes[place].wrapping_sub(guess);
                put(out, ((residual << 1) ^ (residual >> 31)) as u32);
                Ok(lanes[place])
            });
            listed.expect("the view is of the writer's schema");
        }
        out.push(0);

        if state.players == players {
            return out.push(0);
        }
        state.players = players.to_vec();
        put(out, players.len() as u64 + 1);
        for Player { seat, name, entity } in players {
            put(out, *seat);
            put(out, *entity);
            put(out, name.len() as u64);
            out.extend(name.as_bytes());
        }
    }
}

/// Reads one segment.
pub(crate) struct SampleReader(Shared);

impl SampleReader {
    pub(crate) fn new(schema: &Schema) -> Self {
        Self(Shared::new(schema))
    }

    /// Moves on by one sample, and returns its tick.
    pub(crate) fn read(&mut self, bytes: &mut Bytes<'_>) -> Result<Tick, Error> {
        let state = &mut self.0;
        state.tick = state.tick.checked_add(bytes.number()?).ok_or_else(too_large)?;
        state.samples += 1;

        let mut id = 0u32;
        while let gap @ 1.. = bytes.number::<u32>()? {
            id = id.checked_add(gap).ok_or_else(too_large)?;
            state.tracks.remove(&id);
        }

        let mut id = 0u32;
        while let intro @ 1.. = bytes.number::<u64>()? {
            id = u32::try_from(u64::from(id) + (intro >> 1)).map_err(|_| too_large())?;
            let new = if intro & 1 == 1 { Some(Kind(bytes.take(1)?[0])) } else { None };
            state.list(id, new, |_, guess| {
                let zigzag: u32 = bytes.number()?;
                Ok(guess.wrapping_add((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)))
            })?;
        }

        if let Some(count) = bytes.number::<u32>()?.checked_sub(1) {
            let players = (0..count).map(|_| {
                let (seat, entity) = (bytes.number()?, bytes.number()?);
                Ok(Player { seat, entity, name: String::from_utf8_lossy(bytes.counted()?).into() })
            });
            state.players = players.collect::<Result<_, Error>>()?;
        }
        Ok(state.tick)
    }

    /// Replaces `view`, which is of the stored schema, with the last sample.
    pub(crate) fn fill(&self, view: &mut View) {
        let mut lanes = Vec::new();
        view.fill(|view| {
            for (&id, track) in &self.0.tracks {
                let Some(id) = EntityId::new(id) else { continue };
                lanes.clear();
                lanes.extend(track.lanes.iter().map(|lane| lane.0));
                view.add(id, track.kind).set_lanes(&lanes);
            }
            for player in self.players() {
                let focus = EntityId::new(player.entity);
                focus.into_iter().for_each(|id| view.focus(Seat(player.seat), id));
            }
        });
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.0.players
    }
}
