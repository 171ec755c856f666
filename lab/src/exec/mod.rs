//! Hosts a bot that is a command.
//!
//! Each process gets a server of its own, so that whatever goes wrong is known to be its doing.
//! The server's threads only report; all is decided on the worker's.

mod children;
mod process;
mod proxy;
mod reaper;
mod referee;
mod tty;

use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use quaff_protocol::Limits;
use quaff_server::{Assignment, Config, Departure, Server};

pub use children::processes_of_shell;
pub(crate) use process::Process;
pub(crate) use reaper::halt_if_interrupted;
pub use reaper::{ProcessReaper, end_as_interrupted};
use referee::{Ended, Mailbox, POLL, Report};
pub use tty::with_keyboard;

use crate::error::Error;
use crate::game::{Fault, Forfeit, PlayLog, Played, Watcher};
use crate::options::RunOptions;
use crate::source::{GameId, GameSource, PendingGame};

/// Printing this much in one game forfeits it.
const FLOOD_BYTES: u64 = 64 << 20;
/// A process that holds this many games gets no more. It is started again for the rest.
const MOST_AT_ONCE: usize = 1024;
/// How long a process may take to exit when all is played.
const EXIT_TIME: Duration = Duration::from_secs(5);

/// Plays one worker's share of the source's games, starting the command as often as it takes.
pub(crate) fn host(
    command: &str,
    source: &dyn GameSource,
    options: &RunOptions,
    watcher: Option<Watcher<'_>>,
) -> Result<(), Error> {
    let (next, restarted, excused, has_played) = Default::default();
    let mut host = Host { command, source, options, watcher, next, restarted, excused, has_played };
    while host.has_next()? {
        reaper::halt_if_interrupted();
        host.launch()?;
    }
    Ok(())
}

/// For a bot that may stand in a debugger for as long as its author likes.
fn without_time_limits(config: Config) -> Config {
    let mut limits = Limits::default();
    limits.abandoned_seconds = u32::MAX;
    // The longest that a server takes. It runs only while the bot leaves a very long reply unread.
    config.limits(limits).peer_timeout(Duration::from_secs(18 * 3600))
}

struct Host<'a, 'w> {
    command: &'a str,
    source: &'a dyn GameSource,
    options: &'a RunOptions,
    watcher: Option<Watcher<'w>>,
    /// The game that is given out next, and that a process forfeits by never asking for one.
    next: Option<(GameId, PendingGame)>,
    /// Games that were lost across a stall of this process or a failure of the engine, and are
    /// played again. The bot may just have given up waiting for a reply.
    restarted: Vec<(GameId, PendingGame)>,
    /// The games that have had that second chance. There is no third, so that a run always ends.
    excused: BTreeSet<GameId>,
    has_played: bool,
}

/// The command, from one start to its end.
struct RunningBot {
    process: Process,
    mailbox: Arc<Mailbox>,
    games: BTreeMap<GameId, HeldGame>,
    /// It gets no more while it holds this many.
    most_games: usize,
    has_asked: bool,
    heard_no_more_games: bool,
    /// What it had printed when its latest game began.
    printed_before: u64,
}

/// A game that a bot has been given.
struct HeldGame {
    /// The name of its session, once that has one.
    name: Option<String>,
    /// The count of [`Mailbox::mishaps`] when the game began.
    mishaps_before: u64,
}

impl Host<'_, '_> {
    fn has_next(&mut self) -> Result<bool, Error> {
        self.next = self.next.take().or_else(|| self.restarted.pop());
        while self.next.is_none() {
            let Some((id, game)) = self.source.next_game()? else { return Ok(false) };
            if game.session.observation().outcome.is_some() {
                self.hand_in_unplayed(id, game, None)?;
            } else {
                self.next = Some((id, game));
            }
        }
        Ok(true)
    }

    fn hand_in_unplayed(
        &mut self,
        id: GameId,
        game: PendingGame,
        forfeit: Option<Forfeit>,
    ) -> Result<(), Error> {
        self.show_start(&game);
        self.source
            .hand_in(id, Played::new(game.session, PlayLog::never_asked(), forfeit, Duration::ZERO))
    }

    fn show_start(&mut self, game: &PendingGame) {
        if let Some(watch) = &mut self.watcher {
            watch(None, game.session.observation());
        }
    }

    fn failure(&self, cause: impl ToString) -> Error {
        Error::Launch { command: self.command.into(), cause: cause.to_string() }
    }

