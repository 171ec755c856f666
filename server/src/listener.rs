//! Accepts TCP connections, and upgrades those that ask for `/v1` to WebSocket.

use std::convert::Infallible;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::{Instrument, Span};

use crate::socket;

const PATH: &str = "/v1";
/// The pause after a failure to accept, which usually means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// A running server, on threads of its own. Dropping it stops it.
pub struct Server {
    address: SocketAddr,
    accepting: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    /// Listens on `address`. With port 0 the system picks a free one.
    pub fn start(address: impl ToSocketAddrs) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let runtime =
            Builder::new_multi_thread().thread_name("quaff-server").enable_all().build()?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        Ok(Self { address, accepting: runtime.spawn(accept(listener)), runtime })
    }

    /// The address to give to a client.
    pub fn url(&self) -> String {
        format!("ws://{}{PATH}", self.address)
    }

    /// Serves until the process ends.
    pub fn run_forever(self) -> io::Result<()> {
        Ok(self.runtime.block_on(self.accepting)?)
    }
}

async fn accept(listener: TcpListener) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                tokio::spawn(
                    speak_http(stream).instrument(tracing::debug_span!("connection", %peer)),
                );
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

async fn speak_http(stream: TcpStream) {
    // Each reply is small and awaited, so none may wait for company.
    if let Err(error) = stream.set_nodelay(true) {
        tracing::warn!(%error, "cannot set TCP_NODELAY");
    }
    let service = service_fn(|request| async { Ok::<_, Infallible>(route(request)) });
    let http = http1::Builder::new()
        .timer(TokioTimer::new())
        .serve_connection(TokioIo::new(stream), service);
    if let Err(error) = http.with_upgrades().await {
        tracing::debug!(%error, "bad HTTP");
    }
}

fn route(request: Request<Incoming>) -> Response<String> {
    if request.uri().path() != PATH {
        return refusal(StatusCode::NOT_FOUND, format!("quaff speaks WebSocket at {PATH}"));
    }
    match create_response_with_body(&request, String::new) {
        Ok(response) => {
            tokio::spawn(take_over(request).instrument(Span::current()));
            response
        }
        Err(cause) => {
            refusal(StatusCode::BAD_REQUEST, format!("{PATH} needs a WebSocket client: {cause}"))
        }
    }
}

fn refusal(status: StatusCode, message: String) -> Response<String> {
    let mut response = Response::new(message + "\n");
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}

/// Takes the bare stream back from hyper, so that frames pay nothing for the HTTP layer.
async fn take_over(request: Request<Incoming>) {
    let upgraded = hyper::upgrade::on(request).await.ok();
    let parts = upgraded.and_then(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>().ok());
    let Some((stream, early)) = parts.map(|parts| (parts.io.into_inner(), parts.read_buf.to_vec()))
    else {
        return tracing::debug!("the client left during the upgrade");
    };
    Box::pin(socket::serve(stream, early)).await;
}
