use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickhost_core::{Content, Effects, Frame, Game, LoadError, Schema, Setup, View};
use tickhost_net::{ClientSession, ClientSettings, SoloHost, Transmit};

use crate::toy::{SCHEMA, Stick};

/// It goes on to a second level. A level's text is its name and its seed.
#[derive(Serialize, Deserialize)]
struct Tour;

impl Game for Tour {
    const NAME: &str = "tour";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["first", "second"];
    type Map = String;
    type Input = Stick;
    type Command = ();
    type Message = ();
    type Event = ();
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(name: &str, seed: u64) -> Option<String> {
        Some(format!("{name} of seed {seed}"))
    }

    fn load(_: &str, text: &str) -> Result<String, LoadError> {
        Ok(text.to_owned())
    }

    fn new(_: &String, _: Setup) -> Self {
        Self
    }

    fn step(&mut self, map: &String, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        if frame.tick == 30 && map.starts_with("first") {
            effects.change_level("second".to_owned());
        }
    }

    fn view(&self, _: &mut View) {}
}

#[test]
fn later_levels_are_made_from_the_chosen_seed() {
    let mut host = SoloHost::<Tour>::new(Content::bundled("first", 7).unwrap(), Setup::new(1), 7);
    let mut client = ClientSession::<Tour>::new(ClientSettings::default());
    for now in (0..100).map(|frame| Duration::from_millis(16) * frame) {
        host.update(now);
        while let Some(Transmit::Message(bytes)) = host.poll_transmit() {
            client.handle_message(now, &bytes);
        }
        client.update(now);
        while let Some(bytes) = client.poll_transmit() {
            host.handle_message(now, &bytes);
        }
    }
    assert_eq!(client.room().unwrap().content.text(), "second of seed 7");
}
