/// Why a connection ended. The codes are WebSocket close codes, on every transport.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} ({code})")]
pub struct Close {
    /// One of the constants below.
    pub code: u16,
    /// What to show the player.
    pub reason: String,
}

impl Close {
    /// The player quit.
    pub const QUIT: u16 = 1000;
    /// A message could not be read, or came out of turn.
    pub const MALFORMED: u16 = 1002;
    /// The connection broke with no word from the other side.
    pub const LOST: u16 = 1006;
    /// The client sent too much, or read too little.
    pub const TOO_FREQUENT: u16 = 1008;
    /// A message was too large.
    pub const TOO_LARGE: u16 = 1009;
    /// The game failed, and its room closed.
    pub const ROOM_FAILED: u16 = 1011;
    /// The server is going away.
    pub const RESTARTING: u16 = 1012;
    /// A join token, an account's token or a resume token did not hold.
    pub const BAD_TOKEN: u16 = 4401;
    /// The player may not be in this room.
    pub const FORBIDDEN: u16 = 4403;
    /// There is no such room.
    pub const NO_SUCH_ROOM: u16 = 4404;
    /// The other side was silent for too long.
    pub const TIMED_OUT: u16 = 4408;
    /// The room has no free seat, or the player is already in it.
    pub const FULL: u16 = 4409;
    /// The room is on another server, which the message before the close has named.
    pub const MOVED: u16 = 4410;
    /// The run has had its result, and its room has closed.
    pub const RUN_OVER: u16 = 4411;
    /// The two sides run different protocols, games or simulations.
    pub const OTHER_VERSION: u16 = 4426;

    /// The most that a WebSocket close frame has room for.
    const MAX_REASON_BYTES: usize = 123;

    /// A close whose reason is cut to fit a WebSocket close frame.
    pub fn new(code: u16, reason: impl Into<String>) -> Self {
        let mut reason = reason.into();
        while reason.len() > Self::MAX_REASON_BYTES {
            reason.pop();
        }
        Self { code, reason }
    }

    pub(crate) fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::new(Self::MALFORMED, format!("malformed message: {cause}"))
    }
}
