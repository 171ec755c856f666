//! What the server's threads tell the host of a bot.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quaff_bots::Decision;
use quaff_protocol::{Act, ErrorCode, ErrorReply, Observation};
use quaff_server::{Assignment, Departure, Peer, Referee, Runner};
use quaff_session::Session;

use crate::debugging::Debugging;
use crate::game::{Forfeit, PlayLog};
use crate::source::GameId;
use crate::stopwatch::Stopwatch;
use crate::sync::lock;

/// How often a silent process is looked at.
pub(super) const POLL: Duration = Duration::from_millis(4);

/// In the query of a client's URL, it says that the client stops at `QUAFF_BREAK_AT` by itself.
const HAS_DEBUGGER: &str = "debugger=1";

/// The bot's reply is held back until this is dropped.
pub(super) type Waiting = Sender<()>;

pub(super) enum Report {
    Wants(Sender<Option<Assignment>>),
    Named(GameId, String),
    /// Only for a game that is watched.
    Stepped(Box<(Decision, Observation)>, Waiting),
    Stuck(Forfeit, Waiting),
    Ended(Box<Ended>),
}

pub(super) struct Ended {
    pub(super) id: GameId,
    pub(super) session: Session,
    pub(super) why: Departure,
    pub(super) log: PlayLog,
    pub(super) elapsed: Duration,
}

/// Carries the reports of one process's server to its host.
pub(super) struct Mailbox {
    reports: Sender<Report>,
    is_watched: bool,
    debugging: Option<Arc<Debugging>>,
    is_closed: AtomicBool,
    /// It runs from the start of the process, and the other times are readings of it.
    pub(super) stopwatch: Stopwatch,
    last_move: Mutex<Duration>,
    /// Whether the bot has made no move since it was last given a game.
    awaits_first_move: AtomicBool,
    /// How many of the bot's actions the engine is working on. That time is not the bot's.
    steps_under_way: AtomicUsize,
    engine_failures: AtomicU64,
}

impl Mailbox {
    pub(super) fn new(
        reports: Sender<Report>,
        is_watched: bool,
        debugging: Option<Arc<Debugging>>,
    ) -> Self {
        let (is_closed, last_move, awaits_first_move, steps_under_way, engine_failures) =
            Default::default();
        let stopwatch = Stopwatch::start();
        Self {
            reports,
            is_watched,
            debugging,
            is_closed,
            stopwatch,
            last_move,
            awaits_first_move,
            steps_under_way,
            engine_failures,
        }
    }

    /// The referee of a game that the bot is about to get, with this observation.
    pub(super) fn referee(
        self: &Arc<Self>,
        id: GameId,
        first: &Observation,
    ) -> impl Referee + use<> {
        self.awaits_first_move.store(true, Ordering::SeqCst);
        let now = self.stopwatch.elapsed();
        GameReferee {
            mailbox: Arc::clone(self),
            id,
            log: PlayLog::new(first),
            began: now,
            moved: now,
            is_stepping: false,
        }
    }

    /// How often this process has stalled or the engine has failed. Either may end a sound bot.
    pub(super) fn mishaps(&self) -> u64 {
        self.stopwatch.stalls() + self.engine_failures.load(Ordering::SeqCst)
    }

    pub(super) fn restart_clock(&self) {
        *lock(&self.last_move) = self.stopwatch.elapsed();
    }

    pub(super) fn silence(&self) -> Duration {
        if self.steps_under_way.load(Ordering::SeqCst) > 0 {
            return Duration::ZERO;
        }
        self.stopwatch.elapsed().saturating_sub(*lock(&self.last_move))
    }

    pub(super) fn awaits_first_move(&self) -> bool {
        self.awaits_first_move.load(Ordering::SeqCst)
    }

    /// From now on no referee waits for the host, which may be waiting for that referee's game.
    pub(super) fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
    }

    fn report_and_wait(&self, report: impl FnOnce(Waiting) -> Report) {
        let (waiting, released) = mpsc::channel();
        let _ = self.reports.send(report(waiting));
        let is_held = || {
            released.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout)
                && !self.is_closed.load(Ordering::SeqCst)
        };
        if is_held() {
            // A pause may last for hours, and the server must go on answering the bot's pings.
            tokio::task::block_in_place(|| while is_held() {});
        }
    }
}

impl Runner for Mailbox {
    fn assign(&self, peer: &Peer) -> Option<Assignment> {
        if let Some(debugging) = &self.debugging {
            let stops_itself = peer.query.split('&').any(|part| part == HAS_DEBUGGER);
            debugging.stops_itself.fetch_or(stops_itself, Ordering::SeqCst);
        }
        let (answer, answered) = mpsc::channel();
        self.reports.send(Report::Wants(answer)).ok()?;
        answered.recv().ok()?
    }
}

struct GameReferee {
    mailbox: Arc<Mailbox>,
    id: GameId,
    log: PlayLog,
    began: Duration,
    moved: Duration,
    is_stepping: bool,
}

impl GameReferee {
    fn end_step(&mut self) {
        if std::mem::take(&mut self.is_stepping) {
            self.mailbox.steps_under_way.fetch_sub(1, Ordering::SeqCst);
        }
    }
}

impl Referee for GameReferee {
    fn started(&mut self, name: &str, _: &Session) {
        let _ = self.mailbox.reports.send(Report::Named(self.id, name.to_owned()));
    }

    fn stepping(&mut self) {
        if !std::mem::replace(&mut self.is_stepping, true) {
            self.mailbox.steps_under_way.fetch_add(1, Ordering::SeqCst);
        }
    }

    fn stepped(&mut self, session: &Session, act: &Act) {
        let seen = session.observation();
        let accepted = self.log.accept(act.action, act.counters.as_ref(), seen);
        self.moved = self.mailbox.stopwatch.elapsed();
        *lock(&self.mailbox.last_move) = self.moved;
        self.end_step();
        self.mailbox.awaits_first_move.store(false, Ordering::SeqCst);
        if self.mailbox.is_watched {
            let step = Box::new((Decision::of_act(act.clone()), seen.clone()));
            self.mailbox.report_and_wait(|waiting| Report::Stepped(step, waiting));
        }
        if let Err(forfeit) = accepted {
            self.mailbox.report_and_wait(|waiting| Report::Stuck(forfeit, waiting));
        }
    }

    fn refused(&mut self, error: &ErrorReply) {
        use ErrorCode::{BadRequest, EngineUnavailable, IllegalAction, StaleStep, Unsupported};
        if error.code == EngineUnavailable {
            self.mailbox.engine_failures.fetch_add(1, Ordering::SeqCst);
            self.mailbox.restart_clock();
        }
        // A fork that the engine lacks is no refused action.
        let is_unsupported_action = error.code == Unsupported && self.is_stepping;
        self.end_step();
        if (is_unsupported_action
            || matches!(error.code, IllegalAction | BadRequest | StaleStep | EngineUnavailable))
            && let Err(forfeit) = self.log.refuse(error)
        {
            self.mailbox.report_and_wait(|waiting| Report::Stuck(forfeit, waiting));
        }
    }

    fn ended(&mut self, session: Session, why: Departure) {
        self.end_step();
        let (log, elapsed) = (std::mem::take(&mut self.log), self.moved - self.began);
        let ended = Ended { id: self.id, session, why, log, elapsed };
        let _ = self.mailbox.reports.send(Report::Ended(Box::new(ended)));
    }
}
