use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tickhost_core::{Content, Setup};
use tickhost_net::{ClientSession, Close, HostSettings};
use tickhost_server::{Page, RoomDef, Server, ServerSettings};
use tickhost_toy::Toy;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) fn room() -> RoomDef {
    RoomDef::new(
        Content::<Toy>::bundled("line", 0).unwrap(),
        Setup::new(1),
        HostSettings::default(),
    )
}

pub(crate) async fn start() -> Server {
    start_with(Page::none()).await
}

pub(crate) async fn start_with(page: Page) -> Server {
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.page = page;
    Server::start(settings, room()).await.unwrap()
}

/// A client whose socket the test can also use directly.
pub(crate) struct Player {
    pub(crate) socket: WebSocketStream<TcpStream>,
    pub(crate) session: ClientSession<Toy>,
    start: Instant,
}

impl Player {
    pub(crate) async fn connect(server: &Server, path: &str) -> Self {
        let stream = TcpStream::connect(server.addr()).await.unwrap();
        let url = format!("ws://{}{path}", server.addr());
        let (socket, _) = client_async(url, stream).await.unwrap();
        Self { socket, session: ClientSession::default(), start: Instant::now() }
    }

    pub(crate) async fn join(server: &Server) -> Self {
        let mut player = Self::connect(server, "/ws").await;
        player.gets_snapshots().await;
        player
    }

    /// Plays until five more snapshots have come.
    pub(crate) async fn gets_snapshots(&mut self) {
        let wanted = self.session.stats().snapshots + 5;
        self.play_until(|session| session.stats().snapshots >= wanted).await;
    }

    pub(crate) async fn play_until(&mut self, done: impl Fn(&ClientSession<Toy>) -> bool) {
        let play = async {
            while !done(&self.session) {
                match self.socket.next().await {
                    Some(Ok(Message::Binary(bytes))) => {
                        self.session.handle_message(self.start.elapsed(), &bytes);
                    }
                    other => panic!("the connection ended: {other:?}"),
                }
                self.flush().await;
            }
        };
        timeout(PATIENCE, play).await.expect("it never happened");
    }

    /// The messages that are due.
    pub(crate) fn due(&mut self) -> Vec<Message> {
        self.session.update(self.start.elapsed());
        std::iter::from_fn(|| self.session.poll_transmit()).map(Message::binary).collect()
    }

    pub(crate) async fn flush(&mut self) {
        let due = self.due();
        self.send(due).await;
    }

    pub(crate) async fn send(&mut self, messages: impl IntoIterator<Item = Message>) {
        for message in messages {
            self.socket.feed(message).await.unwrap();
        }
        self.socket.flush().await.unwrap();
    }

    /// Reads up to the close frame.
    pub(crate) async fn closed(mut self) -> Close {
        let read = async {
            loop {
                let message = self.socket.next().await.expect("no close frame came").unwrap();
                if let Message::Close(frame) = message {
                    let frame = frame.expect("the close frame is empty");
                    return Close::new(frame.code.into(), frame.reason.as_str());
                }
            }
        };
        timeout(PATIENCE, read).await.expect("it was never closed")
    }
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: BTreeMap<String, String>,
    pub(crate) body: Vec<u8>,
}

/// Sends `path` as it is. Each line of `headers` ends in CRLF.
pub(crate) async fn get(server: &Server, path: &str, headers: &str) -> Reply {
    let mut stream = TcpStream::connect(server.addr()).await.unwrap();
    let request =
        format!("GET {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut bytes = Vec::new();
    timeout(PATIENCE, stream.read_to_end(&mut bytes)).await.unwrap().unwrap();
    let body = bytes.split_off(bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(bytes).unwrap();
    let headers = head.lines().filter_map(|line| line.split_once(": "));
    let headers = headers.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    Reply { status: head[9..12].parse().unwrap(), headers, body }
}

/// Asks until the JSON at `path` is as wanted, and returns it.
pub(crate) async fn poll(server: &Server, path: &str, done: impl Fn(&Value) -> bool) -> Value {
    let start = Instant::now();
    loop {
        let json = serde_json::from_slice(&get(server, path, "").await.body).unwrap();
        if done(&json) {
            return json;
        }
        assert!(start.elapsed() < PATIENCE, "{path} stayed at {json}");
        sleep(Duration::from_millis(20)).await;
    }
}
