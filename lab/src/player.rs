//! Who plays: a bot in this process, or a command.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Instant;

use quaff_bots::samples::{self, Sample};
use quaff_bots::{Bot, Decision, Session as _};
use quaff_catalog::UnknownName;
use quaff_protocol::{ErrorCode, Observation};
use quaff_session::{LocalSession, Session};

use crate::error::Error;
use crate::game::{Fault, Forfeit, PlayLog, Played, Watcher};
use crate::open_files;
use crate::options::RunOptions;
use crate::setup::Setup;
use crate::source::{GameSource, PendingGame, SingleGame};

pub(crate) const EXEC: &str = "exec:";

type Build = dyn Fn() -> Box<dyn Bot> + Send + Sync;

/// A bot that the lab can run. Parse one from a built-in name, which may set parameters as in
/// `medic:threshold=0.4`, or from `exec:COMMAND`. Or make one with [`Player::custom`].
#[derive(Clone)]
pub struct Player {
    name: String,
    /// `None` for a command.
    build: Option<Arc<Build>>,
}

impl Player {
    /// A bot in this process. `build` makes a fresh one for each game.
    pub fn custom(
        name: impl Into<String>,
        build: impl Fn() -> Box<dyn Bot> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), build: Some(Arc::new(build)) }
    }

    /// The name that reports use: a built-in name, `exec:COMMAND`, or the one given to
    /// [`custom`](Self::custom).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The shell command, if it is one.
    pub fn command(&self) -> Option<&str> {
        self.name.strip_prefix(EXEC).filter(|_| self.build.is_none())
    }

    /// A fresh bot, if it plays in this process.
    pub fn bot(&self) -> Option<Box<dyn Bot>> {
        self.build.as_ref().map(|build| build())
    }

    /// Plays one game. With a watcher, what a command prints is passed on to standard error.
    pub fn play(
        &self,
        setup: &Setup,
        seed: u64,
        options: &RunOptions,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Played, Error> {
        if self.command().is_some() {
            open_files::served_jobs(NonZero::<usize>::MIN);
        }
        let source = SingleGame::new(setup.prepare(seed)?);
        self.work(&source, options, watcher)?;
        source.into_played()
    }

    /// Plays one worker's share of the source's games.
    pub(crate) fn work(
        &self,
        source: &dyn GameSource,
        options: &RunOptions,
        mut watcher: Option<Watcher<'_>>,
    ) -> Result<(), Error> {
        let Some(build) = &self.build else {
            let command = self.command().unwrap_or_default();
            #[cfg(unix)]
            return crate::exec::host(command, source, options, watcher);
            #[cfg(not(unix))]
            return Err(Error::Launch { command: command.into(), cause: "it takes Unix".into() });
        };
        while let Some((id, game)) = source.next_game()? {
            source.hand_in(id, play_in_process(&**build, game, &mut watcher)?)?;
        }
        Ok(())
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.strip_prefix(EXEC).map(str::trim) {
            Some("") => return Err(Error::input("exec: needs a command, as in 'exec:./my-bot'")),
            Some(_) => return Ok(Self { name: name.into(), build: None }),
            None => {}
        }
        let Some((base, list)) = name.split_once(':') else {
            return Ok(Self::custom(name, sample(name)?.build));
        };
        let build = sample(base)?.builder(list);
        Ok(Self::custom(
            name,
            build.map_err(|cause| Error::input(format_args!("{base}: {cause}")))?,
        ))
    }
}

/// The built-in bot of this name.
pub(crate) fn sample(name: &str) -> Result<&'static Sample, Error> {
    samples::ALL.iter().find(|sample| sample.name == name).ok_or_else(|| {
        let unknown = UnknownName::among("bot", name, samples::ALL.iter().map(|bot| bot.name));
        Error::input(format_args!("{unknown}; a program is given as exec:COMMAND"))
    })
}

fn play_in_process(
    build: &Build,
    game: PendingGame,
    watcher: &mut Option<Watcher<'_>>,
) -> Result<Played, Error> {
    let began = Instant::now();
    let mut session = local(game.session, game.forks);
    let mut log = PlayLog::new(session.observation());
    let is_over = |view: &Observation| view.outcome.is_some() || view.turn > game.last_turn;
    let play = || {
        let mut bot = build();
        quaff_bots::recall(&mut *bot, &session);
        if let Some(watch) = watcher {
            watch(None, session.observation());
        }
        while !is_over(session.observation()) {
            let decision = bot.decide(&session);
            match act(&mut session, &decision) {
                Ok(()) => {
                    if let Some(watch) = watcher {
                        watch(Some(&decision), session.observation());
                    }
                    log.accept(decision.action, decision.counters.as_ref(), session.observation())?;
                }
                Err(quaff_bots::Error::Refused(error)) => {
                    log.refuse(&error)?;
                    bot.refused(&error);
                }
                Err(error) => return Err(Forfeit::new(Fault::Crashed, error)),
            }
        }
        Ok(())
    };
    let result = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let stderr = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default().into();
        Err(Forfeit { stderr, ..Forfeit::new(Fault::Crashed, "panicked") })
    });
    match log.engine_failure() {
        Some(failure) => Err(failure.into()),
        None => Ok(Played::new(session.into_session(), log, result.err(), began.elapsed())),
    }
}

/// A step in which the engine fails is tried again, so that a killed process changes no result.
fn act(session: &mut LocalSession, decision: &Decision) -> Result<(), quaff_bots::Error> {
    match session.act(decision) {
        Err(quaff_bots::Error::Refused(error)) if error.code == ErrorCode::EngineUnavailable => {
            session.act(decision)
        }
        result => result,
    }
}

fn local(session: Session, forks: bool) -> LocalSession {
    let session = LocalSession::from(session);
    if forks { session } else { session.without_forks() }
}
