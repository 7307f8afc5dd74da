use serde_json::json;

use crate::support::Folder;

#[test]
fn flag_beats_variable_beats_file() {
    let folder = Folder::new();
    let file =
        "\u{feff}addr = '127.0.0.1:0'\r\ntick_hz = 30\r\nworkers = 3\r\nlevel = 'test-flat'\r\n";
    folder.write("a.toml", file);
    let variables = "TICKHOST_CONFIG=a.toml TICKHOST_TICK_HZ=40 TICKHOST_WORKERS=5 TICKHOST_LEVEL=";
    let health = folder.serve(&format!("{variables} serve --tick-hz 50")).health();
    let chosen = json!([health["tick_hz"], health["workers"], health["level"]]);
    assert_eq!(chosen, json!([50, 5, "test-flat"]));
}

#[test]
fn no_command_serves_the_town() {
    let folder = Folder::new();
    for line in ["TICKHOST_ADDR=127.0.0.1:0", "--addr localhost:0"] {
        let health = folder.serve(line).health();
        assert_eq!([&health["game"], &health["level"]], ["city", "main-riverside"]);
        assert_eq!(health["counters"]["out_of_world"], 0);
    }
}

#[test]
fn wrong_usage_is_status_two() {
    let folder = Folder::new();
    folder.write("bad.toml", "seats = 0");
    for (line, words) in [
        ("serve --tick-hz 0", "from 10 to 240"),
        ("serve --tick-hz 30 --snapshot-hz 31", "cannot be made of 30 ticks"),
        ("serve --interest-radius-m NaN", "from 1 to 20000"),
        ("serve --game chess", "city"),
        ("serve --web-dir .", "holds no index.html"),
        ("serve --config bad.toml", "bad.toml:1:9: seats"),
        ("serve --config none.toml", "none.toml: cannot read it"),
        ("TICKHOST_WORKERS=0 serve", "from 1 to 1024"),
        ("serve --join token", "no room secret"),
        ("serve --tls-cert a.pem", "--tls-key"),
        ("serve --trusted-proxies 10.0.0.0/33", "such as 10.0.0.0/8"),
        ("serve --allowed-origins https://a.test/play", "no path"),
        ("serve --game-file-origins *", "expected an origin"),
        ("dance", "unrecognized subcommand"),
    ] {
        folder.run(&format!("{line} --addr 127.0.0.1:0")).assert_fails(2, words);
    }
}

#[test]
fn errors_do_not_show_secrets() {
    let folder = Folder::new();
    folder.write("a.toml", "room_secret = 'hush'\nseats = 0");
    for (line, words) in [("--config a.toml", "seats"), ("--room-secret hush\u{e9}", "header")] {
        let failed = folder.run(&format!("serve --addr 127.0.0.1:0 {line}"));
        failed.assert_fails(2, words);
        assert!(!failed.stderr.contains("hush"), "{}", failed.stderr);
    }
}

#[test]
fn missing_certificate_is_named() {
    let folder = Folder::new();
    folder.write("a.toml", "level = 'test-flat'\ntls_cert = 'a.crt'\ntls_key = 'a.key'");
    for line in ["check a.toml", "serve --addr 127.0.0.1:0 --config a.toml"] {
        folder.run(line).assert_fails(1, "a.crt: cannot read it");
    }
}

#[test]
fn variables_of_serve_leave_other_commands_alone() {
    let list = Folder::new().run("TICKHOST_ADDR=nonsense TICKHOST_GAME=chess list --json").json(0);
    assert_eq!(
        (&list["games"], &list["levels"][0]),
        (&json!(["city", "wilds", "raid"]), &json!("main-riverside"))
    );
}

#[test]
fn port_in_use_says_so() {
    let folder = Folder::new();
    let first = folder.serve("--addr 127.0.0.1:0 --level test-flat");
    let second = folder.run(&format!("--addr {} --level test-flat", first.addr()));
    second.assert_fails(1, &format!("{}: the port is already in use", first.addr()));
}

#[cfg(unix)]
#[test]
fn signal_closes_clients_and_logs_are_json() {
    let folder = Folder::new();
    for (signal, drain_s) in [("INT", 600), ("TERM", 1)] {
        let flags = "--addr 127.0.0.1:0 --level test-flat --log-format json";
        let server = folder.serve(&format!("{flags} --drain-s {drain_s}"));
        let bots = folder.start(&format!("bots {} --count 1 --seconds 100 --json", server.url));
        let is_playing = || server.health()["clients"][0]["snapshots"].as_u64() > Some(10);
        crate::support::wait_for(|| is_playing().then_some(()));
        server.process.signal(signal);
        let (stopped, report) = (server.process.finish(), bots.finish().json(1));
        assert_eq!([&report["dropped"], &report["drops"][0]["code"]], [1, 1012]);
        let logs: Vec<serde_json::Value> =
            stopped.stderr.lines().map(|line| line.parse().unwrap()).collect();
        assert!(logs.iter().any(|log| log["message"] == "client closed" && log["code"] == 1012));
        assert!(logs.iter().all(|log| log["level"] == "INFO"), "{}", stopped.stderr);
        assert_eq!(stopped.status, 0);
    }
}

#[test]
fn web_dir_replaces_the_page() {
    let folder = Folder::new();
    folder.write("index.html", "<p>mine");
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat --web-dir .");
    assert_eq!(server.text("/"), "<p>mine");
}

#[cfg(feature = "page")]
#[test]
fn page_is_served_from_an_empty_folder() {
    let folder = Folder::new();
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat");
    let named = |text: &str, end: &str| {
        let path = text.split(['"', '`']).find(|it| it.ends_with(end)).unwrap();
        format!("/assets/{}", path.rsplit('/').next().unwrap())
    };
    let script = server.text(&named(&server.text("/"), ".js"));
    assert!(server.get(&named(&script, ".wasm")).starts_with(b"\0asm"));
}

#[cfg(not(feature = "page"))]
#[test]
fn no_page_says_so() {
    let folder = Folder::new();
    assert!(folder.serve("--addr 127.0.0.1:0 --level test-flat").text("/").contains("no page"));
}
