/// Why a client that asked for a lane is on its reliable connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fallback {
    /// WebRTC is off, or has all the peers or handshakes that it allows.
    Refused,
    /// The offer could not be answered.
    Offer,
    /// No first message came in time.
    Timeout,
    /// A lane that was in use fell silent.
    Silent,
    /// The WebRTC connection failed or closed.
    Broken,
    /// The client gave the lane up.
    Client,
}

impl Fallback {
    /// Every one.
    pub const ALL: [Self; 6] =
        [Self::Refused, Self::Offer, Self::Timeout, Self::Silent, Self::Broken, Self::Client];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Offer => "offer",
            Self::Timeout => "timeout",
            Self::Silent => "silent",
            Self::Broken => "broken",
            Self::Client => "client",
        }
    }
}
