use axum::http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use tickhost_net::{ClientEvent, Heard, Say};
use tickhost_server::Moderation;

use crate::lab::Lab;
use crate::studio::Studio;
use crate::support::{Player, stand_in};

/// It hides "rude", fails on "broken", and never answers for "slow".
async fn studio(shows_unchecked: bool) -> Studio {
    let judge = async |headers: HeaderMap, body: String| {
        let line: Value = body.parse().unwrap();
        assert_eq!(
            (headers["authorization"].to_str().unwrap(), &line["game"]),
            ("Bearer hush", &json!("lab"))
        );
        match line["text"].as_str().unwrap() {
            "slow" => std::future::pending().await,
            "broken" => (StatusCode::INTERNAL_SERVER_ERROR, String::new()),
            text => (StatusCode::OK, json!({"hidden": text == "rude"}).to_string()),
        }
    };
    let mut moderation =
        Moderation::new(&stand_in(axum::Router::new().fallback(judge)).await, Some("hush".into()))
            .unwrap();
    moderation.shows_unchecked = shows_unchecked;
    Studio::with(|it, _| it.rooms.moderation = Some(moderation)).await
}

/// The lines up to "end", and how many snapshots came meanwhile.
async fn listen(player: &mut Player<Lab>) -> (Vec<String>, u64) {
    let (mut lines, before) = (Vec::new(), player.session.stats().snapshots);
    while lines.last().is_none_or(|it| it != "end") {
        player.gets_snapshots().await;
        let events = std::iter::from_fn(|| player.session.poll_event());
        lines.extend(events.filter_map(|it| {
            if let ClientEvent::Heard(Heard::Line { text, .. }) = it { Some(text) } else { None }
        }));
    }
    (lines, player.session.stats().snapshots - before)
}

#[tokio::test]
async fn hidden_and_unchecked_lines_reach_their_sender_alone_and_the_room_plays_on() {
    const SAID: [&str; 5] = ["slow", "kind", "rude", "broken", "end"];
    let case = async |shows_unchecked, private: bool, heard: &[&str]| {
        let studio = studio(shows_unchecked).await;
        let room = studio.open(json!({"game": "lab", "private": private})).await;
        let (mut speaker, mut other) = (studio.join(&room).await, studio.join(&room).await);
        SAID.iter().for_each(|&it| assert!(speaker.session.say(Say::Line(it.into()))));
        let (own, others) = tokio::join!(listen(&mut speaker), listen(&mut other));
        assert_eq!(
            (own.0, others.0),
            (SAID.map(String::from).into(), heard.iter().map(|it| it.to_string()).collect())
        );
        assert!(private || others.1 > 15);
    };
    tokio::join!(
        case(false, false, &["kind", "end"]),
        case(true, false, &["slow", "kind", "broken", "end"]),
        case(false, true, &SAID)
    );
}
