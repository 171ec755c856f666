//! Hosts a bot that is a command.
//!
//! Each process gets a server of its own, so that whatever goes wrong is known to be its doing.
//! The server's threads only report; all is decided on the worker's.

mod process;
mod proxy;
mod reaper;
mod referee;

use std::collections::BTreeMap;
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use quaff_server::{Assignment, Config, Departure, Server};

pub(crate) use process::Process;
pub use reaper::ProcessReaper;
pub(crate) use reaper::halt_if_interrupted;
use referee::{Ended, Mailbox, POLL, Report};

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
    let mut host = Host { command, source, options, watcher, next: None, has_played: false };
    while host.has_next()? {
        reaper::halt_if_interrupted();
        host.launch()?;
    }
    Ok(())
}

struct Host<'a, 'w> {
    command: &'a str,
    source: &'a dyn GameSource,
    options: &'a RunOptions,
    watcher: Option<Watcher<'w>>,
    /// The game that is given out next, and that a process forfeits by never asking for one.
    next: Option<(GameId, PendingGame)>,
    has_played: bool,
}

/// The command, from one start to its end.
struct RunningBot {
    process: Process,
    mailbox: Arc<Mailbox>,
    /// The games that it holds, with their sessions' names.
    games: BTreeMap<GameId, Option<String>>,
    has_asked: bool,
    heard_no_more_games: bool,
    /// What it had printed when its latest game began.
    printed_before: u64,
}

impl Host<'_, '_> {
    fn has_next(&mut self) -> Result<bool, Error> {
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
            .hand_in(id, Played::new(game.session, PlayLog::default(), forfeit, Duration::ZERO))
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
        let mailbox = Arc::new(Mailbox::new(sender, self.watcher.is_some()));
        let config = Config::default().threads(1).runner(mailbox.clone());
        let server = Server::start_with("127.0.0.1:0", config).map_err(|why| self.failure(why))?;
        // It goes before the server does, so that no thread of that is left waiting for an answer.
        let reports = reports;
        let process = Process::start(self.command, &server.url(), self.watcher.is_some());
        let mut bot = RunningBot {
            process: process.map_err(|cause| self.failure(cause))?,
            mailbox,
            games: BTreeMap::new(),
            has_asked: false,
            heard_no_more_games: false,
            printed_before: 0,
        };
        let forfeit = self.supervise(&mut bot, &reports)?;
        bot.process.kill();
        reaper::halt_if_interrupted();
        let forfeit = Forfeit { stderr: bot.process.stderr(), ..forfeit };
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
        let has_room = !bot.heard_no_more_games && bot.games.len() < MOST_AT_ONCE;
        let next = if has_room && self.has_next()? { self.next.take() } else { None };
        let Some((id, game)) = next else {
            bot.heard_no_more_games = true;
            return Ok(None);
        };
        self.show_start(&game);
        bot.games.insert(id, None);
        bot.printed_before = bot.process.printed();
        let assignment = Assignment::new(game.session, bot.mailbox.referee(id));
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
            Report::Named(id, name) => _ = bot.games.insert(id, Some(name)),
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
                bot.games.remove(&id);
                self.source.hand_in(id, Played::new(session, log, forfeit, elapsed))?;
            }
            // Dropping these answers them.
            Report::Wants(_) | Report::Stuck(..) => {}
        }
        Ok(())
    }

    fn inspect(&self, bot: &mut RunningBot) -> Option<Forfeit> {
        if let Some(status) = bot.process.exit_status() {
            let fault = if status.success() { Fault::Abandoned } else { Fault::Crashed };
            return Some(Forfeit::new(fault, format_args!("ended with {status}")));
        }
        if bot.process.printed() - bot.printed_before > FLOOD_BYTES {
            let cause = format_args!("printed more than {} MiB", FLOOD_BYTES >> 20);
            return Some(Forfeit::new(Fault::Flooded, cause));
        }
        let (limit, lapse) = match (bot.has_asked, bot.heard_no_more_games && bot.games.is_empty())
        {
            (false, _) => (self.options.start_timeout, "did nothing"),
            (true, false) => (self.options.timeout, "made no move"),
            (true, true) => (self.options.timeout.min(EXIT_TIME), "did not exit"),
        };
        let hung = || Forfeit::new(Fault::Hung, format_args!("{lapse} for {limit:?}"));
        (bot.mailbox.silence() > limit).then(hung)
    }

    fn forfeit_for_not_asking(
        &mut self,
        forfeit: Forfeit,
        status: Option<ExitStatus>,
    ) -> Result<(), Error> {
        // The shell's statuses for a command that it cannot find or run.
        if !self.has_played && matches!(status.and_then(|status| status.code()), Some(126 | 127)) {
            return Err(self.failure(crate::text::printable(&forfeit.stderr)));
        }
        let fault = match forfeit.fault {
            Fault::Hung | Fault::Abandoned => Fault::NeverStarted,
            other => other,
        };
        let cause = format!("{}, without asking for a game", forfeit.cause);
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
                Err(_) => bot.games.values().flatten().for_each(|name| server.dismiss(name)),
            }
        }
        Ok(())
    }
}
