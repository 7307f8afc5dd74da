//! What a room is asked to do between two ticks, and to answer.

use tickhost_core::Seat;
use tickhost_net::{Close, Handover, RunSeat};
use tokio::sync::oneshot;
use tokio::sync::oneshot::error::TryRecvError;

use super::Room;
use crate::line::RoomEnd;

pub(crate) enum Errand {
    /// Puts a player out, and says whether the seat was taken.
    Remove(Seat, oneshot::Sender<bool>),
    /// Ends the room if no seat is taken, and says whether it does.
    Retire(oneshot::Sender<bool>),
    Freeze(oneshot::Sender<Frozen>),
    AddToRun(RunSeat, oneshot::Sender<Result<(), String>>),
}

/// A room that stands still. It steps again only on [`Verdict::CarryOn`], so that no accident can
/// leave it with two owners.
pub(crate) struct Frozen {
    pub(crate) state: Handover,
    /// The state that a relay's recording has reached, if there is one.
    pub(crate) recorded: oneshot::Receiver<Vec<u8>>,
    /// Whether a seat waits for a dropped player.
    pub(crate) has_absentees: bool,
    pub(crate) verdict: oneshot::Sender<Verdict>,
}

pub(crate) enum Verdict {
    CarryOn,
    /// It ends, and gives up its clients.
    Moved(oneshot::Sender<Vec<Follower>>),
}

/// A client that must be told where its room is.
pub(crate) struct Follower {
    pub(crate) line: RoomEnd,
    pub(crate) is_spectator: bool,
}

impl Room {
    /// Returns whether the room may step. An error is the reason to end it.
    pub(super) fn run_errands(&mut self) -> Result<bool, Close> {
        let restarting = |reason| Err(Close::new(Close::RESTARTING, reason));
        match self.verdict.as_mut().map(oneshot::Receiver::try_recv) {
            None | Some(Ok(Verdict::CarryOn)) => self.verdict = None,
            Some(Err(TryRecvError::Empty)) => return Ok(false),
            Some(Err(TryRecvError::Closed)) => return restarting("the server is restarting"),
            Some(Ok(Verdict::Moved(followers))) => {
                self.recording.iter().for_each(|it| it.mark_moved());
                let _ = followers.send(self.take_followers());
                return Err(Close::new(Close::MOVED, "the room has moved to another server"));
            }
        }
        while self.verdict.is_none()
            && let Ok(errand) = self.errands.try_recv()
        {
            match errand {
                Errand::Remove(seat, answer) => {
                    let was_taken = self.session.remove(seat);
                    self.write();
                    self.publish();
                    let _ = answer.send(was_taken);
                }
                Errand::Retire(answer) => {
                    let is_empty = self.session.seats_taken() == 0 && self.door.is_empty();
                    if answer.send(is_empty).is_ok() && is_empty {
                        return restarting("a room from another server has taken this one's place");
                    }
                }
                Errand::Freeze(answer) => self.freeze(answer),
                Errand::AddToRun(player, answer) => {
                    let added = self.session.add_to_run(player);
                    self.publish();
                    let _ = answer.send(added);
                }
            }
        }
        Ok(self.verdict.is_none())
    }

    fn freeze(&mut self, answer: oneshot::Sender<Frozen>) {
        let ((verdict, heard), (take, recorded)) = (oneshot::channel(), oneshot::channel());
        self.session.hand_recording_over(Box::new(|state| _ = take.send(state)));
        let has_absentees = self.session.seats_taken() > self.session.players().len();
        let frozen = Frozen { state: self.session.hand_over(), recorded, has_absentees, verdict };
        self.verdict = answer.send(frozen).ok().map(|()| heard);
    }

    fn take_followers(&mut self) -> Vec<Follower> {
        self.door.close();
        let players = self.session.players();
        let inside = std::mem::take(&mut self.lines).into_iter().map(|(peer, line)| Follower {
            line,
            is_spectator: players.iter().all(|(player, _)| *player != peer),
        });
        let waiting = std::iter::from_fn(|| self.door.try_recv().ok());
        let waiting = waiting.map(|it| Follower { line: it.line, is_spectator: it.hello.spectate });
        inside.chain(waiting).collect()
    }
}
