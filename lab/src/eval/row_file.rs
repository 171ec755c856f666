//! Reads, extends and shortens a file of rows, such as `games.jsonl`.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use quaff_protocol::MemoryLimit;

use super::row::Row;
use crate::error::{Error, InFile};

/// A last line that was cut off is taken for not written.
pub(super) struct RowReader {
    path: PathBuf,
    input: BufReader<File>,
    rows_read: u64,
    bytes_read: u64,
}

impl RowReader {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let input = BufReader::new(File::open(path).in_file(path)?);
        Ok(Self { path: path.to_owned(), input, rows_read: 0, bytes_read: 0 })
    }

    pub(super) fn next(&mut self) -> Result<Option<Row>, Error> {
        let line = MemoryLimit::STORED.read_json_line(&mut self.input).in_file(&self.path)?;
        if !line.ends_with(b"\n") {
            return Ok(None);
        }
        self.rows_read += 1;
        self.bytes_read += line.len() as u64;
        serde_json::from_slice(&line).map(Some).map_err(|cause| self.damage(cause))
    }

    /// Where the last row that was read ends.
    pub(super) fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// An error about the last row that was read.
    pub(super) fn damage(&self, cause: impl Display) -> Error {
        let (path, row) = (self.path.display(), self.rows_read);
        Error::input(format_args!("{path}: row {row} is damaged: {cause}"))
    }
}

/// The rows of a file, whose seeds must be the first of `due`. An error is the last item.
pub(super) fn rows_in_order<S: Iterator<Item = u64>>(
    path: &Path,
    mut due: S,
) -> Result<impl Iterator<Item = Result<Row, Error>> + use<S>, Error> {
    let mut reader = Some(RowReader::open(path)?);
    Ok(std::iter::from_fn(move || {
        let mut rows = reader.take()?;
        let row = rows.next().transpose()?.and_then(|row| match due.next() == Some(row.seed.0) {
            true => Ok(row),
            false => Err(rows.damage(format_args!("seed {} is out of place", row.seed))),
        });
        reader = row.is_ok().then_some(rows);
        Some(row)
    }))
}

/// Adds rows to the end of a file, each with one write.
pub(super) struct RowWriter {
    path: PathBuf,
    file: File,
}

impl RowWriter {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let file = File::options().append(true).create(true).open(path).in_file(path)?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub(super) fn append(&mut self, row: &Row) -> Result<(), Error> {
        write_row(&mut self.file, row).in_file(&self.path)
    }

    /// Waits until the rows are on disk.
    pub(super) fn sync(self) -> Result<(), Error> {
        self.file.sync_all().in_file(&self.path)
    }
}

pub(super) fn write_row(out: &mut impl Write, row: &Row) -> std::io::Result<()> {
    let mut line = serde_json::to_vec(row)?;
    line.push(b'\n');
    out.write_all(&line)
}

/// Keeps the first `bytes` of a file, which is made if it is not there.
pub(super) fn truncate(path: &Path, bytes: u64) -> Result<(), Error> {
    // Windows cannot truncate a file that is open for appending only.
    let file = File::options().write(true).create(true).truncate(false).open(path);
    file.and_then(|file| file.set_len(bytes)).in_file(path)
}
