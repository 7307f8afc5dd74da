//! A datagram: the mark, the token (from the client only) and a number, which are authenticated, and
//! then a kind and a body, which are encrypted too. The nonce is the direction and the number.

use aws_lc_rs::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use super::window::ReplayWindow;
use crate::UdpGrant;
use crate::secret::Secret;

/// The first byte, which no STUN, DTLS or RTP packet has.
pub(crate) const MARK: u8 = 0xF7;

/// The kinds. A proof and a challenge carry the same eight bytes.
pub(super) const MESSAGE: u8 = 0;
pub(super) const PING: u8 = 1;
pub(super) const PONG: u8 = 2;
pub(super) const CHALLENGE: u8 = 3;
pub(super) const PROOF: u8 = 4;

pub(crate) fn token_of(packet: &[u8]) -> Option<Secret<8>> {
    packet.get(1..)?.first_chunk().copied().map(Secret)
}

/// What a genuine datagram held.
pub(super) struct Opened {
    pub(super) kind: u8,
    pub(super) body: Vec<u8>,
    /// No datagram that was sent later has come.
    pub(super) is_newest: bool,
}

/// What all datagrams in one direction share.
struct Direction {
    id: u8,
    prefix: Vec<u8>,
}

impl Direction {
    fn nonce(&self, number: [u8; 4]) -> Nonce {
        let [a, b, c, d] = number;
        Nonce::assume_unique_for_key([self.id, 0, 0, 0, 0, 0, 0, 0, a, b, c, d])
    }
}

/// One side's means to seal datagrams, and to open the other's.
pub(super) struct Cipher {
    key: LessSafeKey,
    outward: Direction,
    inward: Direction,
    sent: u32,
    window: ReplayWindow,
}

impl Cipher {
    pub(super) fn client(grant: &UdpGrant) -> Self {
        let key = UnboundKey::new(&CHACHA20_POLY1305, &grant.key.0).expect("a key is 32 bytes");
        Self {
            key: LessSafeKey::new(key),
            outward: Direction { id: 0, prefix: [&[MARK][..], &grant.token.0].concat() },
            inward: Direction { id: 1, prefix: vec![MARK] },
            sent: 0,
            window: ReplayWindow::default(),
        }
    }

    pub(super) fn server(grant: &UdpGrant) -> Self {
        let client = Self::client(grant);
        Self { outward: client.inward, inward: client.outward, ..client }
    }

    /// Gives `None` once the numbers have run out, so that no nonce is used twice.
    pub(super) fn seal(&mut self, kind: u8, body: &[u8]) -> Option<Vec<u8>> {
        self.sent = self.sent.checked_add(1)?;
        let (number, prefix) = (self.sent.to_le_bytes(), &self.outward.prefix);
        let room_for_tag = [0; 16];
        let mut packet = [prefix, &number[..], &[kind], body, &room_for_tag].concat();
        let (head, rest) = packet.split_at_mut(prefix.len() + number.len());
        let (text, tag) = rest.split_at_mut(1 + body.len());
        let nonce = self.outward.nonce(number);
        let made = self.key.seal_in_place_separate_tag(nonce, Aad::from(&*head), text).ok()?;
        tag.copy_from_slice(made.as_ref());
        Some(packet)
    }

    /// Gives `None` for a datagram that is forged, damaged or repeated.
    pub(super) fn open(&mut self, packet: &[u8]) -> Option<Opened> {
        let (number, sealed) = packet.strip_prefix(&*self.inward.prefix)?.split_first_chunk()?;
        let (head, mut sealed) = (&packet[..packet.len() - sealed.len()], sealed.to_vec());
        let nonce = self.inward.nonce(*number);
        let text = self.key.open_in_place(nonce, Aad::from(head), &mut sealed).ok()?;
        let ((&kind, body), number) = (text.split_first()?, u32::from_le_bytes(*number));
        let is_fresh = self.window.admit(number);
        let is_newest = number == self.window.newest();
        is_fresh.then(|| Opened { kind, body: body.to_vec(), is_newest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair() -> (Cipher, Cipher) {
        let grant =
            UdpGrant { host: None, port: 1, token: Secret::random(), key: Secret::random() };
        (Cipher::client(&grant), Cipher::server(&grant))
    }

    #[test]
    fn directions_share_no_keystream() {
        let (mut client, mut server) = pair();
        let [up, down] = [&mut client, &mut server].map(|it| it.seal(MESSAGE, &[0; 32]).unwrap());
        assert_ne!(up[13..46], down[5..38]);
        assert!(client.open(&up).is_none() && server.open(&down).is_none());
        assert!(client.open(&down).is_some() && server.open(&up).is_some());
    }

    #[test]
    fn numbers_do_not_wrap() {
        let (mut client, _) = pair();
        client.sent = u32::MAX - 1;
        assert_eq!([(); 3].map(|()| client.seal(PING, &[]).is_some()), [true, false, false]);
    }
}
