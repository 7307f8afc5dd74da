#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_tickhost");

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// An empty folder to run the binary in.
pub(crate) struct Folder(TempDir);

/// A process, which is killed if the test ends first.
pub(crate) struct Running {
    child: Child,
    logs: TempDir,
}

pub(crate) struct Finished {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// A server that has printed its URL.
pub(crate) struct Served {
    pub(crate) url: String,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only tests with signals use it"))]
    pub(crate) process: Running,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    /// Starts the binary. Words such as `A=b` before the arguments are variables, as in a shell.
    pub(crate) fn start(&self, line: &str) -> Running {
        self.launch(Command::new(BINARY), line)
    }

    /// The same for any program.
    pub(crate) fn launch(&self, mut command: Command, line: &str) -> Running {
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("TICKHOST_") || name == "AGONES_SDK_HTTP_PORT" {
                command.env_remove(name);
            }
        }
        let variables: Vec<_> =
            line.split_whitespace().map_while(|it| it.split_once('=')).collect();
        command.args(line.split_whitespace().skip(variables.len())).envs(variables);
        let logs = tempfile::tempdir().unwrap();
        let file = |name| fs::File::create(logs.path().join(name)).unwrap();
        command
            .current_dir(self.path())
            .stdin(Stdio::null())
            .stdout(file("out"))
            .stderr(file("err"));
        Running { child: command.spawn().unwrap(), logs }
    }

    pub(crate) fn run(&self, line: &str) -> Finished {
        self.start(line).finish()
    }

    /// With one more argument, which may hold spaces.
    pub(crate) fn run_on(&self, line: &str, path: &str) -> Finished {
        let mut command = Command::new(BINARY);
        command.args(line.split_whitespace()).arg(path);
        self.launch(command, "").finish()
    }

    pub(crate) fn serve(&self, line: &str) -> Served {
        self.start(line).served()
    }

    /// A server whose files cannot grow past a size, which is to it as a full disk.
    #[cfg(unix)]
    pub(crate) fn serve_within(&self, kilobytes: u32, line: &str) -> Served {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -f {} && exec \"$0\" \"$@\"", kilobytes * 2), BINARY]);
        self.launch(shell, line).served()
    }
}

impl Running {
    fn served(self) -> Served {
        let mut process = self;
        let url = wait_for(|| {
            assert!(process.child.try_wait().unwrap().is_none(), "{}", process.read("err"));
            process.read("out").strip_suffix('\n').map(str::to_owned)
        });
        Served { url, process }
    }

    pub(crate) fn finish(self) -> Finished {
        self.finish_within(PATIENCE)
    }

    pub(crate) fn finish_within(mut self, patience: Duration) -> Finished {
        let exit = wait_within(patience, || self.child.try_wait().unwrap());
        let status = exit.code().expect("a signal ended it");
        Finished { status, stdout: self.read("out"), stderr: self.read("err") }
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        signal(self.child.id(), name);
    }

    #[cfg(unix)]
    pub(crate) fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// What it has written to `out` or to `err`.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.logs.path().join(name)).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Finished {
    /// The one JSON value on stdout, given the exit status.
    #[track_caller]
    pub(crate) fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{}", self.stderr);
        self.stdout.parse().unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, status: i32, words: &str) {
        assert!(
            self.status == status && self.stderr.contains(words),
            "{}: {}",
            self.status,
            self.stderr
        );
    }
}

impl Served {
    pub(crate) fn addr(&self) -> &str {
        self.url.strip_prefix("http://").unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Vec<u8> {
        get(&self.url, path)
    }

    pub(crate) fn text(&self, path: &str) -> String {
        String::from_utf8(self.get(path)).unwrap()
    }

    pub(crate) fn health(&self) -> Value {
        self.text("/health").parse().unwrap()
    }
}

#[cfg(unix)]
pub(crate) fn signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// One HTTP message that states its length, or has no body.
#[cfg(unix)]
pub(crate) fn read_message(stream: &TcpStream) -> Option<(String, Vec<u8>)> {
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|&length| length > 0)?;
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok().map(|()| (head, body))
}

/// The `/health` of a server that may have gone.
#[cfg(unix)]
pub(crate) fn try_health(url: &str) -> Option<Value> {
    let mut stream = TcpStream::connect(url.strip_prefix("http://")?).ok()?;
    write!(stream, "GET /health HTTP/1.0\r\n\r\n").ok()?;
    serde_json::from_slice(&read_message(&stream)?.1).ok()
}

/// The body of a response that must be a 200.
pub(crate) fn get(url: &str, path: &str) -> Vec<u8> {
    let mut stream = TcpStream::connect(url.strip_prefix("http://").unwrap()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    let (mut reader, mut body) = (BufReader::new(stream), Vec::new());
    let lines = reader.by_ref().lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    assert!(head[0].contains(" 200 "), "{path}: {head:?}");
    reader.read_to_end(&mut body).unwrap();
    body
}

pub(crate) fn wait_for<T>(look: impl FnMut() -> Option<T>) -> T {
    wait_within(PATIENCE, look)
}

fn wait_within<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < patience, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Checks that each of these JSON pointers leads to a number.
#[track_caller]
pub(crate) fn assert_numbers(json: &Value, pointers: &str) {
    for pointer in pointers.split_whitespace() {
        assert!(json.pointer(pointer).is_some_and(Value::is_number), "{pointer} in {json}");
    }
}
