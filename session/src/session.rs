//! One game, with its history.

use std::borrow::Cow;
use std::io::{self, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use quaff_engine::Game;
use quaff_protocol::{
    Action, Counters, Delta, ErrorCode, ErrorReply, MAX_COUNT, Mark, Observation, Scenario, Start,
    Terminal, View,
};

use crate::engine::any_game::AnyGame;
use crate::engine::offered::{BUILT_IN, Engines};
use crate::marks::{self, PackedMarks};
use crate::recording::lines::end_line;
use crate::recording::recorder::Recorder;
use crate::step_log::Entry;
use crate::timeline::Timeline;

/// A game in progress. Its recording is not kept, but made on demand by playing the game again.
///
/// If the engine fails in a step, the step is refused and the session stays as it was. The next
/// request that needs the engine starts the game afresh, and plays it up to that moment.
#[derive(Clone)]
pub struct Session {
    game: AnyGame,
    view: View,
    sealed: bool,
    timeline: Timeline,
    /// Where the last page of the recording ended, so that paging takes linear time.
    recorder: Recorder,
}

// The engine's trait objects lack these two, which would keep a session out of `catch_unwind`.
impl UnwindSafe for Session {}
impl RefUnwindSafe for Session {}

/// The session's recording begins with a snapshot of the game.
impl From<AnyGame> for Session {
    fn from(game: AnyGame) -> Self {
        Self::of(Timeline::from_moment(&game), game)
    }
}

/// Beginning a session.
impl Session {
    fn of(timeline: Timeline, game: AnyGame) -> Self {
        Self { game, view: View::Full, sealed: false, timeline, recorder: Recorder::default() }
    }

    /// Starts a scenario, on the engine that it names.
    pub fn new(scenario: impl Into<Arc<Scenario>>, seed: u64) -> Result<Self, ErrorReply> {
        Self::from_seed(&BUILT_IN, scenario.into(), seed)
    }

    fn from_seed(
        engines: &Engines,
        scenario: Arc<Scenario>,
        seed: u64,
    ) -> Result<Self, ErrorReply> {
        let game = AnyGame::start(engines.of_scenario(&scenario)?, scenario, seed)?;
        Ok(Self::of(Timeline::from_seed(&game, seed), game))
    }

    /// Goes on from a game of quaff's own engine. The recording begins with a snapshot of it.
    pub fn from_game(game: Game) -> Self {
        AnyGame::from(game).into()
    }

    /// Does what a `start` request asks. `spare_seed` is used if the request has no seed.
    pub fn start(request: &Start, spare_seed: u64) -> Result<Self, ErrorReply> {
        Self::start_on(&BUILT_IN, request, spare_seed)
    }

    /// As [`start`](Self::start), with a choice of engines other than the built-in ones.
    pub fn start_on(
        engines: &Engines,
        request: &Start,
        spare_seed: u64,
    ) -> Result<Self, ErrorReply> {
        let session = match &request.snapshot {
            Some(snapshot) => restore(engines, snapshot, request)?.into(),
            None => {
                let seed = request.seed.map_or(spare_seed, |seed| seed.0);
                Self::from_seed(engines, engines.resolve_scenario(request)?.into(), seed)?
            }
        };
        session.sealed(request.sealed == Some(true)).viewed_as(request)
    }

    /// A sealed game gives up no seed, snapshot, recording or plain fork until it ends.
    #[must_use]
    pub fn sealed(self, sealed: bool) -> Self {
        Self { sealed, ..self }
    }

    /// Sets how replies carry the observation, and whether it lists the legal actions. Once
    /// listed, they stay so. An engine that cannot list them leaves them out.
    #[must_use]
    pub fn viewed(mut self, view: View, legal_actions: bool) -> Self {
        if legal_actions {
            let _ = self.game.list_legal_actions();
        }
        Self { view, ..self }
    }

    /// As [`viewed`](Self::viewed) with a request's choices, but it is an error if the engine
    /// cannot list the legal actions.
    pub fn viewed_as(mut self, request: &Start) -> Result<Self, ErrorReply> {
        if request.legal_actions == Some(true) {
            self.game.list_legal_actions()?;
        }
        Ok(Self { view: request.view.unwrap_or(View::Full), ..self })
    }

    fn with_settings_of(self, other: &Self) -> Self {
        self.sealed(other.sealed).viewed(other.view, other.lists_legal_actions())
    }
}

/// Looking at a session.
impl Session {
    /// The game as it is now, with its hidden facts, even if the session is sealed.
    #[inline]
    pub fn current(&self) -> &AnyGame {
        &self.game
    }

    /// The game as it is now.
    ///
    /// # Panics
    ///
    /// If it is not played by quaff's own engine.
    #[deprecated(note = "use `current`, which serves every engine")]
    pub fn game(&self) -> &Game {
        self.game.own_game().expect("`Session::game` is only for quaff's own engine")
    }

    /// All that the hero knows now.
    #[inline]
    pub fn observation(&self) -> &Observation {
        self.game.observation()
    }

    /// What the last step changed in the observation.
    #[inline]
    pub fn delta(&self) -> Delta<'_> {
        self.game.delta()
    }

    /// How many actions have been accepted.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.game.steps()
    }

    /// The game's seed, even if the session is sealed.
    pub fn seed(&self) -> u64 {
        self.game.seed()
    }

    /// The game's scenario.
    pub fn scenario(&self) -> &Arc<Scenario> {
        self.game.scenario()
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.observation().outcome.is_some()
    }

    /// Whether hidden facts are refused now. False once the game has ended.
    pub fn is_sealed(&self) -> bool {
        self.sealed && !self.is_over()
    }

    fn refuse_if_sealed(&self, what: &str) -> Result<(), ErrorReply> {
        if self.is_sealed() {
            let message = format!("the game is sealed, so there is no {what} until it ends");
            return Err(ErrorReply::new(ErrorCode::Sealed, message));
        }
        Ok(())
    }
}

