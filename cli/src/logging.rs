//! Logs, which go to standard error.

use std::io::Stderr;

use quaff_lab::EscapeControls;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::SubscriberBuilder;
use tracing_subscriber::fmt::format::{self, DefaultFields};

use crate::output;

type OpenLog = fn() -> EscapeControls<Stderr>;

pub(crate) fn start_logging() {
    // A program that embeds this command may have set up its own.
    let _ = logger().try_init();
}

pub(crate) fn logger() -> SubscriberBuilder<DefaultFields, format::Format, EnvFilter, OpenLog> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    // It would report a failed write with `eprintln!`, which panics when the disk is full.
    let quiet = tracing_subscriber::fmt().log_internal_errors(false);
    quiet.with_ansi(false).with_env_filter(filter).with_writer(output::stderr)
}
