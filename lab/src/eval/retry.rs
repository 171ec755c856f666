//! Replaces the games that a bot forfeited with the same games played again.
//!
//! The new rows and recordings are gathered in a folder of their own, and then take the place of
//! the old ones. If that is interrupted, the next run finishes it with those that it finds.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{RECORDINGS, RETRIED, ROWS, recording_name, remove_if_there, write_whole};
use super::row::Row;
use super::row_file::{RowReader, RowWriter, write_row};
use crate::error::{Error, InFile};

/// Makes the folder for the new games, and gives it with the file for their rows. They must be
/// written in order of seed.
pub(super) fn begin(folder: &Path) -> Result<(PathBuf, RowWriter), Error> {
    let retried = folder.join(RETRIED);
    fs::create_dir_all(retried.join(RECORDINGS)).in_file(&retried)?;
    let rows = RowWriter::open(&retried.join(ROWS))?;
    Ok((retried, rows))
}

/// Puts the new games, if there are any, in the place of the old ones.
pub(super) fn apply(folder: &Path) -> Result<(), Error> {
    let retried = folder.join(RETRIED);
    if retried.join(ROWS).exists() {
        fs::create_dir_all(folder.join(RECORDINGS)).in_file(folder)?;
        write_whole(&folder.join(ROWS), |out| {
            copy_rows(folder, &retried, out).map_err(io::Error::other)?;
            out.flush()?;
            out.get_ref().sync_all()
        })?;
    }
    discard(folder)
}

pub(super) fn discard(folder: &Path) -> Result<(), Error> {
    let retried = folder.join(RETRIED);
    if retried.exists() { fs::remove_dir_all(&retried).in_file(&retried) } else { Ok(()) }
}

fn copy_rows(folder: &Path, retried: &Path, out: &mut impl Write) -> Result<(), Error> {
    let mut olds = RowReader::open(&folder.join(ROWS))?;
    let mut news = RowReader::open(&retried.join(ROWS))?;
    let mut next_new = news.next()?;
    while let Some(mut row) = olds.next()? {
        if let Some(new) = next_new.take_if(|new| new.seed == row.seed) {
            replace_recording(folder, retried, &new)?;
            (row, next_new) = (new, news.next()?);
        }
        write_row(out, &row).in_file(folder)?;
    }
    Ok(())
}

fn replace_recording(folder: &Path, retried: &Path, row: &Row) -> Result<(), Error> {
    let [old, new] = [folder, retried].map(|folder| folder.join(recording_name(row.seed)));
    match row.recording {
        None => remove_if_there(&old),
        Some(_) if new.exists() => fs::rename(new, &old).in_file(&old),
        // It was moved before an interruption.
        Some(_) => Ok(()),
    }
}
