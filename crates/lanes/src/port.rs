//! What all the lanes of a server share.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::LaneSettings;
use crate::route::Route;

/// One UDP port's directory. `M` is a mailbox: whatever leads to the owner of a [`Lane`](crate::Lane).
pub struct Port<M> {
    pub(crate) settings: LaneSettings,
    bound: SocketAddr,
    directory: Mutex<Directory<M>>,
}

/// Where the world outside reaches a port, as its platform says. [`LaneSettings`] come first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Published {
    /// For native clients.
    pub host: Option<String>,
    /// For browsers.
    pub ip: Option<IpAddr>,
    /// For both.
    pub port: Option<u16>,
}

/// How many lanes a port has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PortCounts {
    /// Tokens, names and addresses that lead to a lane.
    pub routes: usize,
    /// WebRTC peers.
    pub rtc_peers: usize,
    /// Those of them that have not yet sent a message.
    pub rtc_handshakes: usize,
}

struct Directory<M> {
    mailboxes: BTreeMap<Route, M>,
    rtc_peers: usize,
    rtc_handshakes: usize,
    published: Published,
}

impl<M> Port<M> {
    /// The directory of a socket that is bound to `bound`.
    pub fn new(settings: LaneSettings, bound: SocketAddr) -> Arc<Self> {
        let (mailboxes, published) = Default::default();
        let directory = Directory { mailboxes, rtc_peers: 0, rtc_handshakes: 0, published };
        Arc::new(Self { settings, bound, directory: Mutex::new(directory) })
    }

    /// The mailbox of the lane that should be handed a packet, if there is one.
    pub fn route(&self, source: SocketAddr, packet: &[u8]) -> Option<M>
    where
        M: Clone,
    {
        let route = Route::of(source, packet)?;
        self.lock().mailboxes.get(&route).cloned()
    }

    /// How many lanes it has.
    pub fn counts(&self) -> PortCounts {
        let Directory { ref mailboxes, rtc_peers, rtc_handshakes, .. } = *self.lock();
        PortCounts { routes: mailboxes.len(), rtc_peers, rtc_handshakes }
    }

    /// Changes what later lanes are told.
    pub fn publish(&self, published: Published) {
        self.lock().published = published;
    }

    pub(crate) fn advertised_host(&self) -> Option<String> {
        self.settings.advertised_host.clone().or_else(|| self.lock().published.host.clone())
    }

    pub(crate) fn advertised_port(&self) -> u16 {
        self.settings.advertised_port.or(self.lock().published.port).unwrap_or(self.bound.port())
    }

    /// Where a browser whose WebSocket arrived at `local` should send.
    pub(crate) fn candidate(&self, local: IpAddr) -> SocketAddr {
        let ip = (self.settings.rtc_public_ip)
            .or_else(|| self.settings.advertised_host.as_ref()?.parse().ok())
            .or_else(|| self.lock().published.ip)
            .or(Some(self.bound.ip()).filter(|ip| !ip.is_unspecified()))
            .unwrap_or(local);
        (ip.to_canonical(), self.advertised_port()).into()
    }

    fn lock(&self) -> MutexGuard<'_, Directory<M>> {
        self.directory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What one lane holds of its port. Dropping it gives all of that back.
pub(crate) struct Lease<M> {
    port: Arc<Port<M>>,
    routes: Vec<Route>,
    is_rtc: bool,
    is_handshake: bool,
}

impl<M> Lease<M> {
    pub(crate) fn udp(port: &Arc<Port<M>>) -> Self {
        Self { port: port.clone(), routes: Vec::new(), is_rtc: false, is_handshake: false }
    }

    /// A place for a WebRTC peer, or why there is none.
    pub(crate) fn rtc(port: &Arc<Port<M>>) -> Result<Self, &'static str> {
        let mut directory = port.lock();
        if port.settings.rtc_max_peers == 0 {
            return Err("WebRTC is off on this server");
        } else if directory.rtc_peers >= port.settings.rtc_max_peers {
            return Err("the server has all the WebRTC peers that it allows");
        } else if directory.rtc_handshakes >= port.settings.rtc_max_handshakes {
            return Err("the server has all the WebRTC handshakes that it allows");
        }
        directory.rtc_peers += 1;
        directory.rtc_handshakes += 1;
        Ok(Self { port: port.clone(), routes: Vec::new(), is_rtc: true, is_handshake: true })
    }

    /// Leads `route` to `mailbox`. It never takes a route from another lane.
    pub(crate) fn claim(&mut self, route: Route, mailbox: &M)
    where
        M: Clone,
    {
        self.port.lock().mailboxes.entry(route).or_insert_with(|| {
            self.routes.push(route);
            mailbox.clone()
        });
    }

    pub(crate) fn end_handshake(&mut self) {
        if std::mem::take(&mut self.is_handshake) {
            self.port.lock().rtc_handshakes -= 1;
        }
    }
}

impl<M> Drop for Lease<M> {
    fn drop(&mut self) {
        self.end_handshake();
        let mut directory = self.port.lock();
        directory.rtc_peers -= usize::from(self.is_rtc);
        for route in &self.routes {
            directory.mailboxes.remove(route);
        }
    }
}
