//! The coding of one snapshot, part by part.

use tickhost_core::{EntityId, Kind, Tick};

use super::arithmetic::Coder;
use super::entity::Pass;
use super::lane::Lane;
use super::layout::Layout;
use super::models::Models;
use super::version::{Tier, Trail, Version};

/// What a snapshot says besides its entities.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Header {
    pub(crate) tick: Tick,
    /// Whether every change fitted, so that what is not listed is known to be unchanged.
    pub(crate) complete: bool,
    pub(crate) focus: Option<EntityId>,
    /// The input packet that came last, and how many milliseconds before this tick's step.
    pub(crate) echo: Option<(u16, u16)>,
    pub(crate) input_loss_percent: u8,
    pub(crate) late_inputs: u32,
    pub(crate) presses_taken: u32,
    /// How often the host has halved its rate of snapshots, to keep its tick.
    pub(crate) halvings: u8,
    pub(crate) removed: u32,
    pub(crate) changed: u32,
}

impl Header {
    pub(super) const LANES: usize = 11;

    fn to_lanes(self) -> [u32; Self::LANES] {
        let (echo, held_ms) = self.echo.map_or((0, 0), |(it, ms)| (u32::from(it) + 1, ms.into()));
        [
            self.tick,
            self.complete.into(),
            self.focus.map_or(0, EntityId::get),
            echo,
            held_ms,
            self.input_loss_percent.into(),
            self.late_inputs,
            self.presses_taken,
            self.halvings.into(),
            self.removed,
            self.changed,
        ]
    }

    fn from_lanes(lanes: [u32; Self::LANES]) -> Self {
        let [tick, complete, focus, echo, held_ms, loss, late, presses, halvings, removed, changed] =
            lanes;
        Self {
            tick,
            complete: complete != 0,
            focus: EntityId::new(focus),
            echo: echo.checked_sub(1).map(|number| (number as u16, held_ms as u16)),
            input_loss_percent: loss as u8,
            late_inputs: late,
            presses_taken: presses,
            halvings: halvings as u8,
            removed,
            changed,
        }
    }
}

/// What an entity is coded against.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Baseline {
    /// Nothing, so its kind is given.
    None(Kind),
    /// Its version in the snapshot with this number, and whether that has a trail.
    Snapshot(u32, bool),
}

/// What comes before an entity's lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intro {
    /// How far its id is past the one listed before it, less one.
    pub(crate) skipped: u32,
    pub(crate) baseline: Baseline,
}

impl Intro {
    /// What a decoder passes in.
    pub(crate) const BLANK: Self = Self { skipped: 0, baseline: Baseline::Snapshot(0, false) };
}

/// What is remembered of a snapshot's header, which a later one is coded against.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heading {
    pub(crate) snapshot: u32,
    lanes: [Lane; Header::LANES],
}

/// An entity to be coded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject<'a> {
    pub(crate) base: Option<&'a Version>,
    pub(crate) trail: Option<&'a Trail>,
    /// A decoder leaves these three as they are.
    pub(crate) tier: Tier,
    pub(crate) values: &'a [i32],
    /// Whether anything but its motion may have changed since the baseline.
    pub(crate) may_have_stirred: bool,
}

pub(crate) struct Context<'a, C> {
    pub(crate) coder: C,
    pub(crate) models: Models,
    pub(crate) heading: Heading,
    layouts: &'a [Layout],
    tick_hz: u16,
    tick: Tick,
    /// The number of the newest snapshot that was acknowledged, which is where most baselines are.
    base: u32,
}

impl<'a, C: Coder> Context<'a, C> {
    /// `base` is the heading of that snapshot, if there is one.
    pub(crate) fn new(
        coder: C,
        models: Models,
        (layouts, tick_hz): (&'a [Layout], u16),
        base: Option<Heading>,
    ) -> Self {
        Self {
            coder,
            models,
            heading: base.unwrap_or_default(),
            layouts,
            tick_hz,
            tick: 0,
            base: 0,
        }
    }

    /// Starts the snapshot numbered `snapshot`, which is `age` after the base.
    pub(crate) fn header(&mut self, (snapshot, age): (u32, u32), header: Header) -> Header {
        (self.heading.snapshot, self.base) = (snapshot, snapshot.wrapping_sub(age));
        let mut values = header.to_lanes();
        for ((lane, models), value) in
            self.heading.lanes.iter_mut().zip(&mut self.models.header).zip(&mut values)
        {
            *lane = lane.code_whole(&mut self.coder, models, *value as i32, age as f32);
            *value = lane.value as u32;
        }
        self.tick = values[0];
        Header::from_lanes(values)
    }

    /// Codes how far a removed id is past the one before it, less one.
    pub(crate) fn removal(&mut self, skipped: u32) -> u32 {
        self.coder.unsigned(&mut self.models.removed_gaps, skipped)
    }

    pub(crate) fn intro(&mut self, intro: Intro) -> Intro {
        let Self { coder, models, .. } = self;
        let skipped = coder.unsigned(&mut models.changed_gaps, intro.skipped);
        let (is_new, number, has_trail) = match intro.baseline {
            Baseline::None(kind) => (true, kind.0.into(), false),
            Baseline::Snapshot(snapshot, has_trail) => {
                (false, self.base.wrapping_sub(snapshot), has_trail)
            }
        };
        let baseline = if coder.bit(&mut models.is_new, is_new) {
            Baseline::None(Kind(coder.unsigned(&mut models.kinds, number) as u8))
        } else {
            let age = coder.unsigned(&mut models.baseline_ages, number);
            Baseline::Snapshot(
                self.base.wrapping_sub(age),
                coder.bit(&mut models.has_trail[usize::from(age == 0)], has_trail),
            )
        };
        Intro { skipped, baseline }
    }

    pub(crate) fn entity(&mut self, kind: Kind, it: Subject<'_>) -> Version {
        let Self { coder, models, tick, tick_hz, .. } = self;
        let was = it.base.map(|base| base.tier);
        let tier = Tier {
            rough: coder.bit(
                &mut models.is_rough[usize::from(was.is_some_and(|it| it.rough))],
                it.tier.rough,
            ),
            owned: coder.bit(
                &mut models.is_owned[usize::from(was.is_some_and(|it| it.owned))],
                it.tier.owned,
            ),
        };
        // An entity that is last known from over a second ago has been at rest since.
        let ticks = it.base.map_or(0, |base| tick.wrapping_sub(base.tick));
        let ticks = if ticks > (*tick_hz).into() { 0.0 } else { ticks as f32 };
        let (snapshot, tick, layout) =
            (self.heading.snapshot, *tick, &self.layouts[usize::from(kind.0)]);
        let mut version = match it.base {
            Some(base) => Version { snapshot, tick, tier, ..base.clone() },
            None => Version {
                snapshot,
                tick,
                tier,
                steers: false,
                has_stirred: true,
                motion: Default::default(),
                rest: None,
            },
        };
        let models = models.of(kind.0.into(), layout);
        let mut pass = Pass {
            coder,
            models,
            layout,
            tier,
            tick_hz: (*tick_hz).into(),
            ticks,
            values: it.values,
        };
        pass.motion(&mut version, it.trail);
        pass.rest(&mut version, was, it.may_have_stirred);
        version
    }
}

/// Codes which set of models a snapshot is coded from, and whether it is kept. These come first.
pub(crate) fn choice_of_models(
    coder: &mut impl Coder,
    (set, is_kept): (bool, bool),
) -> (bool, bool) {
    (coder.even(set), coder.even(is_kept))
}