/// Playing, forking and recording.
impl Session {
    /// Takes one step. An error changes nothing.
    #[inline]
    pub fn act(
        &mut self,
        action: Action,
        note: Option<&str>,
        counters: Option<&Counters>,
    ) -> Result<(), ErrorReply> {
        self.play(Entry { action, note, counters, marks: PackedMarks::default() })
    }

    /// As [`act`](Self::act), with squares for the viewer to draw on the map that is being answered.
    #[inline]
    pub fn act_with_marks(
        &mut self,
        action: Action,
        note: Option<&str>,
        counters: Option<&Counters>,
        marks: &[Mark],
    ) -> Result<(), ErrorReply> {
        if marks.is_empty() {
            return self.act(action, note, counters);
        }
        self.play(Entry { action, note, counters, marks: PackedMarks(&marks::pack(marks)?) })
    }

    fn play(&mut self, entry: Entry<'_>) -> Result<(), ErrorReply> {
        check_count(entry.action, MAX_COUNT)?;
        if self.game.has_failed() {
            self.game = self.played_again()?;
        }
        self.game.step(entry.action)?;
        self.timeline.log.push(entry);
        Ok(())
    }

    /// A plain fork keeps the history. A resampled one has only what the hero knows in common with
    /// this game, and its recording begins with a snapshot.
    pub fn fork(&self, resample: Option<u64>) -> Result<Self, ErrorReply> {
        if let Some(seed) = resample {
            return Ok(Self::from(self.working_game()?.resample(seed)?).with_settings_of(self));
        }
        self.refuse_if_sealed("fork without resample")?;
        let mut game = self.working_game()?.into_owned();
        // If the engine has no room for another game, the fork is what should fail.
        game.unshared()?;
        Ok(Self { view: self.view, sealed: self.sealed, ..Self::of(self.timeline.clone(), game) })
    }

    /// A fork with the same hidden facts, and new dice from `seed`. Its recording begins with a
    /// snapshot. A sealed game refuses it.
    pub fn reseed(&self, seed: u64) -> Result<Self, ErrorReply> {
        self.refuse_if_sealed("fork with reseed")?;
        Ok(Self::from(self.working_game()?.reseed(seed)?).with_settings_of(self))
    }

    /// What the game's terminal shows, if its engine has one. A sealed game allows it.
    pub fn terminal(&self) -> Result<Terminal, ErrorReply> {
        self.working_game()?.terminal()
    }

