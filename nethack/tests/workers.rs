//! Workers that crash and hang, and the limit on games. It ends its own workers, so it is one test
//! in a program of its own.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use quaff_nethack::{Game, check_available, most_games};
use quaff_protocol::{Action, ErrorCode, Scenario};
use rustix::process::{Pid, Signal, kill_process};

/// The processes that descend from this one.
fn descendants(id: u32) -> BTreeSet<u32> {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists = threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok());
    let children = Vec::from_iter(lists).join(" ");
    let children = children.split_whitespace().map(|child| child.parse().unwrap());
    children.flat_map(|child| descendants(child).into_iter().chain([child])).collect()
}

fn signal(workers: &BTreeSet<u32>, signal: Signal) {
    assert!(!workers.is_empty());
    for &id in workers {
        let _ = kill_process(Pid::from_raw(id as i32).unwrap(), signal);
    }
}

fn start() -> Game {
    Game::start(Arc::new(Scenario::default()), 5).unwrap()
}

#[test]
fn a_lost_worker_costs_nothing_and_the_limit_holds() {
    if let Err(error) = check_available() {
        assert!(std::env::var_os("CI").is_none(), "{error}");
        return eprintln!("LEFT OUT: {error}");
    }
    let all = || descendants(std::process::id());
    let (mut calm, others) = (start(), all());
    let mut troubled = start();
    for trouble in [Signal::SEGV, Signal::STOP, Signal::KILL] {
        // The last ends the first worker too, of which all others are forks.
        signal(&if trouble == Signal::KILL { all() } else { &all() - &others }, trouble);
        for game in [&mut troubled, &mut calm] {
            (0..5).for_each(|_| game.step(Action::SEARCH).unwrap());
        }
        assert_eq!(troubled.observation(), calm.observation());
        assert_eq!(troubled.state_hash(), calm.state_hash());
    }

    let mut forks = Vec::from_iter((2..most_games()).map(|_| calm.copy().unwrap()));
    assert_eq!(calm.copy().err().unwrap().code, ErrorCode::LimitExceeded);
    forks[0].step(Action::Quit).unwrap();
    calm.copy().unwrap();
}
