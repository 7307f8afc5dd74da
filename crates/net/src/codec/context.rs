//! What the coder has learnt by the end of one snapshot. The next snapshot starts from the context
//! of the newest one that was acknowledged.

use tickhost_core::{EntityId, Kind, Schema, Tick};

use super::arithmetic::{Chance, Coder, Lengths};
use super::lane::{Lane, LaneModels};
use super::version::{Tier, Version};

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
    pub(crate) removed: u32,
    pub(crate) changed: u32,
}

impl Header {
    const LANES: usize = 10;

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
            self.removed,
            self.changed,
        ]
    }

    fn from_lanes(lanes: [u32; Self::LANES]) -> Self {
        let [tick, complete, focus, echo, held_ms, loss, late, presses, removed, changed] = lanes;
        Self {
            tick,
            complete: complete != 0,
            focus: EntityId::new(focus),
            echo: echo.checked_sub(1).map(|number| (number as u16, held_ms as u16)),
            input_loss_percent: loss as u8,
            late_inputs: late,
            presses_taken: presses,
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
    /// Its version in the snapshot with this number.
    Snapshot(u32),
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
    pub(crate) const BLANK: Self = Self { skipped: 0, baseline: Baseline::Snapshot(0) };
}

#[derive(Clone, Debug)]
pub(crate) struct Context {
    schema: &'static Schema,
    tick_hz: u16,
    /// The number of the snapshot that it was last used for.
    pub(crate) snapshot: u32,
    /// The same for the context that it was copied from, which is where most baselines are.
    base: u32,
    header: [Lane; Header::LANES],
    header_models: [LaneModels; Header::LANES],
    removed_gaps: Lengths,
    changed_gaps: Lengths,
    is_new: Chance,
    kinds: Lengths,
    baseline_ages: Lengths,
    /// By what the baseline had.
    is_rough: [Chance; 2],
    is_owned: [Chance; 2],
    /// Each kind's models, one kind after another.
    lanes: Vec<LaneModels>,
}

impl Context {
    /// The context that knows nothing.
    pub(crate) fn new(schema: &'static Schema, tick_hz: u16) -> Self {
        Self {
            schema,
            tick_hz,
            snapshot: 0,
            base: 0,
            header: Default::default(),
            header_models: [LaneModels::UNKNOWN; Header::LANES],
            removed_gaps: Lengths::UNKNOWN,
            changed_gaps: Lengths::UNKNOWN,
            is_new: Chance::EVEN,
            kinds: Lengths::UNKNOWN,
            baseline_ages: Lengths::UNKNOWN,
            is_rough: [Chance::EVEN; 2],
            is_owned: [Chance::EVEN; 2],
            lanes: vec![
                LaneModels::UNKNOWN;
                schema.kinds().iter().map(|kind| kind.lanes + 1).sum()
            ],
        }
    }

    /// Starts the snapshot numbered `snapshot`, which is `age` after this context's own.
    pub(crate) fn header(
        &mut self,
        coder: &mut impl Coder,
        (snapshot, age): (u32, u32),
        header: Header,
    ) -> Header {
        (self.snapshot, self.base) = (snapshot, snapshot.wrapping_sub(age));
        let (age, mut values) = (age as f32, header.to_lanes());
        let lanes = self.header.iter_mut().zip(&mut self.header_models);
        for ((lane, models), value) in lanes.zip(&mut values) {
            let pair = (lane.forecast(age, 0), *value as i32);
            *lane = lane.code(coder, models, pair, (age, 0), |it| it);
            *value = lane.value as u32;
        }
        Header::from_lanes(values)
    }

    /// Codes how far a removed id is past the one before it, less one.
    pub(crate) fn removal(&mut self, coder: &mut impl Coder, skipped: u32) -> u32 {
        coder.unsigned(&mut self.removed_gaps, skipped)
    }

    pub(crate) fn intro(&mut self, coder: &mut impl Coder, intro: Intro) -> Intro {
        let skipped = coder.unsigned(&mut self.changed_gaps, intro.skipped);
        let (is_new, number) = match intro.baseline {
            Baseline::None(kind) => (true, kind.0.into()),
            Baseline::Snapshot(snapshot) => (false, self.base.wrapping_sub(snapshot)),
        };
        let baseline = if coder.bit(&mut self.is_new, is_new) {
            Baseline::None(Kind(coder.unsigned(&mut self.kinds, number) as u8))
        } else {
            let age = coder.unsigned(&mut self.baseline_ages, number);
            Baseline::Snapshot(self.base.wrapping_sub(age))
        };
        Intro { skipped, baseline }
    }

    /// Codes an entity's tier and `values`, which a decoder leaves empty.
    pub(crate) fn entity(
        &mut self,
        coder: &mut impl Coder,
        (kind, base): (Kind, Option<&Version>),
        (tick, tier, values): (Tick, Tier, &[i32]),
    ) -> Version {
        let was = base.map_or(Tier::default(), |base| base.tier);
        let tier = Tier {
            rough: coder.bit(&mut self.is_rough[usize::from(was.rough)], tier.rough),
            owned: coder.bit(&mut self.is_owned[usize::from(was.owned)], tier.owned),
        };
        let first: usize = self.schema.kinds()[..kind.0.into()].iter().map(|it| it.lanes + 1).sum();
        let kind = self.schema.kind(kind);
        let mut version = Version::new(self.snapshot, tick, tier, kind);
        version.code(coder, &mut self.lanes[first..], (kind, self.tick_hz), base, values);
        version
    }
}
