//! Rooms to try messages on, and what a real client and host say to each other there.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tickhost_city::City;
use tickhost_core::{Content, Game, Mode, Setup};
use tickhost_net::{
    BotDriver, ClientSession, ClientSettings, HostSession, HostSettings, LevelCache, Say, Transmit,
};
use tickhost_raid::Raid;

pub(crate) static CITY: LazyLock<Room<City>> =
    LazyLock::new(|| Room::new("test-items", Mode::Snapshots));
pub(crate) static RELAY: LazyLock<Room<Raid>> =
    LazyLock::new(|| Room::new(Raid::LEVELS[0], Mode::Lockstep));
pub(crate) static REFEREE: LazyLock<Room<Raid>> =
    LazyLock::new(|| Room::new(Raid::LEVELS[0], Mode::Referee));

pub(crate) struct Room<G: Game> {
    pub(crate) content: Arc<Content<G>>,
    mode: Mode,
}

pub(crate) fn time(tick: usize) -> Duration {
    Duration::from_secs(tick as u64) / 60
}

impl<G: Game> Room<G> {
    fn new(level: &str, mode: Mode) -> Self {
        Self { content: Content::bundled(level, 1).expect("it is bundled"), mode }
    }

    pub(crate) fn host(&self) -> HostSession<G> {
        let mut settings = HostSettings::default();
        (settings.mode, settings.inline_level_bytes, settings.debug_commands) =
            (Some(self.mode), 0, true);
        HostSession::new(self.content.clone(), Setup::new(1), settings)
    }

    pub(crate) fn client(&self) -> ClientSession<G> {
        let mut settings = ClientSettings::default();
        settings.levels = LevelCache::holding(self.content.clone());
        ClientSession::new(settings)
    }

    /// Plays a bot on `host`, and gives the messages that went up and those that came down.
    pub(crate) fn talk(&self, host: &mut HostSession<G>, ticks: usize) -> [Vec<Vec<u8>>; 2] {
        let (mut client, mut bot, peer) = (self.client(), BotDriver::new(1), host.connect(time(0)));
        let [mut up, mut down] = [Vec::new(), Vec::new()];
        for (tick, now) in (1..=ticks).map(|it| (it, time(it))) {
            bot.drive(now, &mut client);
            if tick == 5 {
                client.say(Say::Quick(0));
            }
            client.update(now);
            while let Some(message) = client.poll_transmit() {
                host.handle_message(now, peer, &message);
                up.push(message);
            }
            host.step(now);
            host.replicate();
            while let Some((_, Transmit::Message(message))) = host.poll_transmit() {
                client.handle_message(now, &message);
                down.push(message);
            }
        }
        [up, down]
    }

    /// Short and longer talks, in one direction, each after the byte that chooses this room.
    pub(crate) fn seeds(&self, choice: u8, direction: usize) -> Vec<Vec<u8>> {
        let seed = |ticks| {
            [vec![choice], crate::join(&self.talk(&mut self.host(), ticks)[direction])].concat()
        };
        [8, 30].map(seed).into()
    }
}