    /// Gives up the session's place in its engine's limit on games. Nothing else changes, but the
    /// next step may take as long as the whole game did.
    pub fn make_dormant(&mut self) {
        (self.game, self.recorder) = (self.game.dormant(), Recorder::default());
    }

    /// The whole game as text, for [`Start::from_snapshot`].
    pub fn snapshot(&self) -> Result<String, ErrorReply> {
        self.refuse_if_sealed("snapshot")?;
        self.working_game()?.snapshot()
    }

    /// Whole lines of the recording, from the line of step `from` (0 is the header), and the step
    /// with which the next page begins, if there is one.
    pub fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), ErrorReply> {
        self.refuse_if_sealed("recording")?;
        let steps = self.steps();
        if from > steps {
            let message = format!("from: the game has only {steps} steps");
            return Err(ErrorReply::new(ErrorCode::BadRequest, message));
        }
        let (mut text, next) = self.recorder.page(&self.timeline, from, steps)?;
        if next.is_none() {
            self.recorder = Recorder::default();
            text += &end_line(&self.game);
        }
        Ok((text, next))
    }

    /// Writes the whole recording, even of a sealed game.
    pub fn write_recording(&self, out: &mut dyn Write) -> io::Result<()> {
        for piece in self.timeline.earlier.iter().flat_map(|earlier| earlier.pieces()) {
            out.write_all(piece.text().as_bytes())?;
        }
        Recorder::default().write(&self.timeline, None, self.steps(), out)?;
        out.write_all(end_line(&self.game).as_bytes())
    }

    fn working_game(&self) -> Result<Cow<'_, AnyGame>, ErrorReply> {
        match self.game.has_failed() {
            true => self.played_again().map(Cow::Owned),
            false => Ok(Cow::Borrowed(&self.game)),
        }
    }

    #[cold]
    fn played_again(&self) -> Result<AnyGame, ErrorReply> {
        let mut game = self.timeline.game_at(self.steps())?;
        if self.lists_legal_actions() {
            game.list_legal_actions()?;
        }
        Ok(game)
    }
}

/// What quaff's server needs to store a session. None of it is a stable interface.
#[doc(hidden)]
impl Session {
    pub fn view(&self) -> View {
        self.view
    }

    /// Whether it was begun sealed, though it may have ended since.
    pub fn was_sealed(&self) -> bool {
        self.sealed
    }

    pub fn lists_legal_actions(&self) -> bool {
        self.observation().legal_actions.is_some()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    /// The session as it was after this many steps. Only the timeline is relied on, not the game.
    pub fn rewound(&self, step: u32) -> Result<Self, ErrorReply> {
        let (timeline, log) = (self.timeline.without_steps(), &self.timeline.log);
        let mut session = Self::of(timeline, self.timeline.game_at(0)?).with_settings_of(self);
        for entry in log.since(log.first()).take((step - log.first()) as usize) {
            session.play(entry)?;
        }
        Ok(session)
    }
}

/// Refuses a `wait` or `search` that is repeated more than `limit` times.
pub fn check_count(action: Action, limit: u32) -> Result<(), ErrorReply> {
    match action {
        Action::Wait { count: Some(count) } | Action::Search { count: Some(count) }
            if count > limit =>
        {
            let message = format!("action.count: {count} is too many; the limit count is {limit}");
            Err(ErrorReply::new(ErrorCode::LimitExceeded, message))
        }
        _ => Ok(()),
    }
}

fn restore(engines: &Engines, snapshot: &str, request: &Start) -> Result<AnyGame, ErrorReply> {
    let given = [
        ("scenario", request.scenario.is_some()),
        ("seed", request.seed.is_some()),
        ("rules", request.rules.is_some()),
        ("role", request.role.is_some()),
        ("race", request.race.is_some()),
        ("alignment", request.alignment.is_some()),
        ("max_steps", request.max_steps.is_some()),
    ];
    if let Some((field, _)) = given.iter().find(|(_, is_given)| *is_given) {
        let message = format!("{field}: the snapshot settles this, so leave it out");
        return Err(ErrorReply::new(ErrorCode::BadRequest, message));
    }
    AnyGame::restore(engines.of_snapshot(request.engine.as_deref(), snapshot)?, snapshot)
        .map_err(|error| ErrorReply::new(error.code, format!("snapshot: {}", error.message)))
}
