//! One game, with its history.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use quaff_engine::{Game, REVISION};
use quaff_protocol::{
    Act, Action, Answer, Counters, ErrorCode, ErrorReply, MAX_COUNT, Scenario, Seed, Start,
    Started, View,
};

use crate::history::{Entry, History};
use crate::limits;
use crate::recorder::{self, Earlier, PAGE_BYTES, append};

/// A game in progress. Its recording is not kept, but made on demand by playing the game again.
#[derive(Clone)]
pub struct Session {
    game: Game,
    pub(crate) view: View,
    pub(crate) sealed: bool,
    pub(crate) past: Past,
    /// The replay, where the last page left it, so that paging takes linear time.
    bookmark: Option<Arc<Game>>,
}

/// All that is needed to play a game again. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Past {
    pub(crate) earlier: Option<Arc<Earlier>>,
    pub(crate) beginning: Beginning,
    pub(crate) history: History,
}

#[derive(Clone)]
pub(crate) enum Beginning {
    Seed(Arc<Scenario>, u64),
    Moment(Arc<Game>),
}

fn unrepeatable(cause: impl Display) -> ErrorReply {
    ErrorReply::new(ErrorCode::Internal, format!("the game could not be played again: {cause}"))
}

impl Past {
    /// The game as it was after this many steps.
    pub(crate) fn game_at(&self, step: u32) -> Result<Game, ErrorReply> {
        let mut game = match &self.beginning {
            Beginning::Seed(scenario, seed) => Game::new(scenario.clone(), *seed)?,
            Beginning::Moment(game) => Game::clone(game),
        };
        while game.steps() < step && self.advance(&mut game)?.is_some() {}
        Ok(game)
    }

    /// Does the next action in a replay, if there is one.
    pub(crate) fn advance(&self, replay: &mut Game) -> Result<Option<Entry<'_>>, ErrorReply> {
        let Some(entry) = self.history.get(replay.steps()) else { return Ok(None) };
        replay.step(entry.action).map_err(unrepeatable)?;
        Ok(Some(entry))
    }

    /// A request that begins the game as it was begun.
    pub(crate) fn start(&self) -> Start {
        match &self.beginning {
            Beginning::Seed(scenario, seed) => Start::new(&**scenario, *seed),
            Beginning::Moment(game) => Start::from_snapshot(game.snapshot()),
        }
    }
}

impl Session {
    pub fn new(scenario: impl Into<Arc<Scenario>>, seed: u64) -> Result<Self, ErrorReply> {
        let game = Game::new(scenario, seed)?;
        Ok(Self::beginning(Beginning::Seed(game.scenario().clone(), seed), game))
    }

    /// Its recording begins with a snapshot of `game`.
    pub fn from_game(game: Game) -> Self {
        Self::beginning(Beginning::Moment(Arc::new(game.clone())), game)
    }

    fn beginning(beginning: Beginning, game: Game) -> Self {
        let past = Past { earlier: None, beginning, history: History::beginning_at(game.steps()) };
        Self { game, view: View::Full, sealed: false, past, bookmark: None }
    }

    /// `spare_seed` is used if the request has none.
    pub fn start(request: &Start, spare_seed: u64) -> Result<Self, ErrorReply> {
        let session = match &request.snapshot {
            Some(snapshot) => Self::from_game(restore(snapshot, request)?),
            None => Self::new(
                request.resolve_scenario()?,
                request.seed.map_or(spare_seed, |seed| seed.0),
            )?,
        };
        Ok(session.sealed(request.sealed == Some(true)).viewed_as(request))
    }

    /// A sealed game gives up no seed, snapshot, recording or plain fork until it ends.
    #[must_use]
    pub fn sealed(self, sealed: bool) -> Self {
        Self { sealed, ..self }
    }

    /// Legal actions, once listed, stay so.
    #[must_use]
    pub fn viewed(mut self, view: View, legal_actions: bool) -> Self {
        if legal_actions {
            self.game.list_legal_actions();
        }
        Self { view, ..self }
    }

    pub(crate) fn viewed_as(self, request: &Start) -> Self {
        self.viewed(request.view.unwrap_or(View::Full), request.legal_actions == Some(true))
    }

