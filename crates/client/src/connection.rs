use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tickhost_net::{Close, Greeting};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::Address;

/// How long the host may take to greet, or to take a message.
const PATIENCE: Duration = Duration::from_secs(10);
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(1);
/// The largest message is the one with the level.
const MAX_MESSAGE_BYTES: usize = 256 << 20;
const READ_BUFFER_BYTES: usize = 16 << 10;

/// A socket on which a host has said which game it runs.
pub struct Connection {
    pub(crate) socket: Socket,
    pub(crate) greeting: Vec<u8>,
    game: String,
}

impl Connection {
    /// Connects, and waits for the greeting.
    pub async fn open(address: &Address) -> Result<Self, Close> {
        let config = WebSocketConfig::default()
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .read_buffer_size(READ_BUFFER_BYTES);
        let opening = async {
            let no_delay = true;
            let (stream, _) = connect_async_with_config(&address.0, Some(config), no_delay)
                .await
                .map_err(|error| lost(format_args!("cannot connect: {error}")))?;
            let mut socket = Socket(stream);
            let greeting = socket.receive().await?;
            let game = Greeting::read(&greeting)?.game().to_owned();
            Ok(Self { socket, greeting, game })
        };
        timeout(PATIENCE, opening).await.map_err(|_| timed_out("sent no greeting", PATIENCE))?
    }

    /// The name of the room's game.
    pub fn game(&self) -> &str {
        &self.game
    }
}

/// A WebSocket of binary messages, whose every ending is a [`Close`].
pub(crate) struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    /// Dropping the future loses no message.
    pub(crate) async fn receive(&mut self) -> Result<Vec<u8>, Close> {
        loop {
            return match self.0.next().await {
                Some(Ok(Message::Binary(bytes))) => Ok(bytes.into()),
                Some(Ok(Message::Close(Some(CloseFrame { code, reason })))) => {
                    Err(Close::new(code.into(), reason.as_str()))
                }
                Some(Ok(Message::Close(None))) | None => Err(lost("the host hung up")),
                Some(Ok(Message::Text(_))) => Err(Close::new(
                    Close::MALFORMED,
                    "the host sent text: is it a tickhost server?",
                )),
                Some(Ok(_)) => continue,
                Some(Err(error)) => Err(lost(error)),
            };
        }
    }

    /// A socket that has broken is left for `receive` to report, which may yet find the reason.
    pub(crate) async fn send(&mut self, message: Vec<u8>) -> Result<(), Close> {
        let sent = timeout(PATIENCE, self.0.send(Message::binary(message))).await;
        sent.map(drop).map_err(|_| timed_out("read nothing", PATIENCE))
    }

    pub(crate) async fn close(&mut self, Close { code, reason }: Close) {
        let goodbye = async {
            let _ =
                self.0.close(Some(CloseFrame { code: code.into(), reason: reason.into() })).await;
            while self.0.next().await.is_some() {}
        };
        let _ = timeout(GOODBYE_TIMEOUT, goodbye).await;
    }
}

fn lost(cause: impl ToString) -> Close {
    Close::new(Close::LOST, cause.to_string())
}

pub(crate) fn timed_out(what: &str, after: Duration) -> Close {
    Close::new(Close::TIMED_OUT, format!("the host {what} for {} s", after.as_secs()))
}
