//! The result of a test, as data and in words.

use std::fmt;
use std::path::PathBuf;

use quaff_protocol::Seed;
use quaff_protocol::scenario::SeedRange;
use serde::Serialize;

use crate::text::{percent, plural, printable, quoted, shell_word};

/// The result of one [`Test`](crate::Test).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tested {
    /// The name of the scenario, or the path of its file.
    pub name: String,
    /// Whether every expectation was met.
    pub passed: bool,
    /// The seeds that were played.
    pub seeds: SeedRange,
    /// How many games were played.
    pub games: u64,
    /// How many of them were won.
    pub wins: u64,
    /// The expectations that were not met.
    pub failures: Vec<Failure>,
    /// How long the test took.
    pub seconds: f64,
}

/// An expectation that was not met, with the first game that shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The expectation's name, or a description of it.
    pub expectation: String,
    /// How many games went against it.
    pub games: u64,
    /// The seed of the first of those games.
    pub seed: Seed,
    /// What happened in that game.
    pub message: String,
    /// The step at which it happened.
    pub step: u32,
    /// The end of the bot's standard error, if it forfeited that game.
    pub stderr: Option<String>,
    /// Where that game's recording was saved.
    pub recording: PathBuf,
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
