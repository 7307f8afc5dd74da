//! Several processes, and a process under Agones.

use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, Running, read_message, signal, try_health, wait_for};

/// The first of two ports that are free for TCP and UDP, below those that the system hands out.
fn free_pair(from: u16) -> u16 {
    let is_free = |port| {
        TcpListener::bind(("127.0.0.1", port)).is_ok()
            && UdpSocket::bind(("127.0.0.1", port)).is_ok()
    };
    (from..).find(|&port| is_free(port) && is_free(port + 1)).unwrap()
}

fn logs(process: &Running, message: &str) -> Vec<Value> {
    let logs = process.read("err");
    logs.lines()
        .filter_map(|it| it.parse().ok())
        .filter(|it: &Value| it["message"] == message)
        .collect()
}

#[test]
fn processes_have_their_own_ports_come_back_and_drain_together() {
    let (folder, port, udp) = (Folder::new(), free_pair(21_000), free_pair(22_000));
    let mut parent = folder.start(&format!(
        "--processes 2 --addr 127.0.0.1:{port} --udp-addr 127.0.0.1:{udp} --level test-flat \
         --log-format json"
    ));
    let urls = [port, port + 1].map(|port| format!("http://127.0.0.1:{port}"));
    for kills in 1..=2 {
        wait_for(|| try_health(&urls[1]));
        let started = logs(&parent, "a server has started");
        let child = started.iter().rfind(|it| it["index"] == 1).unwrap();
        signal(child["pid"].as_u64().unwrap() as u32, "KILL");
        wait_for(|| (logs(&parent, "a server will be restarted").len() == kills).then_some(()));
    }
    let pauses = logs(&parent, "a server will be restarted");
    assert_eq!([&pauses[0]["pause_s"], &pauses[1]["pause_s"]], [0.25, 0.5]);

    urls.iter().for_each(|url| drop(wait_for(|| try_health(url))));
    let listening = logs(&parent, "listening");
    assert!(listening.iter().any(|it| it["udp_addr"] == format!("127.0.0.1:{}", udp + 1)));
    let bot = folder.start(&format!("bots {} --count 1 --seconds 5 --lane udp --json", urls[1]));
    wait_for(|| try_health(&urls[1]).filter(|it| it["players"] == 1));
    parent.signal("TERM");
    wait_for(|| try_health(&urls[0]).is_none().then_some(()));
    assert!(!parent.has_ended());
    assert_eq!(bot.finish().json(0)["lanes"]["udp"], 1);
    assert_eq!(parent.finish().status, 0);
    assert_eq!(try_health(&urls[1]), None);
}

#[test]
fn children_do_not_outlive_a_killed_parent() {
    let (folder, port) = (Folder::new(), free_pair(23_000));
    let parent = folder.start(&format!("--processes 2 --addr 127.0.0.1:{port} --level test-flat"));
    let url = format!("http://127.0.0.1:{}", port + 1);
    wait_for(|| try_health(&url));
    parent.signal("KILL");
    wait_for(|| try_health(&url).is_none().then_some(()));
}

#[test]
fn bad_fleet_settings_name_their_cause() {
    for (line, cause) in [
        ("--processes 2 --addr 127.0.0.1:0", "2 consecutive ports"),
        ("--processes 2 --addr 127.0.0.1:65535", "2 consecutive ports"),
        ("--processes 2 --public-url https://a.test", "{port}"),
        ("AGONES_SDK_HTTP_PORT=1 --processes 2", "under Agones"),
        ("AGONES_SDK_HTTP_PORT=x", "AGONES_SDK_HTTP_PORT"),
        ("--drain-to http://127.0.0.1:1", "room secret"),
        ("--drain-to 127.0.0.1:1", "a server's URL"),
        ("--registry-url http://127.0.0.1:1", "--registry-secret"),
        ("--registry-url ftp://127.0.0.1 --registry-secret a", "http or https"),
        ("--room-secret a --allocator-url http://127.0.0.1:1", "--allocator-fleet"),
        ("--metrics-token é", "metrics token"),
    ] {
        Folder::new().run(line).assert_fails(2, cause);
    }
}

/// A sidecar whose server is allocated. It tells of the shutdown.
fn sidecar() -> (u16, mpsc::Receiver<()>) {
    let (listener, (tell, told)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let port = listener.local_addr().unwrap().port();
    let server = json!({"object_meta": {"name": "a"}, "status": {"state": "Allocated"}});
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let Some((head, _)) = read_message(&stream) else { continue };
            let _ = write!(stream, "HTTP/1.0 200 OK\r\n\r\n{server}");
            if head.starts_with("POST /shutdown") {
                let _ = tell.send(());
            }
        }
    });
    (port, told)
}

#[test]
fn after_its_shutdown_a_server_waits_for_sigterm_but_not_for_ever() {
    for wait_s in [3600, 1] {
        let (folder, (port, shutdown)) = (Folder::new(), sidecar());
        let server = folder.serve(&format!(
            "AGONES_SDK_HTTP_PORT={port} --addr 127.0.0.1:0 --level test-flat --agones-idle-s 0.1 \
             --agones-wait-s {wait_s}"
        ));
        wait_for(|| shutdown.try_recv().ok());
        if wait_s > 1 {
            thread::sleep(Duration::from_secs(2));
            assert_eq!(server.health()["admission"], "draining");
            server.process.signal("TERM");
        }
        assert_eq!(server.process.finish().status, 0);
    }
}

#[test]
fn child_that_cannot_start_stops_them_all() {
    let port = free_pair(24_000);
    let _taken = TcpListener::bind(("127.0.0.1", port + 1)).unwrap();
    let line = format!("--processes 2 --addr 127.0.0.1:{port} --level test-flat");
    Folder::new().run(&line).assert_fails(1, "already in use");
    assert_eq!(try_health(&format!("http://127.0.0.1:{port}")), None);
}
