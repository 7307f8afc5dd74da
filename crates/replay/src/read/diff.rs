//! Where two recordings part.

use std::cmp::Ordering;
use std::io::{Read, Seek};

use serde::Serialize;
use tickhost_core::{Difference, Frame, Game, Hash, Seat, Tick};

use super::inputs::{self, Inputs, Item};
use crate::{Error, Playback, Recording, Samples};

/// The first difference between two recordings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// How many steps the rooms had taken.
    pub tick: Tick,
    /// Where it was found: `header`, `frame`, `hash`, `checkpoint` or `view`.
    pub found_in: &'static str,
    /// What differs. For an input, the entity is its player's.
    #[serde(flatten)]
    pub difference: Difference,
}

type Found = Result<Option<Divergence>, Error>;

fn at(tick: Tick, found_in: &'static str, difference: Option<Difference>) -> Option<Divergence> {
    Some(Divergence { tick, found_in, difference: difference? })
}

/// Compares both tracks of two recordings of `G`. It steps nothing, so it shows what each room did,
/// and not what this build would do.
pub fn diff<G: Game, R: Read + Seek>(left: &mut Recording<R>, right: &mut Recording<R>) -> Found {
    let (in_inputs, in_header) = (in_inputs::<G, R>(left, right)?, in_header(left, right)?);
    let names_entity =
        |it: &Divergence| it.found_in == "checkpoint" && it.difference.entity.is_some();
    // Of those on one tick, the first wins.
    let found = match in_inputs.as_ref().is_some_and(names_entity) {
        true => [in_inputs, in_header, in_views(left, right)?],
        false => [in_header, in_inputs, in_views(left, right)?],
    };
    Ok(found.into_iter().flatten().min_by_key(|it| it.tick).or_else(|| in_extent(left, right)))
}

/// Compares the headers and the view tracks alone, which needs no game.
pub fn diff_views<R: Read + Seek>(left: &mut Recording<R>, right: &mut Recording<R>) -> Found {
    match in_header(left, right)? {
        None => Ok(in_views(left, right)?.or_else(|| in_extent(left, right))),
        found => Ok(found),
    }
}

fn in_header<R: Read + Seek>(left: &mut Recording<R>, right: &mut Recording<R>) -> Found {
    let fields = |it: &mut Recording<R>| {
        let hash = |text: &str| Hash::of(text.as_bytes()).to_string();
        Ok::<_, Error>([
            ("game", it.head().game.clone()),
            ("tick_hz", it.head().tick_hz.to_string()),
            ("level", hash(&it.level()?)),
            ("game_file", it.scene()?.game_file.map_or("none".into(), |text| hash(&text))),
            ("seed", it.setup()?.seed.to_string()),
        ])
    };
    let mut pairs = fields(left)?.into_iter().zip(fields(right)?);
    let difference =
        pairs.find_map(|((name, ours), (_, theirs))| Difference::of(name, ours, theirs));
    Ok(at(left.head().first_tick.max(right.head().first_tick), "header", difference))
}

/// For two that agree wherever both have something.
fn in_extent<R: Read + Seek>(left: &Recording<R>, right: &Recording<R>) -> Option<Divergence> {
    let ends = [
        ("first_tick", left.head().first_tick, right.head().first_tick),
        ("last_tick", left.last_tick(), right.last_tick()),
    ];
    ends.into_iter().find_map(|(name, a, b)| at(a.min(b), "header", Difference::of(name, a, b)))
}

fn in_views<R: Read + Seek>(left: &mut Recording<R>, right: &mut Recording<R>) -> Found {
    let (mut left, mut right) = (Samples::new(left)?, Samples::new(right)?);
    let (mut ours, mut theirs) = (left.advance()?, right.advance()?);
    while let Some((a, b)) = ours.zip(theirs) {
        if a == b
            && let found @ Some(_) = Difference::between_views(left.view(), right.view())
        {
            return Ok(at(a, "view", found));
        }
        ours = if a <= b { left.advance()? } else { ours };
        theirs = if b <= a { right.advance()? } else { theirs };
    }
    Ok(None)
}

fn in_inputs<G: Game, R: Read + Seek>(left: &mut Recording<R>, right: &mut Recording<R>) -> Found {
    let contents = (left.content::<G>()?, right.content::<G>()?);
    let mut readers = (Inputs::from_start(), Inputs::from_start());
    let (mut ours, mut theirs) = (readers.0.next(left)?, readers.1.next(right)?);
    // A hash names no field, so it is reported only if no checkpoint follows.
    let mut in_hash = None;
    while let Some(((tick, a), (other, b))) = ours.as_ref().zip(theirs.as_ref()) {
        let (tick, order) = (*tick, (*tick, a.rank()).cmp(&(*other, b.rank())));
        match (a, b) {
            _ if order != Ordering::Equal || a == b => {}
            (Item::Hash(a), Item::Hash(b)) => {
                in_hash = in_hash.or(at(tick, "hash", Difference::of("hash", a, b)));
            }
            (Item::Checkpoint(a), Item::Checkpoint(b)) => {
                let (a, b) = (inputs::restore(&contents.0, a)?, inputs::restore(&contents.1, b)?);
                return Ok(at(tick, "checkpoint", a.difference(&b)).or(in_hash));
            }
            (Item::Frame(a), Item::Frame(b)) if in_hash.is_none() => {
                let frames = (inputs::frame::<G>(tick, a)?, inputs::frame(tick, b)?);
                return Ok(at(tick, "frame", in_frame(left, &frames.0, &frames.1)));
            }
            _ => {}
        }
        ours = if order.is_le() { readers.0.next(left)? } else { ours };
        theirs = if order.is_ge() { readers.1.next(right)? } else { theirs };
    }
    Ok(in_hash)
}

fn in_frame<G: Game, R: Read + Seek>(
    recording: &mut Recording<R>,
    left: &Frame<G>,
    right: &Frame<G>,
) -> Option<Difference> {
    if let Some(mut found) = Difference::between(&left.happenings, &right.happenings) {
        found.path = format!("happenings{}", found.path);
        found.field.clone_from(&found.path);
        return Some(found);
    }
    left.intents.iter().chain(&right.intents).find_map(|&(seat, _)| {
        let mut found = Difference::between(&left.intent(seat), &right.intent(seat))?;
        (found.field, found.path) =
            (found.path.clone(), format!("intents[seat {seat}].{}", found.path));
        found.entity = entity_of(recording, seat, left.tick);
        Some(found)
    })
}

fn entity_of<R: Read + Seek>(
    recording: &mut Recording<R>,
    seat: Seat,
    tick: Tick,
) -> Option<tickhost_core::EntityId> {
    let mut playback = Playback::of(recording.schema().ok()?);
    let span = playback.load(&recording.segment(tick).ok()?).ok()?;
    // The sample after the frame has a player who joins in it.
    let sample = playback.next(tick.into()).unwrap_or(tick.clamp(*span.start(), *span.end()));
    Some(playback.draw(sample.into())?.focus_of(seat)?.id())
}
