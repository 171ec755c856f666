//! One client's slow work, or its vanishing, leaves the others alone.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Barrier};
use std::thread::sleep;
use std::time::Duration;

use quaff_protocol::Action;
use quaff_server::{Config, Faults, Server};
use quaff_session::Engines;
use quaff_tests::{Peer, Toy, act, get, request};
use serde_json::{Value, json};

/// Once armed, it holds the next step or write until the test has seen another client served.
struct Gate {
    is_armed: AtomicBool,
    barrier: Barrier,
}

impl Gate {
    fn hold_if_armed(&self) {
        if self.is_armed.swap(false, SeqCst) {
            self.barrier.wait();
            self.barrier.wait();
        }
    }
}

impl Faults for Gate {
    fn after_step(&self, action: Action) {
        if action == Action::SEARCH {
            // As a turn among hundreds of monsters does.
            sleep(Duration::from_millis(5));
        }
        self.hold_if_armed();
    }

    fn room(&self, wanted: usize) -> usize {
        self.hold_if_armed();
        wanted
    }
}

/// A server with one thread, so that any work which keeps that thread stops everyone.
struct GatedServer {
    server: Server,
    gate: Arc<Gate>,
}

impl GatedServer {
    fn start(config: Config) -> Self {
        let gate = Arc::new(Gate { is_armed: false.into(), barrier: Barrier::new(2) });
        let config = config.threads(1).faults(gate.clone());
        Self { server: Server::start_with("127.0.0.1:0", config).unwrap(), gate }
    }

    /// The reply to a request, in the middle of which another client and a spectator were served.
    fn interrupt(&self, busy: &mut Peer, request: Value) -> Value {
        let mut bystander = Peer::at(&self.server, "/v1");
        let mut spectator = Peer::at(&self.server, "/v1/watch");
        self.gate.is_armed.store(true, SeqCst);
        busy.post(request.clone());
        self.gate.barrier.wait();
        let answer = bystander.try_send(json!({ "type": "hello" }));
        let listed = spectator.try_send(json!({ "type": "list" }));
        self.gate.barrier.wait();
        assert!(answer.is_some(), "the bystander had to wait for {request}");
        assert!(listed.is_some(), "the list of games had to wait for {request}");
        busy.next_frame()
    }
}

fn start() -> Value {
    json!({ "type": "start", "scenario": { "map": "@." }, "view": "delta" })
}

#[test]
fn a_client_gets_pongs_during_a_long_request_and_loses_no_request_to_them() {
    let gated = GatedServer::start(Config::default());
    let mut busy = Peer::at(&gated.server, "/v1");
    let game = busy.send(start());
    gated.gate.is_armed.store(true, SeqCst);
    busy.post(act(&game, "wait"));
    gated.gate.barrier.wait();
    let is_answered = busy.ping() && busy.ping();
    (0..2).for_each(|_| busy.post(act(&game, "wait")));
    // Long enough for the server to look for pings again, and to find these instead.
    sleep(Duration::from_millis(500));
    gated.gate.barrier.wait();
    assert!(is_answered);
    assert_eq!([(); 3].map(|()| busy.next_frame()["step"].take()), [1, 2, 3]);
}

#[test]
fn a_step_that_is_not_known_to_be_quick_holds_up_no_one() {
    let gated = GatedServer::start(Config::default());
    let mut busy = Peer::at(&gated.server, "/v1");
    let game = busy.send(start());
    assert_eq!(gated.interrupt(&mut busy, act(&game, "wait"))["step"], 1);
    for command in ["wait 1000", "move e", "travel 0 0"] {
        busy.send(act(&game, "search"));
        assert_eq!(gated.interrupt(&mut busy, act(&game, command))["type"], "stepped");
    }

    let mut episode = Peer::at(&gated.server, "/ws");
    episode.send(json!({ "type": "reset", "data": { "seed": 1 } }));
    let stepped = gated.interrupt(&mut episode, json!({ "type": "step", "data": "wait 1000" }));
    assert_eq!(stepped["type"], "observation");
}

#[test]
fn another_engine_may_block_however_quick_it_has_been() {
    let engines = Engines::default().with_default(Arc::new(Toy::default()));
    let gated = GatedServer::start(Config::default().engines(engines));
    let mut busy = Peer::at(&gated.server, "/v1");
    let game = busy.send(start());
    busy.send(json!({ "type": "batch", "requests": vec![act(&game, "wait"); 20] }));
    assert_eq!(gated.interrupt(&mut busy, act(&game, "wait"))["step"], 21);
}

