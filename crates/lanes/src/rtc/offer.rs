use str0m::change::SdpOffer;

const MAX_LINES: usize = 64;

/// Reads a browser's offer of one data channel, without its candidates.
///
/// An ICE-lite server learns the browser's address from its checks. So no candidate is needed, an
/// mDNS name among them does no harm, and an offer cannot make the server send to anyone.
pub(super) fn read(sdp: &str) -> Result<SdpOffer, &'static str> {
    let lines: Vec<_> =
        sdp.lines().filter(|line| !line.is_empty() && !line.starts_with("a=candidate")).collect();
    let media: Vec<_> = lines.iter().filter(|line| line.starts_with("m=")).collect();
    if !matches!(*media, [only] if only.starts_with("m=application ")) || lines.len() > MAX_LINES {
        return Err("the offer must be of one data channel and nothing else");
    }
    // The side that starts DTLS sends the most, and to an address that is not yet proven.
    if lines.iter().any(|line| line.starts_with("a=setup:passive")) {
        return Err("the offer must let the client start DTLS");
    }
    SdpOffer::from_sdp_string(&(lines.join("\r\n") + "\r\n")).map_err(|_| "the offer is not SDP")
}
