//! The result of a run's autopsy, as data and in words.

use std::fmt;

use quaff_protocol::Seed;
use serde::Serialize;

use crate::autopsy::finding::{HINDSIGHT, quoted_note};
use crate::autopsy::judgement::Judgement;
use crate::autopsy::notes::NoteGrouping;
use crate::text::{plural, printable};

/// How many groups of each kind, and how many seeds of each group, the text has.
const GROUPS_IN_TEXT: usize = 12;
const SEEDS_IN_TEXT: usize = 5;

/// What lost the games of a run. It depends neither on the number of jobs nor on interruptions.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blame {
    /// The name of the bot that played the run.
    pub bot: String,
    /// The name of its scenario.
    pub scenario: String,
    /// How many games the run has played.
    pub played: u64,
    /// How many of those were not won.
    pub losses: u64,
    /// How many of those were examined.
    pub games: u64,
    /// The bot's notes, the costliest first.
    pub by_note: Vec<NoteCost>,
    /// How many tests the exported suite has of this run, if one was asked for.
    pub exported: Option<u64>,
    /// Whether the futures kept the facts that were hidden from the hero.
    pub hindsight: bool,
    pub(super) by_advice: Vec<Advice>,
    pub(super) by_verdict: Vec<VerdictCount>,
    pub(super) left_out: Vec<LeftOut>,
    /// How many games the run has when it is finished.
    pub(super) planned: u64,
    /// How many of the examined games had no recording.
    pub(super) played_again: u64,
    pub(super) notes: NoteGrouping,
    pub(super) follow_up: String,
    pub(super) horizon: u32,
    pub(super) futures: u32,
}

/// What one rule of a bot has cost.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NoteCost {
    /// The note, with `*` for the details in which the group's notes differ. `None` stands for the
    /// actions that had no note.
    pub note: Option<String>,
    /// In how many games a mistake had this note.
    pub games: u64,
    /// The survival that those mistakes lost, counted in games.
    pub cost: f64,
    /// The kind of action that was most often better.
    pub advice: String,
    pub(super) worst: Vec<Case>,
}

/// A kind of action that would have done better.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Advice {
    pub(super) advice: String,
    /// In how many games it would have.
    pub(super) games: u64,
    /// How many of those it can be expected to have saved.
    pub(super) saved: f64,
    pub(super) worst: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct VerdictCount {
    pub(super) verdict: Judgement,
    pub(super) games: u64,
    pub(super) worst: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct LeftOut {
    pub(super) reason: String,
    pub(super) games: u64,
    /// The first few.
    pub(super) seeds: Vec<Seed>,
}

/// One game of a group.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Case {
    pub(super) seed: Seed,
    pub(super) step: u32,
    pub(super) note: Option<String>,
    /// What it adds to its group's figure.
    pub(super) cost: f64,
    /// The path of its finding from the output folder.
    pub(super) finding: String,
    #[serde(skip)]
    pub(super) summary: String,
    #[serde(skip)]
    pub(super) cause: String,
    #[serde(skip)]
    pub(super) recording: std::path::PathBuf,
}

impl Advice {
    /// "praying would have saved 8.7 games".
    pub(super) fn claim(&self) -> String {
        format!("{} would have saved {:.1} games", self.advice, self.saved)
    }
}

impl LeftOut {
    pub(super) fn line(&self) -> String {
        let seeds = seed_list(self.seeds.iter().copied(), self.games);
        format!("{}: {} ({seeds})", plural(self.games, "game"), self.reason)
    }
}

fn seed_list(seeds: impl Iterator<Item = Seed>, all: u64) -> String {
    let seeds = Vec::from_iter(seeds.take(SEEDS_IN_TEXT).map(|seed| seed.to_string()));
    let more = if all > seeds.len() as u64 { ", ..." } else { "" };
    format!("{} {}{more}", if all == 1 { "seed" } else { "seeds" }, seeds.join(", "))
}

impl Blame {
    pub(super) fn scope(&self) -> String {
        let Self { losses, games, planned, .. } = self;
        let mut text = format!("{losses} of {} lost", plural(self.played, "game"));
        if *losses > 0 {
            text += &format!(", and {games} of those examined");
        }
        if self.played_again > 0 {
            text += &format!(". {} had to be played again", plural(self.played_again, "game"));
        }
        if self.played < *planned {
            text += &format!(". The run is unfinished, and will have {planned} games");
        }
        text + "."
    }

    fn write_groups(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seeds = |cases: &[Case], games| seed_list(cases.iter().map(|case| case.seed), games);
        writeln!(f, "\nNotes, by the games that they cost:\n   cost  games  note")?;
        for group in self.by_note.iter().take(GROUPS_IN_TEXT) {
            let NoteCost { note, games, cost, advice, worst } = group;
            writeln!(f, "{cost:>7.1}{games:>7}  {}", quoted_note(note.as_deref()))?;
            writeln!(f, "{:16}  better: {}; {}", "", printable(advice), seeds(worst, *games))?;
        }
        if let Some(more @ 1..) = self.by_note.len().checked_sub(GROUPS_IN_TEXT) {
            writeln!(f, "{:16}and {more} more", "")?;
        }
        if self.by_note.iter().all(|group| group.note.is_none()) {
            writeln!(
                f,
                "Send the name of each action's rule as its note, to tell the rules apart."
            )?;
        }
        writeln!(f, "\nBetter actions:")?;
        for group in self.by_advice.iter().take(GROUPS_IN_TEXT) {
            let (claim, games) = (printable(&group.claim()), group.games);
            writeln!(f, "  {claim} (better in {games}: {})", seeds(&group.worst, games))?;
        }
        Ok(())
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}: {}", printable(&self.bot), printable(&self.scenario), self.scope())?;
        if !self.by_note.is_empty() {
            self.write_groups(f)?;
        } else if self.games > 0 {
            writeln!(f, "\nNo mistake was found, so no note is to blame.")?;
        }
        if self.games > 0 {
            writeln!(f, "\nVerdicts:")?;
        }
        for VerdictCount { verdict, games, worst } in &self.by_verdict {
            let seeds = seed_list(worst.iter().map(|case| case.seed), *games);
            writeln!(f, "{games:>7}  {} ({seeds})", verdict.name())?;
        }
        if !self.left_out.is_empty() {
            writeln!(f, "\nLeft out:")?;
        }
        self.left_out.iter().try_for_each(|it| writeln!(f, "  {}", printable(&it.line())))?;
        if self.hindsight {
            writeln!(f, "\n{HINDSIGHT}")?;
        }
        Ok(())
    }
}