    fn launch(&mut self) -> Result<(), Error> {
        let (sender, reports) = mpsc::channel();
        let (is_watched, debugging) = (self.watcher.is_some(), &self.options.debugging);
        let mailbox = Arc::new(Mailbox::new(sender, is_watched, debugging.clone()));
        let config = Config::default().threads(1).runner(mailbox.clone());
        let config = if debugging.is_some() { without_time_limits(config) } else { config };
        let server = Server::start_with("127.0.0.1:0", config).map_err(|why| self.failure(why))?;
        // It goes before the server does, so that no thread of that is left waiting for an answer.
        let reports = reports;
        let process = match debugging {
            Some(debugging) => Process::start_on_terminal(self.command, &server.url(), debugging),
            None => Process::start(self.command, &server.url(), is_watched),
        };
        let mut bot = RunningBot {
            process: process.map_err(|cause| self.failure(cause))?,
            mailbox,
            games: BTreeMap::new(),
            most_games: MOST_AT_ONCE,
            has_asked: false,
            heard_no_more_games: false,
            printed_before: 0,
        };
        let forfeit = self.supervise(&mut bot, &reports)?;
        bot.process.kill();
        reaper::halt_if_interrupted();
        if let Some(debugging) = debugging {
            debugging.has_ended.store(true, Ordering::SeqCst);
        }
        let forfeit = Forfeit { stderr: bot.process.stderr(), ..forfeit };
        if !bot.has_asked
            && debugging.is_none()
            && bot.mailbox.stopwatch.stalls() > 0
            && self.next.as_ref().is_some_and(|(id, _)| self.excused.insert(*id))
        {
            // It may have given up on connecting, so it gets another start.
            return Ok(());
        }
        if !bot.has_asked {
            return self.forfeit_for_not_asking(forfeit, bot.process.exit_status());
        }
        self.has_played = true;
        self.take_games_back(&mut bot, &server, &reports, &forfeit)
    }

    /// Serves the process until it must go, and says what that costs the games that it holds.
    fn supervise(
        &mut self,
        bot: &mut RunningBot,
        reports: &Receiver<Report>,
    ) -> Result<Forfeit, Error> {
        loop {
            match reports.recv_timeout(POLL) {
                // Asking again and again is no move, and must not put off the end.
                Ok(Report::Wants(answer)) if bot.heard_no_more_games => {
                    _ = answer.send(None);
                    if let Some(forfeit) = self.inspect(bot) {
                        return Ok(forfeit);
                    }
                    continue;
                }
                Ok(Report::Wants(answer)) => _ = answer.send(self.assign(bot)?),
                Ok(Report::Stuck(forfeit, _waiting)) => {
                    bot.process.kill();
                    return Ok(forfeit);
                }
                Ok(report) => self.handle(bot, report, None)?,
                Err(_) => {
                    if let Some(forfeit) = self.inspect(bot) {
                        return Ok(forfeit);
                    }
                    continue;
                }
            }
            // The time that the host took is not the bot's.
            bot.mailbox.restart_clock();
        }
    }

    fn assign(&mut self, bot: &mut RunningBot) -> Result<Option<Assignment>, Error> {
        bot.has_asked = true;
        let has_room = !bot.heard_no_more_games && bot.games.len() < bot.most_games;
        let next = if has_room && self.has_next()? { self.next.take() } else { None };
        let Some((id, game)) = next else {
            bot.heard_no_more_games = true;
            return Ok(None);
        };
        self.show_start(&game);
        if let Some(limit) = game.session.current().engine().most_games() {
            // The other half is for forks, and for the replays that make recordings.
            bot.most_games = (limit as usize / 2 / self.options.jobs).clamp(1, MOST_AT_ONCE);
        }
        let mishaps_before = bot.mailbox.mishaps();
        bot.games.insert(id, HeldGame { name: None, mishaps_before });
        bot.printed_before = bot.process.printed();
        let referee = bot.mailbox.referee(id, game.session.observation());
        let assignment = Assignment::new(game.session, referee);
        Ok(Some(if game.forks { assignment } else { assignment.without_forks() }))
    }

