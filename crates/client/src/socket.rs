//! A WebSocket whose every ending is a [`Close`].

use std::error::Error;
use std::net::IpAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tickhost_net::Close;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::Address;

/// How long the host may take to take a message.
const PATIENCE: Duration = Duration::from_secs(10);
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(1);
/// The largest message is the one with the level.
const MAX_MESSAGE_BYTES: usize = 256 << 20;
const READ_BUFFER_BYTES: usize = 16 << 10;

trait Stream: AsyncRead + AsyncWrite + Send + Sync + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Sync + Unpin> Stream for T {}

pub(crate) enum Frame {
    /// For the session.
    Message(Vec<u8>),
    /// About lanes.
    Signal(String),
}

pub(crate) struct Socket {
    stream: WebSocketStream<Box<dyn Stream>>,
    /// The address that the host's name led to.
    pub(crate) peer: IpAddr,
}

impl Socket {
    pub(crate) async fn connect(address: &Address, resuming: bool) -> Result<Self, Close> {
        let connected = Self::try_connect(address, resuming).await;
        connected.map_err(|error| lost(format_args!("cannot connect: {error}")))
    }

    async fn try_connect(
        address: &Address,
        resuming: bool,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let tcp = TcpStream::connect((address.host(), address.port())).await?;
        tcp.set_nodelay(true)?;
        let peer = tcp.peer_addr()?.ip();
        let stream: Box<dyn Stream> = if address.is_tls() {
            let name = address.host().to_owned().try_into()?;
            Box::new(TlsConnector::from(address.trust.config()?).connect(name, tcp).await?)
        } else {
            Box::new(tcp)
        };
        let config = WebSocketConfig::default()
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .read_buffer_size(READ_BUFFER_BYTES);
        let url = address.socket_url(resuming);
        Ok(Self { stream: client_async_with_config(url, stream, Some(config)).await?.0, peer })
    }

    /// Dropping the future loses no message.
    pub(crate) async fn receive(&mut self) -> Result<Frame, Close> {
        loop {
            return match self.stream.next().await {
                Some(Ok(Message::Binary(bytes))) => Ok(Frame::Message(bytes.into())),
                Some(Ok(Message::Text(text))) => Ok(Frame::Signal(text.as_str().to_owned())),
                Some(Ok(Message::Close(Some(CloseFrame { code, reason })))) => {
                    Err(Close::new(code.into(), reason.as_str()))
                }
                Some(Ok(Message::Close(None))) | None => Err(lost("the host hung up")),
                Some(Ok(_)) => continue,
                Some(Err(error)) => Err(lost(error)),
            };
        }
    }

    /// A socket that has broken is left for `receive` to report, which may yet find the reason.
    pub(crate) async fn send(&mut self, message: impl Into<Message>) -> Result<(), Close> {
        let sent = timeout(PATIENCE, self.stream.send(message.into())).await;
        sent.map(drop).map_err(|_| timed_out("read nothing", PATIENCE))
    }

    pub(crate) async fn close(&mut self, Close { code, reason }: Close) {
        let goodbye = async {
            let frame = CloseFrame { code: code.into(), reason: reason.into() };
            let _ = self.stream.close(Some(frame)).await;
            while self.stream.next().await.is_some() {}
        };
        let _ = timeout(GOODBYE_TIMEOUT, goodbye).await;
    }
}

pub(crate) fn lost(cause: impl ToString) -> Close {
    Close::new(Close::LOST, cause.to_string())
}

pub(crate) fn timed_out(what: &str, after: Duration) -> Close {
    Close::new(Close::TIMED_OUT, format!("the host {what} for {} s", after.as_secs()))
}
