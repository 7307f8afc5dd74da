//! The room's channel.

use std::collections::VecDeque;
use std::time::Duration;

use tickhost_core::{Game, Seat};

use super::{HostSession, PeerId};
use crate::social::{EMOTES, Heard, MAX_LINE_CHARS, Member, QUICK_CHAT, Say, clean};
use crate::wire::ToClient;

const LINES: usize = 8;
const WINDOW: Duration = Duration::from_secs(10);

/// A line that nobody has been shown yet.
#[derive(Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct HeldLine {
    /// Who said it.
    pub by: Member,
    /// What.
    pub text: String,
    seat: Seat,
    seniority: u64,
}

/// When a player said their last lines.
#[derive(Default)]
pub(super) struct Allowance(VecDeque<Duration>);

impl Allowance {
    fn take(&mut self, now: Duration) -> Result<(), String> {
        self.0.retain(|&said| now.saturating_sub(said) < WINDOW);
        if self.0.len() >= LINES {
            return Err(format!("Slow down: {LINES} lines in {} seconds.", WINDOW.as_secs()));
        }
        self.0.push_back(now);
        Ok(())
    }
}

impl<G: Game> HostSession<G> {
    /// In a [moderated](crate::HostSettings::moderated) room, the next line to have checked away from the tick.
    #[doc(hidden)]
    pub fn poll_line(&mut self) -> Option<HeldLine> {
        self.held_lines.pop_front()
    }

    /// Shows such a line to the room or, if it is hidden, to its sender alone.
    #[doc(hidden)]
    pub fn release_line(&mut self, line: HeldLine, is_hidden: bool) {
        let HeldLine { by, text, seat, seniority } = line;
        let message = ToClient::Heard(Heard::Line { seat, name: by.name, text });
        let sender = self.seats.taken.get(&seat).filter(|it| it.seniority == seniority);
        match sender.and_then(|it| it.peer) {
            _ if !is_hidden => self.broadcast(&message),
            Some(id) => self.send(id, &message),
            None => {}
        }
    }

    pub(super) fn hear(&mut self, now: Duration, (id, seat): (PeerId, Seat), say: Say) {
        if let Err(why) = self.pass_on(now, seat, say) {
            self.send(id, &ToClient::Heard(Heard::Refused(why)));
        }
    }

    fn pass_on(&mut self, now: Duration, seat: Seat, say: Say) -> Result<(), String> {
        let speaker = self.seats.taken.get_mut(&seat).ok_or("Only players can chat or vote.")?;
        if !matches!(say, Say::Vote(_)) {
            speaker.allowance.take(now)?;
        }
        let (by, seniority) = (speaker.member(), speaker.seniority);
        let named = |list: &[&str], index: u8| {
            list.get(usize::from(index)).map(|it| it.to_string()).ok_or("There is no such line.")
        };
        let heard = match say {
            Say::Line(text) => {
                let line = HeldLine { by, text: clean(&text), seat, seniority };
                match line.text.chars().count() {
                    0 => {}
                    1..=MAX_LINE_CHARS if self.settings.moderated => {
                        self.held_lines.push_back(line)
                    }
                    1..=MAX_LINE_CHARS => self.release_line(line, false),
                    _ => return Err(format!("A line has {MAX_LINE_CHARS} characters at most.")),
                }
                return Ok(());
            }
            Say::Quick(index) => {
                Heard::Line { seat, name: by.name, text: named(&QUICK_CHAT, index)? }
            }
            Say::Emote(index) => {
                Heard::Emote { seat, name: by.name, emote: named(&EMOTES, index)? }
            }
            Say::Kick(target) => return self.call_vote(now, seat, target),
            Say::Vote(is_yes) => return self.cast_vote(now, seat, is_yes),
        };
        self.broadcast(&ToClient::Heard(heard));
        Ok(())
    }
}
