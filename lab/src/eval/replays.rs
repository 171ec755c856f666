//! The pages that replay the games which a report links to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::Path;

use quaff_protocol::Seed;

use super::deaths::DeathGroup;
use super::files::{REPLAYS, recording_name, write_whole};
use super::plan::Plan;
use super::row::Row;
use super::tally::LISTED;
use crate::error::{Error, InFile};

/// Past this many pages, only a group that has none gets one.
const MOST_PAGES: usize = 40;

/// Gives the path of each page from the folder, by seed. Every group gets a page, if one of its
/// first games has a recording.
pub(super) fn write_replays(
    folder: &Path,
    plan: &Plan,
    worst_losses: &[Row],
    groups: &[&DeathGroup],
) -> Result<BTreeMap<u64, String>, Error> {
    let mut pages = Pages { folder, plan, written: BTreeMap::new(), tried: BTreeSet::new() };
    for row in worst_losses.iter().filter(|row| row.recording.is_some()).take(LISTED) {
        pages.write(row.seed, quaff_viewer::export)?;
    }
    // Revealing hidden facts takes two more runs through a game, which would slow every run down.
    let export = quaff_viewer::export_as_recorded;
    for group in groups {
        for &seed in &group.seeds {
            if group.seeds.iter().any(|seed| pages.written.contains_key(&seed.0)) {
                break;
            }
            pages.write(seed, export)?;
        }
    }
    let longest = groups.iter().map(|group| group.seeds.len()).max().unwrap_or(0);
    for &seed in (0..longest).flat_map(|at| groups.iter().filter_map(move |it| it.seeds.get(at))) {
        if pages.written.len() < MOST_PAGES {
            pages.write(seed, export)?;
        }
    }
    Ok(pages.written)
}

struct Pages<'a> {
    folder: &'a Path,
    plan: &'a Plan,
    written: BTreeMap<u64, String>,
    tried: BTreeSet<u64>,
}

type Export = fn(&str, &[u8]) -> Result<String, quaff_viewer::Error>;

impl Pages<'_> {
    /// A game whose recording has been deleted or damaged gets no page.
    fn write(&mut self, seed: Seed, export: Export) -> Result<(), Error> {
        if !self.tried.insert(seed.0) {
            return Ok(());
        }
        let Ok(recording) = fs::read(self.folder.join(recording_name(seed))) else { return Ok(()) };
        let title = format!("{} on {}, seed {seed}", self.plan.bot, self.plan.setup.scenario);
        let Ok(page) = export(&title, &recording) else { return Ok(()) };
        let name = format!("{REPLAYS}/{seed}.html");
        fs::create_dir_all(self.folder.join(REPLAYS)).in_file(self.folder)?;
        write_whole(&self.folder.join(&name), |out| out.write_all(page.as_bytes()))?;
        self.written.insert(seed.0, name);
        Ok(())
    }
}
