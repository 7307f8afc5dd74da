//! Asks Agones's allocator service for a server with room for one more room.

use std::path::Path;

use reqwest::{Certificate, Identity, Method};
use serde_json::json;

use super::AllocatorSettings;
use super::agones::{OPEN_LABEL, ROOMS, Whereabouts};
use super::calls::{Calls, Fault, ask};

pub(super) struct Allocator {
    settings: AllocatorSettings,
    calls: Calls,
}

#[derive(serde::Deserialize)]
struct Allocation {
    #[serde(rename = "gameServerName")]
    name: String,
    #[serde(flatten)]
    whereabouts: Whereabouts,
}

impl Allocator {
    pub(super) fn new(settings: AllocatorSettings) -> Result<Self, String> {
        let read = |path: &Path| {
            std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
        };
        let mut builder = Calls::builder();
        if let Some((cert, key)) = &settings.identity {
            let identity = Identity::from_pem(&[read(cert)?, read(key)?].join(&b'\n'));
            builder = builder.identity(identity.map_err(|_| {
                format!("{} and {} are no PEM certificate and key", cert.display(), key.display())
            })?);
        }
        if let Some(path) = &settings.ca {
            let roots = Certificate::from_pem_bundle(&read(path)?).ok().filter(|it| !it.is_empty());
            let roots = roots.ok_or_else(|| format!("{} holds no PEM certificate", path.display()));
            builder = builder.tls_certs_only(roots?);
        }
        Ok(Self { settings, calls: Calls::with(builder)? })
    }

    /// Takes a place under the name `claim`, and gives its server's URL.
    pub(super) async fn allocate(&self, claim: &str) -> Result<String, Fault> {
        let AllocatorSettings { url, fleet, namespace, server_url, .. } = &self.settings;
        let space = json!({ROOMS: {"minAvailable": "1"}});
        let open =
            json!({"agones.dev/fleet": fleet, format!("agones.dev/sdk-{OPEN_LABEL}"): "true"});
        let request = json!({
            "namespace": namespace,
            "scheduling": "Packed",
            "gameServerSelectors": [
                {"gameServerState": "ALLOCATED", "matchLabels": open, "counters": space},
                {"gameServerState": "READY", "matchLabels": {"agones.dev/fleet": fleet}, "counters": space},
            ],
            "priorities": [{"type": "Counter", "key": ROOMS, "order": "Ascending"}],
            "counters": {ROOMS: {"action": "Increment", "amount": "1"}},
            "lists": {ROOMS: {"addValues": [claim]}},
        });
        let url = format!("{url}/gameserverallocation");
        let Allocation { name, whereabouts } =
            ask(self.calls.json(Method::POST, &url, &request)).await?;
        Ok(server_url.at(&whereabouts.place(name)))
    }
}
