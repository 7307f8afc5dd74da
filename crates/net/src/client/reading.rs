//! Hands each of the host's messages to the part of the session that it is for.

use std::time::Duration;

use tickhost_core::Game;

use super::stepper::{Parts, Stepper};
use super::{ClientEvent, ClientSession};
use crate::Close;
use crate::lockstep::Pulse;
use crate::wire::{self, SNAPSHOT_BIT, ToClient};

impl<G: Game> ClientSession<G> {
    pub(super) fn read(&mut self, now: Duration, message: &[u8]) -> Result<(), Close> {
        let Some(hello_sent) = self.hello_sent else { return self.handle_greeting(now, message) };
        if let Some(loading) = &mut self.loading {
            return loading.hold(message);
        }
        if message.first().is_some_and(|first| first & SNAPSHOT_BIT != 0) {
            // An unreliable message can overtake the welcome.
            let (Some(play), true) = (&mut self.play, self.is_welcome) else { return Ok(()) };
            let Some(stepper) = &mut self.stepper else {
                return play.handle_snapshot(now, message, &self.inputs, &mut self.stats);
            };
            let pulse: Pulse<'_> = wire::decode(&message[1..])?;
            play.handle_pulse(now, &pulse, &self.inputs, &mut self.stats);
            return stepper.take(pulse.frames);
        }
        let play = self.play.as_mut().filter(|_| self.is_welcome);
        match (wire::decode::<ToClient<'_, G>>(message)?, play) {
            (ToClient::Moved(url), _) => self.handle_move(url)?,
            (ToClient::Welcome(welcome, level), None) => {
                self.handle_welcome((hello_sent, now), welcome, level)?;
            }
            (ToClient::Level(level, zlib), Some(_)) if self.stepper.is_none() => {
                self.handle_level(now, (level, zlib), None)?;
            }
            (ToClient::Events(batch, events), Some(play)) => play.handle_events(batch, events),
            (ToClient::Events(..), None) => {}
            (ToClient::Joined(seat, member), Some(play)) => {
                self.events.push_back(ClientEvent::Joined(seat, member.name.clone()));
                play.room.roster.insert(seat, member);
            }
            (ToClient::Heard(heard), Some(_)) => self.events.push_back(ClientEvent::Heard(heard)),
            (ToClient::Run(status), Some(_)) => self.events.push_back(ClientEvent::Run(status)),
            (ToClient::Left(seat), Some(play)) => {
                play.room.roster.remove(&seat);
                self.events.push_back(ClientEvent::Left(seat));
            }
            (ToClient::Message(message), Some(_)) => {
                self.events.push_back(ClientEvent::Message(message));
            }
            (ToClient::Relay(message), Some(_)) => {
                let handled = self.with_stepper(|stepper, parts| stepper.handle(message, parts));
                handled.unwrap_or_else(|| Err(Close::malformed("the room is not in lockstep")))?;
            }
            _ => return Err(Close::malformed("it came out of turn")),
        }
        Ok(())
    }

    pub(super) fn with_stepper<T>(
        &mut self,
        job: impl FnOnce(&mut Stepper<G>, &mut Parts<'_, G>) -> T,
    ) -> Option<T> {
        let (play, stats, events) = (self.play.as_mut()?, &mut self.stats, &mut self.events);
        Some(job(self.stepper.as_mut()?, &mut Parts { play, gaze: self.gaze, stats, events }))
    }
}
