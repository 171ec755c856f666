//! Runs a scenario's `[expect]` table as a unit test of a bot.

mod junit;
mod result;
mod rules;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use quaff_protocol::scenario::Expect;

pub use junit::junit;
pub use result::{Failure, Tested};
use rules::{Breach, Rule};

use crate::error::{Error, InFile};
use crate::eval::Row;
use crate::game::Played;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;
use crate::{pool, progress};

/// One scenario as a test. It fails if an expectation does, or if the bot forfeits a game.
#[derive(Clone)]
#[non_exhaustive]
pub struct Test {
    /// The bot under test.
    pub player: Player,
    /// The scenario that it plays.
    pub setup: Setup,
    /// The seeds to play and what must hold in them. It starts as the scenario's `[expect]` table.
    pub expect: Expect,
    /// The folder for the recordings of failures. It is made when there is one.
    pub out: PathBuf,
    /// How the games are run.
    pub conduct: RunOptions,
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
    /// A test of the scenario's `[expect]` table. It is an error if there is none.
    pub fn new(player: Player, setup: Setup, out: impl Into<PathBuf>) -> Result<Self, Error> {
        let Some(expect) = setup.scenario().expect.clone() else {
            return Err(Error::input(format_args!("{} has no [expect] table", setup.name())));
        };
        Ok(Self { player, setup, expect, out: out.into(), conduct: RunOptions::default() })
    }

    /// Plays every seed, and saves a recording for each expectation that fails.
    pub fn run(&self) -> Result<Tested, Error> {
        let (began, seeds, rules) = (Instant::now(), self.expect.seeds(), Rule::all(&self.expect));
        let mut counts: Vec<Count> = rules.iter().map(|_| Count::default()).collect();
        let mut wins = 0;
        let bar = progress::bar(self.conduct.progress, 0, seeds.count(), "games");
        pool::play_all(
            &self.player,
            &self.conduct,
            seeds.range(),
            |seed| self.setup.prepare(seed),
            |seed, played| {
                let row = Row::new(seed, self.setup.game_seed(seed), &played);
                let breaches =
                    rules::breaches(&rules, &row, self.setup.prepare(seed)?.session, &played)?;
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
