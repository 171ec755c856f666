//! Makes a folder's rows fit the run that continues it.
//!
//! A row is always copied before it is removed, so an interruption at any point loses none.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::files::{ROWS, SET_ASIDE, unusable, write_whole};
use super::plan::Plan;
use super::retry;
use super::row_file::{RowReader, RowWriter, truncate};
use crate::error::{Error, InFile};

/// Afterwards `games.jsonl` holds just the first games of `plan`, as many as have been played.
///
/// The range of seeds may end later than the earlier one. It may end sooner only if the earlier run
/// is unfinished, which lets its user give up on an extension.
pub(super) fn resume(
    folder: &Path,
    earlier: &Plan,
    plan: &Plan,
    same_bot: bool,
) -> Result<(), Error> {
    let refuse_difference = |apart_from: &[&str]| match earlier.difference(plan, apart_from) {
        Some(difference) => {
            let advice = "choose another folder, or give --fresh to replace it";
            Err(unusable(folder, format_args!("it holds another run: {difference}; {advice}")))
        }
        None => Ok(()),
    };
    let (was, is) = (earlier.seeds.range(), plan.seeds.range());
    refuse_difference(if was.start == is.start { &["seeds"] } else { &[] })?;
    if let Some(changes) = earlier.bot_changes(plan).filter(|_| !same_bot) {
        let advice = "Choose another folder, or give --fresh to replace them. \
            If the bot still plays the same, `quaff eval --same-bot` goes on with them";
        let cause =
            format_args!("its games are from another version of the bot: {changes}. {advice}");
        return Err(unusable(folder, cause));
    }
    let held = check_rows(folder, plan)?;
    if is.end < was.end && held.games >= earlier.count() {
        refuse_difference(&[])?;
    }
    truncate(&folder.join(ROWS), held.bytes)?;
    retry::apply(folder)?;
    if bring_back(folder, held.last_seed)? || held.games > plan.count() {
        set_aside(folder, is.end)?;
    }
    Ok(())
}

/// The whole rows of `games.jsonl`.
#[derive(Default)]
struct Held {
    games: u64,
    bytes: u64,
    last_seed: Option<u64>,
}

fn check_rows(folder: &Path, plan: &Plan) -> Result<Held, Error> {
    let mut held = Held::default();
    if !folder.join(ROWS).exists() {
        return Ok(held);
    }
    let (mut rows, mut due) = (RowReader::open(&folder.join(ROWS))?, plan.games_until(u64::MAX));
    while let Some(row) = rows.next()? {
        held = Held { games: held.games + 1, bytes: rows.bytes_read(), last_seed: due.next() };
        if held.last_seed != Some(row.seed.0) {
            return Err(rows.damage(format_args!("seed {} is out of place", row.seed)));
        }
    }
    Ok(held)
}

/// Moves the rows that were set aside back to the end of `games.jsonl`, and says if there were any.
fn bring_back(folder: &Path, last_seed: Option<u64>) -> Result<bool, Error> {
    let path = folder.join(SET_ASIDE);
    if !path.exists() {
        return Ok(false);
    }
    let (mut later, mut rows) = (RowReader::open(&path)?, RowWriter::open(&folder.join(ROWS))?);
    while let Some(row) = later.next()? {
        if Some(row.seed.0) > last_seed {
            rows.append(&row)?;
        }
    }
    drop(later);
    rows.sync()?;
    fs::remove_file(&path).in_file(&path)?;
    Ok(true)
}

/// Moves the rows from seed `end` on out of `games.jsonl`.
fn set_aside(folder: &Path, end: u64) -> Result<(), Error> {
    let path = folder.join(ROWS);
    let (mut rows, mut kept_bytes) = (RowReader::open(&path)?, 0);
    while let Some(row) = rows.next()? {
        if row.seed.0 >= end {
            write_whole(&folder.join(SET_ASIDE), |out| {
                let mut rest = File::open(&path)?;
                rest.seek(SeekFrom::Start(kept_bytes))?;
                io::copy(&mut rest, out)?;
                out.flush()?;
                out.get_ref().sync_all()
            })?;
            return truncate(&path, kept_bytes);
        }
        kept_bytes = rows.bytes_read();
    }
    Ok(())
}
