//! What `hello` says of an engine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An engine that a server can start games on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EngineInfo {
    /// What `start` and scenarios call it.
    pub name: String,
    /// What its games can do, of `legal_actions`, `resample`, `reveal` and `snapshot`. More may come.
    pub features: Vec<String>,
}

impl EngineInfo {
    /// An engine of this name, with these features.
    pub fn new<'a>(name: &str, features: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), features: features.into_iter().map(String::from).collect() }
    }
}
