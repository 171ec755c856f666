//! Tells whether a bot is still the one that played a folder's games.

mod command;
mod file_kind;
mod mentions;
mod search;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use quaff_bots::samples;
use serde::{Deserialize, Serialize};

use self::file_kind::Kind;
use self::search::Search;
use crate::player::EXEC;
use crate::setup::fingerprint as hash;
use crate::text::printable;

/// What stands for a built-in bot's files.
const BUILT_IN: &str = "the code of the built-in bots";
/// A longer file is known by its length and by this much of it, in blocks that are spread evenly.
const MOST_OF_A_FILE: u64 = 16 << 20;
/// So it is once this much has been read of all files, with blocks that are far smaller.
const MOST_OF_ALL: u64 = 256 << 20;
const BLOCKS: u64 = 64;
const SMALL_BLOCK: u64 = 1024;

/// The hash of each of a bot's files, by its path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fingerprint {
    code: BTreeMap<String, String>,
    /// One of these counts only while it is there, since the bot may have made it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    data: BTreeMap<String, String>,
    /// Whether the bot has more files than could be looked at.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

impl Fingerprint {
    /// `outputs` are what the run writes, which is no part of the bot.
    pub(crate) fn of(bot: &str, outputs: &[PathBuf]) -> Self {
        let Some(command) = bot.strip_prefix(EXEC) else { return Self::of_built_in(bot) };
        let search = Search::of(command);
        let mut fingerprint = Self { partial: search.is_partial, ..Self::default() };
        let outputs = Vec::from_iter(outputs.iter().flat_map(|path| path.canonicalize()));
        let is_output = |path: &Path| {
            path.canonicalize().is_ok_and(|path| outputs.iter().any(|it| path.starts_with(it)))
        };
        let mut bytes_read = 0;
        for (path, &kind) in search.files.iter().filter(|(path, _)| !is_output(path)) {
            let block =
                if bytes_read < MOST_OF_ALL { MOST_OF_A_FILE / BLOCKS } else { SMALL_BLOCK };
            let (Some(name), Ok((length, bytes))) = (path.to_str(), sample(path, block)) else {
                continue;
            };
            bytes_read += bytes.len() as u64;
            let hashes = match kind {
                // An empty file is a flag, or a log to be.
                Kind::Data if length == 0 => continue,
                Kind::Data => &mut fingerprint.data,
                Kind::Source | Kind::Program => &mut fingerprint.code,
            };
            hashes.insert(name.into(), format!("{:016x}", hash(&[&length.to_le_bytes(), &bytes])));
        }
        fingerprint
    }

    /// Its parameters may follow a built-in bot's name.
    fn of_built_in(bot: &str) -> Self {
        let name = bot.split(|c: char| !c.is_alphanumeric() && c != '-').next();
        let is_sample = samples::ALL.iter().any(|sample| Some(sample.name) == name);
        let code = is_sample.then(|| (BUILT_IN.into(), quaff_bots::SOURCE_HASH.into()));
        Self { code: code.into_iter().collect(), ..Self::default() }
    }

    /// Names the files in which `later` is another bot, if there are any.
    pub(crate) fn changes(&self, later: &Self) -> Option<String> {
        let differs = |own: &'_ BTreeMap<String, String>, others: &BTreeMap<String, String>| {
            let changed =
                own.iter().filter(|(name, hash)| others.get(*name).is_some_and(|it| it != *hash));
            Vec::from_iter(changed.map(|(name, _)| format!("{name} has changed")))
        };
        // On another machine the same file may have another path.
        let lacks = |own: &Self, other: &Self, verb: &str| {
            let is_missing = |name, hash| {
                !other.code.contains_key(name) && !other.code.values().any(|it| it == hash)
            };
            let missing =
                own.code.iter().filter(|&(name, hash)| !other.partial && is_missing(name, hash));
            Vec::from_iter(missing.map(|(name, _)| format!("{name} {verb}")))
        };
        let mut changes = [
            differs(&self.code, &later.code),
            differs(&self.data, &later.data),
            lacks(self, later, "is gone"),
            lacks(later, self, "is new"),
        ]
        .concat();
        if changes.len() > 4 {
            let others = changes.split_off(3).len();
            changes.push(format!("and {others} more files differ"));
        }
        (!changes.is_empty()).then(|| printable(&changes.join(", ")))
    }

    /// Leaves out the data that `earlier` lacks, which the bot may have written since.
    pub(crate) fn keep_data_of(&mut self, earlier: Option<&Self>) {
        self.data.retain(|name, _| earlier.is_some_and(|earlier| earlier.data.contains_key(name)));
    }

    /// The length and the time of each data file, to tell later whether it has been written.
    pub(crate) fn stamps(&self) -> Stamps {
        self.data.keys().map(|name| (name.clone(), stamp(name))).collect()
    }

    /// Leaves out the data that has been written since `stamps`, and says if there was any.
    pub(crate) fn forget_written(&mut self, stamps: &Stamps) -> bool {
        let before = self.data.len();
        self.data.retain(|name, _| stamps.get(name).is_none_or(|was| *was == stamp(name)));
        self.data.len() < before
    }
}

pub(crate) type Stamps = BTreeMap<String, Option<(u64, SystemTime)>>;

fn stamp(path: &str) -> Option<(u64, SystemTime)> {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// A file's length, with all of its bytes or with [`BLOCKS`] blocks from its start to its end.
fn sample(path: &Path, block: u64) -> io::Result<(u64, Vec<u8>)> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    let length = file.metadata()?.len();
    let gaps = length.saturating_sub(BLOCKS * block);
    for index in 0..BLOCKS.min(length.div_ceil(block)) {
        file.seek(SeekFrom::Start(index * block + gaps * index / (BLOCKS - 1)))?;
        file.by_ref().take(block).read_to_end(&mut bytes)?;
    }
    Ok((length, bytes))
}
