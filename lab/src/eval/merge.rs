//! Joins the output folders of shards into that of one run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs;
use std::path::{Path, PathBuf};

use quaff_protocol::scenario::SeedRange;

use super::collector::Collector;
use super::files::{self, ROWS};
use super::folder::{Earlier, Folder};
use super::plan::Plan;
use super::row::Row;
use super::row_file::RowReader;
use super::summary::Summary;
use crate::ceilings::Ceilings;
use crate::error::{Error, InFile};
use crate::open_files;
use crate::stored_setup::Timeouts;

/// Gives what one run of all the parts' seeds would have. The parts are shards or adjoining
/// ranges, and must hold each seed exactly once.
pub fn merge(parts: &[PathBuf], out: Option<&Path>, fresh: bool) -> Result<Summary, Error> {
    let plan = whole_plan(parts)?;
    if let Some(out) = out.and_then(|out| out.canonicalize().ok())
        && parts.iter().any(|part| part.canonicalize().is_ok_and(|part| part == out))
    {
        return Err(Error::input("the output folder is one of the parts; choose a new one"));
    }
    // Nothing is written until the parts are known to fit.
    for_each_row(parts, &plan, |_, _| Ok(()))?;
    let earlier = if fresh { Earlier::Replace } else { Earlier::Continue };
    let folder = out.map(|out| Folder::open(out, &plan, earlier)).transpose()?;
    let mut collector = Collector::new(plan.clone(), folder)?;
    collector.make_room()?;
    let mut done = 0..collector.resumed;
    for_each_row(parts, &plan, |part, mut row| {
        if done.next().is_some() {
            return Ok(());
        }
        if let (Some(_), Some(out)) = (row.recording.take(), out) {
            let file = part.join(files::recording_name(row.seed));
            // Recordings are large, and may have been left behind on purpose.
            if file.exists() {
                let bytes = fs::read(&file).in_file(&file)?;
                row.recording = Some(files::save_recording(out, row.seed, &bytes)?);
            }
        }
        collector.add(row, 0.0)
    })?;
    collector.timing = Default::default();
    for timing in parts.iter().map(|part| files::read_timing(part)) {
        collector.timing.add(timing.moves, timing.seconds);
    }
    collector.close()
}

fn whole_plan(parts: &[PathBuf]) -> Result<Plan, Error> {
    let first = parts.first().ok_or_else(|| Error::input("there is nothing to merge"))?;
    let mut whole = Plan { shard: None, ..files::read_plan(first)? };
    // A part for each fingerprint. Two that both fit a third may still differ in their data.
    let mut versions: Vec<(&PathBuf, Plan)> = Vec::new();
    for part in parts {
        let plan = files::read_plan(part)?;
        if let Some(difference) = plan.difference(&whole, &["seeds", "shard"]) {
            let (part, first) = (part.display(), first.display());
            return Err(Error::input(format_args!(
                "{part} does not go with {first}: {difference}"
            )));
        }
        let (own, others) = (plan.seeds.range(), whole.seeds.range());
        let seeds = own.start.min(others.start)..own.end.max(others.end);
        whole.seeds = SeedRange::new(seeds).map_err(Error::Input)?;
        whole.ceilings = whole.ceilings.into_iter().chain(plan.ceilings).reduce(Ceilings::max);
        whole.timeouts = whole.timeouts.into_iter().chain(plan.timeouts).reduce(Timeouts::max);
        if versions.iter().all(|(_, known)| known.fingerprint != plan.fingerprint) {
            versions
                .iter()
                .try_for_each(|known| check_same_bot((known.0, &known.1), (part, &plan)))?;
            whole.fingerprint = whole.fingerprint.or_else(|| plan.fingerprint.clone());
            versions.push((part, plan));
        }
    }
    Ok(Plan { ceilings: Some(whole.ceilings()), ..whole })
}

fn check_same_bot(first: (&Path, &Plan), later: (&Path, &Plan)) -> Result<(), Error> {
    let Some(changes) = first.1.bot_changes(later.1) else { return Ok(()) };
    let (first, later) = (first.0.display(), later.0.display());
    Err(Error::input(format_args!(
        "{later} is from another version of the bot than {first}: {changes}. Repeat the older \
         part's `quaff eval` with --fresh, or with --same-bot if the bot still plays the same"
    )))
}

/// In order of seed, each with the part that it is from.
fn for_each_row(
    parts: &[PathBuf],
    plan: &Plan,
    mut visit: impl FnMut(&Path, Row) -> Result<(), Error>,
) -> Result<(), Error> {
    open_files::allow(parts.len() as u64);
    let readers = parts.iter().map(|part| RowReader::open(&part.join(ROWS)));
    let mut readers = readers.collect::<Result<Vec<_>, _>>()?;
    let mut heads = readers.iter_mut().map(RowReader::next).collect::<Result<Vec<_>, _>>()?;
    let entry = |index: usize, head: &Option<Row>| Some(Reverse((head.as_ref()?.seed.0, index)));
    let mut queue: BinaryHeap<_> =
        heads.iter().enumerate().filter_map(|(index, head)| entry(index, head)).collect();
    let mut due = plan.games();
    loop {
        let index = match (due.next(), queue.pop()) {
            (None, None) => return Ok(()),
            (Some(due), Some(Reverse((seed, index)))) if seed == due => index,
            (due, Some(Reverse((seed, index)))) if due.is_none_or(|due| seed < due) => {
                let part = parts[index].display();
                return Err(Error::input(format_args!(
                    "seed {seed} comes a second time, in {part}"
                )));
            }
            (due, _) => {
                let (seed, advice) = (due.unwrap_or_default(), "a shard is missing or unfinished");
                return Err(Error::input(format_args!("no part has seed {seed}: {advice}")));
            }
        };
        if let Some(row) = std::mem::replace(&mut heads[index], readers[index].next()?) {
            visit(&parts[index], row)?;
        }
        queue.extend(entry(index, &heads[index]));
    }
}
