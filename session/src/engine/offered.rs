//! The engines that a program offers, and which one a request gets.

use std::sync::{Arc, LazyLock};

use quaff_protocol::{Catalog, CatalogQuery, EngineInfo, ErrorCode, ErrorReply, Rules};

use super::interface::Engine;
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
        Self { all: vec![Arc::clone(&OWN_ENGINE)] }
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

    /// The engine for a request or a new scenario that gives this name, or none.
    pub fn choose(&self, name: Option<&str>) -> Result<&Arc<dyn Engine>, ErrorReply> {
        let is_it = |engine: &&Arc<dyn Engine>| name.is_none_or(|name| engine.name() == name);
        let Some(engine) = self.all.iter().find(is_it) else {
            let names: Vec<_> = self.all.iter().map(|engine| engine.name()).collect();
            let name: String = name.unwrap_or_default().chars().take(LONGEST_NAME).collect();
            let names = names.join(", ");
            let message = format!("engine: there is no engine {name:?} here; choose from {names}");
            return Err(ErrorReply::new(ErrorCode::EngineUnavailable, message));
        };
        engine.check_available().map(|()| engine)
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
        let describe = |engine: &Arc<dyn Engine>| {
            EngineInfo::new(engine.name(), engine.features().iter().map(|feature| feature.name()))
        };
        available.map(describe).collect()
    }

    /// The most bytes that restoring this snapshot takes on any of them.
    pub fn unpacked_length(&self, snapshot: &str) -> usize {
        self.all.iter().map(|engine| engine.unpacked_length(snapshot)).max().unwrap_or(0)
    }
}
