//! Stand-ins for Agones's sidecar and allocator, with the real ones' quirks.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::body::Body;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tickhost_server::{AgonesSettings, ServerSettings};
use tokio::net::TcpSocket;
use tokio::sync::watch;
use tokio::time::sleep;

use crate::studio::Studio;
use crate::support::until;

/// A write is answered at once, and shows this much later.
const LAG: Duration = Duration::from_millis(300);
pub(crate) const CAPACITY: usize = 2;

#[derive(Default)]
pub(crate) struct GameServer {
    pub(crate) state: String,
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) count: usize,
    pub(crate) list: Vec<String>,
    pub(crate) tcp_port: u16,
    /// The path of each call that was granted.
    pub(crate) calls: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Sidecar {
    pub(crate) port: u16,
    server: Arc<Mutex<GameServer>>,
    shown: watch::Sender<Value>,
}

impl GameServer {
    pub(crate) fn is_open(&self) -> bool {
        self.labels.get("agones.dev/sdk-open").is_some_and(|it| it == "true")
    }

    fn json(&self) -> Value {
        let capacity = CAPACITY.to_string();
        json!({
            "object_meta": {"name": "gs-1", "generation": "1", "labels": self.labels},
            "spec": null,
            "status": {
                "state": self.state, "address": "localhost", "players": null,
                "addresses": [{"type": "PodIP", "address": "127.0.0.1"}],
                "ports": [{"name": "game-udp", "port": 7001}, {"name": "game-tcp", "port": self.tcp_port}],
                "counters": {"rooms": {"count": self.count.to_string(), "capacity": capacity}},
                "lists": {"rooms": {"capacity": capacity, "values": self.list}},
            },
        })
    }

    fn call(&mut self, method: &str, path: &str, body: &Value) -> Result<(), String> {
        let text = |key: &str| body[key].as_str().unwrap_or_default().to_owned();
        let listed = self.list.iter().position(|it| *it == text("value"));
        match (method, path) {
            ("POST", "/health") => {}
            ("POST", "/ready") => self.state = "Ready".to_owned(),
            ("POST", "/allocate") => self.state = "Allocated".to_owned(),
            ("POST", "/shutdown") => self.state = "Shutdown".to_owned(),
            ("PUT", "/metadata/label") => {
                self.labels.insert(format!("agones.dev/sdk-{}", text("key")), text("value"));
            }
            ("PATCH", "/v1beta1/counters/rooms") => {
                let by = text("countDiff").parse().ok().filter(|&by| by != 0);
                let count = self.count.checked_add_signed(by.ok_or("invalid argument")?);
                self.count = count.filter(|&it| it <= CAPACITY).ok_or("out of range. Count")?;
            }
            ("POST", "/v1beta1/lists/rooms:addValue") => match listed {
                Some(_) => return Err("already exists. Value".to_owned()),
                None if self.list.len() == CAPACITY => return Err("out of range. No".to_owned()),
                None => self.list.push(text("value")),
            },
            ("POST", "/v1beta1/lists/rooms:removeValue") => {
                self.list.remove(listed.ok_or("not found. Value")?);
            }
            _ => return Err("not found".to_owned()),
        }
        self.calls.push(path.to_owned());
        Ok(())
    }
}

