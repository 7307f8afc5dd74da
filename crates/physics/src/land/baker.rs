//! The process's one thread that bakes regions ahead of need.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, Weak};

use super::Region;

/// A region that finds the queue full is computed as it is walked on.
const WAITING_REGIONS: usize = 1024;

static ORDERS: LazyLock<Option<SyncSender<Weak<Region>>>> = LazyLock::new(|| {
    if cfg!(target_family = "wasm") {
        return None;
    }
    let (orders, waiting) = sync_channel::<Weak<Region>>(WAITING_REGIONS);
    let work = move || {
        for region in waiting {
            // It lets go after each patch, so a region that is unloaded is given up at once.
            let mut next = 0;
            while region.upgrade().is_some_and(|region| region.bake(next)) {
                next += 1;
            }
        }
    };
    std::thread::Builder::new().name("baker".into()).spawn(work).ok().map(|_| orders)
});

/// Asks for a region to be baked. It never waits.
pub(super) fn order(region: &Arc<Region>) {
    if let Some(orders) = &*ORDERS {
        let _ = orders.try_send(Arc::downgrade(region));
    }
}
