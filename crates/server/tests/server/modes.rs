use serde_json::json;
use tickhost_core::{Content, Setup};
use tickhost_net::HostSettings;
use tickhost_server::RoomDef;
use tickhost_toy::Toy;

use crate::studio::Studio;
use crate::support::{Player, get};

#[tokio::test]
async fn backend_chooses_a_rooms_mode() {
    let studio = Studio::start().await;
    for mode in ["lockstep", "referee", "snapshots"] {
        let room = studio.open(json!({"game": "toy", "mode": mode})).await;
        let mut player = Player::connect(&studio, &room).await;
        player.gets_snapshots().await;
        assert_eq!(player.session.room().unwrap().mode.to_string(), mode);
        assert_eq!(player.session.simulation().is_some(), mode != "snapshots");
    }
    assert_eq!(
        studio.post("/rooms", json!({"mode": "p2p"})).await.json(400)["error"],
        "bad_request"
    );
}

#[tokio::test]
async fn private_room_has_a_code_to_read_out() {
    let studio = Studio::start().await;
    let found = studio.matchmake(json!({"game": "lab", "private": true})).await.json(200);
    let code = found["id"].as_str().unwrap();
    assert!(
        code.len() == 10 && code.chars().all(|it| "0123456789ABCDEFGHJKMNPQRSTVWXYZ".contains(it))
    );
    studio.join(&format!("/rooms/{code}")).await;
}

#[tokio::test]
async fn reload_puts_the_default_room_on_the_new_level_with_its_players() {
    let studio = Studio::with(|it, _| it.dev = true).await;
    let mut player = Player::join(&studio).await;
    studio.reload(Err("line 3".to_owned()));
    assert_eq!(get(&studio, "/games", "").await.json(200)["dev"], json!({"error": "line 3"}));

    let level = Content::<Toy>::load("line", "a longer line".to_owned()).unwrap();
    studio.reload(Ok(RoomDef::new(level, Setup::new(1), HostSettings::default())));
    while player.session.room().unwrap().content.text() != "a longer line" {
        player.gets_snapshots().await;
    }
    assert_eq!(Player::join(&studio).await.session.room().unwrap().content.text(), "a longer line");
}
