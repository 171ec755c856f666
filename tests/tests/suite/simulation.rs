//! The server under a seeded schedule of mishaps. Each game must come out as it does undisturbed.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use quaff_protocol::{Action, Start, View};
use quaff_server::{Connection, Hub, Session};
use quaff_tests::request;
use serde_json::{Value, json};

use crate::storage::Folder;

const GAMES: usize = 3;
const STEPS: u32 = 24;
const HOUR: u64 = 3600;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }
}

/// A client with one game, and what that game is when nothing goes wrong.
struct Player {
    actions: Vec<Action>,
    /// The undisturbed session after each number of steps.
    truth: Vec<Session>,
    started: Value,
    acknowledged: usize,
    /// The furthest that the game can be.
    sent: usize,
    /// The hub's time when it was last left without a connection.
    left_at: u64,
    is_held: bool,
    has_expired: bool,
}

struct World {
    dice: Dice,
    folder: Folder,
    hub: Arc<Hub>,
    connection: Connection,
    /// Those that the client has given up on, but the server has not.
    zombies: Vec<Connection>,
    now: u64,
    disk_is_short: bool,
    players: Vec<Player>,
}

fn send(connection: &mut Connection, request: &Value) -> Value {
    let mut reply = Vec::new();
    connection.handle_text(&request.to_string(), &mut reply);
    let reply = serde_json::from_slice(&reply).unwrap();
    quaff_tests::validate_exchange(request, &reply);
    reply
}

impl Player {
    fn new(dice: &mut Dice, connection: &mut Connection) -> Self {
        let scenario = ["dungeon", "emergency-healing", "paralysis-ambush"][dice.below(3)];
        let mut start = Start::new(scenario, dice.below(1 << 30) as u64);
        (start.max_steps, start.view, start.legal_actions) =
            (Some(STEPS), Some(View::Delta), Some(true));
        let mut session = Session::start(&start, 0).unwrap();
        let (mut actions, mut truth) = (Vec::new(), vec![session.clone()]);
        while session.observation().outcome.is_none() {
            let legal = session.observation().legal_actions.as_ref().unwrap();
            let action = legal[dice.below(legal.len())];
            session.act(action, Some(&actions.len().to_string()), None).unwrap();
            actions.push(action);
            truth.push(session.clone());
        }
        let started = send(connection, &request("start", &Value::Null, json!(start)));
        Self {
            actions,
            truth,
            started,
            acknowledged: 0,
            sent: 0,
            left_at: 0,
            is_held: true,
            has_expired: false,
        }
    }

    fn act(&self, step: usize) -> Value {
        let fields =
            json!({ "step": step, "action": self.actions[step], "note": step.to_string() });
        request("act", &self.started, fields)
    }

    fn is_done(&self) -> bool {
        self.has_expired || self.acknowledged == self.actions.len()
    }

    fn check_step(&mut self, step: usize, reply: &Value) {
        assert_eq!(reply["delta"], json!(self.truth[step + 1].delta()), "{reply}");
        assert_eq!(reply["step"], step + 1);
        self.acknowledged = self.acknowledged.max(step + 1);
    }

    fn check_recording(&self, recording: &str) {
        let (steps, mut expected) = (recording.lines().count() - 2, Vec::new());
        assert!((self.acknowledged..=self.sent).contains(&steps));
        self.truth[steps].write_recording(&mut expected).unwrap();
        assert!(recording.as_bytes() == expected, "the recording differs");
    }
}

impl World {
    fn new(seed: u64) -> Self {
        let (mut dice, folder) = (Dice(seed), Folder::new());
        let hub = folder.open();
        let mut connection = hub.connect("");
        let players = (0..GAMES).map(|_| Player::new(&mut dice, &mut connection)).collect();
        Self {
            dice,
            folder,
            hub,
            connection,
            zombies: Vec::new(),
            now: 0,
            disk_is_short: false,
            players,
        }
    }

    fn resume(&mut self, who: usize) {
        let player = &mut self.players[who];
        if player.is_held || player.has_expired {
            return;
        }
        let resume =
            request("resume", &player.started, json!({ "token": player.started["token"] }));
        let reply = send(&mut self.connection, &resume);
        let Some(step) = reply["step"].as_u64().map(|step| step as usize) else {
            assert!(
                reply["code"] == "unknown_session" && self.now > player.left_at + HOUR,
                "{reply}"
            );
            player.has_expired = true;
            return;
        };
        assert!((player.acknowledged..=player.sent).contains(&step), "it came back at step {step}");
        assert_eq!(reply["observation"], json!(player.truth[step].observation()));
        // Only the last step's reply can be had again.
        (player.is_held, player.sent) = (true, step);
        player.acknowledged = player.acknowledged.max(step.saturating_sub(1));
    }

