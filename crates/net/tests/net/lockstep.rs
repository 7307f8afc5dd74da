use std::time::Duration;

use tickhost_core::{Content, Mode, Seat, Setup, Simulation};
use tickhost_net::{ClientEvent, Harness, HostSettings, LinkSettings, Player};

use crate::toy::{self, Order, Stick, Toy, bad_link, dot, ms};

pub(crate) const LEVEL: &str = "5 2 1";

/// A room, and a simulation that is given its frames directly.
pub(crate) struct Table {
    pub(crate) room: Harness<Toy>,
    truth: Simulation<Toy>,
}

impl Table {
    pub(crate) fn new(mode: Mode) -> Self {
        Self::with(mode, LEVEL, |_| {})
    }

    pub(crate) fn with(mode: Mode, level: &str, change: fn(&mut HostSettings)) -> Self {
        let mut settings = HostSettings::default();
        settings.mode = Some(mode);
        change(&mut settings);
        let truth = Simulation::new(Content::bundled(level, 0).unwrap(), Setup::new(1));
        Self { room: toy::open_with(level, settings), truth }
    }

    /// Seats a player whose input changes on every frame.
    pub(crate) fn join(&mut self, link: LinkSettings) -> Player {
        let player = self.room.join(link);
        self.fidget(player);
        self.run(ms(700));
        player
    }

    pub(crate) fn fidget(&mut self, player: Player) {
        self.room.each_frame(player, |now, it| {
            it.set_input(Stick(now.subsec_micros() as f32 / 1e5 - 5.0))
        });
    }

    pub(crate) fn run(&mut self, time: Duration) {
        let end = self.room.now() + time;
        while self.room.now() < end {
            self.room.tick();
            if self.room.host().tick() > self.truth.tick() {
                self.truth.step(self.room.host().last_frame());
            }
        }
    }

    pub(crate) fn run_to(&mut self, tick: u32) {
        self.run(Duration::from_secs(u64::from(tick - self.room.host().tick())) / 60 - ms(1));
    }

    /// Runs on past the next hash, and checks that these clients gave the true one.
    #[track_caller]
    pub(crate) fn assert_true(&mut self, players: &[Player]) {
        let tick = (self.room.host().tick() / 300 + 1) * 300;
        self.run_to(tick);
        let truth = Some((self.truth.tick(), self.truth.hash()));
        self.run(ms(2000));
        for &player in players {
            assert_eq!(self.room.client(player).stats().last_hash, truth, "{player:?}");
        }
    }

    pub(crate) fn stats(&self) -> tickhost_net::LockstepStats {
        self.room.host().lockstep_stats().unwrap()
    }
}

#[test]
fn clients_step_and_the_relay_does_not() {
    let mut table = Table::new(Mode::Lockstep);
    let players = [0, 1, 2].map(|_| table.join(bad_link()));
    table.assert_true(&players);
    assert_eq!((table.room.host().simulation().tick(), table.stats().agreed_hashes), (0, 1));
}

#[test]
fn no_false_alarm_at_300_ms_with_inputs_that_never_rest() {
    let mut table = Table::new(Mode::Lockstep);
    let link = LinkSettings::new(300.0).with_jitter(40.0).with_loss(0.1).with_disorder(0.05, 0.05);
    let players = [(); 8].map(|()| table.join(link));
    table.run_to(18_100);
    table.assert_true(&players);
    let stats = table.stats();
    assert_eq!((stats.desyncs, stats.failed_checkpoints), (0, 0));
    assert_eq!(
        (stats.agreed_tick, stats.agreed_hashes, stats.checkpoint_tick),
        (18_300, 61, 18_000)
    );
    for stats in players.map(|it| table.room.client(it).stats()) {
        assert!(stats.resyncs == 0 && stats.longest_gap < ms(900), "{:?}", stats.longest_gap);
    }
}

