use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tickhost_core::{Content, Game, Setup};
use tickhost_net::{ClientSession, ClientSettings, Close, HostSettings};
use tickhost_server::{Page, RoomDef, Server, ServerSettings};
use tickhost_toy::Toy;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::{WebSocketStream, client_async};

/// Only a test that is failing waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

/// With a grace that a test can wait out.
pub(crate) fn quick_host() -> HostSettings {
    let mut settings = HostSettings::default();
    settings.grace = Duration::from_millis(200);
    settings
}

pub(crate) fn room() -> RoomDef {
    room_with(quick_host())
}

pub(crate) fn room_with(settings: HostSettings) -> RoomDef {
    RoomDef::new(Content::<Toy>::bundled("line", 0).unwrap(), Setup::new(1), settings)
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
pub(crate) struct Player<G: Game = Toy> {
    pub(crate) socket: WebSocketStream<TcpStream>,
    pub(crate) session: ClientSession<G>,
    start: Instant,
}

impl Player {
    pub(crate) async fn connect(server: &Server, path: &str) -> Self {
        Self::open(server, path, &[], ClientSettings::default()).await
    }

    pub(crate) async fn join(server: &Server) -> Self {
        let mut player = Self::connect(server, "/ws").await;
        player.gets_snapshots().await;
        player
    }
}

impl<G: Game> Player<G> {
    pub(crate) async fn open(
        server: &Server,
        path: &str,
        headers: &[(&'static str, &str)],
        settings: ClientSettings<G>,
    ) -> Self {
        let mut request = format!("ws://{}{path}", server.addr()).into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(server.addr()).await.unwrap();
        let (socket, _) = client_async(request, stream).await.unwrap();
        Self { socket, session: ClientSession::new(settings), start: Instant::now() }
    }

    /// Plays until it is sent on, and gives the URL.
    pub(crate) async fn sent_on(&mut self) -> String {
        self.play_until(|session| session.moved_to().is_some()).await;
        self.session.moved_to().unwrap().to_owned()
    }

    /// Goes where it is sent, from a page of another origin, and plays there.
    pub(crate) async fn follow(&mut self) -> String {
        let url = self.sent_on().await;
        let mut request = url.as_str().into_client_request().unwrap();
        request.headers_mut().insert("origin", "https://elsewhere.test".parse().unwrap());
        let stream = TcpStream::connect(request.uri().authority().unwrap().as_str()).await;
        self.socket = client_async(request, stream.unwrap()).await.unwrap().0;
        self.session.reconnect();
        self.gets_snapshots().await;
        url
    }

    pub(crate) fn now(&self) -> Duration {
        self.start.elapsed()
    }

    pub(crate) async fn answers_greeting(&mut self) {
        let greeting = self.socket.next().await.unwrap().unwrap().into_data();
        self.session.handle_message(self.now(), &greeting);
        self.flush().await;
    }

    /// Goes through the handshake, which must end with no seat.
    pub(crate) async fn refused(mut self) -> Close {
        loop {
            match timeout(PATIENCE, self.socket.next()).await.unwrap().unwrap().unwrap() {
                Message::Close(Some(it)) => return Close::new(it.code.into(), it.reason.as_str()),
                Message::Binary(bytes) => self.session.handle_message(self.now(), &bytes),
                _ => {}
            }
            assert!(self.session.room().is_none(), "it got a seat");
            self.flush().await;
        }
    }

    pub(crate) async fn quit(mut self) {
        let frame = CloseFrame { code: Close::QUIT.into(), reason: "".into() };
        self.socket.close(Some(frame)).await.unwrap();
        while let Some(Ok(_)) = timeout(PATIENCE, self.socket.next()).await.unwrap() {}
    }

    /// Plays until five more snapshots have come.
    pub(crate) async fn gets_snapshots(&mut self) {
        let wanted = self.session.stats().snapshots + 5;
        self.play_until(|session| session.stats().snapshots >= wanted).await;
    }

    pub(crate) async fn play_until(&mut self, done: impl Fn(&ClientSession<G>) -> bool) {
        let play = async {
            while !done(&self.session) {
                match self.socket.next().await {
                    Some(Ok(Message::Binary(bytes))) => {
                        self.session.handle_message(self.start.elapsed(), &bytes);
                    }
                    Some(Ok(Message::Pong(_))) => {}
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

impl Reply {
    #[track_caller]
    pub(crate) fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// Sends `path` as it is. Each line of `headers` ends in CRLF.
pub(crate) async fn get(server: &Server, path: &str, headers: &str) -> Reply {
    request(server, &format!("GET {path}"), headers, "").await
}

/// `line` is a method and a path.
pub(crate) async fn request(server: &Server, line: &str, headers: &str, body: &str) -> Reply {
    let headers = format!("content-length: {}\r\n{headers}", body.len());
    let mut stream = TcpStream::connect(server.addr()).await.unwrap();
    let request =
        format!("{line} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{headers}\r\n{body}");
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

pub(crate) async fn until(done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        sleep(Duration::from_millis(20)).await;
    }
}

/// Serves a stand-in for something outside, and gives its URL.
pub(crate) async fn stand_in(routes: axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, routes).await });
    url
}
