//! Who a client is, and whether they may come in.

use std::time::{Duration, SystemTime};

use tickhost_auth::JoinTokens;
use tickhost_core::Identity;
use tickhost_net::{Close, Hello};

use crate::{AccessSettings, Visit};

pub(crate) struct Access {
    pub(crate) settings: AccessSettings,
    tokens: JoinTokens,
}

/// Who a client is before their hello.
pub(super) struct Ticket {
    identity: Identity,
    expired: bool,
}

/// Lets in a client that another server has let in and sent on. Its page may have any origin.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    /// It stands for a join token when a seat is taken back, which needs a resume token as well.
    Seat,
    /// It stands for a spectator's join token, for as long as one lasts.
    Watch,
}

impl Pass {
    pub(super) fn covers(self, hello: &Hello) -> bool {
        match self {
            Self::Seat => hello.resume.is_some() && !hello.spectate,
            Self::Watch => hello.spectate,
        }
    }

    /// What it is sealed for, which is no room's id.
    fn subject(self, room: &str) -> String {
        format!("\0{}{room}", self as u8)
    }
}

impl Access {
    pub(crate) fn new(mut settings: AccessSettings, key: [u8; 32]) -> Self {
        settings.room_secret.take_if(|secret| secret.is_empty());
        settings.metrics_token.take_if(|token| token.is_empty());
        if settings.room_secret.as_ref().is_some_and(|secret| secret.len() < 16) {
            tracing::warn!("the room secret can be guessed: use 16 characters or more");
        }
        Self { settings, tokens: JoinTokens::new(key) }
    }

    /// A join token, and when it expires in Unix seconds.
    pub(crate) fn issue(&self, room: &str, identity: &Identity) -> (String, u64) {
        let expires = unix_time().saturating_add(self.settings.token_lifetime).as_secs();
        (self.tokens.issue(room, identity, expires), expires)
    }

    pub(crate) fn issue_pass(&self, room: &str, pass: Pass) -> String {
        self.issue(&pass.subject(room), &Identity::default()).0
    }

    pub(crate) fn read_pass(&self, room: &str, text: &str) -> Option<Pass> {
        [Pass::Seat, Pass::Watch].into_iter().find(|&pass| {
            let ticket = self.tokens.check(text, &pass.subject(room), unix_time().as_secs());
            ticket.is_ok_and(|ticket| matches!(pass, Pass::Seat) || !ticket.expired)
        })
    }

    /// Whether this process made `token` for `room`, however long ago.
    pub(crate) fn has_issued(&self, room: &str, token: &str) -> bool {
        self.tokens.check(token, room, unix_time().as_secs()).is_ok()
    }

    /// Refuses a visit with no join token, where the server or the room needs one.
    pub(super) fn demand_token(&self, visit: &Visit, room_needs_one: bool) -> Result<(), Close> {
        if visit.token.is_some() || visit.identity.is_some() || visit.pass.is_some() {
            Ok(())
        } else if self.settings.tokens_only {
            Err(Close::new(Close::BAD_TOKEN, "this server needs a join token"))
        } else if room_needs_one {
            Err(Close::new(Close::FORBIDDEN, "this room takes only players with a join token"))
        } else {
            Ok(())
        }
    }

    /// What a visit's join token says. It is known before the greeting.
    pub(super) fn ticket(&self, visit: &Visit) -> Result<Option<Ticket>, Close> {
        let Some(token) = &visit.token else {
            let vouched = visit.identity.clone();
            return Ok(vouched.map(|identity| Ticket { identity, expired: false }));
        };
        let ticket = self.tokens.check(token, &visit.room, unix_time().as_secs())?;
        let ticket = Ticket { identity: ticket.identity, expired: ticket.expired };
        if ticket.expired && !visit.resuming { Err(expired()) } else { Ok(Some(ticket)) }
    }

    pub(super) async fn identify(
        &self,
        hello: &Hello,
        ticket: Option<Ticket>,
    ) -> Result<Identity, Close> {
        if ticket.as_ref().is_some_and(|it| it.expired)
            && (hello.resume.is_none() || hello.spectate)
        {
            return Err(expired());
        }
        let signed_in = match (&hello.token, &self.settings.verifier) {
            (None, _) => None,
            (Some(token), Some(verifier)) => Some(verifier.verify(token).await?),
            (Some(_), None) => {
                let reason = "this server has no sign-in: join as a guest";
                return Err(Close::new(Close::BAD_TOKEN, reason));
            }
        };
        match (ticket, signed_in) {
            (Some(ticket), Some(signed_in)) if ticket.identity.account != signed_in.account => {
                Err(Close::new(Close::FORBIDDEN, "the join token is for another account"))
            }
            (Some(ticket), _) => Ok(ticket.identity),
            (None, signed_in) => Ok(signed_in.unwrap_or_default()),
        }
    }
}

fn expired() -> Close {
    Close::new(Close::BAD_TOKEN, "the join token has expired")
}

fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
