//! A recording's text, as far as it can be read. The page parses it.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use quaff_protocol::recording::{Damage, FORMAT_VERSION, Reader};
use serde::Deserialize;
use serde_json::Value;

use crate::error::Error;
use crate::kinds::Kinds;

/// More than a browser could hold.
const LONGEST: usize = 2 << 30;
/// A text may be this long however small its file is.
const ALWAYS_UNPACKED: usize = 100 << 20;
/// A longer one may be this many times the size of its file. Real games reach about 30.
const MOST_EXPANSION: usize = 200;
/// After this many lines in a row without a further step, the page has met damage and stopped.
const MOST_LINES_WITHOUT_STEP: u32 = 100;

/// A recording in memory. It begins with a header, and may be damaged after that.
pub struct Recording {
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
    /// Why the text stops short of the file's end.
    pub(crate) damage: Option<String>,
    /// The engine that its scenario names. quaff's own goes unnamed.
    pub(crate) engine: Option<String>,
    pub(crate) kinds: Kinds,
}

impl Recording {
    /// Reads a plain or gzipped recording. `name` is its title in the page.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { name: name.into(), cause };
        let (mut text, bytes_read) = (Vec::new(), Cell::new(0));
        let reader =
            Reader::new(Counting { input, bytes_read: &bytes_read }).map_err(unreadable)?;
        let damage = copy_lines(reader, &bytes_read, &mut text).map_err(unreadable)?;
        let header = header(name, text.as_slice())?;
        let engine = header["scenario"]["engine"].as_str().map(Into::into);
        Ok(Self { name: name.into(), text, damage, engine, kinds: Kinds::of_game(&header) })
    }

    /// Like [`Recording::read`], for the file at `path`.
    pub fn open(name: &str, path: &Path) -> Result<Self, Error> {
        Self::read(name, File::open(path).map_err(Error::unreadable(path))?)
    }
}

/// Copies as much as the page could show, and gives the reason if the rest cannot be had. A file
/// that is above a limit is an error.
fn copy_lines(
    mut reader: Reader<'_>,
    bytes_read: &Cell<usize>,
    text: &mut Vec<u8>,
) -> io::Result<Option<String>> {
    let (mut last_step, mut lines_without_step) = (None, 0);
    while lines_without_step < MOST_LINES_WITHOUT_STEP {
        let (start, next_number) = (text.len(), reader.line() + 1);
        let line = match reader.next_text() {
            Ok(Some(line)) => line,
            Ok(None) => break,
            Err(limit @ (Damage::TooLong { .. } | Damage::TooLarge { .. })) => {
                return Err(io::Error::other(limit));
            }
            Err(damage) => return Ok(Some(format!("it cannot be unpacked further ({damage})"))),
        };
        check_expansion(start + line.len(), bytes_read.get())?;
        if start + line.len() > LONGEST {
            return Ok(Some("it is too long to show".to_owned()));
        }
        let step = step_of(line);
        (last_step, lines_without_step) =
            if step > last_step { (step, 0) } else { (last_step, lines_without_step + 1) };
        text.extend_from_slice(line);
        // The page counts lines for its messages, so it needs the blank ones too.
        let blank_lines = (reader.line() - next_number) as usize;
        text.splice(start..start, std::iter::repeat_n(b'\n', blank_lines));
    }
    Ok(None)
}

fn step_of(line: &[u8]) -> Option<f64> {
    #[derive(Deserialize)]
    struct Numbered {
        step: f64,
    }

    serde_json::from_slice(line).ok().map(|Numbered { step }| step)
}

fn check_expansion(unpacked: usize, packed: usize) -> io::Result<()> {
    if unpacked > ALWAYS_UNPACKED && unpacked / MOST_EXPANSION > packed {
        return Err(io::Error::other(format!(
            "it unpacks to more than {} MiB and to {MOST_EXPANSION} times its size, which is the \
             limit; if it is a real game, unpack it first",
            ALWAYS_UNPACKED >> 20
        )));
    }
    Ok(())
}

/// Counts the bytes that are read through it.
struct Counting<'a, R> {
    input: R,
    bytes_read: &'a Cell<usize>,
}

impl<R: Read> Read for Counting<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|length| self.bytes_read.update(|bytes| bytes + length))
    }
}

/// The first line of the file at `path`, if it is a header that the page can read.
pub(crate) fn header_at(name: &str, path: &Path) -> Result<Value, Error> {
    header(name, File::open(path).map_err(Error::unreadable(path))?)
}

pub(crate) fn header(name: &str, input: impl Read) -> Result<Value, Error> {
    let refusal = |cause: String| Error::NotARecording { name: name.into(), cause };
    let mut reader = Reader::new(input).map_err(|cause| refusal(cause.to_string()))?;
    match reader.next_line().map_err(|damage| refusal(damage.to_string()))? {
        None => Err(refusal("it is empty".into())),
        Some(line) if line["type"] != "header" || !line["observation"].is_object() => {
            Err(refusal("its first line is not a header".into()))
        }
        Some(line) if line["format"] != FORMAT_VERSION => Err(refusal(format!(
            "it has format {}, and this release reads format {FORMAT_VERSION}",
            line["format"]
        ))),
        Some(line) => Ok(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "{\"type\":\"header\",\"format\":1,\"observation\":{}}\n";

    #[test]
    fn the_page_gets_each_line_under_its_own_number() {
        let file = format!("\n{HEADER}\n\n{{\"step\":1}}\r\nnot JSON\n{{\"ste");
        let recording = Recording::read("game", file.as_bytes()).unwrap();
        assert_eq!((recording.text, recording.damage), (file.into_bytes(), None));
    }

    #[test]
    fn lines_that_lead_nowhere_are_not_read_to_their_end() {
        for line in ["0\n", "{\"type\":\"step\",\"step\":1}\n", HEADER] {
            let file = HEADER.to_owned() + &line.repeat(10_000);
            assert!(Recording::read("game", file.as_bytes()).unwrap().text.len() < file.len() / 50);
        }
    }

    #[test]
    fn only_a_long_text_from_a_small_file_expands_too_much() {
        assert!(check_expansion(64 << 20, 64 << 10).is_ok());
        assert!(check_expansion(1 << 30, 30 << 20).is_ok());
        assert!(check_expansion(101 << 20, 101 << 10).is_err());
    }
}