#[test]
fn a_slow_disk_under_a_start_a_fork_or_a_close_holds_up_no_one() {
    let folder = tempfile::tempdir().unwrap();
    let gated = GatedServer::start(Config::default().data(folder.path()));
    let mut busy = Peer::at(&gated.server, "/v1");
    let game = gated.interrupt(&mut busy, start());
    busy.send(act(&game, "wait"));
    for (kind, fields, reply) in [
        ("fork", json!({}), "started"),
        ("fork", json!({ "resample": 1 }), "started"),
        ("close", json!({}), "closed"),
    ] {
        assert_eq!(gated.interrupt(&mut busy, request(kind, &game, fields))["type"], reply);
    }
}

fn wait_for_connections(server: &Server, count: usize) {
    let line = format!("\nquaff_connections {count}\n");
    let has_come = (0..3000).any(|_| {
        sleep(Duration::from_millis(20));
        get(server, "/metrics", &[]).1.contains(&line)
    });
    assert!(has_come, "the server never had {count} connections");
}

#[test]
fn spectators_that_join_a_long_game_are_answered_in_order_and_are_let_go_when_they_leave() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let mut player = Peer::at(&server, "/v1");
    let scenario = json!({ "map": "@.", "hero": { "traits": ["slow_digestion"] } });
    let game = player.send(json!({ "type": "start", "scenario": scenario, "view": "delta" }));
    let batch = json!({ "type": "batch", "requests": vec![act(&game, "wait 100"); 200] });
    let replies = player.send(batch)["replies"].take();

    let follow = |from: Value| request("follow", &game, json!({ "from": from }));
    let mut leavers: Vec<_> = (0..50).map(|_| Peer::at(&server, "/v1/watch")).collect();
    leavers.iter_mut().for_each(|leaver| leaver.post(follow(json!(199))));
    drop(leavers);
    let mut spectator = Peer::at(&server, "/v1/watch");
    for request in [follow(Value::Null), json!({ "type": "unfollow" }), follow(json!(150))] {
        spectator.post(request);
    }
    let frames = [(); 4].map(|()| spectator.next_frame());
    assert_eq!((&frames[0]["step"], &frames[1]["type"]), (&json!(200), &json!("unfollowed")));
    assert_eq!(frames[2]["observation"]["turn"], replies[149]["delta"]["turn"]);
    assert_eq!(frames[3]["steps"][0]["delta"], replies[150]["delta"]);
    wait_for_connections(&server, 2);
}

/// On loopback no machine can vanish. A peer that takes none of what is sent to it is the same to
/// the sender, and is given up by the same setting.
#[test]
#[cfg(target_os = "linux")]
fn the_peer_timeout_frees_a_dead_peers_place_and_spares_a_client_that_thinks() {
    let config = Config::default().peer_timeout(Duration::from_secs(2));
    let server = Server::start_with("127.0.0.1:0", config).unwrap();
    let (mut thinker, mut dead) = (Peer::at(&server, "/v1"), Peer::at(&server, "/v1"));
    dead.post(json!({ "type": "hello", "id": "x".repeat(2_000_000) }));
    wait_for_connections(&server, 1);
    assert_eq!(thinker.send(json!({ "type": "hello" }))["type"], "hello");

    let refused = Server::start_with("127.0.0.1:0", Config::default().peer_timeout(Duration::ZERO));
    assert!(refused.err().unwrap().to_string().contains("the peer timeout must be from 2 seconds"));
}

#[test]
fn a_message_that_would_take_too_much_memory_is_refused_at_either_endpoint() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let scenario = format!(r#""scenario":{{"monsters":[{}0]}}"#, r#"{"a":0},"#.repeat(150_000));
    for (path, frame) in [
        ("/v1", format!(r#"{{"type":"start",{scenario}}}"#)),
        ("/ws", format!(r#"{{"type":"reset","data":{{{scenario}}}}}"#)),
        ("/ws", format!(r#"{{"type":"state","data":{{{scenario}}}}}"#)),
    ] {
        let mut socket =
            tungstenite::connect(format!("ws://{}{path}", server.address())).unwrap().0;
        socket.send(frame.into()).unwrap();
        let reply = socket.read().unwrap().into_text().unwrap();
        assert!(reply.contains("limit_exceeded") && reply.contains("MiB of memory"), "{reply}");
    }
}
