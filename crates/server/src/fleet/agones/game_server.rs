//! What Agones says of a server.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tickhost_lanes::Published;

use super::ROOMS;
use crate::fleet::Place;

#[derive(Clone, Default, Deserialize)]
pub(super) struct GameServer {
    pub(super) object_meta: Meta,
    pub(super) status: Status,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Meta {
    pub(super) name: String,
    labels: Option<BTreeMap<String, String>>,
}

impl Meta {
    /// Whether it must take no more rooms, as after an update of its Fleet.
    pub(super) fn is_retired(&self) -> bool {
        self.labels.as_ref().is_some_and(|labels| labels.contains_key("tickhost-retired"))
    }
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Status {
    pub(super) state: String,
    #[serde(flatten)]
    pub(super) whereabouts: Whereabouts,
    counters: Option<BTreeMap<String, IgnoredAny>>,
    lists: Option<BTreeMap<String, List>>,
}

#[derive(Clone, Deserialize)]
struct List {
    values: Option<Vec<String>>,
}

/// The sidecar and the allocator give these alike.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(in crate::fleet) struct Whereabouts {
    address: String,
    addresses: Option<Vec<Address>>,
    ports: Option<Vec<Port>>,
}

#[derive(Clone, Deserialize)]
struct Address {
    r#type: String,
    address: String,
}

#[derive(Clone, Deserialize)]
struct Port {
    name: String,
    port: u16,
}

impl Status {
    /// The values of the list of rooms, if the server has been given that and its counter.
    pub(super) fn rooms(&self) -> Option<&[String]> {
        self.counters.as_ref()?.get(ROOMS)?;
        Some(self.lists.as_ref()?.get(ROOMS)?.values.as_deref().unwrap_or_default())
    }
}

impl Whereabouts {
    pub(in crate::fleet) fn place(&self, name: String) -> Place {
        let pod = self.addresses.iter().flatten().find(|it| it.r#type == "PodIP");
        let pod_ip = pod.map_or(&self.address, |it| &it.address).clone();
        Place { name, address: self.address.clone(), pod_ip, port: self.port("tcp", "udp") }
    }

    /// Where datagrams reach it. A browser needs an IP address, and `address` may be a host name.
    pub(super) fn published(&self) -> Published {
        let external = self.addresses.iter().flatten().filter(|it| it.r#type == "ExternalIP");
        let mut hosts = std::iter::once(&self.address).chain(external.map(|it| &it.address));
        Published {
            host: Some(self.address.clone()).filter(|host| !host.is_empty()),
            ip: hosts.find_map(|host| host.parse().ok()),
            port: Some(self.port("udp", "tcp")).filter(|&port| port != 0),
        }
    }

    /// Agones names the two halves of a `TCPUDP` port `NAME-tcp` and `NAME-udp`.
    fn port(&self, wanted: &str, other: &str) -> u16 {
        let rank = |port: &&Port| (!port.name.ends_with(wanted), port.name.ends_with(other));
        self.ports.iter().flatten().min_by_key(rank).map_or(0, |it| it.port)
    }
}
