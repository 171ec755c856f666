//! The files in which a run's autopsy keeps what it has found, a few for each game.
//!
//! Each is written whole or not at all, so an autopsy that is killed loses only the games that it
//! was examining. Each choice of settings has a folder of its own, so none spoils another's work.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use quaff_protocol::{MemoryLimit, Seed};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::autopsy::finding::Finding;
use crate::autopsy::judgement::Judgement;
use crate::autopsy::mistake::Mistake;
use crate::autopsy::settings::Autopsy;
use crate::autopsy::trial::Choice;
use crate::error::{Error, InFile};
use crate::eval::FolderLock;
use crate::setup::fingerprint;

const FOLDER: &str = "autopsy";
pub(super) const FINDING: &str = "json";
/// That of a game which had to be played again.
pub(super) const RECORDING: &str = "jsonl.gz";
pub(super) const REPLAY: &str = "html";

/// What became of one death.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Entry {
    Examined(Box<Examined>),
    LeftOut { left_out: String },
}

/// A finding as it is read back.
#[derive(Deserialize)]
pub(super) struct Examined {
    /// A digest of the game that it is about.
    pub(super) source: String,
    pub(super) headline: String,
    pub(super) explanation: String,
    pub(super) verdict: Judgement,
    pub(super) step: u32,
    pub(super) note: Option<String>,
    pub(super) played: Choice,
    pub(super) best: Option<Choice>,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) cause: String,
    pub(super) game_hash: String,
    pub(super) hindsight: bool,
}

pub(super) struct Store {
    out: PathBuf,
    /// The path of the files' folder from `out`.
    folder: String,
    _lock: FolderLock,
}

impl Store {
    pub(super) fn open(out: &Path, autopsy: &Autopsy) -> Result<Self, Error> {
        let Autopsy { follow_up, horizon, futures, back, .. } = autopsy;
        let settings = json!([env!("CARGO_PKG_VERSION"), follow_up.name(), horizon, futures, back]);
        let hash = fingerprint(&[settings.to_string().as_bytes()]) >> 32;
        let folder = format!("{FOLDER}/{hash:08x}");
        fs::create_dir_all(out.join(&folder)).in_file(&out.join(FOLDER))?;
        Ok(Self { out: out.to_owned(), folder, _lock: FolderLock::take(&out.join(FOLDER))? })
    }

    /// The path of one of a game's files from the output folder.
    pub(super) fn name(&self, seed: Seed, extension: &str) -> String {
        format!("{}/{seed}.{extension}", self.folder)
    }

    pub(super) fn path(&self, seed: Seed, extension: &str) -> PathBuf {
        self.out.join(self.name(seed, extension))
    }

    pub(super) fn read(&self, seed: Seed) -> Result<Entry, Error> {
        let path = self.path(seed, FINDING);
        let read = || -> io::Result<Entry> {
            Ok(serde_json::from_str(&MemoryLimit::STORED.read_json(File::open(&path)?)?)?)
        };
        read().in_file(&path)
    }

    /// Removes all that is known of a game. The finding goes first, as it vouches for the rest.
    pub(super) fn forget(&self, seed: Seed) -> Result<(), Error> {
        let paths = [FINDING, RECORDING, REPLAY].map(|extension| self.path(seed, extension));
        paths.iter().filter(|it| it.exists()).try_for_each(|it| fs::remove_file(it).in_file(it))
    }

    /// The file is also what `quaff view --autopsy` takes.
    pub(super) fn add(&self, seed: Seed, finding: &Finding, source: &str) -> Result<(), Error> {
        let mut entry = json!(finding);
        (entry["source"], entry["headline"]) = (json!(source), json!(finding.headline()));
        self.write(seed, &entry)
    }

    pub(super) fn leave_out(&self, seed: Seed, reason: &str) -> Result<(), Error> {
        self.write(seed, &json!({ "left_out": reason }))
    }

    fn write(&self, seed: Seed, entry: &Value) -> Result<(), Error> {
        write_whole(&self.path(seed, FINDING), format!("{entry:#}\n").as_bytes())
    }
}

/// Gives a file its name only once it is whole.
pub(super) fn write_whole(path: &Path, content: &[u8]) -> Result<(), Error> {
    let draft = path.with_added_extension("draft");
    fs::write(&draft, content).and_then(|()| fs::rename(&draft, path)).in_file(path)
}
