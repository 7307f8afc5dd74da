//! Plays the game through real client sessions, over simulated links, in virtual time.

use std::time::Duration;

use removals::{Command, Game, job};
use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Content, EntityId, Setup};
use tickhost_kit::KitInput;
use tickhost_kit::kinds::player;
use tickhost_net::{Harness, HostSettings, LinkSettings, Player};

/// Each player steers for their own place, by what their own client shows.
fn walk(room: &mut Harness<Game>, crew: [Player; 2], places: [Vec3; 2], seconds: u32) {
    for _ in 0..seconds * 60 {
        for (player, place) in crew.into_iter().zip(places) {
            let client = room.client_mut(player);
            let seat = client.room().unwrap().seat;
            let pos = client.present().focus_of(seat).unwrap().get(player::POS);
            client.set_input(KitInput::towards(place - pos));
        }
        room.tick();
    }
}

#[test]
fn two_deliver_the_sofa_and_go_on_to_the_next_job() {
    let level = Content::<Game>::bundled("bungalow", 0).unwrap();
    let mut room = Harness::new(level, Setup::new(1), HostSettings::default());
    let crew = [(); 2].map(|()| {
        let player = room.join(LinkSettings::new(150.0).with_loss(0.05));
        room.run(Duration::from_secs(1));
        player
    });
    let grab = |room: &mut Harness<Game>| crew.map(|it| room.client_mut(it).press(KitInput::GRAB));

    walk(&mut room, crew, [vec3(-0.9, 0.0, 2.9), vec3(0.9, 0.0, 2.9)], 3);
    grab(&mut room);
    walk(&mut room, crew, [vec3(-0.9, 0.0, 12.5), vec3(0.9, 0.0, 12.5)], 8);
    grab(&mut room);
    room.client_mut(crew[0]).command(Command::Go);
    crew.into_iter().for_each(|it| room.client_mut(it).set_input(KitInput::default()));
    room.run(Duration::from_secs(12));

    for player in crew {
        let client = room.client(player);
        let (_, view) = client.snapshot().unwrap();
        assert_eq!(view.get(EntityId::FIRST).unwrap().get(job::MONEY), 300);
        assert!(client.room().unwrap().content.text().contains("Terrace"));
        assert_eq!(view.of(player::KIND).count(), 2);
    }
}
