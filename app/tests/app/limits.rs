//! Input past a limit of `docs/limits.md` is refused, by a process whose memory is capped.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tickhost_core::Hash;

use crate::support::{Finished, Folder, try_health, wait_for};

const CAP_MIB: u32 = 384;
/// A chunk may inflate to 256 MiB, and its buffer grows by doubling.
const INFLATING_CAP_MIB: u32 = 640;
const GIB: u64 = 1 << 30;
const RECORDING: &[u8] = b"\x89TKR\r\n\x1a\n\x01\x00\xfe\xff";

/// The binary under a cap. It writes to the folder's `out` and `err`.
struct Capped(Child);

impl Capped {
    fn start(folder: &Folder, cap_mib: u32, line: &str) -> Self {
        let script = format!("ulimit -c 0 && ulimit -d {} && exec \"$0\" \"$@\"", cap_mib * 1024);
        let log = |name: &str| File::create(folder.path().join(name)).unwrap();
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tickhost")]).args(line.split_whitespace());
        // Stacks count towards the cap, so their number must not follow the cores.
        shell.env_clear().env("TOKIO_WORKER_THREADS", "2");
        shell.current_dir(folder.path()).stdin(Stdio::null()).stdout(log("out")).stderr(log("err"));
        Self(shell.spawn().unwrap())
    }
}

impl Drop for Capped {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn run(folder: &Folder, cap_mib: u32, line: &str) -> Finished {
    let mut process = Capped::start(folder, cap_mib, line);
    let exit = wait_for(|| process.0.try_wait().unwrap());
    let (stdout, stderr) = (read(folder, "out"), read(folder, "err"));
    let Some(status) = exit.code() else { panic!("{line:.80}: {exit}: {stderr}") };
    Finished { status, stdout, stderr }
}

/// Each case is a file's name, its bytes, and words of its refusal.
fn assert_refused(folder: &Folder, command: &str, cases: &[(&str, Vec<u8>, &str)]) {
    for (name, bytes, words) in cases {
        fs::write(folder.path().join(name), bytes).unwrap();
        run(folder, CAP_MIB, &format!("{command} {name}")).assert_fails(1, words);
    }
}

fn sparse(folder: &Folder, name: &str, length: u64) {
    File::create(folder.path().join(name)).unwrap().set_len(length).unwrap();
}

/// `frame`, with that many pairs of `open` and `close` in the place of its `@`.
fn nested(frame: &str, [open, close]: [&str; 2], depth: usize) -> Vec<u8> {
    frame.replace('@', &(open.repeat(depth) + &close.repeat(depth))).into_bytes()
}

fn text(value: Value) -> Vec<u8> {
    value.to_string().into_bytes()
}

/// The start of a zlib stream of 1 GiB of zeros. Each 13 bytes are eight copies of 258.
fn bomb() -> Vec<u8> {
    let copies = b"\x05\xa3\x60\x14\x8c\x82\x51\x30\x0a\x46\xc1\x28\x18";
    [b"\x78\x01\x63\x18".to_vec(), copies.repeat(GIB as usize / (8 * 258))].concat()
}

/// A glTF with one node, whose mesh has a primitive for each accessor.
fn model(accessors: &[Value]) -> Value {
    let primitives: Vec<_> =
        (0..accessors.len()).map(|n| json!({"attributes": {"POSITION": n}})).collect();
    json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "accessors": accessors,
    })
}

/// An accessor with no buffer, which stands for zeros.
fn points(count: u32) -> Value {
    json!({"componentType": 5126, "type": "VEC3", "count": count})
}

/// A glTF that names one file as each of its buffers.
fn model_on(file: &str, buffers: usize) -> Value {
    let accessor =
        |n: usize| json!({"componentType": 5126, "type": "VEC3", "count": 3, "bufferView": n});
    let mut model = model(&(0..buffers).map(accessor).collect::<Vec<_>>());
    model["bufferViews"] = (0..buffers).map(|n| json!({"buffer": n, "byteLength": 36})).collect();
    model["buffers"] = vec![json!({"uri": file, "byteLength": 36}); buffers].into();
    model
}

