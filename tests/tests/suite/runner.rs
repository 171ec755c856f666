//! A server whose games a runner decides.

use std::sync::{Arc, Mutex};

use quaff_protocol::{Act, ErrorReply, Start};
use quaff_server::{Assignment, Config, Departure, Hub, Peer, Referee, Runner, Session};
use quaff_tests::Wire;
use serde_json::json;

#[derive(Clone, Default)]
struct Diary(Arc<Mutex<Vec<String>>>);

impl Diary {
    fn note(&self, entry: impl ToString) {
        self.0.lock().unwrap().push(entry.to_string());
    }

    fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join(", ")
    }
}

impl Referee for Diary {
    fn stepped(&mut self, session: &Session, _: &Act) {
        self.note(format_args!("step {}", session.steps()));
    }

    fn refused(&mut self, error: &ErrorReply) {
        self.note(error.code);
    }

    fn disconnected(&mut self) {
        self.note("disconnected");
    }

    fn resumed(&mut self) {
        self.note("resumed");
    }

    fn ended(&mut self, session: Session, why: Departure) {
        assert!(session.snapshot().is_ok());
        self.note(format_args!("{why:?} seed {}", session.seed()));
    }
}

struct Seeds(Mutex<std::ops::Range<u64>>, Diary);

impl Runner for Seeds {
    fn assign(&self, _: &Peer) -> Option<Assignment> {
        let start = Start::new("emergency-healing", self.0.lock().unwrap().next()?);
        Some(
            Assignment::new(Session::start(&start, 0).ok()?.sealed(true), self.1.clone())
                .without_forks(),
        )
    }
}

#[test]
fn the_runner_decides_each_game_and_hears_all_that_happens_in_it() {
    let diary = Diary::default();
    let hub = Hub::open(Config::default().runner(Arc::new(Seeds(Mutex::new(5..8), diary.clone()))))
        .unwrap();
    let mut wire = Wire::to(&hub);
    let game = wire.start(json!({ "scenario": "none", "seed": 1, "sealed": false, "view": "delta", "legal_actions": true }));
    assert_eq!((&game["seed"], &game["task"]["goal"]["type"]), (&json!(null), &json!("kill_all")));
    assert!(
        game["observation"]["legal_actions"].is_array()
            && wire.act(&game, "wait")["delta"].is_object()
    );
    wire.ask("act", &game, json!({ "step": 0, "action": { "type": "wait" } }));
    wire.act(&game, "quaff Z");
    wire.ask("act", &game, json!({ "action": 5 }));
    wire.ask("fork", &game, json!({ "resample": 1 }));
    wire = Wire::to(&hub);
    wire.resume(&game);
    wire.act(&game, "quit");
    wire.ask("close", &game, json!({}));
    let told = "step 1, illegal_action, bad_request, sealed, disconnected, resumed, step 2, Finished seed 5";
    assert_eq!(diary.take(), told);

    let [closed, dismissed] = [(); 2].map(|()| wire.start(json!({})));
    wire.ask("close", &closed, json!({}));
    hub.dismiss(dismissed["session"].as_str().unwrap());
    assert_eq!(wire.act(&dismissed, "wait")["code"], "unknown_session");
    assert_eq!(diary.take(), "Closed seed 6, Dismissed seed 7");
    assert_eq!(wire.send(json!({ "type": "start" }))["code"], "no_more_games");
}
