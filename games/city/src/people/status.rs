//! Health, and whether a person can act.

use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::{FULL_HEALTH, Person};
use crate::game_file::Rules;
use crate::schema::{Depth, Stance, Status};
use crate::{City, CityMap, count_down, ticks};

/// One who is knocked down with no more health than this is knocked out.
const KNOCKED_OUT_AT: u8 = 25;
/// A noise that carries less far than this wakes nobody.
const LOUD_M: f32 = 15.0;

impl Status {
    /// A worse one is not replaced by a lighter. The time of one who is down runs once they have landed.
    fn rank_and_seconds(self) -> (u8, f32) {
        match self {
            Self::Awake => (0, 0.0),
            Self::Asleep => (1, 30.0),
            Self::Stunned => (2, 1.2),
            Self::Down => (3, 1.6),
            Self::KnockedOut => (4, 7.0),
            Self::Dead => (5, 0.0),
        }
    }
}

impl Person {
    /// Whether their pockets can be gone through.
    pub(crate) fn is_senseless(&self) -> bool {
        self.ride.is_none()
            && matches!(self.status, Status::KnockedOut | Status::Asleep | Status::Dead)
    }

    /// Harm that leaves a point of health at least, and wakes nobody.
    pub(crate) fn bruise(&mut self, amount: f32, blame: Option<EntityId>) {
        if self.status != Status::Dead {
            self.health = self.health.saturating_sub(amount.round() as u8).max(1);
            self.blame = blame.or(self.blame);
        }
    }

    /// Returns whether they were hurt.
    pub(crate) fn heal(&mut self, amount: u8) -> bool {
        let healed = self.health.saturating_add(amount).min(FULL_HEALTH);
        std::mem::replace(&mut self.health, healed) < FULL_HEALTH
    }

    /// They fall asleep in so many ticks, or sooner by an earlier dart.
    pub(crate) fn dart(&mut self, ticks: u16) {
        self.dart_ticks = if self.dart_ticks == 0 { ticks } else { self.dart_ticks.min(ticks) };
    }

    /// Brings round one who is asleep or knocked out.
    pub(super) fn rouse(&mut self) {
        if matches!(self.status, Status::Asleep | Status::KnockedOut) {
            (self.status, self.status_ticks) = (Status::Awake, 0);
        }
    }

    pub(crate) fn is_lying(&self) -> bool {
        self.stance == Stance::Foot && !matches!(self.status, Status::Awake | Status::Stunned)
    }

    pub(crate) fn hurt(
        &mut self,
        amount: f32,
        blame: Option<EntityId>,
        rules: &Rules,
        tick_s: f32,
    ) {
        let lost = amount.round() as u8;
        if self.status == Status::Dead || lost == 0 {
            return;
        }
        // Whoever felled them answers for where they land, but not for what they walk into later.
        let earlier = self.blame.filter(|_| self.status != Status::Awake);
        self.wake();
        (self.health, self.blame) = (self.health.saturating_sub(lost), blame.or(earlier));
        if self.health == 0 {
            (self.status, self.status_ticks) = (Status::Dead, ticks(rules.respawn_s, tick_s));
        }
    }

    /// Any status but awake and dead.
    pub(crate) fn incapacitate(&mut self, status: Status, tick_s: f32) {
        let (rank, seconds) = status.rank_and_seconds();
        if rank >= self.status.rank_and_seconds().0 {
            (self.status, self.status_ticks) = (status, ticks(seconds, tick_s));
        }
    }

    /// Sends one who has no ride flying.
    pub(crate) fn knock_down(&mut self, vel: Vec3, tick_s: f32) {
        let status = if self.health <= KNOCKED_OUT_AT { Status::KnockedOut } else { Status::Down };
        self.incapacitate(status, tick_s);
        self.take_stance(Stance::Foot, 0);
        (self.mover.vel, self.mover.grounded, self.spot) = (vel, false, 0);
    }

    pub(super) fn wake(&mut self) {
        if self.status == Status::Asleep {
            (self.status, self.status_ticks) = (Status::Awake, 0);
        }
    }
}

/// Wakes the sleepers who can hear it.
pub(crate) fn make_noise(city: &mut City, pos: Vec3, heard_m: f32) {
    city.life.noises.push((pos, heard_m));
    let hears =
        |it: &&mut Person| it.world_pos(&city.world).distance(pos) < heard_m && heard_m >= LOUD_M;
    city.people.values_mut().filter(hears).for_each(Person::wake);
}

/// Lets statuses run out, and brings the dead back.
pub(crate) fn advance(city: &mut City, map: &CityMap) {
    let dt = city.world.tick_s();
    for person in
        city.people.values_mut().filter(|it| it.status != Status::Awake || it.dart_ticks > 0)
    {
        // A dart waits for one who is reeling or down.
        let is_darted = (person.dart_ticks > 1
            || matches!(person.status, Status::Awake | Status::Asleep))
            && count_down(&mut person.dart_ticks);
        if is_darted {
            person.incapacitate(Status::Asleep, dt);
        }
        let is_dead = person.status == Status::Dead;
        let falls = is_dead || is_darted || person.status == Status::KnockedOut;
        if falls && matches!(person.stance, Stance::Cover | Stance::Bench | Stance::Ladder) {
            person.alight(&city.world);
        }
        let is_flying = !person.mover.grounded && person.depth != Depth::Swimming;
        if person.status == Status::Down && is_flying || !count_down(&mut person.status_ticks) {
            continue;
        }
        match person.respawn {
            Some(spot) => {
                person.revive(spot);
                person.haunt(&map.rules, dt);
            }
            // A prediction that has not been told where.
            None if is_dead => person.status_ticks = 1,
            None => person.status = Status::Awake,
        }
    }
}