    fn like(self, other: &Self) -> Self {
        self.sealed(other.sealed).viewed(other.view, other.lists_legal_actions())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// False once the game has ended.
    pub fn is_sealed(&self) -> bool {
        self.sealed && !self.is_over()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.observation().outcome.is_some()
    }

    pub(crate) fn lists_legal_actions(&self) -> bool {
        self.game.observation().legal_actions.is_some()
    }

    pub(crate) fn public_seed(&self) -> Option<Seed> {
        (!self.is_sealed()).then(|| Seed(self.game.seed()))
    }

    fn refuse_if_sealed(&self, what: &str) -> Result<(), ErrorReply> {
        if self.is_sealed() {
            let message = format!("the game is sealed, so there is no {what} until it ends");
            return Err(ErrorReply::new(ErrorCode::Sealed, message));
        }
        Ok(())
    }

    /// Takes one step. An error changes nothing.
    pub fn act(
        &mut self,
        action: Action,
        note: Option<&str>,
        counters: Option<&Counters>,
    ) -> Result<(), ErrorReply> {
        limits::check_count(action, MAX_COUNT)?;
        self.game.step(action)?;
        self.past.history.push(Entry { action, note, counters });
        Ok(())
    }

    /// A plain fork keeps the history. A resampled one has only what the hero knows in common with
    /// this game, and its recording begins with a snapshot.
    pub fn fork(&self, resample: Option<u64>) -> Result<Self, ErrorReply> {
        match resample {
            Some(seed) => Ok(Self::from_game(self.game.resample(seed)).like(self)),
            None => self.refuse_if_sealed("fork without resample").map(|()| self.clone()),
        }
    }

    pub fn snapshot(&self) -> Result<String, ErrorReply> {
        self.refuse_if_sealed("snapshot").map(|()| self.game.snapshot())
    }

    /// The session as it was after this many steps. Only the past is relied on, not the game.
    pub(crate) fn rewound(&self, step: u32) -> Result<Self, ErrorReply> {
        let Past { earlier, beginning, history } = &self.past;
        let mut session = Self::beginning(beginning.clone(), self.past.game_at(0)?).like(self);
        session.past.earlier.clone_from(earlier);
        for entry in history.since(history.first()).take((step - history.first()) as usize) {
            session.act(entry.action, entry.note, entry.counters)?;
        }
        Ok(session)
    }

    /// Whole lines of the recording, from the line of step `from` (0 is the header), and the step
    /// with which the next page begins, if there is one.
    pub fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), ErrorReply> {
        self.refuse_if_sealed("recording")?;
        let mut bookmark = self.bookmark.take();
        let (mut text, next) = self.page(from, &mut bookmark)?;
        self.bookmark = bookmark;
        if next.is_none() {
            // The hash of the game that was really played, so that a faulty replay cannot pass.
            append(&mut text, &recorder::end(&self.game));
        }
        Ok((String::from_utf8(text).map_err(unrepeatable)?, next))
    }

    /// Writes the whole recording, even of a sealed game.
    pub fn write_recording(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_unended(out)?;
        let mut end = Vec::new();
        append(&mut end, &recorder::end(&self.game));
        out.write_all(&end)
    }

    pub(crate) fn write_unended(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut next, mut bookmark) = (Some(0), None);
        while let Some(from) = next {
            let page = self.page(from, &mut bookmark).map_err(io::Error::other)?;
            out.write_all(&page.0)?;
            next = page.1;
        }
        Ok(())
    }

    fn page(
        &self,
        from: u32,
        bookmark: &mut Option<Arc<Game>>,
    ) -> Result<(Vec<u8>, Option<u32>), ErrorReply> {
        let (steps, past) = (self.game.steps(), &self.past);
        if from > steps {
            let message = format!("from: the game has only {steps} steps");
            return Err(ErrorReply::new(ErrorCode::BadRequest, message));
        }
        let (mut text, with_header) = (Vec::new(), from <= past.history.first());
        if let Some(earlier) = past.earlier.as_ref().filter(|_| with_header) {
            let (lines, next) = earlier.page(from);
            text.extend_from_slice(lines.as_bytes());
            if next.is_some() {
                return Ok((text, next));
            }
        }
        let mut replay = match bookmark.take().filter(|replay| replay.steps() + 1 == from) {
            Some(replay) => Arc::unwrap_or_clone(replay),
            None => past.game_at(from.saturating_sub(1))?,
        };
        if with_header {
            append(&mut text, &recorder::header(&replay, past.start().snapshot));
        }
        while replay.steps() < steps && text.len() < PAGE_BYTES {
            let entry =
                past.advance(&mut replay)?.ok_or_else(|| unrepeatable("a step is missing"))?;
            recorder::append_step(&mut text, &replay, entry);
        }
        let next = (replay.steps() < steps).then(|| replay.steps() + 1);
        *bookmark = next.map(|_| Arc::new(replay));
        Ok((text, next))
    }
}

