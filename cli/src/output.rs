//! Where the command prints. Whatever passes here has its control characters escaped, so that no
//! file name, field, note or bot can steer the terminal.

#![expect(clippy::disallowed_methods, reason = "this is the one way to the two streams")]

use std::io::{self, Stderr, Write};

use quaff_lab::EscapeControls;

/// For reports.
pub(crate) fn stdout() -> impl Write {
    EscapeControls::new(IgnoreBrokenPipe(io::stdout()))
}

/// For errors, remarks and logs.
pub(crate) fn stderr() -> EscapeControls<Stderr> {
    EscapeControls::new(io::stderr())
}

/// Prints clap's help, or its complaint about the arguments.
pub(crate) fn print_usage(usage: &clap::Error) -> io::Result<()> {
    // A complaint quotes the arguments, and clap cannot tell their escapes from its own colors.
    if usage.use_stderr() { write!(stderr(), "{}", usage.render()) } else { usage.print() }
}

/// A reader that has seen enough, like `head`, is no error and must not change the exit status.
struct IgnoreBrokenPipe<W>(W);

fn unless_reader_left<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    result.or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) }
    })
}

impl<W: Write> Write for IgnoreBrokenPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_reader_left(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_reader_left(self.0.flush(), ())
    }
}
