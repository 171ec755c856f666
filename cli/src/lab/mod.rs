//! The commands that judge a bot.

mod autopsy;
mod compare;
mod contest;
mod eval;
pub(crate) mod flags;
pub(crate) mod junit;
mod rank;
mod test;
mod tune;

use std::io::Write;

use crate::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play a range of seeds, and report how a bot does
    Eval(eval::Options),
    /// Join the output folders of an eval's shards
    Merge(eval::MergeOptions),
    /// Tell whether a new bot is better than an old one
    Compare(compare::Options),
    /// Put any number of bots in order, and tell which differences are real
    Rank(rank::Options),
    /// Search for the best values of a bot's parameters
    Tune(tune::Options),
    /// Run scenarios that have an [expect] table as tests of a bot
    Test(test::Options),
    /// Find the decision that lost a game, or the rules that lost the games of an eval
    Autopsy(autopsy::Options),
}

pub(crate) fn run(command: &Command, out: &mut dyn Write) -> anyhow::Result<Status> {
    match command {
        Command::Eval(options) => eval::run(options, out),
        Command::Merge(options) => eval::merge(options, out),
        Command::Compare(options) => compare::run(options, out),
        Command::Rank(options) => rank::run(options, out),
        Command::Tune(options) => tune::run(options, out),
        Command::Test(options) => test::run(options, out),
        Command::Autopsy(options) => autopsy::run(options, out),
    }
}
