//! The server over real sockets, on loopback.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use quaff_bots::{Client, Session, play, samples};
use quaff_protocol::{Action, Limits, Scenario, Start, View};
use quaff_server::{Config, Server};
use quaff_tests::{Peer, get, long_fight, played, recording_of, validate};
use serde_json::{Value, json};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

fn server() -> Server {
    Server::start("127.0.0.1:0").unwrap()
}

fn connect(server: &Server) -> Socket {
    tungstenite::connect(server.url()).unwrap().0
}

fn receive(socket: &mut Socket) -> Value {
    let reply = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
    validate("Reply", &reply).unwrap();
    reply
}

fn ask(socket: &mut Socket, message: impl Into<Message>) -> Value {
    socket.send(message.into()).unwrap();
    receive(socket)
}

#[test]
fn a_game_is_the_same_in_process_and_in_either_view_over_a_socket() {
    let server = server();
    let client = Client::connect(&server.url()).unwrap();
    let mut start = Start::new("dungeon", 5);
    start.max_steps = Some(400);
    let mut local = played(samples::medic(), &start);
    for (view, legal_actions) in [(View::Delta, false), (View::Full, true)] {
        (start.view, start.legal_actions) = (Some(view), Some(legal_actions));
        let mut remote = client.start(start.clone()).unwrap();
        play(&mut samples::medic(), &mut remote).unwrap();
        assert_eq!(remote.observation().screen(), local.observation().screen());
        assert_eq!(recording_of(&mut remote), recording_of(&mut local));
    }
}

#[test]
fn sessions_that_take_turns_on_one_connection_do_not_disturb_each_other() {
    let server = server();
    let client = Client::connect(&server.url()).unwrap();
    let starts: Vec<_> = (0..16).map(|seed| Start::new("emergency-healing", seed)).collect();
    let mut games: Vec<_> = starts
        .iter()
        .map(|start| (samples::medic(), client.start(start.clone()).unwrap()))
        .collect();
    while games.iter().any(|(_, session)| session.observation().outcome.is_none()) {
        for (bot, session) in
            games.iter_mut().filter(|(_, session)| session.observation().outcome.is_none())
        {
            let decision = quaff_bots::Bot::decide(bot, session);
            session.act(&decision).unwrap();
        }
    }
    for (start, (_, mut session)) in starts.iter().zip(games) {
        assert_eq!(recording_of(&mut session), recording_of(&mut played(samples::medic(), start)));
    }
}

#[test]
fn a_session_belongs_to_its_connection() {
    let server = server();
    let mut session =
        Client::connect(&server.url()).unwrap().start(Start::new("dungeon", 1)).unwrap();
    let close = json!({ "type": "close", "session": session.name() });
    assert_eq!(ask(&mut connect(&server), close.to_string())["code"], "unknown_session");
    session.act(&Action::WAIT.into()).unwrap();
}

#[test]
fn pipelined_requests_are_answered_in_order() {
    let server = server();
    let mut socket = connect(&server);
    for id in 0..300 {
        socket.write(json!({ "type": "hello", "id": id }).to_string().into()).unwrap();
    }
    socket.flush().unwrap();
    (0..300).for_each(|id| assert_eq!(receive(&mut socket)["id"], id));
}

