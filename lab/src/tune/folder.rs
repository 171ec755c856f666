//! A search's output folder.
//!
//! Each round has a file. Its first line says what is to be played, and a line follows for each
//! game as it ends. When the round is over, the file is written again in a fixed order.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use quaff_protocol::scenario::SeedRange;
use quaff_protocol::{MemoryLimit, Seed};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::question::{QUESTION, Question};
use super::round::{Batch, Entry, Round};
use super::space::Space;
use crate::error::{Error, InFile};
use crate::eval::FolderLock;
use crate::eval::files::{remove_if_there, unusable, write_json, write_whole};
use crate::eval::fingerprint::Stamps;

const ROUNDS: &str = "rounds";
const SUMMARY: &str = "summary.json";
const REPORT: &str = "report.html";
pub(super) const OUTPUTS: [&str; 4] = [QUESTION, ROUNDS, SUMMARY, REPORT];
const MOST_CANDIDATES: usize = 64;

pub(super) struct Folder<'a> {
    path: &'a Path,
    space: &'a Space,
    question: Question,
    /// The bot's data files as they were before it ran.
    stamps: Stamps,
    /// Until it is, nothing has been written or removed.
    is_begun: bool,
    /// The number of the round in hand, from 1.
    round: u32,
    _lock: FolderLock,
}

/// The first line of a round's file.
#[derive(Serialize, Deserialize)]
struct Heading {
    confirms: bool,
    seeds: SeedRange,
    candidates: Vec<Map<String, Value>>,
}

impl<'a> Folder<'a> {
    pub(super) fn open(
        path: &'a Path,
        space: &'a Space,
        mut question: Question,
        fresh: bool,
        same_bot: bool,
    ) -> Result<Self, Error> {
        fs::create_dir_all(path).in_file(path)?;
        let is_a_search = path.join(QUESTION).exists();
        if path.join("run.json").exists() {
            return Err(unusable(path, "it holds a run of `quaff eval`"));
        }
        let used = OUTPUTS.into_iter().find(|name| path.join(name).exists());
        if let Some(name) = used.filter(|_| !is_a_search) {
            return Err(unusable(path, format_args!("its {name} is not from `quaff tune`")));
        }
        let lock = FolderLock::take(path)?;
        let earlier = match is_a_search.then(|| Question::read(path)).transpose() {
            // A damaged one may be replaced, but not that of a later release.
            Err(Error::File { .. }) if fresh => None,
            earlier => earlier?.filter(|_| !fresh),
        };
        if let Some(difference) = earlier.as_ref().and_then(|it| it.difference(&question)) {
            return Err(unusable(path, format_args!("{difference}; --fresh replaces that search")));
        }
        if let Some(Question { fingerprint, .. }) = &earlier {
            if let Some(changes) = fingerprint.changes(&question.fingerprint).filter(|_| !same_bot)
            {
                let cause = format_args!(
                    "its games are from another version of the bot: {changes}. \
                     --fresh replaces them, and --same-bot goes on with them"
                );
                return Err(unusable(path, cause));
            }
            question.fingerprint.keep_data_of(Some(fingerprint));
        }
        let (stamps, is_begun) = (question.fingerprint.stamps(), earlier.is_some());
        Ok(Self { path, space, question, stamps, is_begun, round: 0, _lock: lock })
    }

