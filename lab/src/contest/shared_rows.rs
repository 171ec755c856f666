//! Reads several stored runs side by side, for the seeds that all of them have.

use std::ops::Range;

use crate::error::Error;
use crate::eval::{Row, StoredRun};
use crate::open_files;
use crate::text::plural;

pub(super) struct SharedRows<'a> {
    readers: Vec<Reader<'a>>,
    /// The seeds that may still come.
    left: Range<u64>,
    shared: u64,
}

struct Reader<'a> {
    run: &'a StoredRun,
    rows: Box<dyn Iterator<Item = Result<Row, Error>>>,
    /// The last row that was read, if it is still to be used.
    ahead: Option<Row>,
    rows_read: u64,
}

impl Reader<'_> {
    /// Moves on to the first row whose seed is at least `seed`, and gives that row's.
    fn seek(&mut self, seed: u64) -> Result<Option<u64>, Error> {
        while self.ahead.as_ref().is_none_or(|row| row.seed.0 < seed) {
            self.ahead = self.rows.next().transpose()?;
            if self.ahead.is_none() {
                return Ok(None);
            }
            self.rows_read += 1;
        }
        Ok(self.ahead.as_ref().map(|row| row.seed.0))
    }
}

impl<'a> SharedRows<'a> {
    /// With no runs, every one of `seeds` counts as shared.
    pub(super) fn open(runs: &[&'a StoredRun], seeds: Range<u64>) -> Result<Self, Error> {
        open_files::allow(runs.len() as u64);
        let reader = |&run: &&'a StoredRun| {
            Ok(Reader { run, rows: Box::new(run.rows()?.fuse()), ahead: None, rows_read: 0 })
        };
        let readers = runs.iter().map(reader).collect::<Result<_, Error>>()?;
        Ok(Self { readers, left: seeds, shared: 0 })
    }

    /// Up to `most` further seeds, and for each run its rows of those.
    pub(super) fn take(&mut self, most: u64) -> Result<(Vec<u64>, Vec<Vec<Row>>), Error> {
        let (mut seeds, mut rows) = (Vec::new(), vec![Vec::new(); self.readers.len()]);
        while (seeds.len() as u64) < most && !self.left.is_empty() {
            let seed = self.left.start;
            for reader in &mut self.readers {
                self.left.start = reader.seek(self.left.start)?.unwrap_or(u64::MAX);
            }
            if self.left.start == seed {
                seeds.push(seed);
                for (rows, reader) in rows.iter_mut().zip(&mut self.readers) {
                    rows.extend(reader.ahead.take());
                }
                self.left.start += 1;
                self.shared += 1;
            }
        }
        Ok((seeds, rows))
    }

    /// Fails if no seed was shared. Gives a note for each run that is unfinished or had more games.
    pub(super) fn finish(mut self) -> Result<Vec<String>, Error> {
        let (mut notes, mut holdings) = (Vec::new(), Vec::new());
        for reader in &mut self.readers {
            reader.seek(u64::MAX)?;
            let (folder, games) = (reader.run.path().display(), reader.rows_read);
            let planned = reader.run.planned_games();
            holdings.push(format!(
                "{folder} has {} of {}",
                plural(games, "game"),
                reader.run.seeds()
            ));
            if games < planned {
                notes.push(format!("{folder} is unfinished, with {games} of its {planned} games."));
            }
            if games > self.shared {
                notes.push(format!(
                    "Only {} of the {games} games in {folder} are used.",
                    self.shared
                ));
            }
        }
        if self.shared == 0 {
            let holdings = holdings.join(", and ");
            return Err(Error::input(format_args!("there are no seeds to compare on: {holdings}")));
        }
        Ok(notes)
    }
}
