//! `cargo bench -p quaff-bench`

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use divan::Bencher;
use divan::counter::ItemsCount;
use quaff_bots::{play_watched, samples};
use quaff_engine::Game;
use quaff_protocol::{Action, Dir, Reply, Request, Scenario};
use quaff_server::{Config, Hub};
use quaff_session::{LocalSession, Session};
use serde_json::json;

fn own_game(session: &Session) -> &Game {
    session.current().own_game().expect("the benchmarks play on quaff's own engine")
}

fn main() {
    divan::main();
}

static DUNGEON: LazyLock<Arc<Scenario>> = LazyLock::new(|| {
    Arc::new(Scenario::built_in("dungeon").expect("it is built in").with_defaults_filled())
});

fn session(seed: u64) -> Session {
    Session::new(DUNGEON.clone(), seed).expect("a built-in scenario is sound")
}

fn walk() -> Vec<Action> {
    let mut dice = fastrand::Rng::with_seed(0);
    (0..1000)
        .filter_map(|_| Dir::all().nth(dice.u8(..8).into()))
        .map(|dir| Action::Move { dir })
        .collect()
}

fn survivor_actions(seed: u64) -> Vec<Action> {
    let (mut session, mut actions) = (LocalSession::from(session(seed)), Vec::new());
    play_watched(&mut samples::survivor(), &mut session, |decision, _| {
        actions.push(decision.action)
    })
    .expect("a sample bot finishes its game");
    actions
}

/// The actions of the first game in which `survivor` gets ten levels down, and that moment.
static DEEP: LazyLock<(u64, Vec<Action>, Session)> = LazyLock::new(|| {
    let descend = |seed| {
        let (actions, mut session) = (survivor_actions(seed), session(seed));
        let mut depths = actions.iter().map(|&action| {
            session.act(action, None, None).map_or(0, |()| session.observation().depth)
        });
        depths.any(|depth| depth > 10).then_some((seed, actions, session))
    };
    (0..).find_map(descend).expect("some game goes deep")
});

fn bench_steps(bencher: Bencher<'_, '_>, seed: u64, actions: &[Action]) {
    let fresh = || own_game(&session(seed)).clone();
    let mut rehearsal = fresh();
    let accepted = actions.iter().filter(|&&action| rehearsal.step(action).is_ok()).count();
    bencher.counter(ItemsCount::new(accepted)).with_inputs(fresh).bench_refs(|game| {
        for &action in actions {
            if game.step(action).is_ok() {
                black_box(&game.delta()).map.iter().for_each(|run| drop(black_box(run)));
            }
        }
    });
}

#[divan::bench(args = [0, 1, 2])]
fn random_walk(bencher: Bencher<'_, '_>, seed: u64) {
    bench_steps(bencher, seed, &walk());
}

#[divan::bench]
fn deep_game_replayed(bencher: Bencher<'_, '_>) {
    bench_steps(bencher, DEEP.0, &DEEP.1);
}

#[divan::bench]
fn deep_game_with_thinking(bencher: Bencher<'_, '_>) {
    bencher.counter(ItemsCount::new(DEEP.1.len())).bench(|| survivor_actions(DEEP.0));
}

#[divan::bench]
fn new_game(bencher: Bencher<'_, '_>) {
    let mut seeds = 0..;
    bencher.bench_local(|| seeds.next().map(|seed| Game::new(DUNGEON.clone(), seed)));
}

#[divan::bench(args = [None, Some(1)])]
fn fork(bencher: Bencher<'_, '_>, resample: Option<u64>) {
    let deep = &DEEP.2;
    bencher.bench(|| drop(black_box(deep.fork(resample))));
}

#[divan::bench]
fn state_hash(bencher: Bencher<'_, '_>) {
    let deep = own_game(&DEEP.2);
    bencher.bench(|| deep.state_hash());
}

#[divan::bench]
fn recording(bencher: Bencher<'_, '_>) {
    let deep = &DEEP.2;
    bencher.counter(deep.steps()).bench(|| deep.write_recording(&mut std::io::sink()));
}

fn act(session: &str, action: Action) -> String {
    format!(r#"{{"type":"act","session":"{session}","action":{}}}"#, json!(action))
}

#[divan::bench]
fn reading_an_act(bencher: Bencher<'_, '_>) {
    let frame = act("0123456789abcdef", walk()[0]);
    bencher.bench(|| Request::parse(black_box(&frame)).is_ok());
}

/// All that a server does for a walk in batches of 64, but for the socket.
#[divan::bench]
fn batched_walk(bencher: Bencher<'_, '_>) {
    let (hub, walk) = (Hub::open(Config::default()).expect("it opens no folder"), walk());
    let fresh = || {
        let (mut connection, mut out) = (hub.connect(""), Vec::new());
        connection.handle_text(r#"{"type":"start","seed":0,"view":"delta"}"#, &mut out);
        let started: Reply<'_> = serde_json::from_slice(&out).expect("a reply is JSON");
        let session = started.session.expect("a new game has a session");
        let frame = |actions: &[Action]| {
            let acts: Vec<_> = actions.iter().map(|&action| act(&session, action)).collect();
            format!(r#"{{"type":"batch","requests":[{}]}}"#, acts.join(","))
        };
        (connection, walk.chunks(64).map(frame).collect::<Vec<_>>(), out)
    };
    bencher.counter(walk.len()).with_inputs(fresh).bench_local_refs(|(connection, frames, out)| {
        for frame in frames {
            out.clear();
            connection.handle_text(frame, out);
        }
    });
}