    /// Goes on to the next round, and gives what the folder has of it. It must begin at
    /// `first_seed`, and pass `check`.
    pub(super) fn next_round(
        &mut self,
        first_seed: u64,
        check: impl Fn(&Round) -> Result<(), Error>,
    ) -> Result<Option<(Vec<Batch>, Round)>, Error> {
        self.round += 1;
        let path = self.round_path();
        if !self.is_begun || !path.exists() {
            return Ok(None);
        }
        let mut input = BufReader::new(File::open(&path).in_file(&path)?);
        let mut next_line = || MemoryLimit::STORED.read_json_line(&mut input).in_file(&path);
        let damage = |line: u64, cause: &dyn Display| {
            Error::input(format_args!("{}: line {line} is damaged: {cause}", path.display()))
        };
        let Heading { confirms, seeds, candidates } =
            serde_json::from_slice(&next_line()?).map_err(|cause| damage(1, &cause))?;
        let candidates: Option<_> = candidates.iter().map(|it| self.space.point(it)).collect();
        let round =
            Round { confirms, seeds: seeds.range(), candidates: candidates.unwrap_or_default() };
        let most = if confirms { usize::from(self.round > 1) } else { MOST_CANDIDATES };
        if round.seeds.start != first_seed || !(1..=most).contains(&round.candidates.len()) {
            return Err(damage(1, &"this search can have no such round"));
        }
        check(&round)?;
        let mut batches = Batch::all_of(&round);
        for number in 2.. {
            let line = next_line()?;
            // A last line that was cut off is taken for not written.
            if !line.ends_with(b"\n") {
                break;
            }
            let entry: Entry = serde_json::from_slice(&line).map_err(|it| damage(number, &it))?;
            let added = entry.add_to(&round, &mut batches);
            added.ok_or_else(|| damage(number, &"the round has no such game"))?;
        }
        Ok(Some((batches, round)))
    }

    /// Writes the round in hand, as far as it has been played. The first call removes any search
    /// that is to be replaced.
    pub(super) fn save(&mut self, round: &Round, batches: &[Batch]) -> Result<(), Error> {
        if !self.is_begun {
            self.clear()?;
            self.is_begun = true;
        }
        self.write_question()?;
        fs::create_dir_all(self.path.join(ROUNDS)).in_file(self.path)?;
        let heading = Heading {
            confirms: round.confirms,
            seeds: SeedRange::new(round.seeds.clone()).map_err(Error::Input)?,
            candidates: round.candidates.iter().map(|point| self.space.values(point)).collect(),
        };
        write_whole(&self.round_path(), |out| {
            write_line(out, &heading)?;
            for (candidate, batch) in batches.iter().enumerate() {
                for (seed, game) in round.seeds.clone().zip(&batch.games) {
                    let Some(game) = game else { continue };
                    let fault = batch.first_forfeit.as_ref().filter(|(first, _)| *first == seed);
                    let (value, forfeited) = (game.value, game.is_forfeited);
                    let fault = fault.map(|(_, fault)| fault.clone());
                    write_line(
                        out,
                        &Entry { candidate, seed: Seed(seed), value, forfeited, fault },
                    )?;
                }
            }
            Ok(())
        })
    }

    /// Adds a game to the round that was last saved.
    pub(super) fn append(&self, entry: &Entry) -> Result<(), Error> {
        let path = self.round_path();
        let file = File::options().append(true).open(&path);
        file.and_then(|mut file| write_line(&mut file, entry)).in_file(&path)
    }

    pub(super) fn finish(mut self, summary: &impl Serialize, page: &str) -> Result<(), Error> {
        self.write_question()?;
        write_json(&self.path.join(SUMMARY), summary)?;
        write_whole(&self.path.join(REPORT), |out| out.write_all(page.as_bytes()))
    }

    /// A data file that changes while the bot runs is taken to be written by it, and so to be no
    /// part of it.
    fn write_question(&mut self) -> Result<(), Error> {
        self.question.fingerprint.forget_written(&self.stamps);
        write_json(&self.path.join(QUESTION), &self.question)
    }

    fn round_path(&self) -> PathBuf {
        self.path.join(ROUNDS).join(format!("{}.jsonl", self.round))
    }

    /// Removes what a search wrote, and nothing that its user added.
    fn clear(&self) -> Result<(), Error> {
        for entry in fs::read_dir(self.path.join(ROUNDS)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let stem = name.to_str().and_then(|name| name.strip_suffix(".jsonl"));
            if stem.is_some_and(|stem| stem.parse::<u32>().is_ok()) {
                remove_if_there(&entry.path())?;
            }
        }
        [SUMMARY, REPORT].iter().try_for_each(|name| remove_if_there(&self.path.join(name)))
    }
}

/// With one write, so that an interruption can cut off only the last line.
fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}
