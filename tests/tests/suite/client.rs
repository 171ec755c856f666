//! The Rust client, on a network that fails without a word and with a server that cannot write.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use quaff_bots::{Client, Error, Session};
use quaff_protocol::{Action, ErrorCode, Request, Start};
use quaff_server::{Config, Server};
use quaff_tests::proxy;
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(1);

/// A TCP relay whose connections can be made to carry nothing more, and yet stay open.
#[derive(Default)]
struct Cable {
    connections: AtomicUsize,
    /// So many of the first connections carry no more requests.
    dead_for_requests: AtomicUsize,
    dead_for_replies: AtomicUsize,
    /// The milliseconds for which each piece of a reply is held back.
    delay: AtomicUsize,
    sent: Mutex<Vec<u8>>,
    kept_open: Mutex<Vec<TcpStream>>,
}

impl Cable {
    fn to(server: &Server) -> (Arc<Self>, String) {
        let (listener, address) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address());
        let url = format!("ws://{}/v1", listener.local_addr().unwrap());
        let cable = Arc::new(Self::default());
        let shared = Arc::clone(&cable);
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let far = TcpStream::connect(address).unwrap();
                let number = shared.connections.fetch_add(1, SeqCst);
                for (from, to, is_reply) in [(&near, &far, false), (&far, &near, true)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let cable = Arc::clone(&shared);
                    thread::spawn(move || cable.carry(from, to, number, is_reply));
                }
                shared.kept_open.lock().unwrap().extend([near, far]);
            }
        });
        (cable, url)
    }

    fn carry(&self, mut from: TcpStream, mut to: TcpStream, number: usize, is_reply: bool) {
        let dead = if is_reply { &self.dead_for_replies } else { &self.dead_for_requests };
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if is_reply {
                thread::sleep(Duration::from_millis(self.delay.load(SeqCst) as u64));
            } else {
                self.sent.lock().unwrap().extend(&buffer[..length]);
            }
            if number < dead.load(SeqCst) || to.write_all(&buffer[..length]).is_err() {
                return;
            }
        }
    }
}

fn server() -> Server {
    Server::start("127.0.0.1:0").unwrap()
}

fn hello(padding: usize) -> Request {
    serde_json::from_value(json!({ "type": "hello", "id": "x".repeat(padding) })).unwrap()
}

#[test]
fn a_silently_dead_connection_is_replaced_and_no_step_is_repeated() {
    let server = server();
    let (cable, url) = Cable::to(&server);
    let client = Client::connect(&url).unwrap().with_patience(PATIENCE);
    let mut session = client.start(Start::new("dungeon", 1)).unwrap();
    for direction in [&cable.dead_for_requests, &cable.dead_for_replies] {
        direction.store(cable.connections.load(SeqCst), SeqCst);
        session.act(&Action::SEARCH.into()).unwrap();
    }
    assert!(cable.connections.load(SeqCst) >= 3);
    let (name, token) = session.detach();
    assert_eq!(client.resume(&name, &token).unwrap().step(), 2);
}

#[test]
fn a_server_that_stays_silent_is_given_up() {
    let server = server();
    let (cable, url) = Cable::to(&server);
    let client = Client::connect(&url).unwrap().with_patience(PATIENCE);
    let mut session = client.start(Start::new("dungeon", 1)).unwrap();
    cable.dead_for_requests.store(usize::MAX, SeqCst);
    // It is more than the system's buffers take, so sending it gets stuck.
    let stuck = client.request(&hello(15_000_000)).unwrap_err();
    assert!(matches!(stuck, Error::Disconnected(_)), "{stuck}");
    let error = session.act(&Action::SEARCH.into()).unwrap_err().to_string();
    assert!(error.contains("silent for 1 s"), "{error}");
}

#[test]
fn a_long_reply_is_waited_for_while_it_keeps_coming() {
    let server = server();
    let (cable, url) = Cable::to(&server);
    let client = Client::connect(&url).unwrap().with_patience(PATIENCE);
    cable.delay.store(100, SeqCst);
    client.request(&hello(70_000)).unwrap();
}

#[test]
fn a_slow_server_is_waited_for_while_it_answers_pings() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}/v1", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        assert!(socket.read().unwrap().is_text());
        (0..5).for_each(|_| assert!(socket.read().unwrap().is_ping()));
        socket.send(r#"{"type":"closed"}"#.into()).unwrap();
        let _ = socket.read();
    });
    Client::connect(&url).unwrap().with_patience(PATIENCE).request(&hello(1)).unwrap();
}

#[test]
fn storage_failed_is_tried_again_until_the_patience_runs_out() {
    let (server, requests) = (server(), AtomicUsize::new(0));
    let url = proxy(&server, move |request, upstream| {
        vec![match requests.fetch_add(1, SeqCst) % 3 {
            2 => upstream.ask(&request),
            _ => json!({ "type": "error", "code": "storage_failed", "message": "disk full" }),
        }]
    });
    let client = Client::connect(&url).unwrap().with_patience(Duration::MAX);
    let mut session = client.start(Start::new("dungeon", 1)).unwrap();
    session.act(&Action::SEARCH.into()).unwrap();
    assert_eq!(session.step(), 1);
    session.close().unwrap();
    let refusal = client.with_patience(Duration::ZERO).start(Start::new("dungeon", 1)).err();
    assert!(matches!(refusal, Some(Error::Refused(it)) if it.code == ErrorCode::StorageFailed));
}

#[test]
fn a_close_whose_reply_is_lost_succeeds() {
    let server = server();
    let url = proxy(&server, |request, upstream| {
        let reply = upstream.ask(&request);
        vec![if request["type"] == "close" { Value::Null } else { reply }]
    });
    Client::connect(&url).unwrap().start(Start::new("dungeon", 1)).unwrap().close().unwrap();
}

#[test]
fn the_access_token_travels_in_a_header_and_never_in_the_query() {
    let config = Config::default().access_token("s3/cr+t");
    let server = Server::start_with("127.0.0.1:0", config).unwrap();
    let (cable, url) = Cable::to(&server);
    let handshake = || String::from_utf8(std::mem::take(&mut cable.sent.lock().unwrap())).unwrap();
    let _given = Client::connect_with_token(&url, "s3/cr+t").unwrap();
    assert!(handshake().starts_with("GET /v1 HTTP"));
    let _in_query = Client::connect(&format!("{url}?a=1&access_token=s3%2Fcr+t&b=2")).unwrap();
    let sent = handshake().to_lowercase();
    assert!(sent.starts_with("get /v1?a=1&b=2 http"), "{sent}");
    assert!(sent.contains("authorization: bearer s3/cr+t\r\n"), "{sent}");
    let error = Client::connect_with_token(&url, "two\r\nlines").err().unwrap().to_string();
    assert!(error.contains("access token") && !error.contains("lines"), "{error}");
}
