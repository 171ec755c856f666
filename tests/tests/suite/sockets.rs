//! The server over real sockets, on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;

use quaff_bots::{Client, Session, play, samples};
use quaff_protocol::{Action, Limits, Start, View};
use quaff_server::Server;
use quaff_tests::{played, recording_of};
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
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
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
fn a_message_above_the_limit_closes_with_its_cause() {
    let server = server();
    let mut socket = connect(&server);
    socket.send(" ".repeat(Limits::default().message_bytes as usize + 1).into()).unwrap();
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
        [("/", "404", "WebSocket at /v1"), ("/v1", "400", "needs a WebSocket client")]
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
