//! The HTTP routes, three of which upgrade to WebSocket.

use std::convert::Infallible;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use quaff_protocol::{Answer, ErrorCode, ErrorReply};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::{Instrument, Span};

use super::access::query_without_token;
use super::socket::{self, Endpoint};
use super::state::{PATH, ServerState};
use super::upload;
use crate::Page;
use crate::adapters::openenv::{documents, mcp};
use crate::hub::quota::Permit;
use crate::limits::exceeded;
use crate::threads::run_blocking;

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 32 << 10;
const JSON: &str = "application/json";
const ALWAYS: [(&str, &str); 4] = [
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    // A page's address may hold the access token.
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

const MCP: &str = "/mcp";

static SCHEMA: LazyLock<Page> = LazyLock::new(|| json_page(&documents::schema()));

type Answered = Response<Full<Bytes>>;
type Refusal = (StatusCode, ErrorReply);

pub(super) async fn serve(server: Arc<ServerState>, stream: TcpStream) {
    let server = &server;
    let service = service_fn(|request: Request<Incoming>| async move {
        let allowed = allowed_methods(server, request.uri().path());
        let answered = route(server, request, allowed).await;
        Ok::<_, Infallible>(answered.unwrap_or_else(|refusal| refuse(server, refusal, allowed)))
    });
    let http = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HANDSHAKE_TIME)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    if let Err(error) = http.with_upgrades().await {
        tracing::debug!(%error, "bad HTTP");
    }
}

/// As the `Allow` header lists them.
fn allowed_methods(server: &ServerState, path: &str) -> &'static str {
    match path {
        MCP => "POST",
        _ if server.hub.config.pages.uploads.contains_key(path) => "GET, HEAD, POST",
        _ => "GET, HEAD",
    }
}

