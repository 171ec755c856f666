//! Reads a recording line by line, plain or gzipped, in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use serde_json::Value;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const LONGEST_LINE: u64 = 256 << 20;

/// Why a recording cannot be read further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    #[error("the file ends in the middle of line {line}")]
    CutOff { line: u64 },
    #[error("line {line} is not valid JSON: {cause}")]
    NotJson { line: u64, cause: serde_json::Error },
    #[error("line {line} cannot be read: {cause}")]
    Unreadable { line: u64, cause: io::Error },
}

/// Yields each line as JSON, so that it can be compared by meaning whatever release wrote it.
pub struct Reader<'a> {
    input: Box<dyn BufRead + 'a>,
    buffer: Vec<u8>,
    line: u64,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        let mut plain = BufReader::new(input);
        let input: Box<dyn BufRead> = if plain.fill_buf()?.starts_with(GZIP_MAGIC) {
            Box::new(BufReader::new(MultiGzDecoder::new(plain)))
        } else {
            Box::new(plain)
        };
        Ok(Self { input, buffer: Vec::new(), line: 0 })
    }

    /// The number of the line read last, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next line that is not blank, or `None` at the end of the file.
    pub fn next_line(&mut self) -> Result<Option<Value>, Damage> {
        loop {
            self.buffer.clear();
            self.line += 1;
            let line = self.line;
            match self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.buffer) {
                Ok(0) => return Ok(None),
                Ok(_) => {}
                Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    return Err(Damage::CutOff { line });
                }
                Err(cause) => return Err(Damage::Unreadable { line, cause }),
            }
            let text = self.buffer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.buffer);
            if text.trim_ascii().is_empty() {
                continue;
            }
            return match serde_json::from_slice(text) {
                Ok(mut json) => {
                    make_whole(&mut json);
                    Ok(Some(json))
                }
                Err(cause) if cause.is_eof() && !text.ends_with(b"\n") => {
                    Err(Damage::CutOff { line })
                }
                Err(cause) => Err(Damage::NotJson { line, cause }),
            };
        }
    }
}

/// In JSON, 3.0 means the same as 3, and some tools write it so.
fn make_whole(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) =
                number.as_f64().and_then(|float| float.to_string().parse::<i64>().ok())
            {
                *number = whole.into();
            }
        }
        _ => {}
    }
}
