//! What a storm does to the room and to its visitors.

use std::time::Duration;

use tickhost_core::{Game, Input};

use super::{Storm, Visitor};
use crate::{LinkSettings, MAX_HALVINGS, Say};

const MOST_CLIENTS: usize = 5;

impl<G: Game> Storm<G> {
    pub(super) fn strike(&mut self) -> Result<(), String> {
        if self.visitors.len() < MOST_CLIENTS
            && self.rng.chance(if self.visitors.len() < 2 { 0.1 } else { 0.01 })
        {
            let is_spectator = self.rng.chance(0.15);
            let sessions = vec![self.connect(None, is_spectator)];
            self.visitors.push(Visitor {
                sessions,
                mends: None,
                is_spectator,
                cut: Duration::ZERO,
            });
            self.report.joins += 1;
        }
        match self.rng.below(1500) {
            0..2 => {
                self.verify_recording()?;
                self.room.hand_over(self.settings.clone());
                self.tape.carry_on(&mut self.room.host);
                self.report.migrations += 1;
            }
            2 => self.room.host.reset_level(),
            3..6 => {
                self.room.host.slow_snapshots(self.rng.below(u32::from(MAX_HALVINGS) + 1) as u8)
            }
            _ if self.visitors.is_empty() => {}
            _ => self.vex()?,
        }
        Ok(())
    }

    /// Has one visitor do or suffer something.
    fn vex(&mut self) -> Result<(), String> {
        let index = self.rng.below(self.visitors.len() as u32) as usize;
        let (player, span) =
            (self.visitors[index].player(), Duration::from_secs_f32(self.rng.range(0.05, 3.5)));
        let (mends, client) = (Some(self.room.now + span), self.room.client_mut(player));
        if client.closed().is_some() || client.room().is_none() {
            return Ok(());
        }
        match self.rng.below(1000) {
            0..150 if !G::Input::BUTTONS.is_empty() && !self.visitors[index].is_spectator => {
                client.press(self.rng.below(G::Input::BUTTONS.len() as u32) as u8);
                self.report.presses += 1;
            }
            150..160 => _ = client.say(Say::Quick(0)),
            160..163 => {
                self.audit.count_presses(&self.room, &self.visitors.remove(index).sessions)?;
                self.room.leave(player);
                self.report.leaves += 1;
            }
            163..167 => {
                self.room.cut(player);
                (self.visitors[index].mends, self.visitors[index].cut) = (mends, self.room.now);
            }
            // Until both ends give a lane up, all that it carries is lost.
            167..171 => {
                self.room.set_link(player, LinkSettings::new(60.0).with_loss(1.0));
                self.visitors[index].mends = mends;
                self.report.lane_cuts += 1;
            }
            171..175 => {
                self.room.freeze(player, span);
                self.report.stalls += 1;
            }
            // They may have spoilt their own view, so they are not heard from again.
            175..177 => {
                self.visitors.remove(index);
                for _ in 0..=self.rng.below(4) {
                    let most = if self.rng.chance(0.5) { 4 } else { 256 };
                    let mut bytes = vec![self.rng.below(8) as u8];
                    bytes.extend((0..self.rng.below(40)).map(|_| self.rng.below(most) as u8));
                    self.room.send_raw(player, &bytes);
                }
                self.room.cut(player);
                self.report.garbage += 1;
            }
            _ => {}
        }
        Ok(())
    }
}
