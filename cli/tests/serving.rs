//! `quaff serve` as a process: kills, signals, flags and logs.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread;
use std::time::Duration;

use quaff::LocalSession;
use quaff_bots::{Client, Error, Session};
use quaff_protocol::{Action, Answer, Limits, Request, Scenario, Start};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::{Value, json};
use tempfile::TempDir;

fn quaff(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quaff"));
    command.args(line.split_whitespace()).current_dir(folder).env_remove("QUAFF_ACCESS_TOKEN");
    command
}

/// Dropping it is `kill -9`.
struct Served {
    process: Child,
    url: String,
}

impl Served {
    /// Its log goes to the file `log`.
    fn start(folder: &Path, flags: &str) -> Self {
        Self::spawn(quaff(folder, "serve --listen 127.0.0.1:0"), folder, flags)
    }

    /// `limit` is for the shell's `ulimit`.
    fn start_under(folder: &Path, limit: &str, flags: &str) -> Self {
        let script = format!(r#"ulimit {limit} && exec "$0" serve --listen 127.0.0.1:0 "$@""#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_quaff")]);
        shell.current_dir(folder).env_remove("QUAFF_ACCESS_TOKEN");
        Self::spawn(shell, folder, flags)
    }

    fn spawn(mut command: Command, folder: &Path, flags: &str) -> Self {
        let mut process = command
            .args(flags.split_whitespace())
            .env("RUST_LOG", if flags.contains("--log-json") { "trace" } else { "info" })
            .stderr(File::create(folder.join("log")).unwrap())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let url = line.unwrap().unwrap().strip_prefix("listening on ").unwrap().to_owned();
        Self { process, url }
    }

    fn client(&self) -> Client {
        Client::connect(&self.url).unwrap().with_patience(Duration::ZERO)
    }

    fn stop(mut self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(self.process.wait().unwrap().code(), Some(0));
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn fight(seed: u64) -> Start {
    let scenario = json!({
        "map": "@...", "max_steps": 60, "hero": { "max_hp": 5000 }, "monsters": [{ "kind": "jackal" }],
    });
    Start::new(&Scenario::from_json(&scenario).unwrap(), seed)
}

/// One client's endless run of games, each beside a copy that nothing disturbs.
struct Player {
    seed: u64,
    /// The game's name and token, and its copy as of the last acknowledged step.
    game: Option<(String, String, LocalSession)>,
    /// The name and true recording of each game that it played out.
    finished: Vec<(String, Vec<u8>)>,
}

impl Player {
    /// Plays until the server dies.
    fn play(&mut self, client: &Client, steps: &AtomicU32) -> Result<(), Error> {
        loop {
            if self.game.is_none() {
                self.seed += 1;
                let (name, token) = client.start(fight(self.seed))?.detach();
                self.game = Some((name, token, LocalSession::start(&fight(self.seed))?));
            }
            let (name, token, copy) = self.game.as_mut().unwrap();
            let resumed = client.resume(name, token)?;
            assert!((copy.step()..=copy.step() + 1).contains(&resumed.step()));
            resumed.detach();
            while copy.observation().outcome.is_none() {
                // After a kill, this is the action that may have been done already.
                let mut act = quaff_protocol::Act::new(&*name, Action::WAIT);
                act.step = Some(copy.step());
                let Answer::Stepped { step, delta, .. } =
                    client.request(&Request::Act(act))?.answer
                else {
                    panic!("not stepped")
                };
                copy.act(&Action::WAIT.into())?;
                assert_eq!((step, json!(delta)), (copy.step(), json!(copy.session().delta())));
                steps.fetch_add(1, Relaxed);
            }
            let (name, _, mut copy) = self.game.take().unwrap();
            let mut recording = Vec::new();
            copy.write_recording(&mut recording)?;
            self.finished.push((name.clone(), recording));
            client.request(&Request::Close { id: None, session: name })?;
        }
    }
}

fn survive_kills(kills: u32) {
    let folder = TempDir::new().unwrap();
    let mut players =
        [0, 1, 2, 3].map(|n| Player { seed: n << 32, game: None, finished: Vec::new() });
    for round in 0..kills {
        let server = Served::start(folder.path(), "--data data");
        let (steps, has_failed) = (&AtomicU32::new(0), &AtomicBool::new(false));
        thread::scope(|scope| {
            let playing = players.each_mut().map(|player| {
                let client = server.client();
                scope.spawn(move || {
                    let end = player.play(&client, steps);
                    has_failed.store(true, Relaxed);
                    assert!(
                        matches!(end, Err(Error::Disconnected(_) | Error::Connect { .. })),
                        "{end:?}"
                    );
                })
            });
            // The count sets how much is played, and the race between threads the very moment.
            while steps.load(Relaxed) < 100 + round * 7919 % 200
                && !playing.iter().any(|player| player.is_finished())
            {
                thread::sleep(Duration::from_micros(300));
            }
            assert!(!has_failed.load(Relaxed), "a client lost a live server");
            drop(server);
        });
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(!log.contains("ERROR"), "{log}");
    }
    let finished: Vec<_> = players.iter().flat_map(|player| &player.finished).collect();
    assert!(finished.len() >= kills as usize);
    for (name, recording) in finished {
        let kept = fs::read(folder.path().join(format!("data/recordings/{name}.jsonl"))).unwrap();
        assert!(kept == *recording, "{name} differs");
    }
}

#[test]
fn no_acknowledged_step_is_lost_to_kills_under_load() {
    survive_kills(5);
}

#[test]
#[ignore = "the same as the test above, for longer"]
fn a_hundred_kills() {
    survive_kills(100);
}

#[test]
fn either_signal_shuts_down_cleanly_and_a_second_server_is_refused() {
    let folder = TempDir::new().unwrap();
    let mut server = Served::start(folder.path(), "--data data --sync");
    let second = quaff(folder.path(), "serve --listen 127.0.0.1:0 --data data").output().unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server is using it"));
    let (name, token) = server.client().start(fight(1)).unwrap().detach();
    for (step, signal) in [(0, "TERM"), (1, "INT")] {
        let mut game = server.client().resume(&name, &token).unwrap();
        assert_eq!(game.step(), step);
        game.act(&Action::WAIT.into()).unwrap();
        server.stop(signal);
        let journal =
            fs::read_to_string(folder.path().join(format!("data/journals/{name}.journal")))
                .unwrap();
        assert!(journal.lines().last().unwrap().contains(r#"{"rest":"#));
        server = Served::start(folder.path(), "--data data");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_cannot_be_written_harms_nothing() {
    let folder = TempDir::new().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("log")).unwrap();
    for flags in ["--data data", "--data data --log-json"] {
        let server = Served::start(folder.path(), flags);
        server.client().start(fight(1)).unwrap().act(&Action::WAIT.into()).unwrap();
        server.stop("TERM");
    }
}

#[test]
fn each_limit_has_a_flag_and_the_fullest_log_has_spans_but_no_secrets() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("token"), "open-sesame\n").unwrap();
    let mut limits = json!(Limits::default());
    let mut flags = "--log-json --access-token-file token --data data".to_owned();
    for (name, value) in limits.as_object_mut().unwrap() {
        *value = json!(value.as_u64().unwrap() - 1);
        flags += &format!(" --max-{} {value}", name.replace('_', "-"));
    }
    let server = Served::start(folder.path(), &flags);
    assert!(Client::connect(&server.url).is_err());
    let client = Client::connect(&format!("{}?access_token=open-sesame", server.url)).unwrap();
    assert_eq!(json!(client.request(&Request::Hello { id: None }).unwrap())["limits"], limits);
    let mut start = fight(8_812_734_650_918_273_645);
    start.sealed = Some(true);
    let (name, token) = client.start(start).unwrap().detach();
    client.resume(&name, &token).unwrap().act(&Action::WAIT.into()).unwrap();
    server.stop("TERM");

    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    for secret in ["open-sesame", &token, "8812734650918273645"] {
        assert!(!log.contains(secret), "{log}");
    }
    let entries: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(entries.iter().any(|entry| entry["span"]["name"] == "connection"), "{log}");
    assert!(entries.iter().any(|entry| entry["span"]["session"] == name), "{log}");
}

#[test]
fn time_zone_and_locale_change_no_game() {
    let folder = TempDir::new().unwrap();
    // The zones are more than a day apart, so the date differs too.
    let places = [("UTC0", "C"), ("EAST-14", "tr_TR.UTF-8"), ("WEST12", "de_DE.ISO-8859-1")];
    let recordings = places.map(|(zone, locale)| {
        let mut play =
            quaff(folder.path(), "play --bot medic --seed 3 --max-steps 120 --record game.jsonl");
        let story =
            play.envs([("TZ", zone), ("LC_ALL", locale), ("LANG", locale)]).output().unwrap();
        assert!(story.status.success());
        (story.stdout, fs::read(folder.path().join("game.jsonl")).unwrap())
    });
    assert!(recordings.iter().all(|recording| *recording == recordings[0]));
}

/// A reverse proxy that ends TLS.
fn secure_way_to(url: String) -> u16 {
    let certificate = CertificateDer::from_pem_slice(include_bytes!("tls/localhost.pem")).unwrap();
    let key = PrivateKeyDer::from_pem_slice(include_bytes!("tls/test-only-key.pem")).unwrap();
    #[allow(deprecated, reason = "it is the client's too")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider);
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let relay = move |stream: TcpStream| -> Option<()> {
        stream.set_nodelay(true).ok()?;
        let tls = rustls::ServerConnection::new(config.clone()).ok()?;
        let mut near = tungstenite::accept(rustls::StreamOwned::new(tls, stream)).ok()?;
        let mut far = tungstenite::connect(&url).ok()?.0;
        loop {
            far.send(near.read().ok()?).ok()?;
            near.send(far.read().ok()?).ok()?;
        }
    };
    thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = relay(stream)));
    port
}

#[test]
fn the_client_speaks_wss_to_a_server_that_it_trusts() {
    let folder = TempDir::new().unwrap();
    let server = Served::start(folder.path(), "");
    let game = "play --bot medic --scenario emergency-healing --seed 1";
    let line = format!("{game} --url wss://127.0.0.1:{}/v1", secure_way_to(server.url.clone()));
    let untrusted = quaff(folder.path(), &line).output().unwrap();
    assert_eq!(untrusted.status.code(), Some(2));
    let roots = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tls/localhost.pem");
    let trusted = quaff(folder.path(), &line).env("SSL_CERT_FILE", roots).output().unwrap();
    assert!(trusted.status.success(), "{}", String::from_utf8_lossy(&trusted.stderr));
    assert_eq!(trusted.stdout, quaff(folder.path(), game).output().unwrap().stdout);
}

#[test]
fn idle_connections_leave_journals_their_files_and_one_too_many_is_told_so() {
    let folder = TempDir::new().unwrap();
    let server = Served::start_under(folder.path(), "-n 40", "--data data");
    let player = server.client();
    let mut games: Vec<_> = (0..20).map(|seed| player.start(fight(seed)).unwrap()).collect();
    let address = server.url.split('/').nth(2).unwrap();
    let (mut idle, mut silent) = (Vec::new(), Vec::new());
    for _ in 0..2 {
        silent.extend((0..30).map(|_| TcpStream::connect(address).unwrap()));
        let refusal = loop {
            match tungstenite::connect(&server.url) {
                Ok(socket) => idle.push(socket),
                Err(error) => break error,
            }
        };
        let tungstenite::Error::Http(response) = refusal else { panic!("{refusal}") };
        assert_eq!(response.status(), 503);
        for game in &mut games {
            game.act(&Action::WAIT.into()).unwrap();
        }
    }
    assert!(idle.len() >= 4, "{}", idle.len());
    for game in games {
        game.close().unwrap();
    }
    assert_eq!(fs::read_dir(folder.path().join("data/recordings")).unwrap().count(), 20);
}

#[test]
fn a_file_that_reaches_the_size_limit_refuses_the_step_and_spares_the_server() {
    let folder = TempDir::new().unwrap();
    let server = Served::start_under(folder.path(), "-f 32", "--data data");
    let mut game = server.client().start(fight(1)).unwrap();
    let mut wordy = quaff_bots::Decision::from(Action::WAIT);
    wordy.note = Some("x".repeat(60_000).into());
    let error = game.act(&wordy).unwrap_err().to_string();
    assert!(error.contains("storage_failed"), "{error}");
    game.act(&Action::WAIT.into()).unwrap();
    assert_eq!(game.step(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn spectators_get_no_threads_of_their_own() {
    let folder = TempDir::new().unwrap();
    let server = Served::start(folder.path(), "--threads 1");
    let scenario = json!({ "map": "@.", "hero": { "traits": ["slow_digestion"] } });
    let start = Start::new(&Scenario::from_json(&scenario).unwrap(), 1);
    let mut game = server.client().start(start).unwrap();
    for _ in 0..4 {
        game.act(&Action::Wait { count: Some(1000) }.into()).unwrap();
    }
    let connect = |_| tungstenite::connect(format!("{}/watch", server.url)).unwrap().0;
    let mut spectators: Vec<_> = (0..60).map(connect).collect();
    let follow = json!({ "type": "follow", "session": game.name(), "from": 3 }).to_string();
    spectators.iter_mut().for_each(|spectator| spectator.send(follow.as_str().into()).unwrap());
    for spectator in &mut spectators {
        assert!(spectator.read().unwrap().to_text().unwrap().contains("following"));
    }
    // An idle thread stays for ten seconds, so this is about the most that there have been.
    let threads = fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().count();
    assert!(threads < 20, "{threads}");
}
