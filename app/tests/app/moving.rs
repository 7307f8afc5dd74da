//! A room that goes from one process to another.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, Running, Served, read_message, try_health, wait_for};

const FLAGS: &str = "--addr 127.0.0.1:0 --room-secret open-sesame-please --log-format json \
    --workers 1 --max-step-ms 10000 --max-load 1";

fn logged(process: &Running, message: &str) -> Option<Value> {
    let logs = process.read("err");
    logs.lines().filter_map(|it| it.parse::<Value>().ok()).find(|it| it["message"] == message)
}

#[test]
fn eight_bots_follow_their_room() {
    let folder = Folder::new();
    let target = folder.serve(&format!("{FLAGS} --record after"));
    let mut source = folder.serve(&format!("{FLAGS} --record before --drain-to {}", target.url));
    let swarms = ["ws", "udp"].map(|lane| {
        folder.start(&format!("bots {} --count 4 --seconds 12 --lane {lane} --json", source.url))
    });
    wait_for(|| (source.health()["clients"][7]["snapshots"].as_u64() > Some(40)).then_some(()));
    source.process.signal("TERM");
    wait_for(|| source.process.has_ended().then_some(()));

    let (sent, arrived) = (logged(&source.process, "a room has moved").unwrap(), target.health());
    assert_eq!(arrived["arrival"], json!({"tick": sent["tick"], "hash": sent["hash"]}));
    assert_eq!(source.process.finish().status, 0);
    for (swarm, lane) in swarms.into_iter().zip(["ws", "udp"]) {
        let report = swarm.finish().json(0);
        let counts = ["/joined", "/dropped", "/migrations", &format!("/lanes/{lane}")];
        assert_eq!(counts.map(|it| report.pointer(it).unwrap()), [4, 0, 4, 4], "{report}");
        assert_eq!(report["presses"]["sent"], report["presses"]["taken"]);
        assert_ne!(report["presses"]["sent"], 0);
    }
    target.process.signal("TERM");
    assert_eq!(target.process.finish().status, 0);
    for half in ["before", "after"] {
        let list = folder.run(&format!("replay list {half} --json")).json(0);
        let id = list[0]["id"].as_str().unwrap();
        let verified = folder.run(&format!("replay verify {half}/{id}.tkr --json")).json(0);
        assert_eq!(verified["truncated"], false);
    }
}

/// Each message of a hand-over, and each answer.
const MOMENTS: [&str; 6] =
    ["offer", "offer's answer", "state", "state's answer", "commit", "commit's answer"];

/// Two servers and a bot, with the first hand-over's messages in the test's hands.
struct Trial {
    source: Served,
    target: Served,
    wire: Option<TcpListener>,
    _rest: (Running, Folder),
}

impl Trial {
    fn start() -> Self {
        let (folder, wire) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let flags = format!("{FLAGS} --level test-flat");
        let target = folder.serve(&format!("{flags} --public-url http://127.0.0.1:{{port}}"));
        let source =
            folder.serve(&format!("{flags} --drain-to http://{}", wire.local_addr().unwrap()));
        let bot = folder.start(&format!("bots {} --count 1 --seconds 600", source.url));
        wait_for(|| (source.health()["players"] == 1).then_some(()));
        source.process.signal("TERM");
        Self { source, target, wire: Some(wire), _rest: (bot, folder) }
    }

    /// Passes messages on, calls `stop` while the one at `moment` is on its way, and delivers that too.
    fn stop_at(&mut self, moment: usize, stop: impl FnOnce(&mut Self)) {
        let (target, mut stop) = (self.target.addr().to_owned(), Some(stop));
        for exchange in 0..=moment / 2 {
            let (caller, _) = self.wire.as_ref().unwrap().accept().unwrap();
            relay(&caller, &target, |is_answer| {
                if 2 * exchange + usize::from(is_answer) == moment {
                    stop.take().unwrap()(self);
                }
            });
        }
    }

    /// Passes the later messages on, as they come.
    fn let_go(&mut self) {
        let (wire, target) = (self.wire.take().unwrap(), self.target.addr().to_owned());
        thread::spawn(move || wire.incoming().for_each(|it| relay(&it.unwrap(), &target, |_| {})));
    }
}

