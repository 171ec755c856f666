//! Runs a bot through one case, and judges how it ends.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use quaff_bots::{Client, play};
use quaff_protocol::{ErrorCode, Start};
use quaff_server::{Config, Hub};
use serde_json::{Map, Value};

use super::breach::{Breach, NotPassed};
use super::case::Case;
use super::disruption::Disruption;
use super::disruptive_server::{HostedGame, serve};
use super::value::Scope;
use crate::error::Error;
#[cfg(unix)]
use crate::exec::{Process, halt_if_interrupted};
use crate::player::Player;
use crate::sync::lock;

const POLL: Duration = Duration::from_millis(3);
const MOST_CONNECTIONS: usize = 256;

/// The bot under test.
pub(super) struct BotUnderTest<'a> {
    player: &'a Player,
    timeout: Duration,
    scope: Scope,
    /// Whether it has asked for a game in any case, and whether it has failed to.
    has_asked: AtomicBool,
    was_absent: AtomicBool,
    launch_error: Mutex<Option<Error>>,
}

impl<'a> BotUnderTest<'a> {
    pub(super) fn new(player: &'a Player, timeout: Duration, define: &Map<String, Value>) -> Self {
        let (has_asked, was_absent, launch_error) = Default::default();
        Self { player, timeout, scope: Scope(define.clone()), has_asked, was_absent, launch_error }
    }

    /// An error if the bot could not be run.
    pub(super) fn finish(self) -> Result<(), Error> {
        lock(&self.launch_error).take().map_or(Ok(()), Err)
    }

    pub(super) fn run(&self, case: &Case) -> Result<(), NotPassed> {
        if self.was_absent.load(Ordering::Relaxed) && !self.has_asked.load(Ordering::Relaxed) {
            return Err(NotPassed::NotRun("the bot did not get as far as a game".into()));
        }
        let game = self.scope.evaluate(&case.game.clone().unwrap_or_default().into())?;
        let game = game.as_object().cloned().unwrap_or_default();
        let hosted = Arc::new(Mutex::new(HostedGame::new(game, case.disruptions.clone())));
        let result = self.host(case, &hosted).unwrap_or_else(|cause| {
            let (command, cause) = (self.player.name().into(), cause.to_string());
            *lock(&self.launch_error) = Some(Error::Launch { command, cause });
            Err(NotPassed::NotRun("the bot cannot be run".into()))
        });
        let has_asked = lock(&hosted).session.is_some();
        (if has_asked { &self.has_asked } else { &self.was_absent }).store(true, Ordering::Relaxed);
        result
    }

    fn host(
        &self,
        case: &Case,
        hosted: &Arc<Mutex<HostedGame>>,
    ) -> io::Result<Result<(), NotPassed>> {
        let hub = Hub::open(Config::default()).map_err(io::Error::other)?;
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let mut bot = Running::start(self.player, format!("ws://{}/v1", listener.local_addr()?))?;
        let mut connections: Vec<(Arc<TcpStream>, JoinHandle<()>)> = Vec::new();
        let mut result = loop {
            connections.retain(|(_, serving)| !serving.is_finished());
            if connections.len() < MOST_CONNECTIONS
                && let Ok((stream, _)) = listener.accept()
            {
                stream.set_nonblocking(false).and_then(|()| stream.set_nodelay(true))?;
                let (stream, hub, hosted) = (Arc::new(stream), hub.clone(), hosted.clone());
                let kept = stream.clone();
                connections.push((
                    kept,
                    thread::Builder::new().spawn(move || serve(&stream, &hub, &hosted))?,
                ));
            }
            // What it sent before it went must be read before it is judged.
            let is_late = lock(hosted).moved.elapsed() > self.timeout;
            let exit = bot.exit().filter(|_| connections.is_empty() || is_late);
            if let Some(result) = self.verdict(case, &lock(hosted), exit.as_ref()) {
                break result;
            }
            thread::sleep(POLL);
        };
        if let Err(NotPassed::Failed(breach)) = &mut result {
            let hosted = lock(hosted);
            breach.context.step = hosted.session.iter().map(|_| hosted.step.to_string()).collect();
            [breach.context.request, breach.context.reply] = hosted.last.clone();
        }
        let (is_missing, stderr) = (bot.exit().is_some_and(|exit| exit.is_missing), bot.stop());
        connections.iter().for_each(|(stream, _)| _ = stream.shutdown(Shutdown::Both));
        if is_missing && lock(hosted).session.is_none() {
            return Err(io::Error::other(crate::text::printable(&stderr)));
        }
        if let Err(NotPassed::Failed(breach)) = &mut result {
            breach.context.stderr = stderr;
        }
        Ok(result)
    }