impl Sidecar {
    /// Until `delay` has passed, it refuses connections.
    pub(crate) fn start(delay: Duration) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let server = GameServer { state: "Scheduled".to_owned(), ..GameServer::default() };
        let (port, shown) =
            (socket.local_addr().unwrap().port(), watch::Sender::new(server.json()));
        let sidecar = Self { port, server: Arc::new(Mutex::new(server)), shown };
        let this = sidecar.clone();
        let answer = async move |method, uri, body| this.answer(method, uri, body);
        tokio::spawn(async move {
            sleep(delay).await;
            axum::serve(socket.listen(64).unwrap(), Router::new().fallback(answer)).await
        });
        sidecar
    }

    /// A server beside this sidecar, which need not be ready yet.
    pub(crate) async fn host(&self, change: impl FnOnce(&mut ServerSettings)) -> Studio {
        let studio = Studio::with(|settings, _| {
            settings.fleet.agones = Some(AgonesSettings::new(self.port));
            change(settings);
        });
        let studio = studio.await;
        self.change(|it| it.tcp_port = studio.addr().port());
        studio
    }

    pub(crate) fn get(&self) -> MutexGuard<'_, GameServer> {
        self.server.lock().unwrap()
    }

    pub(crate) fn count(&self, path: &str) -> usize {
        self.get().calls.iter().filter(|it| *it == path).count()
    }

    pub(crate) async fn until(&self, done: impl Fn(&GameServer) -> bool) {
        until(|| done(&self.get())).await;
    }

    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut GameServer) -> T) -> T {
        let (outcome, this) = (change(&mut self.get()), self.clone());
        tokio::spawn(async move {
            sleep(LAG).await;
            let json = this.get().json();
            this.shown.send_if_modified(|shown| std::mem::replace(shown, json) != *shown);
        });
        outcome
    }

    /// As an allocation does.
    pub(crate) fn allocate(&self, room: &str) {
        self.change(|it| {
            (it.state, it.count) = ("Allocated".to_owned(), it.count + 1);
            it.list.push(room.to_owned());
        });
    }

    fn answer(&self, method: Method, uri: Uri, body: String) -> Response {
        match (uri.path(), body.parse::<Value>()) {
            ("/gameserver", _) => Json(self.shown.borrow().clone()).into_response(),
            ("/watch/gameserver", _) => Body::from_stream(self.watch()).into_response(),
            (_, Err(_)) => StatusCode::BAD_REQUEST.into_response(),
            (path, Ok(body)) => match self.change(|it| it.call(method.as_str(), path, &body)) {
                Ok(()) => "{}".into_response(),
                Err(message) => {
                    let error = Json(json!({"code": 2, "message": message}));
                    (StatusCode::INTERNAL_SERVER_ERROR, error).into_response()
                }
            },
        }
    }

    /// Each line comes in two pieces, and the stream ends in the middle of the fourth.
    fn watch(&self) -> impl futures_util::Stream<Item = Result<String, Infallible>> + use<> {
        let mut shown = self.shown.subscribe();
        shown.mark_changed();
        let lines = futures_util::stream::unfold(shown, async |mut shown| {
            shown.changed().await.ok()?;
            let mut line = format!("{}\n", json!({"result": *shown.borrow_and_update()}));
            let rest = line.split_off(40);
            Some((futures_util::stream::iter([Ok(line), Ok(rest)]), shown))
        });
        lines.flatten().take(7)
    }
}

/// The allocator service, over these servers of the Fleet `games`.
pub(crate) fn allocator(fleet: Vec<Sidecar>) -> Router {
    let allocate = async move |Json(request): Json<Value>| {
        assert_eq!(request["counters"], json!({"rooms": {"action": "Increment", "amount": "1"}}));
        let fits = |selector: &Value, server: &GameServer| {
            let has = |(key, value): (&String, &Value)| match &**key {
                "agones.dev/fleet" => value == "games",
                _ => server.labels.get(key).is_some_and(|it| value == it),
            };
            let wanted = selector["counters"]["rooms"]["minAvailable"].as_str().unwrap_or("0");
            selector["gameServerState"] == server.state.to_uppercase()
                && selector["matchLabels"].as_object().unwrap().iter().all(has)
                && CAPACITY - server.count >= wanted.parse().unwrap()
        };
        let mut selectors = request["gameServerSelectors"].as_array().unwrap().iter();
        let found =
            selectors.find_map(|selector| fleet.iter().find(|it| fits(selector, &it.get())));
        let sidecar = found.ok_or(StatusCode::TOO_MANY_REQUESTS)?;
        sidecar.allocate(request["lists"]["rooms"]["addValues"][0].as_str().unwrap());
        let mut answer = sidecar.get().json()["status"].take();
        answer["gameServerName"] = json!("gs-1");
        Ok::<_, StatusCode>(Json(answer))
    };
    Router::new().route("/gameserverallocation", axum::routing::post(allocate))
}
