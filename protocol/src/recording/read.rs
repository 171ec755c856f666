//! Reads a recording line by line, plain or gzipped, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use serde_json::Value;

use super::crowded_step;
use crate::input::files::LONGEST_LINE;
use crate::input::whole_numbers::make_whole;
use crate::{MemoryLimit, TooLarge};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why a recording cannot be read further. Lines are numbered from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The file stops short, as one does that is still being written.
    #[error("the file ends in the middle of line {line}")]
    CutOff {
        /// The unfinished line.
        line: u64,
    },
    /// A whole line is not JSON.
    #[error("line {line} is not valid JSON: {cause}")]
    NotJson {
        /// The faulty line.
        line: u64,
        /// What the parser found.
        cause: serde_json::Error,
    },
    /// Reading or unpacking the file failed.
    #[error("line {line} cannot be read: {cause}")]
    Unreadable {
        /// The line that was being read.
        line: u64,
        /// The failure.
        cause: io::Error,
    },
    /// A line is longer than any that quaff writes.
    #[error("line {line} is longer than the limit of {} MiB", LONGEST_LINE >> 20)]
    TooLong {
        /// The long line, or the first of too many blank ones.
        line: u64,
    },
    /// A line is above [`MemoryLimit::STORED`].
    #[error("line {line} is refused: {cause}")]
    TooLarge {
        /// The refused line.
        line: u64,
        /// It names the limit.
        cause: TooLarge,
    },
}

/// Yields each line as JSON, so that it can be compared by meaning whatever release wrote it.
///
/// A step of the first release may have too many events to parse within [`MemoryLimit::STORED`].
/// It is given with a notice in place of those in its middle, as later releases record such a step.
pub struct Reader<'a> {
    input: io::Take<Box<dyn BufRead + 'a>>,
    buffer: Vec<u8>,
    line: u64,
    /// By how many bytes the blank space so far has outweighed the lines that followed it.
    excess_blanks: u64,
}

impl<'a> Reader<'a> {
    /// Begins to read a file, which may be gzipped, and in UTF-8 or UTF-16.
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        let mut file = BufReader::new(input);
        let unpacked: Box<dyn Read> = if file.fill_buf()?.starts_with(GZIP_MAGIC) {
            Box::new(MultiGzDecoder::new(file))
        } else {
            Box::new(file)
        };
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked);
        let input: Box<dyn BufRead> = Box::new(BufReader::new(text));
        Ok(Self { input: input.take(0), buffer: Vec::new(), line: 0, excess_blanks: 0 })
    }

    /// The number of the line read last, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next line that is not blank, or `None` at the end of the file.
    pub fn next_line(&mut self) -> Result<Option<Value>, Damage> {
        let Some(text) = self.next_text()? else { return Ok(None) };
        let is_whole = text.ends_with(b"\n");
        match serde_json::from_slice(text) {
            Ok(mut json) => {
                make_whole(&mut json);
                Ok(Some(json))
            }
            Err(cause) if cause.is_eof() && !is_whole => Err(Damage::CutOff { line: self.line }),
            Err(cause) => Err(Damage::NotJson { line: self.line, cause }),
        }
    }

    /// Like [`Reader::next_line`], for a caller that parses the line itself. The text is within
    /// the limits, and has its line end if the file has.
    pub fn next_text(&mut self) -> Result<Option<&[u8]>, Damage> {
        self.line += 1;
        let first_line = self.line;
        // Blank space counts too, even across short lines, or a file could be blank without end.
        self.input.set_limit(LONGEST_LINE - self.excess_blanks);
        let read = self.read_line();
        let line = self.line;
        read.map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Damage::CutOff { line },
            _ => Damage::Unreadable { line, cause },
        })?;
        if self.input.limit() == 0 {
            return Err(Damage::TooLong { line: first_line });
        }
        let with_blanks = LONGEST_LINE - self.input.limit();
        self.excess_blanks = with_blanks.saturating_sub(2 * self.buffer.len() as u64);
        if let Err(cause) = MemoryLimit::STORED.check_json(self.text()) {
            self.buffer =
                crowded_step::shorten(self.text()).ok_or(Damage::TooLarge { line, cause })?;
        }
        let text = self.text();
        Ok((!text.is_empty()).then_some(text))
    }

    /// Files that were joined together may each have brought a byte-order mark.
    fn text(&self) -> &[u8] {
        self.buffer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.buffer)
    }

    /// Fills the buffer with the next line that is not blank, if there is one.
    fn read_line(&mut self) -> io::Result<()> {
        loop {
            self.buffer.clear();
            self.skip_whitespace()?;
            let is_at_end = self.input.read_until(b'\n', &mut self.buffer)? == 0;
            if is_at_end || !self.text().trim_ascii().is_empty() {
                return Ok(());
            }
            self.line += 1;
        }
    }

    /// Millions of blank lines would be slow to read one at a time.
    fn skip_whitespace(&mut self) -> io::Result<()> {
        loop {
            let ahead = self.input.fill_buf()?;
            let blank = &ahead[..ahead.len() - ahead.trim_ascii_start().len()];
            if blank.is_empty() {
                return Ok(());
            }
            self.line += blank.iter().filter(|&&byte| byte == b'\n').count() as u64;
            let length = blank.len();
            self.input.consume(length);
        }
    }
}