    /// Sends the next steps of some games, which are resends where a reply was lost.
    fn play(&mut self, reply_is_lost: bool) {
        (0..GAMES).for_each(|who| self.resume(who));
        let (mut next, mut plan) =
            (self.players.iter().map(|player| player.acknowledged).collect::<Vec<_>>(), Vec::new());
        for _ in 0..[1, 1, 6][self.dice.below(3)] {
            let who = self.dice.below(GAMES);
            if !self.players[who].has_expired && next[who] < self.players[who].actions.len() {
                plan.push((who, next[who]));
                next[who] += 1;
            }
        }
        let requests: Vec<_> =
            plan.iter().map(|&(who, step)| self.players[who].act(step)).collect();
        let replies =
            match &requests[..] {
                [lone] => json!([send(&mut self.connection, lone)]),
                _ => send(&mut self.connection, &json!({ "type": "batch", "requests": requests }))
                    ["replies"]
                    .take(),
            };
        for (index, (who, step)) in plan.into_iter().enumerate() {
            let (player, reply) = (&mut self.players[who], &replies[index]);
            if reply["code"] == "storage_failed" {
                assert!(self.disk_is_short);
                continue;
            }
            player.sent = player.sent.max(step + 1);
            if !reply_is_lost {
                player.check_step(step, reply);
            }
        }
        if reply_is_lost {
            self.disconnect();
        }
    }

    fn resend(&mut self) {
        let who = self.dice.below(GAMES);
        self.resume(who);
        let player = &mut self.players[who];
        if let Some(step) = player.sent.checked_sub(1).filter(|_| !player.has_expired) {
            let reply = send(&mut self.connection, &player.act(step));
            player.check_step(step, &reply);
        }
    }

    fn disconnect(&mut self) {
        self.zombies.push(std::mem::replace(&mut self.connection, self.hub.connect("")));
        if self.dice.below(3) > 0 {
            self.zombies.clear();
        }
        for player in self.players.iter_mut().filter(|player| player.is_held) {
            (player.is_held, player.left_at) = (false, self.now);
        }
    }

    fn restart(mut self) -> Self {
        (0..GAMES).for_each(|who| self.resume(who));
        self.disconnect();
        if self.dice.below(2) == 0 {
            assert!(self.hub.shut_down().is_ok() || self.disk_is_short);
        } else {
            let journal = self.folder.journal(&self.players[self.dice.below(GAMES)].started);
            if let Ok(mut file) = std::fs::File::options().append(true).open(journal) {
                file.write_all(&br#"0badf00d {"step":{"number":"#[..self.dice.below(27)]).unwrap();
            }
        }
        drop((self.connection, self.zombies, self.hub));
        self.players.iter_mut().for_each(|player| player.left_at = 0);
        let hub = self.folder.open();
        Self { connection: hub.connect(""), zombies: Vec::new(), hub, now: 0, ..self }
    }

    fn jump_clock(&mut self) {
        let time = [0, self.now + 600, self.now + 1800, self.now + 2 * HOUR][self.dice.below(4)];
        self.hub.tick(Duration::from_secs(time));
        self.now = self.now.max(time);
    }

    fn set_disk(&mut self, is_short: bool) {
        self.disk_is_short = is_short;
        self.folder.leave_room(is_short.then(|| self.dice.below(300)));
    }

    /// One more restart and a long wait turn whatever is left into recordings.
    fn finish(mut self) -> usize {
        self.set_disk(false);
        drop((self.connection, self.zombies, self.hub));
        self.folder.open().tick(Duration::from_secs(2 * HOUR));
        for player in &self.players {
            player.check_recording(&self.folder.recording(&player.started).unwrap());
            assert!(!self.folder.journal(&player.started).exists());
        }
        self.players.iter().filter(|player| !player.has_expired).count()
    }
}

/// Gives the number of games that were played to their end.
fn simulate(seed: u64) -> usize {
    let mut world = World::new(seed);
    while !world.players.iter().all(Player::is_done) {
        match world.dice.below(40) {
            0..=1 => world = world.restart(),
            2..=3 => world.disconnect(),
            4..=5 => world.jump_clock(),
            6 => world.set_disk(true),
            7..=10 => world.set_disk(false),
            11..=14 => world.resend(),
            15..=18 => world.play(true),
            _ => world.play(false),
        }
    }
    world.finish()
}

fn simulate_all(seeds: std::ops::Range<u64>) {
    let schedules = seeds.clone().count();
    let run = |seed| {
        std::panic::catch_unwind(|| simulate(seed))
            .unwrap_or_else(|_| panic!("schedule {seed} failed"))
    };
    let ended: usize = seeds.map(run).sum();
    assert!(ended * 2 > schedules * GAMES, "only {ended} games got to their end");
}

#[test]
fn mishaps_change_no_game() {
    simulate_all(0..25);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_schedules() {
    simulate_all(0..10_000);
}
