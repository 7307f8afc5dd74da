//! The local player's own movement, for drawing only.

use tickhost_core::math::Vec3Swizzles;
use tickhost_core::{Effects, Entity, EntityId, Intent, Predictor, Seat, Tick, View};

use crate::fight::ROOM;
use crate::fight::movement::{Body, Timer};
use crate::geometry::{Place, direction_of_yaw};
use crate::schema::{Control, raider, room};
use crate::view::write_body;
use crate::{Raid, RaidInput, RaidMap};

/// Runs the player's raider ahead, while nothing but the player moves them.
pub struct RaidPredictor {
    seat: Seat,
    tick_hz: u16,
    guess: Option<Guess>,
}

struct Guess {
    id: EntityId,
    /// The raider as the host last had them.
    lanes: Vec<i32>,
    body: Body,
    speed: f32,
    clock: i32,
}

impl RaidPredictor {
    fn subject<'a>(&self, host: &'a View) -> Option<Entity<'a>> {
        let is_running = host.get(ROOM).is_some_and(|it| !it.get(room::PAUSED));
        host.focus_of(self.seat).filter(|it| is_running && it.get(raider::CONTROL) == Control::Free)
    }
}

impl Predictor<Raid> for RaidPredictor {
    fn new(_: &RaidMap, tick_hz: u16, seat: Seat) -> Option<Self> {
        Some(Self { seat, tick_hz, guess: None })
    }

    fn choose(&mut self, _: &RaidMap, host: &View) -> bool {
        self.subject(host).map(Entity::id) != self.guess.as_ref().map(|guess| guess.id)
    }

    fn rewind(&mut self, _: &RaidMap, host: &View) {
        let ticks = |seconds: f32| (seconds * f32::from(self.tick_hz)).round() as i32;
        self.guess = self.subject(host).zip(host.get(ROOM)).map(|(it, the_room)| {
            let pos = it.get(raider::POS);
            let body = Body {
                place: Place { origin: pos.xz(), ahead: direction_of_yaw(it.get(raider::YAW).0) },
                height: pos.y,
                rise: it.get(raider::RISE),
                sprint: Timer {
                    ends: ticks(it.get(raider::SPRINT_ENDS)),
                    ready: ticks(it.get(raider::SPRINT_READY)),
                },
            };
            let (speed, clock) = (it.get(raider::SPEED), ticks(the_room.get(room::TIME)));
            Guess { id: it.id(), lanes: it.lanes().to_vec(), body, speed, clock }
        });
    }

    fn step(&mut self, _: &RaidMap, _: Tick, intent: &Intent<RaidInput>, _: &mut Effects<Raid>) {
        if let Some(guess) = &mut self.guess {
            guess.clock = guess.clock.saturating_add(1);
            guess.body.run(intent, guess.speed, (guess.clock, self.tick_hz));
        }
    }

    fn view(&self, view: &mut View) {
        if let Some(guess) = &self.guess {
            write_body(
                view.add(guess.id, raider::KIND).set_lanes(&guess.lanes),
                &guess.body,
                self.tick_hz,
            );
        }
    }
}
