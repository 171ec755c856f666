//! What a search is about. A folder is continued only for the same question.

use std::path::Path;

use quaff_protocol::Seed;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, InFile};
use crate::eval::files::{read_json, unusable};
use crate::eval::fingerprint::Fingerprint;
use crate::stored_setup::StoredSetup;

pub(super) const QUESTION: &str = "tune.json";
/// The version of the folder's layout.
pub(super) const FORMAT: u32 = 1;

/// The content of `tune.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct Question {
    pub(super) format: u32,
    pub(super) revision: u32,
    pub(super) bot: String,
    pub(super) parameters: Vec<String>,
    pub(super) metric: String,
    pub(super) first_seed: Seed,
    pub(super) fingerprint: Fingerprint,
    #[serde(flatten)]
    pub(super) setup: StoredSetup,
}

impl Question {
    pub(super) fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(QUESTION);
        let json: Value = read_json(&path).in_file(&path)?;
        if json["format"] != FORMAT {
            let format = &json["format"];
            let cause =
                format!("its {QUESTION} has format {format}, and this release reads {FORMAT}");
            return Err(unusable(folder, cause));
        }
        serde_json::from_value(json).in_file(&path)
    }

    /// The first thing in which `later` asks something else.
    pub(super) fn difference(&self, later: &Self) -> Option<String> {
        let named = |it: &Self| {
            [
                ("bot", it.bot.clone()),
                ("--param", it.parameters.join(" and ")),
                ("metric", it.metric.clone()),
                ("first seed", it.first_seed.to_string()),
                ("revision of the game", it.revision.to_string()),
            ]
        };
        self.setup.difference(&later.setup).or_else(|| {
            let mut pairs = named(self).into_iter().zip(named(later));
            let ((name, own), (_, other)) = pairs.find(|(own, other)| own != other)?;
            Some(format!("its {name} is {own}, not {other}"))
        })
    }
}
