//! The commands that check another implementation.

use std::io::Write;

use crate::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

pub(crate) fn run(command: &Command, _: &mut dyn Write) -> anyhow::Result<Status> {
    match *command {}
}