#[test]
fn bad_frames_leave_the_connection_open() {
    let server = server();
    let mut socket = connect(&server);
    let binary = ask(&mut socket, Message::binary(&br#"{"type":"hello"}"#[..]));
    assert!(binary["message"].as_str().unwrap().contains("binary frame"), "{binary}");
    assert_eq!(ask(&mut socket, "{oops")["code"], "bad_json");
    socket.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(socket.read().unwrap(), Message::Pong("there?".into()));
    assert_eq!(ask(&mut socket, r#"{"type":"hello"}"#)["type"], "hello");
}

#[test]
fn a_message_above_the_hard_limit_closes_with_its_cause() {
    let server = server();
    let mut socket = connect(&server);
    socket.send(" ".repeat(Limits::default().hard_message_bytes as usize + 1).into()).unwrap();
    let Message::Close(Some(farewell)) = socket.read().unwrap() else { panic!("not closed") };
    assert_eq!(farewell.code, CloseCode::Size);
    assert_eq!(ask(&mut connect(&server), r#"{"type":"hello"}"#)["type"], "hello");
}

#[test]
fn plain_http_is_told_where_to_go() {
    let server = server();
    let url = server.url();
    let address = url.trim_start_matches("ws://").trim_end_matches("/v1");
    for (path, status, hint) in
        [("/nowhere", "404", "WebSocket at /v1"), ("/v1", "400", "needs a WebSocket client")]
    {
        let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        assert!(
            response.starts_with(&format!("HTTP/1.1 {status}")) && response.contains(hint),
            "{response}"
        );
    }
}

#[test]
fn thirty_two_games_recorded_at_once_equal_the_same_games_alone() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_with("127.0.0.1:0", Config::default().data(folder.path())).unwrap();
    let play_one = |seed| {
        let mut start = Start::new("dungeon", seed);
        start.max_steps = Some(60);
        let mut remote = Client::connect(&server.url()).unwrap().start(start.clone()).unwrap();
        play(&mut samples::medic(), &mut remote).unwrap();
        (start, folder.path().join(format!("recordings/{}.jsonl", remote.name())))
    };
    let games: Vec<_> = thread::scope(|scope| {
        let players: Vec<_> = (0..32).map(|seed| scope.spawn(move || play_one(seed))).collect();
        players.into_iter().map(|player| player.join().unwrap()).collect()
    });
    for (start, file) in games {
        let alone = recording_of(&mut played(samples::medic(), &start));
        assert_eq!(std::fs::read_to_string(file).unwrap(), alone);
    }
}

#[test]
fn a_fork_over_a_socket_is_like_one_in_process_and_closes_when_dropped() {
    let server = server();
    let start = Start::new("emergency-healing", 3);
    let remote = Client::connect(&server.url()).unwrap().start(start.clone()).unwrap();
    let local = quaff::LocalSession::start(&start).unwrap();
    assert_eq!(remote.snapshot().unwrap(), local.snapshot().unwrap());
    for resample in [None, Some(8)] {
        let [there, here] = [remote.fork(resample), local.fork(resample)].map(|fork| {
            let mut fork = fork.unwrap();
            play(&mut samples::medic(), &mut *fork).unwrap();
            recording_of(&mut *fork)
        });
        assert_eq!(there, here);
    }
    assert!(get(&server, "/metrics", &[]).1.contains("\nquaff_sessions 1\n"));
    let (name, token) = remote.detach();
    let resumed = Client::connect(&server.url()).unwrap().resume(&name, &token).unwrap();
    assert_eq!(
        (resumed.observation(), resumed.bot_seed()),
        (local.observation(), local.bot_seed())
    );
}

/// Passes connections on to a server, and cuts each in the middle of the replies.
fn unreliable_way_to(server: &Server, cuts: Arc<AtomicU32>) -> String {
    let (listener, target) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address());
    let url = format!("ws://{}/v1", listener.local_addr().unwrap());
    thread::spawn(move || {
        for near in listener.incoming().map(Result::unwrap) {
            let far = TcpStream::connect(target).unwrap();
            let (from, to) = (near.try_clone().unwrap(), far.try_clone().unwrap());
            thread::spawn(move || std::io::copy(&mut &from, &mut &to));
            let _ = std::io::copy(&mut (&far).take(12_000), &mut &near);
            cuts.fetch_add(1, Relaxed);
            let _ = near.shutdown(Shutdown::Both);
        }
    });
    url
}

#[test]
fn the_client_resumes_after_a_dropped_connection_without_acting_twice() {
    let server = server();
    let mut start = Start::new(&Scenario::from_json(&long_fight()).unwrap(), 1);
    start.max_steps = Some(150);
    let cuts = Arc::new(AtomicU32::new(0));
    let client = Client::connect(&unreliable_way_to(&server, cuts.clone())).unwrap();
    let mut remote = client.with_patience(Duration::from_secs(60)).start(start.clone()).unwrap();
    let waiter =
        |_: &quaff_protocol::Observation| quaff_bots::Decision::from(Action::WAIT).count("n", 1);
    play(&mut { waiter }, &mut remote).unwrap();
    let mut local = played(waiter, &start);
    assert_eq!(remote.observation(), local.observation());
    assert!(cuts.load(Relaxed) > 1);
    let (name, token) = remote.detach();
    let mut direct = Client::connect(&server.url()).unwrap().resume(&name, &token).unwrap();
    assert_eq!(recording_of(&mut direct), recording_of(&mut local));
}

#[test]
fn clients_that_stall_or_never_read_hold_up_no_one_and_are_not_read_from() {
    let server = Server::start_with("127.0.0.1:0", Config::default().threads(1)).unwrap();
    let _stalled: Vec<_> = (0..50)
        .map(|_| TcpStream::connect(server.address()).unwrap())
        .inspect(|mut stream| stream.write_all(b"GET /v1 HTTP/1.1\r\nHo").unwrap())
        .collect();
    let mut deaf = connect(&server);
    let MaybeTlsStream::Plain(stream) = deaf.get_ref() else { unreachable!() };
    stream.set_write_timeout(Some(Duration::from_millis(300))).unwrap();
    // The id comes back, so each request leaves this much unsent.
    let request = json!({ "type": "hello", "id": "x".repeat(50_000) }).to_string();
    let sent = (0..10_000).take_while(|_| deaf.send(request.as_str().into()).is_ok()).count();
    assert!(sent < 10_000, "the server kept 500 MB for a client that does not read");
    assert_eq!(Peer::at(&server, "/v1").send(json!({ "type": "hello" }))["type"], "hello");
}

#[test]
fn a_long_batch_does_not_hold_up_another_connection() {
    /// Holds a batch at its `quit`, until the test has seen another client served.
    struct Gate(Barrier);

    impl quaff_server::Faults for Gate {
        fn after_step(&self, action: Action) {
            if action == Action::Quit {
                self.0.wait();
                self.0.wait();
            }
        }
    }

    let gate = Arc::new(Gate(Barrier::new(2)));
    let server =
        Server::start_with("127.0.0.1:0", Config::default().threads(1).faults(gate.clone()))
            .unwrap();
    let (mut busy, mut other) = (Peer::at(&server, "/v1"), Peer::at(&server, "/v1"));
    let mut requests = Vec::new();
    for command in ["wait 300"; 20].into_iter().chain(["quit"]) {
        let started = busy.send(json!({ "type": "start", "scenario": { "map": "@." } }));
        requests.push(quaff_tests::act(&started, command));
    }
    busy.post(json!({ "type": "batch", "requests": requests }));
    gate.0.wait();
    let answer = other.try_send(json!({ "type": "hello" }));
    gate.0.wait();
    assert_eq!(answer.unwrap()["type"], "hello");
    assert_eq!(busy.next_frame()["replies"][20]["type"], "stepped");
}

#[test]
fn shutting_down_tells_each_client_why() {
    let server = server();
    let mut socket = connect(&server);
    ask(&mut socket, r#"{"type":"hello"}"#);
    server.shut_down().unwrap();
    let Message::Close(Some(farewell)) = socket.read().unwrap() else { panic!("not closed") };
    assert_eq!(farewell.code, CloseCode::Away);
}
