//! A recording's text, as far as it can be read. The page parses it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use quaff_protocol::recording::{FORMAT_VERSION, Reader};
use serde_json::Value;

use crate::error::Error;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// More than a browser could hold.
const LONGEST: u64 = 2 << 30;

/// A recording in memory. It begins with a header, and may be damaged after that.
pub struct Recording {
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
    /// Why the text stops short of the file's end.
    pub(crate) damage: Option<String>,
}

impl Recording {
    /// Reads a plain or gzipped recording. `name` is its title in the page.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { name: name.into(), cause };
        let mut text = Vec::new();
        let read = decoded(input).map_err(unreadable)?.take(LONGEST).read_to_end(&mut text);
        let damage = match read {
            Ok(length) => (length as u64 == LONGEST).then(|| "it is too long to show".to_owned()),
            Err(cause) => Some(format!("it cannot be unpacked further ({cause})")),
        };
        header(name, text.as_slice())?;
        Ok(Self { name: name.into(), text, damage })
    }

    /// Like [`Recording::read`], for the file at `path`.
    pub fn open(name: &str, path: &Path) -> Result<Self, Error> {
        Self::read(name, File::open(path).map_err(Error::unreadable(path))?)
    }
}

/// The text of a file that may be gzipped, and in UTF-8 or, as PowerShell saves it, in UTF-16.
fn decoded<'a>(input: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let mut file = BufReader::new(input);
    let unpacked: Box<dyn Read> = if file.fill_buf()?.starts_with(GZIP_MAGIC) {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked))
}

/// The first line of the file at `path`, if it is a header that the page can read.
pub(crate) fn header_at(name: &str, path: &Path) -> Result<Value, Error> {
    header(name, File::open(path).map_err(Error::unreadable(path))?)
}

fn header(name: &str, input: impl Read) -> Result<Value, Error> {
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