    /// `departure` is why the process is gone, if it is.
    fn handle(
        &mut self,
        bot: &mut RunningBot,
        report: Report,
        departure: Option<&Forfeit>,
    ) -> Result<(), Error> {
        match report {
            Report::Named(id, name) => {
                _ = bot.games.entry(id).and_modify(|it| it.name = Some(name))
            }
            Report::Stepped(step, _waiting) => {
                if let Some(watch) = &mut self.watcher {
                    watch(Some(&step.0), &step.1);
                }
            }
            Report::Ended(ended) => {
                let Ended { id, session, why, log, elapsed } = *ended;
                let forfeit = match (why, departure) {
                    (Departure::Finished, _) => None,
                    (Departure::Panicked, _) => return Err(self.failure("the game panicked")),
                    (Departure::Dismissed, Some(forfeit)) => Some(forfeit.clone()),
                    _ => Some(Forfeit {
                        stderr: bot.process.stderr(),
                        ..Forfeit::new(Fault::Abandoned, "left the game before its end")
                    }),
                };
                let mishaps = bot.mailbox.mishaps();
                let has_excuse =
                    bot.games.remove(&id).is_some_and(|it| it.mishaps_before < mishaps);
                let engine_failure = log.engine_failure().filter(|_| forfeit.is_some());
                if forfeit.is_some()
                    && has_excuse
                    && self.excused.insert(id)
                    && let Some(game) = self.source.restart(id)?
                {
                    self.restarted.push((id, game));
                } else if let Some(failure) = engine_failure {
                    return Err(failure.into());
                } else {
                    self.source.hand_in(id, Played::new(session, log, forfeit, elapsed))?;
                }
            }
            // Dropping these answers them.
            Report::Wants(_) | Report::Stuck(..) => {}
        }
        Ok(())
    }

    fn inspect(&self, bot: &mut RunningBot) -> Option<Forfeit> {
        let debugging = self.options.debugging.as_deref();
        if let Some(status) = bot.process.exit_status() {
            if let Some(debugging) = debugging.filter(|_| process::is_interruption(status)) {
                debugging.was_interrupted.store(true, Ordering::SeqCst);
                return Some(Forfeit::new(Fault::Abandoned, "was interrupted"));
            }
            let fault = if status.success() { Fault::Abandoned } else { Fault::Crashed };
            return Some(Forfeit::new(fault, format_args!("ended with {status}")));
        }
        if debugging.is_some() {
            return None;
        }
        if bot.process.printed() - bot.printed_before > FLOOD_BYTES {
            let cause = format_args!("printed more than {} MiB", FLOOD_BYTES >> 20);
            return Some(Forfeit::new(Fault::Flooded, cause));
        }
        let (limit, lapse, flag) = self.time_limit(bot);
        let hung = || format!("{lapse} for {limit:?}; {flag} allows more");
        (bot.mailbox.silence() > limit).then(|| Forfeit::new(Fault::Hung, hung()))
    }

    /// How long the bot may now be silent, what it has then failed to do, and the flag for that.
    fn time_limit(&self, bot: &RunningBot) -> (Duration, &'static str, &'static str) {
        let RunOptions { timeout, start_timeout, .. } = *self.options;
        if !bot.has_asked {
            (start_timeout, "asked for no game", "--start-timeout")
        } else if bot.heard_no_more_games && bot.games.is_empty() {
            (timeout.min(EXIT_TIME), "did not exit", "--timeout")
        } else if bot.mailbox.awaits_first_move() && !bot.games.is_empty() {
            // A bot may load its model only when it sees a game. It has this time in every game, or
            // else a result would depend on which game a process happens to get first.
            (start_timeout.max(timeout), "made no first move", "--start-timeout")
        } else {
            (timeout, "made no move", "--timeout")
        }
    }

    fn forfeit_for_not_asking(
        &mut self,
        forfeit: Forfeit,
        status: Option<ExitStatus>,
    ) -> Result<(), Error> {
        // The shell's statuses for a command that it cannot find or run.
        if !self.has_played && matches!(status.and_then(|status| status.code()), Some(126 | 127)) {
            let said = if forfeit.stderr.is_empty() { &forfeit.cause } else { &forfeit.stderr };
            return Err(self.failure(crate::text::printable(said)));
        }
        let fault = match forfeit.fault {
            Fault::Hung | Fault::Abandoned => Fault::NeverStarted,
            other => other,
        };
        let cause = match forfeit.fault {
            Fault::Hung => forfeit.cause,
            _ => format!("{}, without asking for a game", forfeit.cause),
        };
        let Some((id, game)) = self.next.take() else { return Ok(()) };
        self.hand_in_unplayed(id, game, Some(Forfeit { fault, cause, ..forfeit }))
    }

    /// Takes back the games of a process that is gone.
    fn take_games_back(
        &mut self,
        bot: &mut RunningBot,
        server: &Server,
        reports: &Receiver<Report>,
        forfeit: &Forfeit,
    ) -> Result<(), Error> {
        bot.mailbox.close();
        while !bot.games.is_empty() {
            match reports.recv_timeout(POLL) {
                Ok(report) => self.handle(bot, report, Some(forfeit))?,
                Err(_) => {
                    let names = bot.games.values().filter_map(|game| game.name.as_ref());
                    names.for_each(|name| server.dismiss(name));
                }
            }
        }
        Ok(())
    }
}