#[test]
fn late_join_and_resume_start_from_the_checkpoint() {
    let mut table = Table::new(Mode::Lockstep);
    let first = table.join(bad_link());
    table.run_to(2000);
    let late = table.join(bad_link());
    table.run(ms(500));
    // It has passed no multiple of 300 since tick 1,800, where a start from zero would pass six.
    assert_eq!((table.stats().checkpoint_tick, table.room.client(late).stats().hashes), (1800, 0));
    assert!(table.room.client(late).simulation().unwrap().tick() > 2000);

    table.room.cut(first);
    table.run_to(2700);
    let back = table.room.resume(first, bad_link());
    table.assert_true(&[late, back]);
    assert_eq!((table.room.client(back).room().unwrap().seat, table.stats().desyncs), (Seat(0), 0));
}

#[test]
fn frozen_host_holds_nobody_up_and_catches_up() {
    for frozen_s in [3, 12, 90] {
        let mut table = Table::new(Mode::Lockstep);
        let [host, other] = [0, 1].map(|_| table.join(LinkSettings::new(80.0)));
        table.room.freeze(host, ms(frozen_s * 1000));
        table.run(ms(frozen_s * 1000));
        assert!(
            table.room.host().tick() - table.room.client(other).simulation().unwrap().tick() < 6
        );
        assert!(table.room.host().tick() - table.stats().checkpoint_tick <= 1000);
        table.assert_true(&[host, other]);
        table.run(ms(3000));
        assert!(table.room.client(host).stats().interpolation_delay_ms < 150.0);
        assert_eq!(table.stats().desyncs, 0);
    }
}

#[test]
fn empty_room_rests_and_carries_on() {
    let mut table = Table::new(Mode::Lockstep);
    let (first, spectator) = (table.join(bad_link()), table.room.spectate(bad_link()));
    table.run_to(700);
    table.room.leave(first);
    table.run(ms(60_000));
    assert_eq!(table.room.host().tick(), 701);
    let newcomer = table.room.spectate(bad_link());
    table.run(ms(2000));
    let now = table.room.now();
    assert_eq!(table.room.client_mut(newcomer).draw(now).iter().len(), 7);
    let second = table.join(bad_link());
    table.assert_true(&[second, spectator, newcomer]);
}

#[test]
fn drawing_is_a_short_delay_behind_and_shows_what_snapshots_would() {
    let mut table = Table::new(Mode::Lockstep);
    let [one, _] = [0, 1].map(|_| table.join(LinkSettings::new(100.0)));
    table.run(ms(5000));
    let (now, client) = (table.room.now(), table.room.client_mut(one));
    assert!((20.0..120.0).contains(&client.stats().interpolation_delay_ms));
    let drawn = client.draw(now);
    let bags = drawn.iter().filter(|it| !it.get(dot::BAG).is_empty()).map(|it| it.id());
    assert_eq!(bags.collect::<Vec<_>>(), [drawn.focus_of(Seat(0)).unwrap().id()]);
    assert!(drawn.iter().len() == 9 && drawn.iter().all(|it| it.get(dot::SECRET) == 0));
}

#[test]
fn presses_and_messages_come_once_even_across_a_resync() {
    for mode in [Mode::Lockstep, Mode::Referee] {
        let mut table = Table::new(mode);
        let [_, _, one] = [0, 1, 2].map(|_| table.join(bad_link()));
        table.room.client_mut(one).simulation_mut().unwrap().game_mut().corrupt();
        for number in 0..40 {
            table.room.client_mut(one).press(0);
            table.room.client_mut(one).command(Order::Echo(number));
            table.run(ms(200));
        }
        table.run(ms(2000));
        let client = table.room.client_mut(one);
        let events = std::iter::from_fn(|| client.poll_event());
        let echoes = events.filter_map(|it| {
            if let ClientEvent::Message(number) = it { Some(number) } else { None }
        });
        assert!(echoes.eq(0..40));
        assert_eq!((client.stats().presses_taken, client.stats().resyncs), (40, 1));
    }
}