    /// `None` while it is too early to say.
    fn verdict(
        &self,
        case: &Case,
        hosted: &HostedGame,
        exit: Option<&Exit>,
    ) -> Option<Result<(), NotPassed>> {
        if let Some(breach) = &hosted.breach {
            return Some(Err(breach.clone().into()));
        }
        let must_exit = hosted.disruptions.contains(&Disruption::AwaitExit {});
        if hosted.is_cut_off() && (exit.is_some() || hosted.asked_for_another) {
            let reason = "the bot does not resume".into();
            let lack =
                case.features.first().map(|it| NotPassed::Lacks { feature: it.clone(), reason });
            return Some(lack.map_or(Ok(()), Err));
        }
        let is_done =
            exit.is_some_and(|exit| exit.is_clean) || (hosted.asked_for_another && !must_exit);
        if hosted.is_over && is_done {
            return Some(Ok(()));
        }
        let expected = match () {
            () if hosted.session.is_none() => "a start request at QUAFF_URL",
            () if hosted.is_cut_off() => "a resume, a start or an exit when the connection drops",
            () if hosted.asked_for_another && hosted.is_over => {
                "an exit with status 0 after no_more_games"
            }
            () if hosted.is_over => "a start, or an exit with status 0, after the outcome",
            () if hosted.refusals > 0 => "another action after a refusal",
            () => "an action, as the game has no outcome yet",
        };
        // Starting up, and loading a model at the first move, take longer.
        let is_starting = hosted.step == 0 && !hosted.is_over;
        let allowed = self.timeout.saturating_mul(if is_starting { 2 } else { 1 });
        let got = match exit {
            Some(exit) => exit.how.clone(),
            None if hosted.moved.elapsed() > allowed => {
                format!("none within {allowed:?}; --timeout allows more")
            }
            None => return None,
        };
        Some(Err(Breach::new(expected, got).into()))
    }
}

#[derive(Clone)]
struct Exit {
    is_clean: bool,
    /// The shell could not find or run the command.
    is_missing: bool,
    how: String,
}

enum Running {
    #[cfg(unix)]
    Process(Process),
    Thread(JoinHandle<Result<(), quaff_bots::Error>>),
    Ended(Exit),
}

impl Running {
    fn start(player: &Player, url: String) -> io::Result<Self> {
        match player.command() {
            #[cfg(unix)]
            Some(command) => Process::start(command, &url, false).map(Self::Process),
            #[cfg(not(unix))]
            Some(_) => Err(io::Error::other("it takes Unix")),
            None => {
                let player = player.clone();
                thread::Builder::new().spawn(move || play_all(&player, &url)).map(Self::Thread)
            }
        }
    }

    fn exit(&mut self) -> Option<Exit> {
        match self {
            #[cfg(unix)]
            Self::Process(process) => process.exit_status().map(|status| Exit {
                is_clean: status.success(),
                is_missing: matches!(status.code(), Some(126 | 127)),
                how: format!("the bot ended with {status}"),
            }),
            Self::Thread(thread) if thread.is_finished() => {
                let panicked = Exit { is_clean: false, is_missing: false, how: "a panic".into() };
                if let Self::Thread(thread) = std::mem::replace(self, Self::Ended(panicked))
                    && let Ok(result) = thread.join()
                {
                    let is_clean = result.is_ok();
                    let how = result.map_or_else(|error| error.to_string(), |()| "its end".into());
                    *self = Self::Ended(Exit { is_clean, is_missing: false, how });
                }
                self.exit()
            }
            Self::Thread(_) => None,
            Self::Ended(exit) => Some(exit.clone()),
        }
    }

    /// Gives the last lines of its standard error.
    fn stop(self) -> String {
        #[cfg(unix)]
        if let Self::Process(mut process) = self {
            process.kill();
            halt_if_interrupted();
            return process.stderr();
        }
        String::new()
    }
}

/// A bot in this process goes through the client, as it would to any server.
fn play_all(player: &Player, url: &str) -> Result<(), quaff_bots::Error> {
    let client = Client::connect(url)?;
    let mut start = Start::default();
    start.legal_actions = Some(true);
    while let Some(mut bot) = player.bot() {
        match client.start(start.clone()) {
            Err(quaff_bots::Error::Refused(error)) if error.code == ErrorCode::NoMoreGames => break,
            session => play(&mut bot, &mut session?)?,
        };
    }
    Ok(())
}