fn varint(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number > 127 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// A protocol buffer's field of bytes.
fn field(tag: u8, bytes: &[u8]) -> Vec<u8> {
    [vec![(tag << 3) | 2], varint(bytes.len()), bytes.to_vec()].concat()
}

/// A PBF map of an empty header and one blob, whose field 1 is a raw block and 3 a compressed one.
fn pbf(blob: Vec<u8>) -> Vec<u8> {
    let framed = |kind: &[u8], blob: Vec<u8>| {
        let head = [field(1, kind), vec![3 << 3], varint(blob.len())].concat();
        [(head.len() as u32).to_be_bytes().to_vec(), head, blob].concat()
    };
    [framed(b"OSMHeader", field(1, &[])), framed(b"OSMData", blob)].concat()
}

/// A recording of only its first chunk, with a true checksum.
fn recording(is_zlib: bool, payload: &[u8]) -> Vec<u8> {
    let mut fields = b"\xf7krH".to_vec();
    fields.push(u8::from(is_zlib));
    fields.extend((payload.len() as u32).to_le_bytes());
    let offset = (RECORDING.len() as u64).to_le_bytes();
    let sum = Hash::of(&[offset.as_slice(), fields.as_slice(), payload].concat()).to_bytes();
    [RECORDING, fields.as_slice(), &sum[..8], payload].concat()
}

/// Sends a request, then a frame once that is answered, and gives all that came back.
fn exchange(url: &str, request: &str, frame: &[u8]) -> Vec<u8> {
    let mut stream = TcpStream::connect(url.strip_prefix("http://").unwrap()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    // A server that closes with bytes unread resets the socket, after its answer.
    let _ = stream.write_all(request.as_bytes());
    let mut answer = vec![0];
    stream.read_exact(&mut answer).unwrap();
    let _ = stream.write_all(frame);
    let _ = stream.read_to_end(&mut answer);
    answer
}

#[test]
fn clean_input_passes_under_the_cap() {
    let folder = Folder::new();
    folder.write("a.toml", "level = \"test-flat\"");
    for line in [
        "check a.toml",
        "sim --game raid --players 1 --ticks 1",
        "sim --level test-flat --players 1 --ticks 5 --record a.tkr",
        "replay verify a.tkr",
    ] {
        let finished = run(&folder, CAP_MIB, line);
        assert_eq!(finished.status, 0, "{line}: {}", finished.stderr);
    }
}

#[test]
fn files_larger_than_the_cap_are_refused() {
    let folder = Folder::new();
    for (command, name, status, words) in [
        ("check", "a.json", 1, "the limit is 256 MiB"),
        ("check", "a.glb", 1, "the limit is 256 MiB"),
        ("import -o b.json", "a.gltf", 1, "the limit is 256 MiB"),
        ("import -o b.json", "a.osm", 1, "the limit is 256 MiB"),
        ("check", "a.osm.pbf", 1, "the limit is 256 MiB"),
        ("check --game wilds", "a.json", 1, "it has over 16 MiB"),
        ("check", "a.yaml", 1, "it has over 16 MiB"),
        ("check --level test-flat", "b.game.json", 1, "it has over 1 MiB"),
        ("check", "a.toml", 1, "it has over 1 MiB"),
        ("serve --addr 127.0.0.1:0 --config", "a.toml", 2, "it has over 1 MiB"),
    ] {
        sparse(&folder, name, GIB);
        run(&folder, CAP_MIB, &format!("{command} {name}")).assert_fails(status, words);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let (folder, lists) = (Folder::new(), ["[", "]"]);
    let level = r#"{"version": 1, "name": "Deep", "boxes": @}"#;
    let mission = r#"{"version": 1, "missions": [{"fails": [{"when": @}]}]}"#;
    let cases = [
        ("a.json", nested(level, lists, 100_000), "a list does not fit here"),
        ("a.gltf", nested(r#"{"extras": @}"#, lists, 100_000), "recursion limit"),
        ("a.osm", nested("<osm>@</osm>", ["<a>", "</a>"], 100_000), "there is no road"),
        ("a.game.json", nested(mission, [r#"{"all": ["#, "]}"], 10_000), "recursion limit"),
        ("a.yaml", nested("name: @", lists, 40), "too deep"),
        ("b.yaml", nested("name: @", lists, 100_000), "recursion limit"),
        ("a.toml", nested("seats = @", lists, 10_000), "max recursion depth"),
        ("b.toml", nested("@a = 1", ["a.", ""], 10_000), "max recursion depth"),
    ];
    assert_refused(&folder, "check --level test-flat", &cases);
    let line =
        format!("sim --level test-flat --players 1 --ticks 1 --rule {}a=1", "a.".repeat(60_000));
    run(&folder, CAP_MIB, &line).assert_fails(2, "16 parts at most");
}

#[test]
fn counts_past_a_limit_are_refused() {
    let folder = Folder::new();
    sparse(&folder, "vast.bin", GIB);
    sparse(&folder, "large.bin", 129 << 20);
    let spawns = vec![json!({"pos": [0, 0, 0]}); 1025];
    let level = json!({"version": 1, "name": "Full", "spawns": spawns});
    let crowd = json!({"version": 1, "rules": {"crowd": 60_000}});
    let mut copies = model(&[points(3)]);
    copies["accessors"] = json!([points(3), points(3_000_000)]);
    copies["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}});
    let ways = field(2, &field(3, &[]).repeat(5_000_000));
    let cases = [
        ("a.json", text(level), "the limit is 1024"),
        ("a.game.json", text(crowd), "from 0 to 1024"),
        ("a.gltf", text(model(&[points(u32::MAX)])), "limit of 1000000 triangles"),
        ("b.gltf", text(copies), "limit of 1000000 triangles"),
        ("c.gltf", text(model_on("vast.bin", 1)), "the limit is 256 MiB"),
        ("d.gltf", text(model_on("large.bin", 8)), "over 256 MiB in all"),
        ("a.glb", b"glTF\x02\0\0\0\xff\xff\xff\xff".to_vec(), "cut short"),
        ("a.osm.pbf", pbf(field(1, &ways)), "over 2000000 objects"),
        ("a.yaml", vec![b'#'; 300_000], "256 KiB at most"),
    ];
    assert_refused(&folder, "check --level test-flat", &cases);
}

#[test]
fn bombs_are_refused() {
    let folder = Folder::new();
    let aliases: Vec<_> = (0..30).map(|n| format!("a{0}: &a{0} [*a{n}, *a{n}]", n + 1)).collect();
    let aliases = format!("a0: &a0 [x, x]\n{}", aliases.join("\n"));
    let entity = br#"<!DOCTYPE osm [<!ENTITY a "1">]><osm><way id="&a;"/></osm>"#;
    let cases = [
        ("a.yaml", aliases.into_bytes(), "once its aliases are expanded"),
        ("a.osm", entity.to_vec(), "is not a number"),
        ("a.osm.pbf", pbf(field(3, &bomb())), "inflates to over 32 MiB"),
    ];
    assert_refused(&folder, "check", &cases);
}

#[test]
fn recordings_past_a_limit_are_refused() {
    let folder = Folder::new();
    let endless = [RECORDING, b"\xf7krH\0".as_slice(), [0xff; 12].as_slice()].concat();
    let deep = nested(r#"{"game": @}"#, ["[", "]"], 100_000);
    let cases = [
        ("a.tkr", endless, "no chunk starts at byte 12"),
        ("b.tkr", recording(false, &deep), "a chunk is not its JSON"),
    ];
    assert_refused(&folder, "replay verify", &cases);
    fs::write(folder.path().join("c.tkr"), recording(true, &bomb())).unwrap();
    let finished = run(&folder, INFLATING_CAP_MIB, "replay verify c.tkr");
    finished.assert_fails(1, "inflates to over 256 MiB");
}

#[test]
fn server_refuses_and_goes_on() {
    let folder = Folder::new();
    let line = "serve --addr 127.0.0.1:0 --level test-flat --workers 1";
    let mut server = Capped::start(&folder, CAP_MIB, line);
    let url = wait_for(|| {
        assert!(server.0.try_wait().unwrap().is_none(), "{}", read(&folder, "err"));
        read(&folder, "out").strip_suffix('\n').map(str::to_owned)
    });

    let post = |length: u64, body: &str| {
        format!("POST /matchmake HTTP/1.0\r\ncontent-length: {length}\r\n\r\n{body}")
    };
    let get = |headers: &str| format!("GET /health HTTP/1.0\r\n{headers}\r\n");
    let deep = format!("{{\"game\": {}", "[".repeat(16_000));
    for (request, status, words) in [
        (post(1 << 40, &" ".repeat(17_000)), " 413 ", "over 16384 bytes"),
        (post(deep.len() as u64, &deep), " 400 ", "not the JSON expected"),
        (get(&format!("x: {}\r\n", "a".repeat(100_000))), " 431 ", "Too Large"),
        (get(&"x: a\r\n".repeat(101)), " 431 ", "Too Large"),
    ] {
        let answer = String::from_utf8(exchange(&url, &request, &[])).unwrap();
        assert!(answer.contains(status) && answer.contains(words), "{answer}");
    }

    let upgrade = "GET /ws HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\n\
        upgrade: websocket\r\nsec-websocket-version: 13\r\n\
        sec-websocket-key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
    let close = [1009u16.to_be_bytes().as_slice(), b"message too large".as_slice()].concat();
    // Binary frames with a mask of zeros: one of 4,097 bytes, and the head of one of 1 TiB.
    for frame in [
        [vec![0x82, 0xfe, 0x10, 0x01], vec![0; 4 + 4097]].concat(),
        [vec![0x82, 0xff], (1u64 << 40).to_be_bytes().to_vec(), vec![0; 4]].concat(),
    ] {
        let answer = exchange(&url, upgrade, &frame);
        let is_closed = answer.windows(close.len()).any(|it| it == close.as_slice());
        assert!(is_closed, "{}", String::from_utf8_lossy(&answer));
    }
    assert_eq!(try_health(&url).unwrap()["ok"], true);
}
