//! Runs a scenario's `[expect]` table as a unit test of a bot.

mod junit;
mod rules;

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use quaff_protocol::Seed;
use quaff_protocol::scenario::{Expect, SeedRange};
use serde::Serialize;

pub use junit::junit;
use rules::Rule;

use crate::error::InFile;
use crate::text::{percent, plural, printable, quoted, shell_word};
use crate::{Conduct, Error, Played, Player, Row, Setup, pool, progress};

/// One scenario as a test. It fails if an expectation does, or if the bot forfeits a game.
#[derive(Clone)]
#[non_exhaustive]
pub struct Test {
    pub player: Player,
    pub setup: Setup,
    pub expect: Expect,
    /// The folder for the recordings of failures. It is made when there is one.
    pub out: PathBuf,
    pub conduct: Conduct,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tested {
    pub name: String,
    pub passed: bool,
    pub seeds: SeedRange,
    pub games: u64,
    pub wins: u64,
    pub failures: Vec<Failure>,
    pub seconds: f64,
}

/// An expectation that was not met, with the first game that shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    pub expectation: String,
    /// How many games went against it.
    pub games: u64,
    pub seed: Seed,
    /// What happened in that game.
    pub message: String,
    /// The step of the observation at which it did.
    pub step: u32,
    pub stderr: Option<String>,
    pub recording: PathBuf,
}

/// How one game went against one expectation.
struct Breach {
    step: u32,
    message: String,
}

/// A game that went against some expectation, with an entry for each.
type Broken = (Vec<Option<Breach>>, Played);

/// What is known so far of one expectation.
#[derive(Default)]
struct Count {
    games: u64,
    first: Option<(Row, Breach, Vec<u8>)>,
}

impl Test {
    pub fn new(player: Player, setup: Setup, out: impl Into<PathBuf>) -> Result<Self, Error> {
        let Some(expect) = setup.scenario().expect.clone() else {
            return Err(Error::input(format_args!("{} has no [expect] table", setup.name())));
        };
        Ok(Self { player, setup, expect, out: out.into(), conduct: Conduct::default() })
    }

    pub fn run(&self) -> Result<Tested, Error> {
        let (began, seeds, rules) = (Instant::now(), self.expect.seeds(), Rule::all(&self.expect));
        let mut counts: Vec<Count> = rules.iter().map(|_| Count::default()).collect();
        let mut wins = 0;
        let bar = progress::bar(self.conduct.progress, 0, seeds.count(), "games");
        pool::play_all(
            &self.player,
            &self.conduct,
            seeds.range(),
            |seed| self.setup.deal(seed),
            |seed, played| {
                let row = Row::new(seed, self.setup.game_seed(seed), &played);
                let breaches =
                    rules::breaches(&rules, &row, self.setup.deal(seed)?.session, &played)?;
                Ok((row, breaches.iter().any(Option::is_some).then_some((breaches, played))))
            },
            |(row, broken): (Row, Option<Broken>)| {
                bar.inc(1);
                wins += u64::from(row.is_won());
                let Some((breaches, played)) = broken else { return Ok(()) };
                for (count, breach) in counts.iter_mut().zip(breaches) {
                    count.games += u64::from(breach.is_some());
                    if let Some(breach) = breach.filter(|_| count.first.is_none()) {
                        let recording = played.recording().map_err(Error::input)?;
                        count.first = Some((row.clone(), breach, recording));
                    }
                }
                Ok(())
            },
        )?;
        let games = seeds.count();
        let failed =
            rules.iter().zip(counts).filter(|(rule, count)| !rule.allows(count.games, games));
        let failures =
            failed.filter_map(|(rule, count)| Some(self.failure(rule, count.games, count.first?)));
        let failures = failures.collect::<Result<Vec<_>, _>>()?;
        let (name, seconds) = (self.setup.name().to_owned(), began.elapsed().as_secs_f64());
        Ok(Tested { name, passed: failures.is_empty(), seeds, games, wins, failures, seconds })
    }

    fn failure(
        &self,
        rule: &Rule<'_>,
        games: u64,
        (row, breach, bytes): (Row, Breach, Vec<u8>),
    ) -> Result<Failure, Error> {
        fs::create_dir_all(&self.out).in_file(&self.out)?;
        let recording =
            self.out.join(format!("{}-{}.jsonl.gz", file_stem(self.setup.name()), row.seed));
        fs::write(&recording, bytes).in_file(&recording)?;
        let (Breach { step, message }, Row { seed, stderr, .. }) = (breach, row);
        Ok(Failure { expectation: rule.to_string(), games, seed, message, step, stderr, recording })
    }
}

/// A path of plain words keeps its name. Any other gets a hash, so that no two share a file.
fn file_stem(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().filter(|&c| is_plain(c)).take(40).collect();
    if name.strip_suffix(".toml") == Some(&stem) {
        return stem;
    }
    format!("{stem}.{:06x}", crate::setup::fingerprint(&[name.as_bytes()]) >> 40)
}

impl Tested {
    /// The test's line in a runner's output.
    pub fn headline(&self) -> String {
        let result = if self.passed { "ok" } else { "FAILED" };
        let share = percent(self.wins as f64 / self.games as f64);
        format!("test {} ... {result} ({}, {share} won)", self.name, plural(self.games, "game"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, step, .. } = self;
        writeln!(f, "expected: {}", printable(&self.expectation))?;
        writeln!(f, "  {} went against it. The first:", plural(self.games, "game"))?;
        writeln!(f, "  seed {seed}, step {step}: {}", printable(&self.message))?;
        write!(f, "{}", quoted(self.stderr.as_deref().unwrap_or_default()))?;
        writeln!(f, "  quaff view {} --step {step}", shell_word(&self.recording.to_string_lossy()))
    }
}
