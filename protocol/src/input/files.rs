//! Reads JSON from a file that may be of any size, and stops at a limit.

use std::io::{self, BufRead, Read};

use super::encoding::decode;
use super::memory::MemoryLimit;

/// The most bytes in a file that is parsed at once.
pub(crate) const LARGEST_FILE: u64 = 32 << 20;

/// The most bytes in a line of JSON Lines. A recording's header with the largest scenario fits.
pub(crate) const LONGEST_LINE: u64 = 40 << 20;

impl MemoryLimit {
    /// Reads a whole JSON file of up to 32 MiB, in UTF-8 or UTF-16, and gives its text if parsing
    /// that is within this limit.
    pub fn read_json(self, file: impl Read) -> io::Result<String> {
        let mut bytes = Vec::new();
        if file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            return Err(too_long("the file", LARGEST_FILE));
        }
        let text = decode(&bytes).map_err(invalid)?;
        self.check_json(text.as_bytes()).map_err(invalid)?;
        Ok(text.into_owned())
    }

    /// Reads one line of JSON Lines of up to 40 MiB, and gives it if parsing it is within this
    /// limit. It has its line end if the file has, and it is empty at the end of the file.
    pub fn read_json_line(self, file: impl BufRead) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        if file.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? as u64 > LONGEST_LINE {
            return Err(too_long("a line", LONGEST_LINE));
        }
        self.check_json(&line).map_err(invalid)?;
        Ok(line)
    }
}

fn too_long(what: &str, limit: u64) -> io::Error {
    invalid(format!("{what} is longer than the limit of {} MiB", limit >> 20))
}

fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
