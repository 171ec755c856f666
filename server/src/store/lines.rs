//! Reads a journal or a part one line at a time, since it may be far larger than its session.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::record::{Begin, Obstacle, read_begin};

pub(super) struct Lines {
    file: BufReader<File>,
    line: Vec<u8>,
    /// Where the next line begins.
    position: u64,
    /// No line that begins here or later is read.
    end: u64,
}

fn unreadable(error: io::Error) -> Obstacle {
    format!("its journal cannot be read: {error}")
}

impl Lines {
    /// Gives a file's first line, and the lines after it.
    pub(super) fn open(path: &Path) -> Result<(Begin<'static>, Self), Obstacle> {
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        let mut lines = Self { file, line: Vec::new(), position: 0, end: u64::MAX };
        let begin = read_begin(lines.next_line()?.unwrap_or_default())?;
        Ok((begin, lines))
    }

    /// With its line break, if it has one.
    pub(super) fn next_line(&mut self) -> Result<Option<&[u8]>, Obstacle> {
        self.line.clear();
        if self.position < self.end {
            self.position +=
                self.file.read_until(b'\n', &mut self.line).map_err(unreadable)? as u64;
        }
        Ok((!self.line.is_empty()).then_some(&self.line))
    }

    /// Looks ahead to the last two of the unread lines. Gives where they begin, and their text.
    pub(super) fn last_two(&mut self) -> Result<(u64, Vec<u8>), Obstacle> {
        let (mut starts, mut text) = ([self.position; 3], Vec::new());
        while let length @ 1.. = self.file.skip_until(b'\n').map_err(unreadable)? {
            starts = [starts[1], starts[2], starts[2] + length as u64];
        }
        self.file.seek(SeekFrom::Start(starts[0])).map_err(unreadable)?;
        self.file.read_to_end(&mut text).map_err(unreadable)?;
        self.file.seek(SeekFrom::Start(self.position)).map_err(unreadable)?;
        Ok((starts[0], text))
    }

    /// Leaves out the lines from this byte on.
    pub(super) fn ending_at(self, end: u64) -> Self {
        Self { end, ..self }
    }
}

/// Reads no more of the file than that.
pub(super) fn first_line(path: &Path) -> Option<Begin<'static>> {
    Some(Lines::open(path).ok()?.0)
}