/// A session's side of the protocol.
impl Session {
    /// Whether an `act` repeats the last one. It is an error if it answers any other old step.
    pub(crate) fn is_resend(&self, act: &Act) -> Result<bool, ErrorReply> {
        let step = self.game.steps();
        let Some(answered) = act.step.filter(|&answered| answered != step) else {
            return Ok(false);
        };
        let last = || {
            let here = self.past.history.get(answered).map(|entry| entry.action);
            here.or_else(|| Some(self.past.earlier.as_ref()?.last.as_ref()?.0))
        };
        if Some(answered) == step.checked_sub(1) && last() == Some(act.action) {
            return Ok(true);
        }
        let message = format!("step: this answers step {answered}, but the game is at {step}");
        Err(ErrorReply::new(ErrorCode::StaleStep, message))
    }

    pub(crate) fn stepped(&self) -> Answer<'_> {
        let as_delta = self.view == View::Delta;
        Answer::Stepped {
            step: self.game.steps(),
            observation: (!as_delta).then(|| Cow::Borrowed(self.game.observation())),
            delta: as_delta
                .then(|| self.delta_before_upgrade().unwrap_or_else(|| self.game.delta())),
            text: self.text(),
        }
    }

    fn delta_before_upgrade(&self) -> Option<quaff_protocol::Delta<'_>> {
        let earlier = self.past.earlier.as_ref()?;
        let (_, delta) =
            earlier.last.as_ref().filter(|_| self.game.steps() == self.past.history.first())?;
        let mut delta = delta.clone();
        delta.legal_actions = self.game.observation().legal_actions.as_deref().map(Cow::Borrowed);
        Some(delta)
    }

    pub(crate) fn started(&self, token: String) -> Answer<'_> {
        let game = &self.game;
        Answer::Started(Started {
            token,
            seed: self.public_seed(),
            rules: game.scenario().rules,
            revision: REVISION,
            bot_seed: game.bot_seed(),
            task: game.task(),
            step: game.steps(),
            observation: Cow::Borrowed(game.observation()),
            text: self.text(),
            history: self.prelude().map(Cow::Borrowed),
        })
    }

    pub(crate) fn observed(&self) -> Answer<'_> {
        Answer::Observed {
            task: self.game.task(),
            step: self.game.steps(),
            seed: self.public_seed(),
            bot_seed: self.game.bot_seed(),
            observation: Cow::Borrowed(self.game.observation()),
            text: self.text(),
        }
    }

    /// The steps that led to a scenario that begins mid-game, while they are still the latest.
    pub(crate) fn prelude(&self) -> Option<&quaff_protocol::History> {
        self.game.scenario().from.as_ref()?.history.as_ref().filter(|_| self.game.steps() == 0)
    }

    fn text(&self) -> Option<String> {
        (self.view == View::Text).then(|| self.game.observation().describe(&self.game.task()))
    }
}

fn restore(snapshot: &str, request: &Start) -> Result<Game, ErrorReply> {
    let given = [
        ("scenario", request.scenario.is_some()),
        ("seed", request.seed.is_some()),
        ("rules", request.rules.is_some()),
        ("role", request.role.is_some()),
        ("max_steps", request.max_steps.is_some()),
    ];
    if let Some((field, _)) = given.iter().find(|(_, is_given)| *is_given) {
        let message = format!("{field}: the snapshot settles this, so leave it out");
        return Err(ErrorReply::new(ErrorCode::BadRequest, message));
    }
    Game::restore(snapshot)
        .map_err(|cause| ErrorReply::new(ErrorCode::BadSnapshot, format!("snapshot: {cause}")))
}
