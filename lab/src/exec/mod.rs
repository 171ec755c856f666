//! Hosts a bot that is a command.
//!
//! Each process gets a server of its own, so that whatever goes wrong is known to be its doing.
//! The server's threads only report; all is decided on the worker's.

mod guardian;
mod process;
mod referee;

use std::collections::BTreeMap;
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use quaff_server::{Assignment, Config, Departure, Server};

pub use guardian::Guardian;
pub(crate) use guardian::halt_if_interrupted;
pub(crate) use process::Process;
use referee::{Desk, Ended, Report};

use crate::game::Log;
use crate::pool::{Deal, Dealer, Ticket};
use crate::{Conduct, Error, Fault, Forfeit, Played, Watcher};

/// How often a silent process is looked at.
const POLL: Duration = Duration::from_millis(4);
/// Printing this much in one game forfeits it.
const FLOOD_BYTES: u64 = 64 << 20;
/// A process that holds this many games gets no more. It is started again for the rest.
const MOST_AT_ONCE: usize = 1024;
/// How long a process may take to exit when all is played.
const FAREWELL: Duration = Duration::from_secs(5);

/// Plays one worker's share of the dealer's games, starting the command as often as it takes.
pub(crate) fn host(
    command: &str,
    dealer: &dyn Dealer,
    conduct: &Conduct,
    watcher: Option<Watcher<'_>>,
) -> Result<(), Error> {
    let mut host = Host { command, dealer, conduct, watcher, next: None, has_played: false };
    while host.has_next()? {
        guardian::halt_if_interrupted();
        host.launch()?;
    }
    Ok(())
}

struct Host<'a, 'w> {
    command: &'a str,
    dealer: &'a dyn Dealer,
    conduct: &'a Conduct,
    watcher: Option<Watcher<'w>>,
    /// The game that is given out next, and that a process forfeits by never asking for one.
    next: Option<(Ticket, Deal)>,
    has_played: bool,
}

/// One life of the command.
struct Life {
    process: Process,
    desk: Arc<Desk>,
    /// The games that it holds, with their sessions' names.
    games: BTreeMap<Ticket, Option<String>>,
    has_asked: bool,
    was_sent_home: bool,
    /// What it had printed when its latest game began.
    printed_before: u64,
}

impl Host<'_, '_> {
    fn has_next(&mut self) -> Result<bool, Error> {
        while self.next.is_none() {
            let Some((ticket, deal)) = self.dealer.deal()? else { return Ok(false) };
            if deal.session.game().observation().outcome.is_some() {
                self.settle_unplayed(ticket, deal, None)?;
            } else {
                self.next = Some((ticket, deal));
            }
        }
        Ok(true)
    }

    fn settle_unplayed(
        &mut self,
        ticket: Ticket,
        deal: Deal,
        forfeit: Option<Forfeit>,
    ) -> Result<(), Error> {
        self.show_start(&deal);
        self.dealer
            .collect(ticket, Played::new(deal.session, Log::default(), forfeit, Duration::ZERO))
    }

    fn show_start(&mut self, deal: &Deal) {
        if let Some(watch) = &mut self.watcher {
            watch(None, deal.session.game().observation());
        }
    }

    fn failure(&self, cause: impl ToString) -> Error {
        Error::Launch { command: self.command.into(), cause: cause.to_string() }
    }

    fn launch(&mut self) -> Result<(), Error> {
        let (sender, reports) = mpsc::channel();
        let desk = Arc::new(Desk::new(sender, self.watcher.is_some()));
        let config = Config::default().threads(1).runner(desk.clone());
        let server = Server::start_with("127.0.0.1:0", config).map_err(|why| self.failure(why))?;
        // It goes before the server does, so that no thread of that is left waiting for an answer.
        let reports = reports;
        let process = Process::start(self.command, &server.url(), self.watcher.is_some());
        let mut life = Life {
            process: process.map_err(|cause| self.failure(cause))?,
            desk,
            games: BTreeMap::new(),
            has_asked: false,
            was_sent_home: false,
            printed_before: 0,
        };
        let forfeit = self.supervise(&mut life, &reports)?;
        life.process.kill();
        guardian::halt_if_interrupted();
        let forfeit = Forfeit { stderr: life.process.stderr(), ..forfeit };
        if !life.has_asked {
            return self.settle_absence(forfeit, life.process.exit_status());
        }
        self.has_played = true;
        self.recall_games(&mut life, &server, &reports, &forfeit)
    }

