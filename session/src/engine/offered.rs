//! The engines that a program offers, and which one a request gets.

use std::sync::{Arc, LazyLock};

use quaff_protocol::{
    Catalog, CatalogQuery, EngineInfo, ErrorCode, ErrorReply, Rules, Scenario, Start,
};

use super::interface::Engine;
use super::nethack::NetHack;
use super::own::{OWN_ENGINE, OWN_NAME};

/// An error repeats only so much of an unknown name.
const LONGEST_NAME: usize = 40;

/// What [`Engines::default`] gives, made once for the callers that start many games.
pub(crate) static BUILT_IN: LazyLock<Engines> = LazyLock::new(Engines::default);

/// The engines that games can be started on. By default, these are the ones built into quaff.
#[derive(Clone)]
#[must_use]
pub struct Engines {
    /// The first is for requests that name none.
    all: Vec<Arc<dyn Engine>>,
}

impl Default for Engines {
    fn default() -> Self {
        Self { all: vec![Arc::clone(&OWN_ENGINE), Arc::new(NetHack)] }
    }
}

impl Engines {
    /// Adds an engine, for the requests that name it.
    pub fn with(mut self, engine: Arc<dyn Engine>) -> Self {
        self.all.push(engine);
        self
    }

    /// Adds an engine, which also plays the requests that name none.
    pub fn with_default(mut self, engine: Arc<dyn Engine>) -> Self {
        self.all.insert(0, engine);
        self
    }

    /// Makes the engine of this name the one for requests that name none.
    pub fn with_default_named(mut self, name: &str) -> Result<Self, ErrorReply> {
        self.choose(Some(name))?;
        self.all.sort_by_key(|engine| engine.name() != name);
        Ok(self)
    }

    /// Every engine, even those that cannot be started on this machine. The default is first.
    pub fn all(&self) -> &[Arc<dyn Engine>] {
        &self.all
    }

    /// The engine that a scenario names. Without a name, it is the one that took the scenario's
    /// snapshot, or else the default.
    pub fn of_scenario(&self, scenario: &Scenario) -> Result<&Arc<dyn Engine>, ErrorReply> {
        self.choose(
            scenario.engine.as_deref().or_else(|| self.maker_of(&scenario.from.as_ref()?.snapshot)),
        )
    }

    /// The engine of this name, or else the one that took the snapshot, or else the default.
    pub(crate) fn of_snapshot(
        &self,
        name: Option<&str>,
        snapshot: &str,
    ) -> Result<&Arc<dyn Engine>, ErrorReply> {
        self.choose(name.or_else(|| self.maker_of(snapshot)))
    }

    /// The scenario that a request asks for, checked against the engine that will play it.
    pub fn resolve_scenario(&self, request: &Start) -> Result<Scenario, ErrorReply> {
        Ok(request.resolve_scenario_with(|scenario| self.implied_by(scenario))?)
    }

    /// The `engine` that a scenario without one should be given. It is `None` for quaff's own.
    pub fn implied_by(&self, scenario: &Scenario) -> Option<String> {
        let maker = scenario.from.as_ref().and_then(|from| self.maker_of(&from.snapshot));
        let name = maker.unwrap_or(self.all[0].name());
        (name != OWN_NAME).then(|| name.to_owned())
    }

    fn maker_of(&self, snapshot: &str) -> Option<&str> {
        self.all.iter().find(|engine| engine.recognizes(snapshot)).map(|engine| engine.name())
    }

    /// The engine for a request or a new scenario that gives this name, or none.
    pub fn choose(&self, name: Option<&str>) -> Result<&Arc<dyn Engine>, ErrorReply> {
        let Some(engine) = self.find(name) else {
            let names: Vec<_> = self.all.iter().map(|engine| engine.name()).collect();
            let name: String = name.unwrap_or_default().chars().take(LONGEST_NAME).collect();
            let names = names.join(", ");
            let message = format!("engine: there is no engine {name:?} here; choose from {names}");
            return Err(ErrorReply::new(ErrorCode::EngineUnavailable, message));
        };
        engine.check_available().map(|()| engine)
    }

    /// As [`choose`](Self::choose), whether or not the engine can be started on this machine.
    pub fn find(&self, name: Option<&str>) -> Option<&Arc<dyn Engine>> {
        self.all.iter().find(|engine| name.is_none_or(|name| engine.name() == name))
    }

    /// The engine of a recording or a journal. One that names none is of quaff's own engine,
    /// whichever is the default now.
    pub fn of_stored(&self, name: Option<&str>) -> Result<&Arc<dyn Engine>, ErrorReply> {
        self.choose(name.or(Some(OWN_NAME)))
    }

    /// The public tables of the engine and the ruleset that a `catalog` request names.
    pub fn catalog(&self, query: &CatalogQuery) -> Result<Catalog, ErrorReply> {
        self.choose(query.engine.as_deref())?.catalog(query.rules.unwrap_or(Rules::Wiki))
    }

    /// Those that can be started on this machine, as `hello` lists them.
    pub fn describe(&self) -> Vec<EngineInfo> {
        let available = self.all.iter().filter(|engine| engine.check_available().is_ok());
        available.map(|engine| describe(&**engine)).collect()
    }

    /// The most bytes that restoring this snapshot takes on any of them.
    pub fn unpacked_length(&self, snapshot: &str) -> usize {
        self.all.iter().map(|engine| engine.unpacked_length(snapshot)).max().unwrap_or(0)
    }
}

fn describe(engine: &dyn Engine) -> EngineInfo {
    let features = engine.features().iter().map(|feature| feature.name());
    let mut info = EngineInfo::new(engine.name(), features);
    info.max_games = engine.most_games();
    info.narrowed_to(|scenario| engine.check_scenario(scenario).is_ok())
}
