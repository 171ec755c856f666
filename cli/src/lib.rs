//! The `quaff` command: arguments in, text out.

#![warn(missing_docs)]

mod bench;
mod conform;
mod draft;
mod keys;
mod lab;
mod list;
mod logging;
mod mcp;
mod moment;
mod output;
mod parent;
mod pause;
mod play;
mod recording_file;
mod report;
mod scenario_file;
mod serve;
mod show;
mod story;
mod verify;
mod view;

use std::ffi::OsString;
use std::io::Write;

use clap::{Parser, Subcommand};

use logging::start_logging;
pub use quaff_session::LocalSession;
use report::{Format, Status, print_json};

/// A headless, deterministic NetHack-like game server for testing bots.
#[derive(Parser)]
#[command(
    name = "quaff",
    version,
    after_help = "Exit status: 0 fine, 1 a check failed, 2 bad usage or input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(serve::Options),
    /// Let a bot play one game, and tell its story
    Play(play::Options),
    /// Print one step of a recording: what the bot saw, and what it answered
    Show(show::Options),
    /// Play recordings again, and name the first step and field that differ
    Verify(verify::Options),
    /// Print the keys that a recorded game of the real NetHack was sent
    Keys(keys::Options),
    #[command(flatten)]
    View(view::Command),
    #[command(flatten)]
    Lab(lab::Command),
    #[command(flatten)]
    Conform(conform::Command),
    /// Serve games and the lab to a language model, over MCP on standard input and output
    Mcp(mcp::Options),
    /// List the built-in bots, scenarios, roles, rulesets and engines
    List(list::Options),
    /// Print the JSON Schema of the protocol, scenarios and recordings
    Schema(Format),
    /// Measure steps, resets, forks and round trips per second
    Bench(bench::Options),
}

/// Runs the command on these arguments, of which the first is its own name, and returns its exit
/// status. Reports go to standard output, and errors and logs to standard error.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    run_as(None, arguments)
}

/// As [`run`], in a program that is not the command itself, such as Python. `command` is the program
/// and the first arguments with which `quaff mcp` can start the command again.
#[doc(hidden)]
pub fn run_as(command: Option<Vec<OsString>>, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments);
    let subcommand = match Arguments::try_parse_from(&arguments) {
        Ok(arguments) => arguments.command,
        Err(usage) => {
            let _ = output::print_usage(&usage);
            if usage.use_stderr() {
                lab::junit::remove_named_in(&arguments);
            }
            return if usage.use_stderr() { Status::BadInput } else { Status::Fine } as u8;
        }
    };
    start_logging();
    let out = &mut output::stdout();
    let result = match subcommand {
        Command::Serve(options) => serve::run(&options, out),
        Command::Play(options) => play::run(&options, out),
        Command::Show(options) => show::run(&options, out),
        Command::Verify(options) => verify::run(&options, out),
        Command::Keys(options) => keys::run(&options, out),
        Command::View(command) => view::run(&command, out),
        Command::Lab(command) => lab::run(&command, out),
        Command::Conform(command) => conform::run(&command, out),
        Command::Mcp(options) => mcp::run(&options, command),
        Command::List(options) => list::run(&options, out),
        Command::Schema(_) => print_json(out, &quaff_protocol::schema()),
        Command::Bench(options) => bench::run(&options, out),
    };
    result.unwrap_or_else(|error| {
        let _ = writeln!(output::stderr(), "error: {error:#}");
        Status::BadInput
    }) as u8
}
