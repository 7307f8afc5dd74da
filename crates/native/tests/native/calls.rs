#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use serde_json::Value;
use tickhost_native::*;
use tickhost_toy::Toy;

tickhost_native::export_games!(Toy);

fn read(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().to_owned()
}

#[track_caller]
fn assert_fails(has_worked: bool, words: &str) {
    let error = read(tickhost_error());
    assert!(!has_worked && error.contains(words), "{error}");
}

fn start(options: &CStr) -> Option<Box<TickhostServer>> {
    unsafe { tickhost_server_start(Some(tickhost_games()), options.as_ptr()) }
}

fn connect(server: &TickhostServer, options: &CStr) -> Option<Box<TickhostClient>> {
    let url = CString::new(format!("127.0.0.1:{}", tickhost_server_port(Some(server)))).unwrap();
    unsafe { tickhost_connect(Some(tickhost_games()), url.as_ptr(), options.as_ptr()) }
}

/// Plays until an event of this type.
fn next(client: &mut TickhostClient, wanted: &str) -> Value {
    let start = Instant::now();
    loop {
        assert!(start.elapsed() < Duration::from_secs(60), "no {wanted}");
        tickhost_update(Some(client));
        match tickhost_poll_event(Some(client)) {
            none if none.is_null() => std::thread::sleep(Duration::from_millis(5)),
            event => match read(event).parse::<Value>().unwrap() {
                event if event["type"] == wanted => return event,
                _ => {}
            },
        }
    }
}

#[test]
fn spectator_hears_the_host_and_a_full_room_refuses() {
    let server = start(cr#"{"addr": "127.0.0.1:0", "seats": 1}"#).unwrap();
    let mut host = unsafe { tickhost_server_join(Some(&server), c"Ada".as_ptr()) }.unwrap();
    assert_eq!(next(&mut host, "welcome")["name"], "Ada");

    let mut late = connect(&server, c"{}").unwrap();
    assert_eq!(next(&mut late, "closed")["code"], 4409);
    assert_fails(tickhost_resume(Some(&mut late), 60_000), "full");

    let mut watcher = connect(&server, cr#"{"spectate": true, "lane": "ws"}"#).unwrap();
    assert_eq!(next(&mut watcher, "welcome")["seat"], Value::Null);
    assert!(unsafe { tickhost_say(Some(&mut host), cr#"{"line": "Grüß dich"}"#.as_ptr()) });
    tickhost_update(Some(&mut host));
    assert!(next(&mut watcher, "heard").to_string().contains("Grüß dich"));

    tickhost_server_stop(Some(server));
    for mut client in [host, watcher] {
        assert_eq!(next(&mut client, "closed")["code"], 1012);
        assert!(!tickhost_update(Some(&mut client)));
        tickhost_leave(Some(client));
    }
}

#[test]
fn field_fills_no_more_than_its_buffer() {
    let server = start(cr#"{"addr": "127.0.0.1:0"}"#).unwrap();
    let mut client = connect(&server, c"{}").unwrap();
    next(&mut client, "welcome");
    assert!(unsafe { tickhost_set_input(Some(&mut client), cr#"{"speed": -1}"#.as_ptr()) });
    assert!(unsafe { tickhost_press(Some(&mut client), c"tap".as_ptr()) });
    next(&mut client, "event");

    let mut entities = null();
    assert_eq!(unsafe { tickhost_draw(Some(&mut client), &mut entities) }, 1);
    let (me, mut numbers) = (unsafe { &*entities }, [7.0; 2]);
    let (id, x) = (me.id, f64::from(me.pos[0]));
    assert_eq!((id, me.has_pose), (tickhost_focus(Some(&mut client)), true));
    let mut field = |id, name: &CStr, numbers| unsafe {
        tickhost_field(Some(&mut client), id, name.as_ptr(), numbers, 1)
    };
    assert_eq!([field(id, c"pos", numbers.as_mut_ptr()), field(id, c"pos", null_mut())], [3, 3]);
    assert!((numbers[0] - x).abs() < 1e-6 && numbers[1] == 7.0, "{numbers:?}");
    assert_fails(field(id, c"mood", null_mut()) > 0, r#"no field "mood": it has pos"#);
    assert_fails(field(0, c"pos", null_mut()) > 0, "no entity 0");
}

#[test]
fn mistakes_name_their_cause() {
    assert_fails(start(cr#"{"port": 1}"#).is_some(), "unknown field `port`");
    assert_fails(start(cr#"{"game": "go"}"#).is_some(), r#"no game named "go": it has toy"#);
    assert_fails(start(cr#"{"level": "moon"}"#).is_some(), r#"no level named "moon""#);
    assert_fails(start(cr#"{"seats": 0}"#).is_some(), "from 1 to 1024");
    assert_fails(start(c"\xff").is_some(), "`options` is not UTF-8");
    assert_fails(tickhost_update(None), "`client` is NULL");
    let games = Some(tickhost_games());
    assert_fails(unsafe { tickhost_connect(games, null(), null()) }.is_some(), "`url` is NULL");

    let server = start(cr#"{"addr": "127.0.0.1:0"}"#).unwrap();
    assert_fails(connect(&server, cr#"{"lane": "rtc"}"#).is_some(), "expected `udp` or `ws`");
    let mut client = connect(&server, c"{}").unwrap();
    assert_fails(unsafe { tickhost_press(Some(&mut client), c"fire".as_ptr()) }, "it has tap");
    let line = cr#"{"line": "Too soon"}"#.as_ptr();
    assert_fails(unsafe { tickhost_say(Some(&mut client), line) }, "not playing");
    assert_fails(unsafe { tickhost_draw(Some(&mut client), null_mut()) } > 0, "`entities` is NULL");
}
