//! Reads a recording that is needed more than once, and that may come from a pipe.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use quaff_session::{VerifyError, verify};

/// The file's bytes, as far as they are needed to verify it. Whoever plays them again meets the same
/// fault and reports it, and a huge file of another kind is not read whole.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = Copying { file: File::open(path)?, copy: Vec::new() };
    match verify(&mut file) {
        Err(VerifyError::Io(cause)) => Err(cause),
        _ => Ok(file.copy),
    }
}

/// Keeps a copy of all that is read through it.
struct Copying {
    file: File,
    copy: Vec<u8>,
}

impl Read for Copying {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.copy.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}
