//! Players who go from one thing to the next and try everything on it, and who come and go.

use std::collections::BTreeMap;

use tickhost_city::schema::{belongings, player};
use tickhost_city::{City, CityCommand, CityInput};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{
    EntityId, Frame, Happening, Input, Intent, Rng, Seat, Simulation, View, ViewTime,
};

pub(crate) struct Troop {
    rng: Rng,
    seats: u16,
    /// What each is making for, and what they hold.
    plans: BTreeMap<Seat, (Option<EntityId>, CityInput)>,
}

impl Troop {
    pub(crate) fn new(seed: u64, seats: u16) -> Self {
        Self { rng: Rng::new(seed), seats, plans: BTreeMap::new() }
    }

    pub(crate) fn frame(&mut self, room: &Simulation<City>) -> Frame<City> {
        let (view, mut frame) = (room.view(), Frame::new(room.tick()));
        frame.happenings.extend(self.rng.chance(0.0003).then_some(Happening::ResetLevel));
        for seat in (0..self.seats).map(Seat) {
            if !self.plans.contains_key(&seat) && self.rng.chance(0.05) {
                let party = self.rng.chance(0.3).then(|| "crew".to_owned());
                frame.happenings.push(Happening::Join {
                    seat,
                    name: String::new(),
                    account: None,
                    party,
                });
                self.plans.insert(seat, Default::default());
            } else if self.rng.chance(0.0003) && self.plans.remove(&seat).is_some() {
                frame.happenings.push(Happening::Leave(seat));
            } else if self.plans.contains_key(&seat) {
                let command = self.command(&view, seat);
                frame.happenings.extend(command.map(|it| Happening::Command(seat, it)));
                frame.intents.push((seat, self.intent(&view, seat, room.tick())));
            }
        }
        frame
    }

    fn intent(&mut self, view: &View, seat: Seat, tick: u32) -> Intent<CityInput> {
        let (rng, (goal, held)) = (&mut self.rng, self.plans.get_mut(&seat).unwrap());
        let me = view.focus_of(seat).unwrap();
        let pos = me.world_pose().unwrap().pos;
        if goal.and_then(|id| view.get(id)).is_none() || rng.chance(0.005) {
            let things = view.iter().filter(|it| it.id() != me.id());
            let costs = things.filter_map(|it| {
                Some(((it.world_pose()?.pos.distance(pos) + 8.0) * rng.unit(), it.id()))
            });
            *goal = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
            (held.slot, held.aims, held.trigger) =
                (rng.below(8) as u8, rng.chance(0.6), rng.chance(0.15));
            (held.boost, held.siren, held.throttle) =
                (rng.chance(0.4), rng.chance(0.5), rng.range(-0.6, 2.0));
        }
        let target = goal.and_then(|id| view.get(id)?.world_pose()).map_or(pos, |it| it.pos);
        let way = ((target - pos).with_y(0.0) - Vec3::X * 0.3).clamp_length_max(1.0);
        (held.move_x, held.move_z, held.run, held.aim) = (way.x, way.z, true, target + Vec3::Y);
        held.steer = math::wrap_angle(math::yaw_of(way) - me.world_pose().unwrap().yaw());
        held.seen = ViewTime::at(f64::from(tick) - f64::from(rng.range(0.0, 40.0)));
        let mut intent = Intent::holding(held.sanitized());
        let eagerness = if me.get(player::TARGET).is_some() { 0.03 } else { 0.004 };
        for button in 0..CityInput::BUTTONS.len() as u8 {
            if rng.chance(if button == CityInput::INTERACT { eagerness } else { 0.004 }) {
                intent.pressed.add(button);
            }
        }
        intent
    }

    fn command(&mut self, view: &View, seat: Seat) -> Option<CityCommand> {
        let (rng, own) =
            (&mut self.rng, view.of(belongings::KIND).find(|it| it.owner() == Some(seat))?);
        let open = own.get(belongings::OPEN);
        let target = open.unwrap_or(own.id());
        let (slot, count) = (
            rng.below(7).pow(2) as i32 / 2 - rng.below(2) as i32,
            *rng.pick(&[-1, 1, 1, 1, 2, 20, 40])?,
        );
        rng.chance(if open.is_some() { 0.5 } else { 0.02 }).then(|| match rng.below(12) {
            0..4 => CityCommand::Take { from: target, slot, count },
            4 | 5 => CityCommand::Put { into: target, slot, count },
            6 => CityCommand::Move { from: slot, to: rng.below(17) as i32 },
            7 => CityCommand::Use(slot),
            8 => CityCommand::Drop { slot, count },
            9 => CityCommand::DropCash(count),
            _ => [CityCommand::PayIn, CityCommand::TakeOut, CityCommand::Code(count)]
                [rng.below(3) as usize],
        })
    }
}
