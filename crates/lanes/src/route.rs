//! Tells the kinds of packet on the shared port apart by their first byte, as RFC 7983 does.

use std::net::SocketAddr;

use crate::secret::Secret;
use crate::{MAX_PACKET_BYTES, udp};

const STUN_BINDING_REQUEST: [u8; 2] = [0, 1];
const STUN_HEADER_BYTES: usize = 20;
const STUN_USERNAME: [u8; 2] = [0, 6];

/// Whose a packet claims to be. The lane that it leads to checks the claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Route {
    /// A native datagram, by its token.
    Udp(Secret<8>),
    /// A connectivity check, by the server's ICE user name.
    Stun(Secret<8>),
    /// A DTLS record, by an address from which a genuine check has come.
    Dtls(SocketAddr),
}

impl Route {
    pub(crate) fn of(source: SocketAddr, packet: &[u8]) -> Option<Self> {
        match *packet.first().filter(|_| packet.len() <= MAX_PACKET_BYTES)? {
            udp::MARK => udp::token_of(packet).map(Self::Udp),
            20..=63 => Some(Self::Dtls(source)),
            _ if packet.starts_with(&STUN_BINDING_REQUEST) => stun_user(packet).map(Self::Stun),
            _ => None,
        }
    }
}

fn stun_user(packet: &[u8]) -> Option<Secret<8>> {
    let mut attributes = packet.get(STUN_HEADER_BYTES..)?;
    loop {
        let (kind, rest) = attributes.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let length = usize::from(u16::from_be_bytes(*length));
        if *kind == STUN_USERNAME {
            return Secret::from_hex(rest.get(..length)?.split(|&byte| byte == b':').next()?);
        }
        attributes = rest.get(length.next_multiple_of(4)..)?;
    }
}