async fn route(
    server: &Arc<ServerState>,
    request: Request<Incoming>,
    allowed_methods: &str,
) -> Result<Answered, Refusal> {
    let refusal = |status, code, message: &str| (status, ErrorReply::new(code, message));
    server
        .access
        .check_sender(&request)
        .map_err(|why| refusal(StatusCode::FORBIDDEN, ErrorCode::Unauthorized, why))?;
    let upload = server.hub.config.pages.uploads.get(request.uri().path());
    let upload = upload.filter(|_| request.method() == Method::POST);
    if !allowed_methods.split(", ").any(|method| method == request.method()) {
        return Err(refusal(
            StatusCode::METHOD_NOT_ALLOWED,
            ErrorCode::BadRequest,
            &format!("this path takes only {allowed_methods}"),
        ));
    }
    let (path, pages) = (request.uri().path(), &server.hub.config.pages);
    if path == "/health" {
        return Ok(respond(Page::new(JSON, br#"{"status":"healthy"}"#.as_slice())));
    }
    if let Some(asset) = pages.assets.get(path) {
        return Ok(respond(asset.clone()));
    }
    if !server.access.has_token(&request) {
        if let Some(form) = token_form(server, &request) {
            return Ok(form);
        }
        let message = "the access token is missing or wrong; send it as Authorization: Bearer or ?access_token=";
        return Err(refusal(StatusCode::UNAUTHORIZED, ErrorCode::Unauthorized, message));
    }
    if let Some(upload) = upload {
        return upload::receive(upload, request.into_body()).await.map(respond);
    }
    let page = match path {
        PATH => return upgrade(server, request, Endpoint::Play),
        "/v1/watch" => return upgrade(server, request, Endpoint::Watch),
        "/ws" => return upgrade(server, request, Endpoint::OpenEnv),
        MCP => return answer_mcp(request).await,
        "/schema" => Some(run_blocking(|| SCHEMA.clone())),
        "/metadata" => Some(json_page(&documents::metadata())),
        "/openapi.json" => Some(json_page(&documents::openapi())),
        "/metrics" => {
            Some(Page::new("text/plain; version=0.0.4", server.hub.metrics().into_bytes()))
        }
        _ => pages.pages.get(path).cloned().or_else(|| {
            let handler = pages.handler.as_ref()?;
            run_blocking(|| handler(path, &query_without_token(&request)))
        }),
    };
    let message = format!("there is no such page; quaff speaks WebSocket at {PATH}");
    page.map(respond).ok_or_else(|| refusal(StatusCode::NOT_FOUND, ErrorCode::BadRequest, &message))
}

async fn answer_mcp(request: Request<Incoming>) -> Result<Answered, Refusal> {
    let body = upload::read_body(request.into_body(), mcp::LONGEST_REQUEST).await?;
    Ok(match mcp::answer(&body) {
        Some(response) => respond(json_page(&response)),
        None => {
            let mut accepted = Response::default();
            *accepted.status_mut() = StatusCode::ACCEPTED;
            accepted
        }
    })
}

fn json_page(json: &Value) -> Page {
    Page::new(JSON, json.to_string().into_bytes())
}

/// A person at a browser is asked for the access token. A program gets an error as JSON.
fn token_form(server: &ServerState, request: &Request<Incoming>) -> Option<Answered> {
    let accepted = request.headers().get(hyper::header::ACCEPT)?.to_str().ok()?;
    let form =
        server.hub.config.pages.token_form.as_ref().filter(|_| accepted.contains("text/html"))?;
    server.hub.metrics.http_refusals.add(1);
    let mut response = respond(form().header("www-authenticate", "Bearer"));
    *response.status_mut() = StatusCode::UNAUTHORIZED;
    Some(response)
}

fn respond(page: Page) -> Answered {
    let mut response = Response::new(Full::new(page.body));
    let own = page.headers.iter().map(|(name, value)| (*name, value.as_str()));
    for (name, value) in ALWAYS.into_iter().chain(own) {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
            response.headers_mut().insert(name, value);
        }
    }
    response
}

fn refuse(server: &ServerState, (status, error): Refusal, allowed_methods: &str) -> Answered {
    server.hub.metrics.http_refusals.add(1);
    tracing::debug!(%status, %error, "refused");
    let page = Page::new(JSON, format!("{}\n", json!(Answer::Error(error))).into_bytes());
    let mut response = respond(match status {
        StatusCode::UNAUTHORIZED => page.header("www-authenticate", "Bearer"),
        StatusCode::METHOD_NOT_ALLOWED => page.header("allow", allowed_methods),
        // Its socket is needed for the next client.
        StatusCode::SERVICE_UNAVAILABLE => page.header("connection", "close"),
        _ => page,
    });
    *response.status_mut() = status;
    response
}

/// Room for one more WebSocket.
fn admit(server: &ServerState) -> Result<Permit, ErrorReply> {
    let (limit, room) =
        (server.hub.config.limits.connections, server.descriptors.room().websockets);
    server.hub.connections.take(room.min(limit as usize)).ok_or_else(|| {
        if limit as usize <= room {
            return exceeded("the server is full", "connections", limit);
        }
        let message = format!(
            "the server is full; its limit on open files (ulimit -n) leaves room for {room} connections"
        );
        ErrorReply::new(ErrorCode::LimitExceeded, message)
    })
}

fn upgrade(
    server: &Arc<ServerState>,
    request: Request<Incoming>,
    endpoint: Endpoint,
) -> Result<Answered, Refusal> {
    let response = create_response_with_body(&request, Full::default).map_err(|cause| {
        let message = format!("{} needs a WebSocket client: {cause}", request.uri().path());
        (StatusCode::BAD_REQUEST, ErrorReply::new(ErrorCode::BadRequest, message))
    })?;
    let permit = admit(server).map_err(|full| (StatusCode::SERVICE_UNAVAILABLE, full))?;
    let (server, query) = (server.clone(), query_without_token(&request));
    let upgraded = hyper::upgrade::on(request);
    // The bare stream is taken back from hyper, so that frames pay nothing for the HTTP layer.
    let take_over = async move {
        let parts = upgraded.await.ok().and_then(|io| io.downcast::<TokioIo<TcpStream>>().ok());
        let Some((stream, early)) =
            parts.map(|parts| (parts.io.into_inner(), parts.read_buf.to_vec()))
        else {
            return tracing::debug!("the client left during the upgrade");
        };
        Box::pin(socket::serve(&server, stream, early, endpoint, &query)).await;
        drop(permit);
    };
    tokio::spawn(take_over.instrument(Span::current()));
    Ok(response)
}