fn relay(mut caller: &TcpStream, target: &str, mut on_its_way: impl FnMut(bool)) {
    let whole = |(head, body): (String, Vec<u8>)| [head.into_bytes(), body].concat();
    let Some(request) = read_message(caller).map(whole) else { return };
    on_its_way(false);
    let Ok(mut callee) = TcpStream::connect(target) else { return };
    let _ = callee.write_all(&request);
    let Some(answer) = read_message(&callee).map(whole) else { return };
    on_its_way(true);
    let _ = caller.write_all(&answer);
}

fn at_every_moment(trial: impl Fn(Trial, usize) + Sync) {
    thread::scope(|scope| {
        for (moment, name) in MOMENTS.into_iter().enumerate() {
            let trial = &trial;
            let thread = thread::Builder::new().name(name.to_owned());
            thread.spawn_scoped(scope, move || trial(Trial::start(), moment)).unwrap();
        }
    });
}

/// Waits until the room has run for a second more on this server, with its player.
fn plays_on(server: &Served) {
    let tick = || Some(server.health()).filter(|it| it["players"] == 1)?["tick"].as_u64();
    let start = wait_for(tick);
    wait_for(|| tick().filter(|&now| now > start + 60));
}

fn kill(server: &mut Served) {
    server.process.signal("KILL");
    wait_for(|| server.process.has_ended().then_some(()));
}

#[test]
fn source_carries_on_if_the_target_dies_before_the_commit_and_never_after() {
    at_every_moment(|mut trial, moment| {
        trial.stop_at(moment, |trial| {
            kill(&mut trial.target);
            trial.wire = None;
        });
        if MOMENTS[moment].starts_with("commit") {
            let tick = || try_health(&trial.source.url)?["tick"].as_u64();
            let last = tick();
            // A report is up to 12 ticks old.
            wait_for(|| {
                tick()
                    .inspect(|&now| assert!(Some(now) <= last.map(|it| it + 12)))
                    .is_none()
                    .then_some(())
            });
            assert_eq!(trial.source.process.finish().status, 0);
        } else {
            plays_on(&trial.source);
        }
    });
}

#[test]
fn target_runs_the_room_of_a_dead_source_only_on_its_commit() {
    at_every_moment(|mut trial, moment| {
        trial.stop_at(moment, |trial| kill(&mut trial.source));
        let health = || Some(trial.target.health()).filter(|it| it["id"] == "default");
        let is_committed = MOMENTS[moment].starts_with("commit");
        // The default room is missing while the offer stands.
        let room = wait_for(health);
        assert_eq!([&room["epoch"], &room["seats_taken"]], [u8::from(is_committed); 2]);
    });
}

#[test]
fn either_side_may_stand_still_past_the_others_patience() {
    for stops_source in [true, false] {
        at_every_moment(|mut trial, moment| {
            trial.stop_at(moment, |trial| {
                let side = if stops_source { &trial.source } else { &trial.target };
                side.process.signal("STOP");
                thread::sleep(Duration::from_secs(4));
                side.process.signal("CONT");
            });
            trial.let_go();
            let mut source_tick = 0;
            while let Some(health) = try_health(&trial.source.url) {
                source_tick = source_tick.max(health["tick"].as_u64().unwrap_or(0));
                thread::sleep(Duration::from_millis(20));
            }
            plays_on(&trial.target);
            let health = trial.target.health();
            assert!(health["arrival"]["tick"].as_u64() >= Some(source_tick), "{health}");
            assert_eq!(health["rooms"].as_array().unwrap().len(), 1);
            assert_eq!(trial.source.process.finish().status, 0);
        });
    }
}

#[cfg(target_os = "linux")]
#[test]
fn source_carries_on_if_the_target_falls_silent_before_the_commit() {
    let (mut trial, mut queue) = (Trial::start(), Vec::new());
    trial.stop_at(3, |trial| {
        // With its queue full, a listener answers nothing, as a machine that has gone.
        let addr = trial.wire.as_ref().unwrap().local_addr().unwrap();
        let knock = || TcpStream::connect_timeout(&addr, Duration::from_millis(200)).ok();
        queue.extend(std::iter::from_fn(knock));
    });
    plays_on(&trial.source);
}
