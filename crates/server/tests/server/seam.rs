//! A transport from outside the crate, with no socket.

use std::time::{Duration, Instant};

use tickhost_core::Identity;
use tickhost_net::{ClientSession, Close};
use tickhost_server::{Line, Server, Transport, Visit};
use tickhost_toy::Toy;
use tokio::sync::oneshot;

use crate::lab::Lab;
use crate::studio::Studio;
use crate::support::{PATIENCE, poll};

/// Plays, asks for one reset once it is seated, and ends with the code that it is sent.
struct InProcess(oneshot::Receiver<u16>);

impl Transport for InProcess {
    async fn run(self, line: Line) -> Close {
        let Line { inbox, mut outbox, closing, handle, .. } = line;
        handle.set_lane("memory");
        assert!(!handle.is_seated());
        let play = async {
            let (mut session, start) = (ClientSession::<Lab>::default(), Instant::now());
            let mut asked = false;
            while let Some(message) = outbox.recv().await {
                outbox.sent(message.len());
                session.handle_message(start.elapsed(), &message);
                session.update(start.elapsed());
                while let Some(message) = session.poll_transmit() {
                    inbox.send(message).await;
                }
                if handle.is_seated() && !std::mem::replace(&mut asked, true) {
                    handle.request_reset();
                }
            }
            closing.wait().await
        };
        tokio::select! {
            close = play => close,
            code = self.0 => Close::new(code.unwrap(), ""),
        }
    }
}

#[tokio::test]
async fn any_transport_can_carry_a_player() {
    for (code, seats_left) in [(Close::QUIT, 0), (Close::LOST, 1)] {
        let studio = Studio::with(|settings, host| {
            (settings.rooms.default_room, settings.access.tokens_only) = (false, true);
            host.grace = 10 * PATIENCE;
        });
        let studio = studio.await;
        let mut visit = Visit::new(studio.addr(), "lab.main-yard");
        let name = Some("ada".to_owned());
        visit.identity = Some(Identity { account: name.clone(), name, party: None });
        let (end, ended) = oneshot::channel();
        let carried = tokio::spawn(studio.attach(InProcess(ended), visit));

        let health = poll(&studio, "/health", |it| it["rooms"][0]["counters"]["resets"] == 1).await;
        let client = &health["rooms"][0]["clients"][0];
        assert_eq!([&client["name"], &client["lane"]], ["ada", "memory"]);
        end.send(code).unwrap();
        assert_eq!(carried.await.unwrap().code, code);
        let health = poll(&studio, "/health", |it| it["rooms"][0]["players"] == 0).await;
        assert_eq!(health["rooms"][0]["seats_taken"], seats_left);
    }
}

#[tokio::test]
async fn host_gets_a_level_that_is_too_large_for_the_welcome() {
    let studio = Studio::with(|_, host| host.inline_level_bytes = 0).await;
    let joining = Server::join::<Toy>(&studio, "default", Identity::default(), Default::default());
    let (mut host, start) = (joining.await.unwrap(), Instant::now());
    while host.session().snapshot().is_none() {
        assert!(start.elapsed() < PATIENCE);
        host.update().unwrap();
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}
