//! Runs the game's predictor ahead of the snapshots, and rolls it back when they disagree.

use std::collections::VecDeque;

use tickhost_core::math::Vec3;
use tickhost_core::schema::{Audience, FieldInfo, blend};
use tickhost_core::{Effects, Entity, EntityId, Game, Predictor, Tick, View};

use super::cues::Cues;
use super::inputs::Inputs;

/// The furthest that a prediction runs past its snapshot, which bounds the work of one rollback.
const MAX_LEAD_S: f32 = 1.5;
const MAX_LEAD_TICKS: Tick = 200;

/// What the prediction borrows from its session.
pub(super) struct Parts<'a, G: Game> {
    pub(super) map: &'a G::Map,
    pub(super) inputs: &'a Inputs<G::Input>,
    pub(super) cues: &'a mut Cues<G::Event>,
    pub(super) focus: Option<EntityId>,
}

pub(super) struct Prediction<G: Game> {
    predictor: G::Predictor,
    max_lead_ticks: Tick,
    /// The predicted entities on each tick from `first` on. It is empty while nothing is predicted.
    history: VecDeque<View>,
    first: Tick,
    spare: Vec<View>,
    /// Where the player was first predicted to be on each tick. A rollback leaves it alone.
    first_guesses: VecDeque<(Tick, Vec3)>,
    effects: Effects<G>,
}

impl<G: Game> Prediction<G> {
    pub(super) fn new(predictor: G::Predictor, tick_hz: u16) -> Self {
        Self {
            predictor,
            max_lead_ticks: ((MAX_LEAD_S * f32::from(tick_hz)) as Tick).min(MAX_LEAD_TICKS),
            history: VecDeque::new(),
            first: 0,
            spare: Vec::new(),
            first_guesses: VecDeque::new(),
            effects: Effects::default(),
        }
    }

    /// Predicts nothing until the next snapshot.
    pub(super) fn stop(&mut self) {
        self.spare.extend(self.history.drain(..));
        self.first_guesses.clear();
    }

    /// Steps up to the newest input.
    pub(super) fn advance(&mut self, parts: &mut Parts<'_, G>) {
        let Some(done) = self.history.len().checked_sub(1) else { return };
        let end = parts.inputs.next_tick.min(self.first.saturating_add(self.max_lead_ticks));
        for tick in self.first + done as Tick..end {
            self.effects.clear();
            self.predictor.step(parts.map, tick, &parts.inputs.intent(tick), &mut self.effects);
            for (entity, event) in self.effects.events() {
                parts.cues.predicted(tick, *entity, event.clone());
            }
            let view = self.remember();
            let player = parts.focus.and_then(|id| view.get(id)?.world_pose());
            if let Some(pose) = player
                && self.first_guesses.back().is_none_or(|(newest, _)| *newest <= tick)
            {
                self.first_guesses.push_back((tick + 1, pose.pos));
            }
        }
    }

    /// How far the first prediction for `tick` was from the player's true place.
    pub(super) fn error_m(&mut self, tick: Tick, truth: Option<Vec3>) -> Option<f32> {
        self.first_guesses.drain(..self.first_guesses.partition_point(|(at, _)| *at < tick));
        let (_, guess) = self.first_guesses.front().filter(|(at, _)| *at == tick)?;
        Some(guess.distance(truth?))
    }

    /// Takes the host's word for `tick`. Returns whether the prediction had to start again.
    pub(super) fn reconcile(&mut self, parts: &mut Parts<'_, G>, tick: Tick, host: &View) -> bool {
        if parts.inputs.next_tick.wrapping_sub(tick) > self.max_lead_ticks {
            self.stop();
            return false;
        }
        let chose_anew = self.predictor.choose(parts.map, host);
        let outdated = (tick.wrapping_sub(self.first) as usize).min(self.history.len());
        self.spare.extend(self.history.drain(..outdated));
        self.first = tick;
        let agrees = |predicted: &View| {
            predicted.iter().all(|it| host.get(it.id()).is_some_and(|host| agrees(it, host)))
        };
        let rewinds = chose_anew || !self.history.front().is_some_and(agrees);
        if rewinds {
            self.spare.extend(self.history.drain(..));
            self.predictor.rewind(parts.map, host);
            parts.cues.rewind(tick);
            self.remember();
        }
        self.advance(parts);
        rewinds
    }

    /// The newest predicted entities.
    pub(super) fn newest(&self) -> Option<&View> {
        self.history.back()
    }

    /// Whether an entity is in one of its views, and is drawn from there.
    pub(super) fn draws(&self, predicted: &View, id: EntityId) -> bool {
        predicted.get(id).is_some_and(|it| self.predictor.is_drawn(it))
    }

    /// Adds the predicted entities as they are at `time`, in ticks, and returns the view that lists
    /// them.
    pub(super) fn write(&self, time: f64, view: &mut View) -> Option<&View> {
        let last = self.history.len().checked_sub(1)?;
        let place = (time - f64::from(self.first)).clamp(0.0, last as f64);
        let (before, after) = (&self.history[place as usize], self.history.get(place as usize + 1));
        let mut lanes = Vec::new();
        for entity in before.iter().filter(|&it| self.predictor.is_drawn(it)) {
            entity.lanes().clone_into(&mut lanes);
            let next = after.and_then(|after| after.get(entity.id()));
            if let Some(next) = next.filter(|next| next.kind() == entity.kind()) {
                let share = place.fract();
                blend::interpolate(entity.info(), &mut lanes, entity.lanes(), next.lanes(), share);
            }
            view.add(entity.id(), entity.kind()).set_lanes(&lanes);
        }
        Some(before)
    }

    fn remember(&mut self) -> &View {
        let mut view = self.spare.pop().unwrap_or_else(|| View::new(G::schema()));
        // A faulty host can give one id to two things, and so lead a sound predictor to list it twice.
        let _ = view.try_fill(|view| self.predictor.view(view));
        self.history.push_back(view);
        &self.history[self.history.len() - 1]
    }
}

/// Whether a prediction is within a quarter of a step of the host in every field, or within one
/// count where that is more. A crash magnifies whatever difference is let stand.
fn agrees(predicted: Entity<'_>, host: Entity<'_>) -> bool {
    let within_step = |field: &FieldInfo| {
        let step =
            if field.shape.is_continuous() { 1 << field.fine_bits.saturating_sub(2) } else { 0 };
        blend::change(field, predicted.lanes(), host.lanes())
            .all(|(_, by)| by.abs() <= f64::from(step))
    };
    let known = |field: &&FieldInfo| match field.audience {
        Audience::Host => false,
        Audience::Owner => host.owner().is_some(),
        _ => true,
    };
    predicted.kind() == host.kind() && host.info().fields.iter().filter(known).all(within_step)
}
