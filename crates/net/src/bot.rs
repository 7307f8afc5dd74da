use std::time::Duration;

use tickhost_core::{Bot, Game, Hash};

use crate::ClientSession;

/// Plays a client with the game's [`Bot`].
pub struct BotDriver<G: Game> {
    seed: u64,
    /// With the level that it was made for.
    bot: Option<(Hash, G::Bot)>,
    next_thought: Duration,
}

impl<G: Game> BotDriver<G> {
    /// A driver whose bot's choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, bot: None, next_thought: Duration::ZERO }
    }

    /// Lets the bot think, if it is time to. Call it before each update of the client.
    pub fn drive(&mut self, now: Duration, client: &mut ClientSession<G>) {
        let Some(room) = client.room().filter(|_| now >= self.next_thought) else { return };
        let period = Duration::from_secs(1) / G::Bot::THINK_HZ;
        self.next_thought = (self.next_thought + period).max(now);
        let (seat, content) = (room.seat, room.content.clone());
        self.bot.take_if(|(level, _)| *level != content.hash());
        let new = || (content.hash(), G::Bot::new(content.map(), self.seed));
        let (_, bot) = self.bot.get_or_insert_with(new);
        let view = client.present();
        let intent = bot.think(content.map(), view, view.focus_of(seat));
        client.set_input(intent.held);
        intent.pressed.iter().for_each(|button| client.press(button));
        while let Some(command) = bot.poll_command() {
            client.command(command);
        }
    }
}
