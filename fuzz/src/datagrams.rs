//! What comes to a lane: signals, strangers' packets, and a real client's, repeated, damaged or from elsewhere.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tickhost_lanes::{Lane, LaneSettings, Output, Port, Reply, UdpClient};

const SIGNAL: u8 = 0;
const RAW: u8 = 1;
const GENUINE: u8 = 2;
const DAMAGED: u8 = 3;
const WAIT: u8 = 4;

/// A handshake and messages, with a connectivity check and other signals among them.
pub fn seeds() -> Vec<Vec<u8>> {
    let step = |kind: u8, body: &[u8]| [&[kind], body].concat();
    let stun = [&[0, 1][..], &[0; 18], &[0, 6, 0, 18], b"0123456789abcdef:a\0\0"].concat();
    let mut steps = vec![step(SIGNAL, br#"{"type":"udp"}"#)];
    steps.extend(vec![step(GENUINE, b"\x01input"); 5]);
    steps.extend([
        step(DAMAGED, &[0; 12]),
        step(GENUINE + 8, b"\x01moved"),
        step(RAW, &stun),
        step(WAIT, &[9]),
    ]);
    steps.extend([
        step(SIGNAL, br#"{"type":"rtc","sdp":"v=0\r\n"}"#),
        step(SIGNAL, br#"{"type":"ws"}"#),
    ]);
    vec![crate::join(steps)]
}

/// Each message's first byte says what it is, and where from. Returns how many reached the session.
pub fn run(bytes: &[u8]) -> usize {
    let (server, mut now) = (SocketAddr::from(([127, 0, 0, 1], 7777)), Instant::now());
    let port = Port::new(LaneSettings::default(), server);
    let (mut lane, mut client) = (Lane::new(port.clone(), (), server.ip(), now), None::<UdpClient>);
    let (mut last, mut delivered) = (Vec::new(), 0);
    for (&what, body) in crate::split(bytes).take(64).filter_map(<[u8]>::split_first) {
        let packet = match (what & 7, &mut client) {
            (SIGNAL, _) if lane.handle_signal(now, &String::from_utf8_lossy(body)).is_err() => {
                break;
            }
            (RAW, _) => Some(body.to_vec()),
            (GENUINE, Some(it)) => it
                .poll_transmit(now)
                .or_else(|| it.send(now, body))
                .inspect(|it| last.clone_from(it)),
            (DAMAGED, _) => Some(last.iter().zip(body).map(|(byte, flip)| byte ^ flip).collect()),
            (WAIT, _) => {
                now += Duration::from_millis(40) * body.first().map_or(0, |&it| u32::from(it));
                lane.handle_timeout(now);
                None
            }
            _ => None,
        };
        if let Some(packet) = packet {
            let source = SocketAddr::new(server.ip(), 50_000 + u16::from(what >> 3));
            if port.route(source, &packet).is_some() {
                lane.handle_packet(now, source, &packet);
            }
            // A client's own packets, and strangers', are nothing to it.
            assert!(client.as_mut().and_then(|it| it.handle_packet(now, &packet)).is_none());
        }
        while let Some(output) = lane.poll_output() {
            match output {
                Output::Signal(Reply::Udp(grant)) => client = Some(UdpClient::new(&grant, now)),
                Output::Packet(_, packet) => {
                    client.iter_mut().for_each(|it| _ = it.handle_packet(now, &packet))
                }
                Output::Message(_) => delivered += 1,
                _ => {}
            }
        }
    }
    delivered
}