    /// Serves the process until it must go, and says what that costs the games that it holds.
    fn supervise(&mut self, life: &mut Life, reports: &Receiver<Report>) -> Result<Forfeit, Error> {
        loop {
            match reports.recv_timeout(POLL) {
                // Asking again and again is no move, and must not put off the end.
                Ok(Report::Wants(answer)) if life.was_sent_home => {
                    _ = answer.send(None);
                    if let Some(forfeit) = self.inspect(life) {
                        return Ok(forfeit);
                    }
                    continue;
                }
                Ok(Report::Wants(answer)) => _ = answer.send(self.assign(life)?),
                Ok(Report::Stuck(forfeit, _waiting)) => {
                    life.process.kill();
                    return Ok(forfeit);
                }
                Ok(report) => self.note(life, report, None)?,
                Err(_) => {
                    if let Some(forfeit) = self.inspect(life) {
                        return Ok(forfeit);
                    }
                    continue;
                }
            }
            // The time that the host took is not the bot's.
            life.desk.restart_clock();
        }
    }

    fn assign(&mut self, life: &mut Life) -> Result<Option<Assignment>, Error> {
        life.has_asked = true;
        let has_room = !life.was_sent_home && life.games.len() < MOST_AT_ONCE;
        let next = if has_room && self.has_next()? { self.next.take() } else { None };
        let Some((ticket, deal)) = next else {
            life.was_sent_home = true;
            return Ok(None);
        };
        self.show_start(&deal);
        life.games.insert(ticket, None);
        life.printed_before = life.process.printed();
        let assignment = Assignment::new(deal.session, life.desk.referee(ticket));
        Ok(Some(if deal.forks { assignment } else { assignment.without_forks() }))
    }

    /// `departure` is why the process is gone, if it is.
    fn note(
        &mut self,
        life: &mut Life,
        report: Report,
        departure: Option<&Forfeit>,
    ) -> Result<(), Error> {
        match report {
            Report::Named(ticket, name) => _ = life.games.insert(ticket, Some(name)),
            Report::Stepped(step, _waiting) => {
                if let Some(watch) = &mut self.watcher {
                    watch(Some(&step.0), &step.1);
                }
            }
            Report::Ended(ended) => {
                let Ended { ticket, session, why, log, elapsed } = *ended;
                let forfeit = match (why, departure) {
                    (Departure::Finished, _) => None,
                    (Departure::Panicked, _) => return Err(self.failure("the game panicked")),
                    (Departure::Dismissed, Some(forfeit)) => Some(forfeit.clone()),
                    _ => Some(Forfeit {
                        stderr: life.process.stderr(),
                        ..Forfeit::new(Fault::Abandoned, "left the game before its end")
                    }),
                };
                life.games.remove(&ticket);
                self.dealer.collect(ticket, Played::new(session, log, forfeit, elapsed))?;
            }
            // Dropping these answers them.
            Report::Wants(_) | Report::Stuck(..) => {}
        }
        Ok(())
    }

    fn inspect(&self, life: &mut Life) -> Option<Forfeit> {
        if let Some(status) = life.process.exit_status() {
            let fault = if status.success() { Fault::Abandoned } else { Fault::Crashed };
            return Some(Forfeit::new(fault, format_args!("ended with {status}")));
        }
        if life.process.printed() - life.printed_before > FLOOD_BYTES {
            let cause = format_args!("printed more than {} MiB", FLOOD_BYTES >> 20);
            return Some(Forfeit::new(Fault::Flooded, cause));
        }
        let (limit, lapse) = match (life.has_asked, life.was_sent_home && life.games.is_empty()) {
            (false, _) => (self.conduct.start_timeout, "did nothing"),
            (true, false) => (self.conduct.timeout, "made no move"),
            (true, true) => (self.conduct.timeout.min(FAREWELL), "did not exit"),
        };
        let hung = || Forfeit::new(Fault::Hung, format_args!("{lapse} for {limit:?}"));
        (life.desk.silence() > limit).then(hung)
    }

    fn settle_absence(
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
        let Some((ticket, deal)) = self.next.take() else { return Ok(()) };
        self.settle_unplayed(ticket, deal, Some(Forfeit { fault, cause, ..forfeit }))
    }

    /// Takes back the games of a process that is gone.
    fn recall_games(
        &mut self,
        life: &mut Life,
        server: &Server,
        reports: &Receiver<Report>,
        forfeit: &Forfeit,
    ) -> Result<(), Error> {
        life.desk.close();
        while !life.games.is_empty() {
            match reports.recv_timeout(POLL) {
                Ok(report) => self.note(life, report, Some(forfeit))?,
                Err(_) => life.games.values().flatten().for_each(|name| server.dismiss(name)),
            }
        }
        Ok(())
    }
}
